// Shift-multiply is hkc with one more pass.
package main

import (
	"math/bits"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

var shiftMultiply = &registry.Pass{
	Name:    "shift-multiply",
	Doc:     "turn `n * 8` into `n << 3`",
	From:    mir.IR,
	To:      mir.IR,
	Breaks:  mir.IR.No(op.IShl),
	Run:     registry.EachFunc(rewrite),
	Example: "for n in 0..3 { print(n * 8) }",
}

func rewrite(c *registry.Context, f *mir.Func) (changed bool) {
	for in := range f.Instrs() {
		if in.Op != op.IMul { // only this multiplication is of proven Integers
			continue
		}
		factor, known := f.IntOf(in.Args[1])
		if !known || bits.OnesCount64(uint64(factor)) != 1 {
			c.Remarkf(in.Pos, "the factor is not a constant power of two")
			continue
		}
		shift := bits.TrailingZeros64(uint64(factor))
		in.Become(op.IShl, in.Args[0], f.Int(int64(shift)))
		changed = true
	}
	return changed
}

func main() { hkc.Main(shiftMultiply) }
