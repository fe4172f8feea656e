package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs"
)

// A Registry is a set of passes with distinct names. It never changes, so
// goroutines may share it.
type Registry struct {
	passes    []*Pass
	byName    map[string]*Pass
	displaced map[string]*Pass // by their old names; see [Registry.Extend]
}

// New registers passes. Its error lists every faulty declaration.
func New(passes ...*Pass) (*Registry, error) {
	r := &Registry{passes: slices.Clone(passes), byName: make(map[string]*Pass, len(passes))}
	var faults *multierror.Error
	for _, p := range passes {
		if p == nil {
			faults = multierror.Append(faults, fmt.Errorf("a nil pass was registered"))
			continue
		}
		if problem := r.checkDeclaration(p); problem != "" {
			faults = multierror.Append(faults, fmt.Errorf("pass %q %s", p.Name, problem))
		}
		r.byName[p.Name] = p
	}
	if faults != nil {
		faults.ErrorFormat = oneALine
		return nil, faults
	}
	return r, nil
}

// displacedPrefix starts the new name of a pass whose own name a user's pass has taken.
const displacedPrefix = "built-in-"

// Extend returns r with a user's passes. Where one of those has the name of a pass of r,
// that pass is renamed built-in-NAME, and the first file of a [Config] still means it by
// NAME. So a compiler can gain a pass without breaking users who had chosen its name.
func (r *Registry) Extend(passes ...*Pass) (*Registry, error) {
	if len(passes) == 0 {
		return r, nil
	}
	all, displaced := slices.Concat(r.passes, passes), map[string]*Pass{}
	for i, p := range r.passes {
		if slices.ContainsFunc(passes, func(own *Pass) bool { return own != nil && own != p && own.Name == p.Name }) {
			renamed := *p
			renamed.Name = displacedPrefix + p.Name
			all[i], displaced[p.Name] = &renamed, &renamed
		}
	}
	next, err := New(all...)
	if err != nil {
		return nil, err
	}
	next.displaced = displaced
	return next, nil
}

// checkDeclaration says what is wrong with the declaration of p, if anything is.
func (r *Registry) checkDeclaration(p *Pass) string {
	switch {
	case p.Name == "" || p.Name == "all" || strings.Trim(p.Name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		return `needs a name of lower-case letters, digits and hyphens, other than "all"`
	case r.byName[p.Name] != nil:
		return "is registered twice"
	case p.From == nil || p.To == nil:
		return "must name the IRs that it takes and gives, in From and To"
	case p.Run.eachFunc == nil && p.Run.module == nil:
		return "has no Run"
	case p.PerFunc() && p.From != p.To:
		return "changes the IR, so it must be made with Lower"
	case slices.Contains(p.Requires, nil) || slices.Contains(p.Establishes, nil) || slices.Contains(p.Breaks, nil):
		return "has a nil invariant in its contract"
	}
	return ""
}

// Passes returns the passes in the order of their registration.
func (r *Registry) Passes() []*Pass { return slices.Clone(r.passes) }

// Lookup returns the pass with a name. Its error suggests the nearest name.
func (r *Registry) Lookup(name string) (*Pass, error) {
	if p := r.byName[name]; p != nil {
		return p, nil
	}
	return nil, unknown("pass", name, passNames(r.passes))
}

// Invariant returns the invariant of an IR that has a name, among those that
// the IR defines or a contract mentions.
func (r *Registry) Invariant(ir *irdefs.IR, name string) (*irdefs.Invariant, error) {
	known := slices.Concat(ir.Always, ir.Language("").Invariants())
	for _, p := range r.passes {
		if p.From == ir {
			known = slices.Concat(known, p.Requires, p.Breaks)
		}
		if p.To == ir {
			known = append(known, p.Establishes...)
		}
	}
	names := InvariantNames(known)
	if i := slices.Index(names, name); i >= 0 {
		return known[i], nil
	}
	return nil, unknown("invariant", name, names)
}

// InvariantNames returns the name of each invariant.
func InvariantNames(invariants []*irdefs.Invariant) []string {
	names := make([]string, len(invariants))
	for i, inv := range invariants {
		names[i] = inv.Name
	}
	return names
}

func passNames(passes []*Pass) []string {
	names := make([]string, len(passes))
	for i, p := range passes {
		names[i] = p.Name
	}
	return names
}

func unknown(kind, name string, known []string) error {
	return fmt.Errorf("unknown %s %q%s", kind, name, suggestion(name, known))
}

func suggestion(name string, known []string) string {
	if near := spell.Nearest(name, known); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

func oneALine(errs []error) string {
	lines := make([]string, len(errs))
	for i, err := range errs {
		lines[i] = err.Error()
	}
	return strings.Join(lines, "\n")
}
