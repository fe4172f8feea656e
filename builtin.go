package hkc

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// A Builtin is a function in Go that programs can call. It hides any of hkc's own that has
// its name, and a program's own function hides it.
//
// Every engine in this process can run it. `hkc build` and MIR JSON refuse it, by name.
type Builtin struct {
	Name string // such as gcd or Geo.distance

	// Params and Result are sets of kinds among [builtin.Scalars]. An argument of another
	// kind is an error in the program. An empty Result stands for null.
	Params []builtin.Kinds
	Result builtin.Kinds

	Effects Effects

	// Run is never called while compiling, and at once only by runs that overlap. The program
	// can catch its error. A panic, or a result that the other fields rule out, ends the run
	// with an error that names the built-in.
	Run func(ctx context.Context, args []Value) (Value, error)
}

// Effects says what a [Builtin] may do besides giving its result, and so what the optimiser
// may do with its calls.
type Effects uint8

const (
	// IO allows any effect, such as the use of state. Every call is made, in order.
	IO Effects = iota

	// MayFail says that the result or the error depends only on the arguments. A call may
	// reuse the result of an earlier one.
	MayFail

	// Pure says that there is no error either. A call may also be dropped, or made early.
	Pure
)

// Call returns an instruction that calls b, for a pass to insert. It panics if b is
// not well declared, which [Compile] and [Extension.Main] would have reported.
func (b *Builtin) Call(args ...op.Value) op.Instr {
	declared, err := b.declare()
	if err != nil {
		panic(err)
	}
	return op.Instr{Op: op.Builtin, Name: declared.FullName(), Args: args}
}

func (b *Builtin) declare() (*builtin.Builtin, error) {
	if b == nil {
		return nil, errors.New("a nil built-in was registered")
	} else if b.Run == nil || b.Effects > Pure {
		return nil, fmt.Errorf("built-in %s needs a Run, and one of the three Effects", b.Name)
	}
	effects := [...]builtin.Effects{IO: builtin.IO | builtin.Fails, MayFail: builtin.Fails, Pure: 0}[b.Effects]
	return builtin.Extern(b.Name, b.Params, cmp.Or(b.Result, builtin.Nulls), effects)
}

// declareAll checks some built-ins, and returns them in the runtime's terms.
func declareAll(builtins []*Builtin) (library.Externs, error) {
	all, names := library.Externs{}, map[string]bool{}
	for _, b := range builtins {
		declared, err := b.declare()
		if err != nil {
			return nil, err
		} else if names[b.Name] {
			return nil, fmt.Errorf("built-in %s is registered twice", b.Name)
		}
		all[declared], names[b.Name] = b.call, true
	}
	return all, nil
}

// call holds Run to its declaration, because compiled code relies on that.
func (b *Builtin) call(ctx context.Context, args []rt.Value) rt.Value {
	result, err := b.guardedRun(ctx, args)
	switch want := cmp.Or(b.Result, builtin.Nulls); {
	case err != nil && b.Effects == Pure:
		panic(b.faultf("is declared Pure, but failed: %v", err))
	case err != nil:
		panic(rt.Errorf("%s: %v", b.Name, err))
	case !want.Has(result.Kind()):
		panic(b.faultf("is declared to give %s, but gave %s", want, result.Kind().Set()))
	}
	return result.v
}

func (b *Builtin) guardedRun(ctx context.Context, args []rt.Value) (Value, error) {
	defer func() {
		if x := recover(); x != nil {
			panic(b.faultf("panicked: %v", x))
		}
	}()
	values := make([]Value, len(args))
	for i, v := range args {
		values[i] = Value{v}
	}
	return b.Run(ctx, values)
}

// faultf returns an error that the program cannot catch.
func (b *Builtin) faultf(format string, args ...any) *rt.Error {
	return &rt.Error{Message: "the built-in " + b.Name + " " + fmt.Sprintf(format, args...), Fatal: true}
}
