package native

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hkc/hkc/irdefs/lir"
)

var goTypes = [...]string{lir.Word: "int64", lir.Float: "float64", lir.Bool: "bool", lir.Ref: "ref"}

// A formula is the Go expression of a pure operation.
type formula struct {
	format   string
	unsigned bool // it takes its operands as uint64
}

var formulas = map[lir.Code]formula{
	lir.Add:     {format: "(%s + %s)"},
	lir.Sub:     {format: "(%s - %s)"},
	lir.Mul:     {format: "(%s * %s)"},
	lir.MulHigh: {format: "support.MulHigh(%s, %s)"},
	lir.Div:     {format: "(%s / %s)"},
	lir.Mod:     {format: "(%s %% %s)"},
	lir.And:     {format: "(%s & %s)"},
	lir.Or:      {format: "(%s | %s)"},
	lir.Xor:     {format: "(%s ^ %s)"},
	lir.Shl:     {format: "(%s << (%s & 63))"},
	lir.Sar:     {format: "(%s >> (%s & 63))"},
	lir.Shr:     {"int64(%s >> (%s & 63))", true},
	lir.Neg:     {format: "(-%s)"},
	lir.Eq:      {format: "(%s == %s)"},
	lir.Ne:      {format: "(%s != %s)"},
	lir.Lt:      {format: "(%s < %s)"},
	lir.Le:      {format: "(%s <= %s)"},
	lir.Gt:      {format: "(%s > %s)"},
	lir.Ge:      {format: "(%s >= %s)"},
	lir.Below:   {"(%s < %s)", true},
	lir.BelowEq: {"(%s <= %s)", true},
	lir.Above:   {"(%s > %s)", true},
	lir.AboveEq: {"(%s >= %s)", true},

	lir.Not:    {format: "!%s"},
	lir.Both:   {format: "(%s && %s)"},
	lir.Either: {format: "(%s || %s)"},
	lir.Widen:  {format: "support.Widen(%s)"},

	// A conversion forbids a fused multiply-add. Go turns some divisions into products.
	lir.FAdd:     {format: "(%s + %s)"},
	lir.FSub:     {format: "(%s - %s)"},
	lir.FMul:     {format: "float64(%s * %s)"},
	lir.FDiv:     {format: "float64(%s / %s)"},
	lir.FNeg:     {format: "(-%s)"},
	lir.FAbs:     {format: "math.Abs(%s)"},
	lir.FSqrt:    {format: "math.Sqrt(%s)"},
	lir.FEq:      {format: "(%s == %s)"},
	lir.FNe:      {format: "(%s != %s)"},
	lir.FLt:      {format: "(%s < %s)"},
	lir.FLe:      {format: "(%s <= %s)"},
	lir.FGt:      {format: "(%s > %s)"},
	lir.FGe:      {format: "(%s >= %s)"},
	lir.ToFloat:  {format: "float64(%s)"},
	lir.Truncate: {format: "int64(%s)"},
	lir.Bits:     {format: "int64(math.Float64bits(%s))"},
	lir.FromBits: {"math.Float64frombits(%s)", true},

	lir.Same:   {format: "(%s == %s)"},
	lir.Differ: {format: "(%s != %s)"},
}

// isExpression reports whether an instruction is one Go expression, which is no constant.
func isExpression(in *lir.Instr) bool {
	_, pure := formulas[in.Op]
	return pure || in.Op == lir.Load || in.Op == lir.Offset
}

// expression returns the code of an instruction for which isExpression holds.
func (w *function) expression(in *lir.Instr) string {
	switch in.Op {
	case lir.Load:
		return w.load(in)
	case lir.Offset:
		return fmt.Sprintf("unsafe.Add(%s, %s)", w.opaque(in.Args[0]), w.index(in.Args[1]))
	}
	f, operands := formulas[in.Op], make([]any, len(in.Args))
	// Go's arithmetic on constants neither wraps nor rounds, and refuses a zero divisor.
	constant := !slices.ContainsFunc(in.Args, lir.Value.IsVar)
	for i, v := range in.Args {
		c := w.f.Const(v)
		divides := in.Op == lir.Div || in.Op == lir.Mod || in.Op == lir.FDiv
		shifts := in.Op == lir.Shl || in.Op == lir.Sar || in.Op == lir.Shr
		switch hide := i == 0 && (constant || shifts) || i == 1 && divides && c.Int == 0; {
		case !f.unsigned && hide:
			operands[i] = w.opaque(v)
		case !f.unsigned:
			operands[i] = w.operand(v)
		case v.IsConst() && !hide:
			operands[i] = strconv.FormatUint(uint64(c.Int), 10)
		default:
			operands[i] = "uint64(" + w.opaque(v) + ")"
		}
	}
	return fmt.Sprintf(f.format, operands...)
}

// maxRepeated is the longest text that is written out wherever it is used.
const maxRepeated = 40

// Each Go function names the tags that it uses, so that Go has fewer calls to inline.
var tags = map[lir.Value]struct{ name, accessor string }{
	lir.IntTag: {"tagInt", "IntTag"}, lir.FloatTag: {"tagFloat", "FloatTag"}, lir.BoolTag: {"tagBool", "BoolTag"},
}

// operand returns the code of a value. That of a constant may have no type.
func (w *function) operand(v lir.Value) string {
	switch c := w.f.Const(v); c.Kind {
	case lir.WordConst, lir.FuncConst:
		if c.Int >= 1<<lir.KindShift {
			return fmt.Sprintf("%#x", c.Int)
		}
		return strconv.FormatInt(c.Int, 10)
	case lir.FloatConst:
		if x := c.Float(); math.IsNaN(x) || math.IsInf(x, 0) || x == 0 && math.Signbit(x) {
			return fmt.Sprintf("math.Float64frombits(%#x)", uint64(c.Int))
		}
		return strconv.FormatFloat(c.Float(), 'g', -1, 64)
	case lir.BoolConst:
		return strconv.FormatBool(c.Int != 0)
	case lir.NilConst:
		return "nil"
	case lir.TagConst:
		if !slices.Contains(w.tags, v) {
			w.tags = append(w.tags, v)
		}
		return tags[v].name
	case lir.TextConst:
		return "ref(unsafe.StringData(" + w.text(c.Text) + "))"
	case lir.RunConst:
		return "ref(&r.Runtime)"
	case lir.GlobalConst:
		return "ref(&" + w.globalName(int(c.Int)) + ")"
	case lir.StaticConst:
		w.statics[c.Int-1] = true
		return "ref(&" + staticName(w.Classes()[c.Int-1]) + ")"
	}
	if code := w.code[v]; code != "" {
		return code
	}
	return w.name(v)
}

func (p *program) text(text string) string {
	switch {
	case text == "":
		return `"\x00"` // the bytes of a String are never nil
	case len(text) > maxRepeated:
		return fmt.Sprint("text", p.texts.add(text))
	}
	return strconv.Quote(text)
}

// opaque returns the code of a value, which has a type and which Go does not treat as a constant.
func (w *function) opaque(v lir.Value) string {
	switch w.f.Const(v).Kind {
	case lir.WordConst, lir.FuncConst:
		return "support.Int(" + w.operand(v) + ")"
	case lir.FloatConst:
		return "support.Float(" + w.operand(v) + ")"
	case lir.NilConst:
		return "ref(nil)"
	}
	return w.operand(v)
}

// payload returns the code of a payload of any class, as a word.
func (w *function) payload(v lir.Value) string {
	switch class := w.f.ClassOf(v); {
	case class == lir.Word:
		return w.operand(v)
	case v.IsConst():
		return strconv.FormatInt(w.f.Const(v).Int, 10)
	case class == lir.Bool:
		return fmt.Sprintf(formulas[lir.Widen].format, w.operand(v))
	}
	return fmt.Sprintf(formulas[lir.Bits].format, w.operand(v))
}

func (w *function) operands(values []lir.Value) string {
	return list(len(values), func(i int) string { return w.operand(values[i]) })
}
