package native

import (
	"fmt"
	"strings"

	"github.com/hkc/hkc/irdefs/lir"
)

// A function that a call does not name has a boxed signature, whose Go type depends only
// on the count of its parameters. There is a table for each count, by function index.

// call returns the code of a call or a protect.
func (w *function) call(in *lir.Instr) string {
	args, arity := strings.TrimSuffix("d-1, "+w.operands(in.Args[1:]), ", "), len(in.Args)/2
	var callee string
	if s := w.f.Callee(in); s != nil {
		callee = funcName(s.Func)
	} else {
		w.arities.Add(arity)
		callee = fmt.Sprintf("boxed%d[%s]", arity, w.opaque(in.Args[0]))
	}
	if in.Op == lir.Protect {
		w.protected.Add(arity)
		return fmt.Sprintf("protect%d(%t, %s, %s)", arity, in.Untraced, callee, args)
	}
	return callee + "(" + args + ")"
}

// halves returns the names of the halves of so many values, with a comma before each.
func halves(values int, refType, payloadType string) string {
	var names strings.Builder
	for i := range values {
		fmt.Fprintf(&names, ", r%d%s, p%[1]d%[3]s", i, refType, payloadType)
	}
	return names.String()
}

func boxedParams(arity int) string { return "d int" + halves(arity, " ref", " int64") }
func boxedType(arity int) string   { return "func(" + boxedParams(arity) + ") (ref, int64)" }

// writeBoxedCalls writes the tables, the protects, and the runtime's way into the program.
func (p *program) writeBoxedCalls() {
	byArity := map[int][]*lir.Signature{}
	for i := range p.Signatures {
		if s := &p.Signatures[i]; s.Boxed {
			p.arities.Add(len(s.Func.Params))
			byArity[len(s.Func.Params)] = append(byArity[len(s.Func.Params)], s)
		}
	}
	for arity := range p.arities.All {
		// Go would see a cycle of initialisation if the table that calls use had the list.
		p.printf("\nvar boxed%d [%d]%s\n\nfunc init() { boxed%[1]d = listed%[1]d }\n", arity, len(p.Funcs), boxedType(arity))
		p.printf("\nvar listed%d = [%d]%s{\n", arity, len(p.Funcs), boxedType(arity))
		for _, s := range byArity[arity] {
			p.printf("\t%d: %s,\n", s.Func.Index, funcName(s.Func))
		}
		p.printf("}\n")
	}
	p.out.WriteString(directive(noSite))
	for arity := range p.protected.All {
		p.printf("\nfunc protect%d(untraced bool, f %s, %s) (ref, int64) {\n", arity, boxedType(arity), boxedParams(arity))
		p.printf("\treturn program.Protect(untraced, func() (ref, int64) { return f(d%s) })\n}\n", halves(arity, "", ""))
	}
	p.printf("\nfunc callback(d, fn int, a []rt.Value) (ref, int64) {\n\tswitch len(a) {\n")
	for arity := range p.arities.All {
		p.printf("\tcase %d:\n", arity)
		for i := range arity {
			p.printf("\t\tr%d, p%[1]d := a[%[1]d].Halves()\n", i)
		}
		p.printf("\t\treturn boxed%d[fn](d%s)\n", arity, halves(arity, "", ""))
	}
	p.printf("\t}\n\tpanic(support.ErrTrap)\n}\n")
}
