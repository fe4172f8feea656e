package mir_test

import (
	"fmt"
	"log"
	"math"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// counting returns a function with one loop, of the blocks b1 and b2.
func counting() *mir.Func {
	var files source.Set
	program, err := mir.Parse(&files, files.Add("count.mir", `
		entry @main
		func @main() {
		b0:
		  jump b1
		b1:
		  %i.1:int = phi [b0: 0], [b2: %3]
		  %2:bool = ilt %i.1, 10
		  branch %2, b2, b3
		b2:
		  %3:int = iadd %i.1, 1
		  jump b1
		b3:
		  ret %i.1
		}`))
	if err != nil {
		log.Fatal(err)
	}
	return program.Func(0).(*mir.Func)
}

func ExampleFunc_Uses() {
	f := counting()
	i := f.Blocks[1].Phis[0]
	for _, use := range f.Uses().Of(i) {
		if use.Instr != nil {
			fmt.Printf("b%d computes %s\n", use.Block.ID, f.ValueText(use.Instr.Dst))
		} else {
			fmt.Printf("b%d ends with it\n", use.Block.ID)
		}
	}
	// Output:
	// b1 computes %2
	// b2 computes %3
	// b3 ends with it
}

// Ranges of values, in Floats so that nothing overflows. Without Widen the range of
// the counter would grow by one in each round, for ever.
func ExampleDataflow() {
	type span struct{ lo, hi float64 }
	anything := span{math.Inf(-1), math.Inf(1)}

	f := counting()
	rangeOf := mir.Dataflow[span]{
		Input: func(v op.Value) span {
			if n, known := f.IntOf(v); known {
				return span{float64(n), float64(n)}
			}
			return anything
		},
		Transfer: func(in *op.Instr, args []span) span {
			if in.Op == op.IAdd {
				return span{args[0].lo + args[1].lo, args[0].hi + args[1].hi}
			}
			return anything
		},
		Join: func(a, b span) span { return span{min(a.lo, b.lo), max(a.hi, b.hi)} },
		Widen: func(old, grown span) span {
			if grown.lo < old.lo {
				grown.lo = anything.lo
			}
			if grown.hi > old.hi {
				grown.hi = anything.hi
			}
			return grown
		},
	}.Solve(f)
	fmt.Println(rangeOf(f.Blocks[1].Phis[0]), rangeOf(f.Blocks[2].Instrs[0].Dst))
	// Output: {0 +Inf} {1 +Inf}
}

// A problem over blocks: the fewest instructions from the end of each to a return.
func ExampleFunc_Graph() {
	f := counting()
	fewest, _ := cfg.Dataflow[int]{
		Backward: true,
		Start:    math.MaxInt32,
		Transfer: func(id, after int) int {
			if f.Blocks[id].Kind == mir.Ret {
				after = 0
			}
			return after + len(f.Blocks[id].Instrs) + 1
		},
		Join:  func(a, b int) int { return min(a, b) },
		Equal: func(a, b int) bool { return a == b },
	}.Solve(f.Graph())
	fmt.Println(fewest[:3])
	// Output: [3 1 3]
}

// Peeling the first round of a loop.
func ExampleFunc_Duplicate() {
	f := counting()
	entry, head, body := f.Blocks[0], f.Blocks[1], f.Blocks[2]
	f.Duplicate([]*mir.Block{head, body}, func(copies []*mir.Block) {
		entry.Succs[0].To = copies[head.ID]
		copies[body.ID].Succs[0].To = head
	})
	fmt.Print(irdefs.FuncText(f))
	// Output:
	// func @main() {
	// b0:
	//   jump b1
	// b1:
	//   %i.4:int = phi [b0: 0]
	//   %5 = ilt %i.4, 10
	//   branch %5, b3, b2
	// b2:
	//   %i.7:int = phi [b1: %i.4], [b4: %i.1]
	//   ret %i.7
	// b3:
	//   %6 = iadd %i.4, 1
	//   jump b4
	// b4:
	//   %i.1:int = phi [b3: %6], [b5: %3]
	//   %2 = ilt %i.1, 10
	//   branch %2, b5, b2
	// b5:
	//   %3 = iadd %i.1, 1
	//   jump b4
	// }
}
