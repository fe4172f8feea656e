package interp

import (
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// maxFolded is the longest String that folding makes. Without a limit, a few
// lines that each double a constant would fill the compiler's memory.
const maxFolded = 1024

// A Folder evaluates instructions at compile time, exactly as a run would. The
// zero Folder is ready for use by one goroutine.
type Folder struct{ rt *library.Runtime }

// Fold returns the constant that an instruction of f gives, if its operands are
// all constants, it has no effect, and it succeeds.
func (fo *Folder) Fold(f *op.Func, in *op.Instr) (op.Value, bool) {
	if in.Op > op.Concat && in.Op != op.Builtin {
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
		args[i] = image.Value(f.Const(v))
	}
	if fo.rt == nil {
		fo.rt = library.New(library.Config{})
	}
	result, err := rt.Try(func() rt.Value { return Apply(fo.rt, in, args) })
	c, ok := image.Const(result)
	if err != nil || !ok || len(c.Text) > maxFolded {
		return op.None, false
	}
	return f.Intern(c), true
}
