package rt

import (
	"math"
	"strings"
)

// Operator is a binary operator.
type Operator uint8

// The binary operators.
const (
	OpAdd Operator = iota
	OpSub
	OpMul
	OpDiv
	OpMod
	OpShl
	OpShr
	OpBitAnd
	OpBitOr
	OpBitXor
	OpEq
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
)

var operatorSymbols = [...]string{"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="}

// String returns the operator as it is written.
func (op Operator) String() string { return operatorSymbols[op] }

// Mirror returns the comparison that gives the same result on swapped operands.
func (op Operator) Mirror() Operator {
	switch op {
	case OpLt:
		return OpGt
	case OpLe:
		return OpGe
	case OpGt:
		return OpLt
	case OpGe:
		return OpLe
	}
	return op
}

// Binary performs any binary operation.
func (r *Runtime) Binary(op Operator, a, b Value) Value {
	switch {
	case op >= OpEq:
		return Bool(r.Compare(op, a, b, false))
	case a.IsInt() && b.IsInt():
		return Int(intArithmetic(op, a.Int(), b.Int()))
	case op <= OpMod && a.IsNumber() && b.IsNumber():
		return Float(floatArithmetic(op, a.Number(), b.Number()))
	case op == OpAdd && (a.IsString() || b.IsString()):
		return r.Concat(a, b)
	}
	panic(Errorf("Type error: unsupported binop %s on %s and %s", op, r.TypeName(a), r.TypeName(b)))
}

// Add performs a + b.
func (r *Runtime) Add(a, b Value) Value {
	switch {
	case a.IsInt() && b.IsInt():
		return Int(a.Int() + b.Int())
	case a.IsString() && b.IsString():
		return r.Append(a, b)
	}
	return r.Binary(OpAdd, a, b)
}

func intArithmetic(op Operator, a, b int64) int64 {
	switch op {
	case OpAdd:
		return a + b
	case OpSub:
		return a - b
	case OpMul:
		return a * b
	case OpDiv:
		return DivInt(a, b)
	case OpMod:
		return ModInt(a, b)
	case OpShl:
		return a << (b & 63)
	case OpShr:
		return a >> (b & 63)
	case OpBitAnd:
		return a & b
	case OpBitOr:
		return a | b
	default:
		return a ^ b
	}
}

func floatArithmetic(op Operator, a, b float64) float64 {
	switch op {
	case OpAdd:
		return a + b
	case OpSub:
		return a - b
	case OpMul:
		return float64(a * b)
	case OpDiv:
		return DivFloat(a, b)
	default:
		return ModFloat(a, b)
	}
}

// DivInt divides, rounding toward zero.
func DivInt(a, b int64) int64 {
	if b == 0 {
		panic(&Error{Message: DivisionByZero})
	}
	return a / b
}

// ModInt returns the remainder, with the sign of a.
func ModInt(a, b int64) int64 {
	if b == 0 {
		panic(&Error{Message: DivisionByZero})
	}
	return a % b
}

// DivFloat divides; unlike IEEE, it fails on a zero divisor.
func DivFloat(a, b float64) float64 {
	if b == 0 {
		panic(&Error{Message: DivisionByZero})
	}
	return float64(a / b) // Go may turn a division into a product, which must not be fused
}

// ModFloat returns the remainder, with the sign of a.
func ModFloat(a, b float64) float64 { return math.Mod(a, b) }

// Neg performs -v.
func (r *Runtime) Neg(v Value) Value {
	switch {
	case v.IsInt():
		return Int(-v.Int())
	case v.IsFloat():
		return Float(-v.Float())
	}
	panic(Errorf("Type error: unsupported unary - on %s", r.TypeName(v)))
}

// BitNot performs ~v.
func (r *Runtime) BitNot(v Value) Value {
	if !v.IsInt() {
		panic(Errorf("Type error: unsupported unary ~ on %s", r.TypeName(v)))
	}
	return Int(^v.Int())
}

// Not performs !v.
func (r *Runtime) Not(v Value) Value { return Bool(!r.Truthy(v)) }

// Truthy returns the truth of v as a condition.
func (r *Runtime) Truthy(v Value) bool {
	switch v.Kind() {
	case KindBool, KindInt:
		return v.Int() != 0
	case KindFloat:
		return v.Float() != 0
	case KindString:
		return v.StrLen() != 0
	}
	panic(Errorf("Type error: %s in boolean context", r.TypeName(v)))
}

// Compare performs a comparison. If flipped, the compiler has swapped the
// operands and mirrored op, and an error names them as the source has them.
func (r *Runtime) Compare(op Operator, a, b Value, flipped bool) bool {
	switch {
	case op == OpEq:
		return Equal(a, b)
	case op == OpNe:
		return !Equal(a, b)
	case a.IsInt() && b.IsInt():
		return ordered(op, a.Int(), b.Int())
	case a.IsFloat() && b.IsFloat():
		return ordered(op, a.Float(), b.Float())
	case a.IsNumber() && b.IsNumber():
		return !math.IsNaN(a.Number()) && !math.IsNaN(b.Number()) && ordered(op, int64(compareNumbers(a, b)), 0)
	case a.IsString() && b.IsString():
		return ordered(op, int64(strings.Compare(a.Str(), b.Str())), 0)
	}
	if flipped {
		op, a, b = op.Mirror(), b, a
	}
	panic(Errorf("Type error: unsupported compare %s on %s and %s", op, r.TypeName(a), r.TypeName(b)))
}

func ordered[T int64 | float64](op Operator, a, b T) bool {
	switch op {
	case OpLt:
		return a < b
	case OpLe:
		return a <= b
	case OpGt:
		return a > b
	default:
		return a >= b
	}
}
