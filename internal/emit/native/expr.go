package native

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs/op"
)

// A rep is how Go code holds a value. Strings stay boxed, since the bit that
// lets an append work in place is part of the rt.Value.
type rep struct {
	goType     string
	box, unbox string // formats that convert to and from an rt.Value
}

var (
	boxed    = rep{"rt.Value", "%s", "%s"}
	integer  = rep{"int64", "rt.Int(%s)", "%s.Int()"}
	float    = rep{"float64", "rt.Float(%s)", "%s.Float()"}
	boolean  = rep{"bool", "rt.Bool(%s)", "%s.Bool()"}
	array    = rep{"*rt.Array", "%s.Value()", "%s.Array()"}
	hashMap  = rep{"*rt.Map", "%s.Value()", "%s.Map()"}
	noResult = rep{}                // a statement, whose result is null
	noReturn = rep{goType: "panic"} // a statement that does not end
)

func repOfKinds(kinds op.Kinds) rep {
	switch kinds {
	case op.Ints:
		return integer
	case op.Floats:
		return float
	case op.Bools:
		return boolean
	case op.Arrays:
		return array
	case op.Maps:
		return hashMap
	}
	return boxed
}

func (p *program) repOf(t op.Type) rep {
	if c := p.ClassOf(t); c != nil && t.Only(op.Classed) {
		return objectRep(c)
	}
	return repOfKinds(t.Kinds)
}

// objectRep holds a value of a known class as the address of its slots.
func objectRep(c *op.Class) rep {
	return rep{"*rt.Value", "rt.Object(" + tagName(c) + ", %s)", "%s.Slot(0)"}
}

// An expr is a Go expression. For an operand, typ and known say what is proven.
type expr struct {
	code  string
	rep   rep
	typ   op.Type
	known op.Const // its Kind is 0 for a variable
}

func exprf(r rep, format string, args ...any) expr {
	return expr{code: fmt.Sprintf(format, args...), rep: r}
}

// as returns e in another rep. Unboxing checks nothing.
func (e expr) as(r rep) string {
	if e.rep == r {
		return e.code
	}
	return fmt.Sprintf(r.unbox, e.String())
}

// String returns e as an rt.Value.
func (e expr) String() string { return fmt.Sprintf(e.rep.box, e.code) }

// text returns a String as a Go string.
func (e expr) text() string {
	if e.known.Kind == op.Strings {
		return strconv.Quote(e.known.Text)
	}
	return e.String() + ".Str()"
}

func boxedList(list []expr) string {
	codes := make([]string, len(list))
	for i, e := range list {
		codes[i] = e.String()
	}
	return strings.Join(codes, ", ")
}

func constant(c op.Const) expr {
	e := expr{code: "rt.Null()", rep: repOfKinds(c.Kind), typ: op.Type{Kinds: c.Kind}, known: c}
	switch c.Kind {
	case op.Ints:
		e.code = fmt.Sprintf("int64(%d)", c.Int)
	case op.Bools:
		e.code = strconv.FormatBool(c.Int != 0)
	case op.Strings:
		e.code = "rt.String(" + strconv.Quote(c.Text) + ")"
	case op.Floats:
		if f := c.Float(); math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f) {
			e.code = fmt.Sprintf("math.Float64frombits(%#x)", uint64(c.Int))
		} else {
			e.code = "float64(" + strconv.FormatFloat(f, 'g', -1, 64) + ")"
		}
	}
	return e
}

// opaque returns e as something that Go does not treat as a constant.
func (e expr) opaque() expr {
	switch e.known.Kind {
	case op.Ints:
		e.code = "support.Int(" + e.code + ")"
	case op.Floats:
		e.code = "support.Float(" + e.code + ")"
	}
	return e
}

// Conditions are Go source, with these two for what the types decide.
const (
	always = "true"
	never  = "false"
)

// kindTests is indexed by rt.Kind.
var kindTests = [...]string{"IsNull()", "IsInt()", "IsFloat()", "IsBool()", "IsString()", "IsArray()", "IsMap()"}

// is returns the condition that an operand is of one of the kinds, which are
// among those of kindTests unless they are all kinds.
func (e expr) is(kinds op.Kinds) string {
	switch {
	case e.typ.Only(kinds):
		return always
	case !e.typ.May(kinds):
		return never
	}
	var tests []string
	for rest := kinds & e.typ.Kinds; rest != 0; rest &= rest - 1 {
		tests = append(tests, e.String()+"."+kindTests[bits.TrailingZeros16(uint16(rest))])
	}
	if len(tests) == 1 {
		return tests[0]
	}
	return "(" + strings.Join(tests, " || ") + ")"
}

func allOf(conditions ...string) string {
	var open []string
	for _, c := range conditions {
		if c == never {
			return never
		}
		if c != always {
			open = append(open, c)
		}
	}
	if open == nil {
		return always
	}
	return strings.Join(open, " && ")
}
