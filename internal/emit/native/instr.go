package native

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/hkc/hkc/irdefs/lir"
)

// writeInstr writes an instruction that does not end its block.
func (w *function) writeInstr(in *lir.Instr) {
	dst := w.result(in.Dst)
	switch a := in.Args; in.Op {
	case lir.Copy:
		if in.Dst == lir.None {
			w.printf("\t_ = %s\n", w.opaque(a[0]))
		} else {
			w.printf("\t%s = %s\n", dst, w.operand(a[0]))
		}
	case lir.Select:
		w.printf("\tif %s {\n\t\t%s = %s\n\t} else {\n\t\t%[2]s = %[4]s\n\t}\n", w.operand(a[0]), dst, w.opaque(a[1]), w.opaque(a[2]))
	case lir.Store:
		w.printf("\t%s\n", w.store(in))
	case lir.Alloc:
		w.printf("\t%s = %s\n", dst, w.alloc(in))
	case lir.Call, lir.Protect:
		ref, payload := lir.Ref, lir.Word
		if callee := w.f.Callee(in); callee != nil {
			ref, payload = lir.Halves(callee.Returns())
		}
		w.writeCall(in, w.call(in), ref != lir.NoClass, payload != lir.NoClass)
	case lir.Runtime:
		w.writeCall(in, w.callRoutine(in), true, true)
	case lir.Check:
		w.printf("\tif !%s {\n%s\t\tpanic(%s)\n\t}\n", w.operand(a[0]), w.directiveFor(in), w.callRoutine(in))
	default:
		if in.Dst != lir.None && w.home[in.Dst] == inlined {
			w.code[in.Dst] = w.expression(in)
		} else {
			w.printf("\t%s = %s\n", dst, w.expression(in))
		}
	}
}

func (w *function) result(v lir.Value) string {
	if v == lir.None {
		return "_"
	}
	return w.operand(v)
}

func (w *function) directiveFor(in *lir.Instr) string {
	return directive(w.sites.site(w.f.Source, in.Pos))
}

// writeCall writes a call that gives some halves of a value.
func (w *function) writeCall(in *lir.Instr, call string, givesRef, givesPayload bool) {
	switch {
	case in.Dst == lir.None && in.Payload == lir.None:
	case givesRef && givesPayload:
		call = w.result(in.Dst) + ", " + w.result(in.Payload) + " = " + call
	default:
		call = w.result(cmp.Or(in.Dst, in.Payload)) + " = " + call
	}
	w.printf("%s\t%s\n", w.directiveFor(in), call)
}

// writeEnd writes the instruction that ends a block, whose last piece is at.
func (w *function) writeEnd(at int, b *lir.Block) {
	switch end := b.End(); end.Op {
	case lir.Jump:
		w.writeEdge("\t", at, b.Edges[0])
	case lir.Branch:
		condition, taken, other := w.operand(end.Args[0]), b.Edges[0], b.Edges[1]
		if w.first[taken.To.ID] == at+1 {
			condition, taken, other = "!"+condition, other, taken
		}
		w.printf("\tif %s {\n", condition)
		w.writeEdge("\t\t", noPiece, taken)
		w.printf("\t}\n")
		w.writeEdge("\t", at, other)
	case lir.Switch:
		w.writeSwitch(b)
		w.writeEdge("\t", at, b.Edges[0])
	case lir.Ret:
		w.writeReturn(end.Args)
	default:
		w.printf("\tpanic(support.ErrTrap)\n")
	}
}

// writeSwitch writes all cases but the default.
func (w *function) writeSwitch(b *lir.Block) {
	cases, lowest := make([][]int64, len(b.Edges)), w.f.Const(b.End().Args[1]).Int
	for i, edge := range b.Cases {
		cases[edge] = append(cases[edge], lowest+int64(i))
	}
	w.printf("\tswitch %s {\n", w.opaque(b.End().Args[0]))
	for edge, numbers := range cases {
		if edge > 0 && numbers != nil {
			w.printf("\tcase %s:\n", list(len(numbers), func(i int) string { return strconv.FormatInt(numbers[i], 10) }))
			w.writeEdge("\t\t", noPiece, b.Edges[edge])
		}
	}
	w.printf("\t}\n")
}

func (w *function) writeReturn(halves []lir.Value) {
	if w.parts == 1 {
		w.printf("\treturn %s\n", w.operands(halves))
		return
	}
	for i, v := range halves {
		w.printf("\ts.result%d = %s\n", i, w.operand(v))
	}
	w.printf("\treturn -1\n")
}

// writeEdge gives a block's parameters their values, all at once, and goes there.
func (w *function) writeEdge(indent string, from int, e lir.Edge) {
	if len(e.Args) > 0 {
		w.printf("%s%s = %s\n", indent, w.operands(e.To.Params), w.operands(e.Args))
	}
	w.writeGoto(indent, from, w.first[e.To.ID])
}

// noPiece stands for code that cannot fall through to the next piece.
const noPiece = -2

func (w *function) writeGoto(indent string, from, to int) {
	if w.pieces[to].part != w.part {
		w.printf("%sreturn %d\n", indent, to)
	} else if to != from+1 {
		w.printf("%sgoto %s\n", indent, label(to))
	}
}

func label(piece int) string { return fmt.Sprint("b", piece) }
