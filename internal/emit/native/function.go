package native

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// function is the state of writing one mir function.
type function struct {
	*program
	*layout
	f      *mir.Func
	result rep
	eager  bool
	slots  int32
	locals [][]op.Value // by part

	// Go finds a field by a linear search, so a frame has an array for each type.
	frame   []frameArray
	inFrame map[op.Value]string // the code of each shared variable
}

type frameArray struct {
	goType string
	length int
}

// maxStackFrame is the most shared variables that are kept on the stack, which
// must have room for rt.MaxDepth frames.
const maxStackFrame = 64

func (p *program) writeFunction(f *mir.Func, eager bool) {
	w := &function{program: p, layout: layOut(f), f: f, result: p.results[f.Index], eager: eager}
	w.inFrame = map[op.Value]string{}
	for in := range f.Instrs() {
		if in.Op == op.Load || in.Op == op.Store {
			w.slots = max(w.slots, in.Int+1)
		}
	}
	w.locals = make([][]op.Value, w.parts)
	isParam := make([]bool, f.NumVars())
	w.printf("\nfunc %s(d int", funcName(f))
	for _, v := range f.Params {
		isParam[v] = true
		w.printf(", %s", w.declaration(v))
	}
	w.printf(") %s {\n\tif d < 0 {\n%s\t\tpanic(overflow)\n\t}\n", w.result.goType, directive(noSite))
	for v, home := range w.home {
		if home == shared {
			w.share(op.Value(v))
		} else if home != undefined && !isParam[v] {
			w.locals[home] = append(w.locals[home], op.Value(v))
		}
	}
	if w.parts > 1 {
		w.writeParts()
		return
	}
	for i := range w.slots {
		w.printf("\tvar slot%d rt.Value\n\t_ = slot%[1]d\n", i)
	}
	w.writeLocals(0)
	w.writePieces(0, len(w.pieces))
	w.printf("}\n")
}

// share gives a variable its place in the frame.
func (w *function) share(v op.Value) {
	goType := w.repOf(w.f.TypeOf(v)).goType
	i := slices.IndexFunc(w.frame, func(a frameArray) bool { return a.goType == goType })
	if i < 0 {
		i, w.frame = len(w.frame), append(w.frame, frameArray{goType: goType})
	}
	w.inFrame[v] = fmt.Sprintf("s.a%d[%d]", i, w.frame[i].length)
	w.frame[i].length++
}

// writeParts writes the loop that runs the parts, then their frame and the parts.
func (w *function) writeParts() {
	name := funcName(w.f)
	if len(w.inFrame)+int(w.slots) <= maxStackFrame {
		w.printf("\ts := new(frame_%s)\n", name)
	} else {
		w.printf("\ts := support.OnHeap[frame_%s]()\n", name)
	}
	for _, v := range w.f.Params {
		w.printf("\t%s = %s\n", w.inFrame[v], w.name(v))
	}
	entries, starts := make([][]string, w.parts), make([]int, w.parts+1)
	for i, pc := range w.pieces {
		if starts[pc.part+1] = i + 1; pc.isEntry {
			entries[pc.part] = append(entries[pc.part], fmt.Sprint(i))
		}
	}
	w.printf("\tfor at := 0; at >= 0; {\n\t\tswitch at {\n")
	for part, list := range entries {
		w.printf("\t\tcase %s:\n%s\t\t\tat = part%d_%s(d, s, at)\n", strings.Join(list, ", "), directive(noSite), part, name)
	}
	w.printf("\t\t}\n\t}\n\treturn s.result\n}\n\ntype frame_%s struct {\n\tresult %s\n", name, w.result.goType)
	for i, a := range w.frame {
		w.printf("\ta%d [%d]%s\n", i, a.length, a.goType)
	}
	w.printf("\tslots [%d]rt.Value\n}\n", w.slots)
	for part, list := range entries {
		w.printf("\nfunc part%d_%s(d int, s *frame_%[2]s, at int) int {\n", part, name)
		w.writeLocals(part)
		w.printf("\tswitch at {\n")
		for _, at := range list {
			w.printf("\tcase %s:\n\t\tgoto b%[1]s\n", at)
		}
		w.printf("\t}\n")
		w.writePieces(starts[part], starts[part+1])
		w.printf("}\n")
	}
}

// writeLocals declares everything at the top, as a goto cannot pass a declaration.
func (w *function) writeLocals(part int) {
	for _, v := range w.locals[part] {
		w.printf("\tvar %s\n", w.declaration(v))
		if !w.isUsed[v] {
			w.printf("\t_ = %s\n", w.name(v))
		}
	}
}

func (w *function) name(v op.Value) string { return identifier("v", int(v), w.f.VarName(v)) }

func (w *function) declaration(v op.Value) string {
	return w.name(v) + " " + w.repOf(w.f.TypeOf(v)).goType
}

func (w *function) operand(v op.Value) expr {
	if v.IsConst() {
		return constant(w.f.Const(v))
	}
	t := w.f.TypeOf(v)
	e := expr{code: w.name(v), rep: w.repOf(t), typ: t}
	if w.home[v] == shared {
		e.code = w.inFrame[v]
	}
	return e
}

func (w *function) writePieces(from, to int) {
	for i := from; i < to; i++ {
		pc := &w.pieces[i]
		if pc.isTarget || pc.isEntry {
			w.printf("b%d:\n", i)
		}
		for j := range pc.instrs {
			w.writeInstr(&pc.instrs[j], w.eager || pc.inLoop)
		}
		if pc.isLast {
			w.writeTransfer(i, pc.block)
		} else {
			w.writeGoto("\t", i, i+1)
		}
	}
}

func (w *function) writeInstr(in *op.Instr, hot bool) {
	args := make([]expr, len(in.Args))
	for i, v := range in.Args {
		args[i] = w.operand(v)
	}
	to, result := sink{site: silent}, op.Any()
	if in.Dst != op.None {
		dst := w.operand(in.Dst)
		to.prefix, to.rep, result = dst.code+" = ", dst.rep, dst.typ
	}
	// Even what the optimiser takes to be safe may reach a limit on size.
	if w.f.Effects(in)&op.Fails != 0 || in.Op == op.Add || in.Op == op.Concat || in.Op == op.Builtin {
		to.site = w.sites.site(w.f.Func, in.Pos)
	}
	slot := fmt.Sprint("slot", in.Int)
	if w.parts > 1 {
		slot = fmt.Sprintf("s.slots[%d]", in.Int)
	}
	switch in.Op {
	case op.Load:
		w.writeChoice(just(expr{code: slot, rep: boxed}), to)
	case op.Store:
		w.writeChoice(just(exprf(noResult, "%s = %s", slot, args[0])), to)
	default:
		w.writeChoice(w.translate(in, args, result, hot), to)
	}
}

func (w *function) writeTransfer(at int, b *mir.Block) {
	switch b.Kind {
	case mir.Jump:
		w.writeEdge("\t", at, b.Succs[0])
	case mir.Branch:
		condition, taken, other := w.operand(b.Arg).as(boolean), b.Succs[0], b.Succs[1]
		if w.first[taken.To.ID] == at+1 {
			condition, taken, other = "!"+condition, other, taken
		}
		w.printf("\tif %s {\n", condition)
		w.writeEdge("\t\t", at, taken)
		w.printf("\t}\n")
		w.writeEdge("\t", at, other)
	default:
		if result := w.operand(b.Arg).as(w.result); w.parts > 1 {
			w.printf("\ts.result = %s\n\treturn -1\n", result)
		} else {
			w.printf("\treturn %s\n", result)
		}
	}
}

// writeEdge gives the PHIs their values, all at once, and goes to the block.
func (w *function) writeEdge(indent string, at int, e mir.Edge) {
	var phis, values []string
	for i, v := range e.To.Phis {
		phi := w.operand(v)
		phis, values = append(phis, phi.code), append(values, w.operand(e.Args[i]).as(phi.rep))
	}
	if phis != nil {
		w.printf("%s%s = %s\n", indent, strings.Join(phis, ", "), strings.Join(values, ", "))
	}
	w.writeGoto(indent, at, w.first[e.To.ID])
}

func (w *function) writeGoto(indent string, from, to int) {
	if w.pieces[to].part != w.pieces[from].part {
		w.printf("%sreturn %d\n", indent, to)
	} else if to != from+1 {
		w.printf("%sgoto b%d\n", indent, to)
	}
}
