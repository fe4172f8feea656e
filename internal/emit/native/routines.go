package native

import (
	"fmt"
	"strings"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
)

// A routine is a Go function that asks the runtime to perform a site. Sites that ask the
// same share one, which keeps the code of each use to one call.
type routine struct {
	op    op.Code
	name  string
	int   int32
	arity int // or wide, if the operands come as a slice

	// direct is the runtime's own function for a built-in, and doubts the condition, if any,
	// on which the operands suit that.
	direct, doubts string

	reenters bool // it may run a function of the program, and so takes the depth
	fails    bool // it returns an error to raise, instead of a result
}

const wide = -1

// direct holds the functions that spare common built-ins the checks of Runtime.Call, by the
// count of arguments. Each argument is of a kind in [builtin.Param.Direct].
var direct = map[builtin.ID]map[int]string{
	builtin.StringContains: {2: "rt.Bool(rt.IndexOf(a0.Str(), a1.Str(), 0) >= 0)"},
	builtin.StringIndexOf:  {2: "rt.Int(rt.IndexOf(a0.Str(), a1.Str(), 0))"},
	builtin.Str:            {1: "a0"},

	builtin.ArraySet:    {3: "a0.Array().Set(a1.Int(), a2);"},
	builtin.ArraySlice:  {3: "a0.Array().Slice(a1.Int(), a2.Int()).Value()"},
	builtin.ArrayRemove: {2: "a0.Array().Remove(a1.Int())"},
	builtin.ArrayPush:   {2: "a0.Array().Push(a1);"},

	builtin.Recycle: {2: "r.Recycle(a0, uint(a1.Int()));"},

	builtin.MapSize:        {1: "rt.Int(a0.Map().Len())"},
	builtin.MapKeys:        {1: "a0.Map().Keys().Value()"},
	builtin.MapValues:      {1: "a0.Map().Values().Value()"},
	builtin.MapGet:         {2: "a0.Map().Get(a1)"},
	builtin.MapHas:         {2: "rt.Bool(a0.Map().Has(a1))"},
	builtin.MapSetQuiet:    {3: "a0.Map().Set(a1, a2);"},
	builtin.MapDeleteQuiet: {2: "a0.Map().Delete(a1);"},
}

// callRoutine returns the call that performs the site of a `runtime` or a check.
func (w *function) callRoutine(in *lir.Instr) string {
	site, args := in.Site, in.SiteArgs()
	r := routine{op: site.Op, name: site.Name, int: site.Int, arity: len(site.Types), reenters: !site.ReadOnly, fails: in.Op == lir.Check}
	var operands string
	if isWide(site) {
		r.arity, operands = wide, w.table(site, args)
	} else {
		operands = list(len(site.Types), func(i int) string { return w.operand(args[2*i]) + ", " + w.payload(args[2*i+1]) })
	}
	if site.Op == op.Builtin && !r.fails {
		b := builtin.Lookup(site.Name)
		if r.direct = direct[b.ID][r.arity]; r.direct != "" {
			r.doubts = doubts(b, site.Types)
			r.reenters = r.reenters && r.doubts != ""
		}
	}
	if r.reenters {
		operands = strings.TrimSuffix("d, "+operands, ", ")
	}
	return r.goName(int(w.routines.add(r))) + "(" + operands + ")"
}

// doubts returns the condition that a built-in's operands need no conversion, as far as
// their types leave that open.
func doubts(b *builtin.Builtin, types []op.Type) string {
	var tests []string
	for i, t := range types {
		if kinds := b.Param(i).Direct; !t.Only(kinds) {
			tests = append(tests, fmt.Sprintf("builtin.Kinds(%#x).Has(a%d.Kind())", uint(kinds), i))
		}
	}
	return strings.Join(tests, " && ")
}

func (r routine) goName(number int) string {
	if r.op == op.Fail || r.op == op.NonNull { // the name is a message
		r.name = ""
	}
	if r.fails {
		return identifier("fail", number, op.Name(r.op)+" "+r.name)
	}
	return identifier("do", number, op.Name(r.op)+" "+r.name)
}

func (p *program) writeRoutines() {
	p.out.WriteString(directive(noSite))
	for number, r := range p.routines.all {
		p.writeRoutine(number, r)
	}
}

func (p *program) writeRoutine(number int, r routine) {
	params, args := halves(r.arity, " ref", " int64"), list(max(r.arity, 0), func(i int) string { return fmt.Sprint("a", i) })
	if r.arity == wide {
		params, args = ", a []rt.Value", "a..."
	}
	if r.reenters {
		params = "d int" + params
	}
	results := "(ref, int64)"
	if r.fails {
		results = "any"
	}
	call := p.general(number, r, args)
	p.printf("\n//go:noinline\nfunc %s(%s) %s {\n", r.goName(number), strings.TrimPrefix(params, ", "), results)
	if r.fails && (r.op == op.Fail || r.op == op.NonNull) {
		p.printf("\treturn rt.NewError(%q)\n}\n", r.name)
		return
	}
	for i := range r.arity {
		p.printf("\ta%d := rt.FromHalves(r%[1]d, p%[1]d)\n", i)
	}
	if r.doubts != "" {
		p.printf("\tif %s {\n\t\t%s\n\t}\n", r.doubts, returning(r.direct))
	} else if r.direct != "" {
		call = r.direct
	}
	if r.reenters {
		p.printf("\tr.Depth = d\n")
	}
	if r.fails {
		p.printf("\t%s\n\treturn support.ErrTrap\n}\n", discarding(call))
	} else {
		p.printf("\t%s\n}\n", returning(call))
	}
}

// The code of an operation is an rt.Value, or a statement and a semicolon if it gives null.

func returning(code string) string {
	if strings.HasSuffix(code, ";") {
		return code + " return nil, 0"
	}
	return "return " + code + ".Halves()"
}

func discarding(code string) string {
	if statement, ok := strings.CutSuffix(code, ";"); ok {
		return statement
	}
	return "_ = " + code
}

// general returns the code that performs a routine on any operands, as [operation.Apply]
// does. It first declares any variable that the code needs.
func (p *program) general(number int, r routine, args string) string {
	if operator, ok := operation.Operator(r.op); ok {
		switch {
		case r.op == op.Add:
			return "r.Add(a0, a1)"
		case r.op == op.Eq:
			return "rt.Bool(rt.Equal(a0, a1))"
		case r.op == op.Ne:
			return "rt.Bool(!rt.Equal(a0, a1))"
		case op.IsComparison(r.op):
			return fmt.Sprintf("rt.Bool(r.Compare(%d, a0, a1, %t))", uint8(operator), r.int == op.Flipped)
		}
		return fmt.Sprintf("r.Binary(%d, a0, a1)", uint8(operator))
	}
	switch r.op {
	case op.Invoke:
		p.printf("\nvar method%d = library.MethodCache{Name: %q}\n", number, r.name)
		return fmt.Sprintf("method%d.Call(r, %s)", number, args)
	case op.Builtin:
		switch builtin.Lookup(r.name).ID {
		case builtin.ArrayLiteral:
			return "rt.NewArray(" + args + ").Value()"
		case builtin.MapLiteral:
			return "r.MapOf(" + args + ").Value()"
		}
		p.printf("\nvar builtin%d = builtin.Lookup(%q)\n", number, r.name)
		return fmt.Sprintf("r.Call(builtin%d, %s)", number, args)
	}
	return strings.NewReplacer("NAME", fmt.Sprintf("%q", r.name), "ARGS", args).Replace(operations[r.op])
}

// operations holds the code of the other sites.
var operations = map[op.Code]string{
	op.Neg:      "r.Neg(a0)",
	op.BitNot:   "r.BitNot(a0)",
	op.Truthy:   "rt.Bool(r.Truthy(a0))",
	op.Is:       "rt.Bool(r.Is(a0, NAME))",
	op.As:       "r.As(a0, NAME)",
	op.NonNull:  "support.NonNull(a0, NAME)",
	op.Fail:     "support.NonNull(rt.Null(), NAME)",
	op.Concat:   "r.Concat(ARGS)",
	op.Apply:    "r.Apply(ARGS)",
	op.GetField: "r.GetField(a0, NAME)",
	op.GetProp:  "r.GetProp(a0, NAME)",
	op.SetField: "r.SetField(a0, NAME, a1);",
	op.Index:    "r.Index(a0, a1)",
	op.SetIndex: "r.SetIndex(a0, a1, a2);",
}
