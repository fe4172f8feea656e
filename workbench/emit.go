package workbench

import (
	"context"
	"errors"
	"slices"

	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs"
)

// emitters lists the text of each IR, unless the compiler has a form of that name, and
// then the compiler's own forms.
func (s *Session) emitters() (all choices[Emitter]) {
	for _, ir := range s.compiler.irs() {
		if !slices.ContainsFunc(s.compiler.Emitters, func(e Emitter) bool { return e.Name == ir.Name }) {
			all = append(all, choice[Emitter]{ir.Name, ir.Doc, Emitter{Input: ir}})
		}
	}
	for _, e := range s.compiler.Emitters {
		all = slices.DeleteFunc(all, func(old choice[Emitter]) bool { return old.name == e.Name })
		all = append(all, choice[Emitter]{e.Name, e.Doc, e})
	}
	return all
}

// print is --emit.
func (r *runCommand) print(file string) error {
	emitter, err := r.emitters().lookup("emit", r.emit)
	if err != nil {
		return err
	}
	job, err := r.flags.Job(file, Choice{To: emitter.Input, Truncate: emitter.Emit == nil, Finished: emitter.Finished})
	if err != nil {
		return err
	}
	if emitter.AsParsed && r.flags.selection.passes == nil {
		job.Plan = job.Plan.OnlyPrelude()
	}
	var unit *Unit
	if r.checkSemantics {
		p := r.Process()
		p.Stdout, p.Stderr = nil, nil
		unit, _, err = r.compileChecked(job, p)
	} else {
		unit, err = r.flags.Compile(job)
	}
	if err != nil {
		return err
	}
	if err := r.Protect(r.output, unit); err != nil {
		return err
	}
	if emitter.Emit == nil {
		return r.deliver(r.output, irdefs.Text(unit.Program))
	}
	text, err := emitter.emit(r.ctx, unit)
	if err != nil {
		return err
	}
	return r.deliver(r.output, text)
}

// emit calls Emit, and names the emitter if that panics.
func (e Emitter) emit(ctx context.Context, unit *Unit) (text string, err error) {
	var panicked error
	func() {
		defer crash.Guard(&panicked)
		text, err = e.Emit(ctx, unit)
	}()
	if crashed, ok := errors.AsType[*crash.Error](panicked); ok {
		return "", &crash.Error{Message: "emitter " + e.Name + " panicked: " + crashed.Message, Stack: crashed.Stack}
	}
	return text, err
}
