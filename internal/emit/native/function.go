package native

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/hkc/hkc/irdefs/lir"
)

// function is the state of writing one function.
type function struct {
	*program
	*layout
	f    *lir.Func
	part int         // the one being written
	tags []lir.Value // that it has used

	// code holds, by variable, what stands for one that has no name in Go: its place in the
	// frame, or its expression.
	code []string
}

// maxStackFrame is the most shared variables that are kept on the stack, which
// must have room for rt.MaxDepth frames.
const maxStackFrame = 128

func (p *program) writeFunction(f *lir.Func) {
	w := &function{program: p, layout: layOut(f), f: f, code: make([]string, f.NumVars())}
	w.printf("\nfunc %s(d int", funcName(f.Source))
	for _, v := range f.Blocks[0].Params {
		w.printf(", %s %s", w.name(v), goTypes[f.ClassOf(v)])
	}
	var results []string
	ref, payload := lir.Halves(f.Signature().Returns())
	for _, class := range []lir.Class{ref, payload} {
		if class != lir.NoClass {
			results = append(results, goTypes[class])
		}
	}
	w.printf(") (%s) {\n", strings.Join(results, ", "))
	if mayRecurse(f) {
		w.printf("\tif d < 0 {\n%s\t\tpanic(overflow)\n\t}\n", directive(noSite))
	}
	if w.parts > 1 {
		w.writeParts(results)
		return
	}
	w.writeLocals(w.locals()[0])
	w.writePieces(0, len(w.pieces))
}

// mayRecurse reports whether a call of f may lead to a call of another function.
func mayRecurse(f *lir.Func) bool {
	for in := range f.Instrs() {
		if in.Op == lir.Call || in.Op == lir.Protect || in.Site != nil && !in.Site.ReadOnly {
			return true
		}
	}
	return false
}

// locals returns the variables that each part declares.
func (w *function) locals() [][]lir.Value {
	locals := make([][]lir.Value, w.parts)
	for v, home := range w.home {
		if home >= 0 {
			locals[home] = append(locals[home], lir.Value(v))
		}
	}
	return locals
}

// writeParts writes the loop that runs the parts, then their frame and the parts.
func (w *function) writeParts(results []string) {
	// Go finds a field by a linear search, so a frame has an array for each class.
	var counts [len(goTypes)]int
	size := 0
	for v, home := range w.home {
		if home == shared {
			class := w.f.ClassOf(lir.Value(v))
			w.code[v] = fmt.Sprintf("s.%ss[%d]", class, counts[class])
			counts[class]++
			size++
		}
	}
	name := funcName(w.f.Source)
	if size <= maxStackFrame {
		w.printf("\ts := new(frame_%s)\n", name)
	} else {
		w.printf("\ts := support.OnHeap[frame_%s]()\n", name)
	}
	for _, v := range w.f.Blocks[0].Params {
		w.printf("\t%s = %s\n", w.code[v], w.name(v))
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
	w.printf("\t\t}\n\t}\n\treturn %s\n}\n", list(len(results), func(i int) string { return fmt.Sprint("s.result", i) }))

	w.printf("\ntype frame_%s struct {\n", name)
	for i, goType := range results {
		w.printf("\tresult%d %s\n", i, goType)
	}
	for class, count := range counts {
		if count > 0 {
			w.printf("\t%ss [%d]%s\n", lir.Class(class), count, goTypes[class])
		}
	}
	w.printf("}\n")

	for part, locals := range w.locals() {
		w.part = part
		w.printf("\nfunc part%d_%s(d int, s *frame_%[2]s, at int) int {\n", part, name)
		w.writeLocals(locals)
		w.writePieces(starts[part], starts[part+1])
	}
}

// writeLocals declares everything at the top, as a goto cannot pass a declaration.
func (w *function) writeLocals(locals []lir.Value) {
	var byClass [len(goTypes)][]lir.Value
	for _, v := range locals {
		byClass[w.f.ClassOf(v)] = append(byClass[w.f.ClassOf(v)], v)
	}
	for class, values := range byClass {
		if values != nil {
			w.printf("\tvar %s %s\n", w.operands(values), goTypes[class])
		}
	}
	for _, v := range locals {
		if w.uses[v] == 0 {
			w.printf("\t_ = %s\n", w.name(v))
		}
	}
}

func (w *function) name(v lir.Value) string { return identifier("v", int(v), w.f.Name(v)) }

// writePieces writes the rest of a Go function: the tags that it uses, and its code.
func (w *function) writePieces(from, to int) {
	start := w.out.Len()
	w.tags = nil
	w.writeCode(from, to)
	code := bytes.Clone(w.out.Bytes()[start:])
	w.out.Truncate(start)
	for _, tag := range w.tags {
		w.printf("\t%s := rt.%s()\n", tags[tag].name, tags[tag].accessor)
	}
	w.out.Write(code)
}

func (w *function) writeCode(from, to int) {
	if w.parts > 1 {
		w.printf("\tswitch at {\n")
		for i := from; i < to; i++ {
			if w.pieces[i].isEntry {
				w.printf("\tcase %d:\n\t\tgoto %s\n", i, label(i))
			}
		}
		w.printf("\t}\n")
	}
	for i := from; i < to; i++ {
		pc := &w.pieces[i]
		if pc.isTarget || pc.isEntry {
			w.printf("%s:\n", label(i))
		}
		for j := range pc.instrs {
			if in := &pc.instrs[j]; in.Is(lir.Ends) {
				w.writeEnd(i, pc.block)
			} else {
				w.writeInstr(in)
			}
		}
		if !pc.isLast {
			w.writeGoto("\t", i, i+1)
		}
	}
	w.printf("}\n")
}
