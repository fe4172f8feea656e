package workbench

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/hkc/hkc/registry"
)

// lastIntendedChange returns the index of the last event at which a pass changes the program's
// behaviour on purpose, or zero. It compiles the program to find out.
func (j Job) lastIntendedChange(ctx context.Context) (index int) {
	if !slices.ContainsFunc(slices.Concat(j.Plan.Prelude(), j.Plan.Passes()), func(p *registry.Pass) bool { return p.ChangesBehaviour }) {
		return 0
	}
	j.Runner = registry.Runner{}
	_, _ = j.Compile(ctx, func(e *registry.Event) error { // the caller will meet any error again
		if e.Changed && e.Pass.ChangesBehaviour {
			index = e.Index
		}
		return nil
	})
	return index
}

// surroundings returns those for a run that later ones will be compared with. While an
// intended change is still to come, that is a silent rehearsal in a sandbox, so that only
// the program which the user asked for has effects. All read the same input.
func (v *validation) surroundings(index int) Process {
	p := v.process
	if v.lastIntended > 0 && p.Stdin != nil {
		p.Stdin = io.MultiReader(bytes.NewReader(v.stdin.Bytes()), io.TeeReader(p.Stdin, &v.stdin))
	}
	if index < v.lastIntended {
		p.Stdout, p.Stderr, p.Terminal, p.Sandboxed = nil, nil, false, true
	}
	return p
}
