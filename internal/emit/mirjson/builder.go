package mirjson

import (
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// objects is the kinds that are boxes on the reference's VM.
const objects = op.Arrays | op.Maps | op.Instances | op.Funcs

// A value is a register, and what is known of its content.
type value struct {
	op.Type
	reg    int
	traits traits
	known  op.Const // if it is a constant
}

// as returns v with no more known of its type than the kinds.
func (v value) as(kinds op.Kinds) value {
	v.Type = op.Type{Kinds: kinds}
	return v
}

// A builder appends the reader's own operations to one function.
type builder struct {
	*exporter
	fn    *function
	block int
	pos   source.Pos // for refusals

	// doubtful marks a call that a box of the program answers too. It is probably meant for that
	// box, so a built-in that cannot be expressed stops the run and is not refused.
	doubtful bool
}

func (x *exporter) builder(fn *function, pos source.Pos) *builder {
	b := &builder{exporter: x, fn: fn, pos: pos}
	b.newBlock()
	return b
}

func (b *builder) newBlock() int {
	b.fn.blocks = append(b.fn.blocks, nil)
	return len(b.fn.blocks) - 1
}

func (b *builder) fresh() value {
	b.fn.registers++
	return value{reg: b.fn.registers - 1, Type: op.Any()}
}

func (b *builder) append(in instruction) { b.fn.blocks[b.block] = append(b.fn.blocks[b.block], in) }

func (b *builder) emit(format string, args ...any) {
	b.append(instruction{text: "{" + fmt.Sprintf(format, args...) + "}"})
}

// define emits an operation that has a result.
func (b *builder) define(operation, format string, args ...any) value {
	dst := b.fresh()
	b.emit(`"op":"%s","dst":%d,%s`, operation, dst.reg, fmt.Sprintf(format, args...))
	return dst
}

func (b *builder) null() value        { return b.constant(op.Const{Kind: op.Nulls}) }
func (b *builder) int(n int64) value  { return b.constant(op.Const{Kind: op.Ints, Int: n}) }
func (b *builder) str(s string) value { return b.constant(op.Const{Kind: op.Strings, Text: s}) }

func (b *builder) bool(truth bool) value {
	return b.literal("bool", strconv.FormatBool(truth)).as(op.Bools)
}

func (b *builder) literal(typeName, text string) value {
	return b.define("const", `"value":{"type":"%s","value":%s}`, typeName, text)
}

func (b *builder) constant(c op.Const) (v value) {
	switch c.Kind {
	case op.Nulls:
		v = b.literal("void", "0")
	case op.Bools:
		v = b.bool(c.Int != 0)
	case op.Ints:
		v = b.literal("i64", strconv.FormatInt(c.Int, 10))
	case op.Floats:
		v = b.float(c.Float())
	default:
		if !utf8.ValidString(c.Text) {
			return b.refuse("a String that holds part of a character")
		}
		v = b.literal("string", quote(c.Text))
	}
	return value{op.Type{Kinds: c.Kind}, v.reg, traitsOf(c), c}
}

// float computes a Float that JSON cannot spell, or that the reader's JSON parser
// might round wrongly, from parts that are exact.
func (b *builder) float(x float64) value {
	const exactDigits, step = 15, 32
	text := strconv.FormatFloat(x, 'f', -1, 64)
	switch {
	case math.IsNaN(x):
		return b.binop("*", b.float(math.Inf(1)), b.float(0))
	case math.IsInf(x, 0):
		return b.binop("*", b.literal("f64", "1e308"), b.float(math.Copysign(2, x)))
	case text == "-0": // which some parsers take for an Integer
		return b.literal("f64", "-0.0")
	case len(text) <= exactDigits || x == math.Trunc(x) && math.Abs(x) <= 1<<53:
		return b.literal("f64", text)
	}
	fraction, exponent := math.Frexp(x)
	v, operation := b.float(math.Ldexp(fraction, 53)), "*"
	if exponent -= 53; exponent < 0 {
		exponent, operation = -exponent, "/"
	}
	for ; exponent > 0; exponent -= step {
		v = b.binop(operation, v, b.float(math.Ldexp(1, min(exponent, step))))
	}
	return v
}

func (b *builder) copy(dst, src value) value {
	b.emit(`"op":"copy","dst":%d,"src":%d`, dst.reg, src.reg)
	return dst
}

func (b *builder) binop(operation string, x, y value) value {
	return b.define("binop", `"operation":"%s","lhs":%d,"rhs":%d`, operation, x.reg, y.reg)
}

func (b *builder) compare(operation string, x, y value) value {
	return b.define("compare", `"operation":"%s","lhs":%d,"rhs":%d`, operation, x.reg, y.reg).as(op.Bools)
}

func (b *builder) choose(cond, yes, no value) value {
	return b.define("select", `"cond":%d,"then_val":%d,"else_val":%d`, cond.reg, yes.reg, no.reg)
}

func (b *builder) not(v value) value { return b.compare("==", v, b.bool(false)) }

func (b *builder) typeop(operation string, v value, typeName string) value {
	return b.define("typeop", `"operation":"%s","src":%d,"target_type":%s`, operation, v.reg, quote(typeName))
}

func (b *builder) newbox(typeName string) value {
	return b.define("newbox", `"type":%s,"args":[]`, quote(typeName))
}

func (b *builder) call(callee *function, args ...value) value {
	if callee.callers = append(callee.callers, b.fn); callee.needsState {
		b.fn.needState()
	}
	dst := b.fresh()
	b.append(instruction{callee: callee, dst: dst.reg, args: registers(args)})
	return dst
}

// callNamed calls a "Global" or an "Extern" that the VM provides.
func (b *builder) callNamed(calleeType, name string, args ...value) value {
	return b.callVM(`"type":"`+calleeType+`","name":`+quote(name), args)
}

func (b *builder) method(receiver value, name string, args ...value) value {
	return b.callVM(fmt.Sprintf(`"type":"Method","name":%s,"receiver":%d`, quote(name), receiver.reg), args)
}

func (b *builder) callVM(callee string, args []value) value {
	dst := b.fresh()
	b.append(instruction{text: callText(dst.reg, callee, registers(args))})
	return dst
}

func registers(values []value) []int {
	regs := make([]int, len(values))
	for i, v := range values {
		regs[i] = v.reg
	}
	return regs
}

func (b *builder) state() value {
	b.fn.needState()
	return value{reg: b.fn.params}
}

func (b *builder) makeState() { b.copy(b.state(), b.newbox("MapBox")) }

func (b *builder) ret(v value) { b.emit(`"op":"ret","value":%d`, v.reg) }

func (b *builder) branch(cond value, yes, no int) {
	b.emit(`"op":"branch","cond":%d,"then":%d,"else":%d`, cond.reg, yes, no)
}

// returnIf returns what result builds if cond is true, and otherwise goes on.
func (b *builder) returnIf(cond value, result func() value) {
	yes, no := b.newBlock(), b.newBlock()
	b.branch(cond, yes, no)
	b.block = yes
	b.ret(result())
	b.block = no
}

// fail ends the run as an uncaught error does.
func (b *builder) fail(message string) value { return b.help("fail", b.str(message)) }
