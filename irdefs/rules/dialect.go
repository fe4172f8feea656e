// Package rules reads, checks and applies local rewrites that are written as
// data. It knows no concrete IR.
//
//	(imul x 8)          => (ishl x 3)
//	(iadd (iadd x a) b) => (iadd x (iadd a b)) if (const a) (const b)
//
// An IR plugs in twice. A [Dialect] names its types and operations and can run
// the pure ones, which is enough to read a [Set] of rules and to check each by
// running both sides. A [Func] lets a [Rewriter] see and edit one function.
// docs/rules.md describes the notation.
package rules

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Dialect describes an IR to the rules. It must not change once it is in use.
type Dialect struct {
	// Types are the basic types, at most 32. Types[i] is the [Type] 1<<i.
	Types []BasicType

	// Ops are the operations, by opcode. Rules cannot mention one without a name.
	Ops []Op

	// Eval runs an operation on constants, which are in the order of
	// [Op.Operands] and of the right types. Its error is the operation's failure,
	// which a rule must keep, or [ErrCannotRun]. It must not keep args.
	Eval func(code int, args []Const) (Const, error)

	// ResultType, if set, improves on [Op.Gives] from the types of the operands.
	// Literals holds those operands that the rule spells out, and zero for others.
	ResultType func(code int, operands []Type, literals []Const) Type

	// Functions compute with constants, in guards and in results.
	Functions []Function

	// Queries ask about the function being rewritten, through [Func.Query].
	Queries []Query

	// Relations lead from one operation to another. In a rule, $op stands for
	// each operation in turn, and $op.NAME for its relative.
	Relations map[string]func(code int) (relative int, ok bool)
}

// ErrCannotRun is what [Dialect.Eval] returns for an operation that needs a
// running program, such as a load. A rule that mentions one cannot be checked.
// An error that wraps it says in full what cannot be run.
var ErrCannotRun = errors.New("cannot be run outside a program")

// A Type is a set of the basic types of a dialect. In an [Op], zero means all.
type Type uint32

// A BasicType is what a pattern can ask of a value, as in x:int.
type BasicType struct {
	Name string
	Kind Kind // of its constants

	// Samples are the values to check rules on. Without any, the checker uses
	// the edge values of the kind and random ones.
	Samples []Const
}

// An Op is an operation of the IR.
type Op struct {
	Name     string
	Operands []Operand
	More     Type // unless zero, any number of operands of this type may follow
	Gives    Type

	// Commutative says that the first two operands match both ways.
	Commutative bool

	// Folds says that a result is computed at once if its operands are all
	// constants and it doesn't fail. Leave it unset for machine instructions.
	Folds bool
}

// An Operand is one place in an operation, as rules write it.
type Operand struct {
	Type Type

	// Immediate marks a constant that is part of the instruction, such as an
	// offset or a name, and so is not among [Func.Operands].
	Immediate bool
}

// A Function computes a constant from constants. A rule doesn't apply where an
// argument is no constant or Eval reports false.
type Function struct {
	Name  string
	Arity int
	Eval  func(args []Const) (Const, bool)
}

// A Query is a question that only the IR can answer, such as whether a value has
// one use. It may be a whole guard. A rule that uses the answer in any other way
// cannot be checked.
type Query struct {
	Name  string
	Arity int

	// Proves, if set, says what is true of the arguments' values at run time where
	// the guard holds. The checker assumes that, and nothing else.
	Proves func(args []Const) bool
}

// A Kind says how a [Const] is written and stored.
type Kind uint8

// The kinds. The zero Kind is for what is not a constant.
const (
	IntKind Kind = iota + 1
	FloatKind
	BoolKind
	StringKind
	NullKind
	ObjectKind // a sample that no literal can write; Text describes it
)

// A Const is a constant, or a value that the checker tries.
type Const struct {
	Kind Kind
	Int  int64 // an integer, 1 for true, or the bits of a float
	Text string
}

// Int returns the constant n.
func Int(n int64) Const { return Const{Kind: IntKind, Int: n} }

// Float returns the constant x.
func Float(x float64) Const { return Const{Kind: FloatKind, Int: int64(math.Float64bits(x))} }

// String returns the constant s.
func String(s string) Const { return Const{Kind: StringKind, Text: s} }

// Bool returns true or false.
func Bool(b bool) Const {
	if b {
		return Const{Kind: BoolKind, Int: 1}
	}
	return Const{Kind: BoolKind}
}

// Float returns the content of a float.
func (c Const) Float() float64 { return math.Float64frombits(uint64(c.Int)) }

// String returns the constant as a rule writes it.
func (c Const) String() string {
	switch c.Kind {
	case IntKind:
		return strconv.FormatInt(c.Int, 10)
	case FloatKind:
		text := strconv.FormatFloat(c.Float(), 'g', -1, 64)
		if !strings.ContainsAny(text, ".eIN") {
			text += ".0"
		}
		return text
	case BoolKind:
		return strconv.FormatBool(c.Int != 0)
	case StringKind:
		return strconv.Quote(c.Text)
	case NullKind:
		return "null"
	}
	return c.Text
}

// standardFunctions belong to every dialect.
var standardFunctions = []Function{
	{"pow2", 1, func(a []Const) (Const, bool) {
		_, ok := log2(a[0])
		return Bool(ok), true
	}},
	{"log2", 1, func(a []Const) (Const, bool) { return log2(a[0]) }},
}

func log2(c Const) (Const, bool) {
	return Int(int64(math.Ilogb(float64(c.Int)))), c.Kind == IntKind && c.Int > 0 && c.Int&(c.Int-1) == 0
}

func (d *Dialect) opNamed(name string) int {
	return slices.IndexFunc(d.Ops, func(o Op) bool { return o.Name == name })
}

// orAll gives the zero Type of a declaration its meaning.
func (d *Dialect) orAll(t Type) Type {
	if t == 0 {
		return 1<<len(d.Types) - 1
	}
	return t
}

// typeOf returns the basic types that have constants like c.
func (d *Dialect) typeOf(c Const) (t Type) {
	for i := range d.Types {
		if basic := &d.Types[i]; basic.Kind == c.Kind && (c.Kind != ObjectKind || slices.Contains(basic.Samples, c)) {
			t |= 1 << i
		}
	}
	return t
}

func (d *Dialect) typeText(t Type) string {
	var names []string
	for i, basic := range d.Types {
		if t&(1<<i) != 0 {
			names = append(names, basic.Name)
		}
	}
	return strings.Join(names, "|")
}

func (o *Op) operand(i int) Operand {
	if i < len(o.Operands) {
		return o.Operands[i]
	}
	return Operand{Type: o.More}
}

func (o *Op) takes(operands int) bool {
	return operands == len(o.Operands) || operands > len(o.Operands) && o.More != 0
}

var errWrongType = errors.New("an operand has the wrong type")

// eval is [Dialect.Eval] for constants of any type.
func (d *Dialect) eval(code int, args []Const) (Const, error) {
	for i, c := range args {
		if want := d.Ops[code].operand(i).Type; want != 0 && d.typeOf(c)&want == 0 {
			return Const{}, errWrongType
		}
	}
	return d.Eval(code, args)
}
