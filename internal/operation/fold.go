package operation

import (
	"sync"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// maxFolded is the longest String that folding makes. Without a limit, a few
// lines that each double a constant would fill the compiler's memory.
const maxFolded = 1024

// runtimes are for folding, which leaves no trace in one.
var runtimes = sync.Pool{New: func() any { return library.New(library.Config{}) }}

// Fold returns the constant that an instruction of f gives, if its operands are
// all constants, it has no effect, and it succeeds.
func Fold(f *op.Func, in *op.Instr) (op.Value, bool) {
	if !op.IsOperator(in.Op) && in.Op != op.Builtin {
		return op.None, false
	}
	for _, v := range in.Args {
		if !v.IsConst() {
			return op.None, false
		}
	}
	if f.Effects(in)&^op.Fails != 0 {
		return op.None, false
	}
	args := make([]rt.Value, len(in.Args))
	for i, v := range in.Args {
		args[i] = Value(f.Const(v))
	}
	result, err := Try(in, args)
	c, ok := Const(result)
	if err != nil || !ok || len(c.Text) > maxFolded {
		return op.None, false
	}
	return f.Intern(c), true
}

// Try is [Apply] at compile time, for an instruction that has no effect on these
// operands except that it may fail.
func Try(in *op.Instr, args []rt.Value) (rt.Value, *rt.Error) {
	r := runtimes.Get().(*library.Runtime)
	defer runtimes.Put(r)
	return rt.Try(func() rt.Value { return Apply(r, in, args) })
}
