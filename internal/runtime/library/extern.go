package library

import (
	"context"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// Externs holds the code of the built-ins that another module brings; see [builtin.Extern].
// Each is like a [Function], and gets the context of the run.
type Externs map[*builtin.Builtin]func(context.Context, []rt.Value) rt.Value

type externsKey struct{}

// In returns a context under which a run can call the externs, on whichever engine.
func (x Externs) In(ctx context.Context) context.Context {
	return context.WithValue(ctx, externsKey{}, x)
}

// run does the work of a built-in, on arguments that have been checked and converted.
func (r *Runtime) run(b *builtin.Builtin, args []rt.Value) rt.Value {
	if !b.IsExtern() {
		return r.functions[b.ID](r, args)
	}
	externs, _ := r.config.Context.Value(externsKey{}).(Externs)
	run := externs[b]
	if run == nil {
		panic(&rt.Error{Message: "this compiler has no built-in " + b.FullName(), Fatal: true})
	}
	if b.Effects&builtin.IO != 0 {
		r.stdout.mustFlush() // it may write to the same file
	}
	return run(r.config.Context, args)
}
