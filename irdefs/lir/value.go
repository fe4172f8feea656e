package lir

import (
	"math"

	"github.com/hkc/hkc/irdefs/op"
)

// A Value is an operand: a variable of a function if positive, a constant if
// negative. Equal constants of one function are equal Values.
type Value = op.Value

// A Class is the type of a value.
type Class uint8

// The classes. Only a Ref can keep an object alive.
const (
	NoClass Class = iota
	Word
	Float
	Bool
	Ref
	Flags // a Bool in the processor's condition codes, which the next instruction reads
)

var classNames = [...]string{"?", "word", "float", "bool", "ref", "flags"}

func (c Class) String() string { return classNames[c] }

// A ConstKind says what a constant is.
type ConstKind uint8

// The kinds of constant. Those from TagConst on are addresses, which are known
// only when the program runs.
const (
	NotConst    ConstKind = iota
	WordConst             // Int
	FloatConst            // the bits in Int
	BoolConst             // Int is 0 or 1
	FuncConst             // the word that calls the function whose index is Int
	NilConst              // the reference half of null
	TagConst              // the reference half of each Integer, Float or Bool; Int is its op.Kinds
	TextConst             // the bytes of Text
	GlobalConst           // the global variable whose index is Int
	StaticConst           // the one instance of the static box whose class ID is Int
	RunConst              // the state of the run
)

var constClasses = [...]Class{
	WordConst: Word, FloatConst: Float, BoolConst: Bool, FuncConst: Word,
	NilConst: Ref, TagConst: Ref, TextConst: Ref, GlobalConst: Ref, StaticConst: Ref, RunConst: Ref,
}

// A Const is the content of a constant.
type Const struct {
	Kind ConstKind
	Int  int64
	Text string
}

// Float returns the content of a FloatConst.
func (c Const) Float() float64 { return math.Float64frombits(uint64(c.Int)) }

// A constant is encoded in ^v. An even number is a small word, and an odd one is
// an entry of common or, after those, of the function's pool.
const (
	None  Value = op.None
	Nil   Value = ^Value(1)
	False Value = ^Value(3)
	True  Value = ^Value(5)

	IntTag   Value = ^Value(7)
	FloatTag Value = ^Value(9)
	BoolTag  Value = ^Value(11)

	Zero Value = ^Value(smallBias << 1)

	smallBias = 1 << 29
)

var common = [...]Const{
	{Kind: NilConst}, {Kind: BoolConst}, {Kind: BoolConst, Int: 1},
	{Kind: TagConst, Int: int64(op.Ints)}, {Kind: TagConst, Int: int64(op.Floats)}, {Kind: TagConst, Int: int64(op.Bools)},
}

// BoolValue returns [True] or [False].
func BoolValue(b bool) Value {
	if b {
		return True
	}
	return False
}

// values is the variables and the constants of a function.
type values struct {
	classes  []Class // by variable
	names    map[Value]string
	pool     []Const
	interned map[Const]Value
}

// NumVars returns a bound on the variables, for sizing a slice indexed by them.
func (f *values) NumVars() int { return max(1, len(f.classes)) }

// NewVar returns a fresh variable.
func (f *values) NewVar(c Class) Value {
	if f.classes == nil {
		f.classes = make([]Class, 1, 128)
	}
	f.classes = append(f.classes, c)
	return Value(len(f.classes) - 1)
}

// SetName gives a variable a name, which is only for people to read, unless it has one.
func (f *values) SetName(v Value, name string) {
	if v.IsVar() && name != "" && f.names[v] == "" {
		if f.names == nil {
			f.names = map[Value]string{}
		}
		f.names[v] = name
	}
}

// Name returns the name of a variable, or "".
func (f *values) Name(v Value) string { return f.names[v] }

// ClassOf returns the class of a value.
func (f *values) ClassOf(v Value) Class {
	switch {
	case v > 0:
		return f.classes[v]
	case ^v&1 == 0:
		return Word
	}
	return constClasses[f.Const(v).Kind]
}

// Word returns the constant n.
func (f *values) Word(n int64) Value {
	if -smallBias <= n && n < smallBias {
		return ^Value((n + smallBias) << 1)
	}
	return f.pooled(Const{Kind: WordConst, Int: n})
}

// Float returns the constant x.
func (f *values) Float(x float64) Value {
	return f.pooled(Const{Kind: FloatConst, Int: int64(math.Float64bits(x))})
}

// Intern returns the constant with the given content.
func (f *values) Intern(c Const) Value {
	if c.Kind == WordConst {
		return f.Word(c.Int)
	}
	for i := range common {
		if common[i].Kind == c.Kind && common[i].Int == c.Int {
			return ^Value(i<<1 | 1)
		}
	}
	return f.pooled(c)
}

func (f *values) pooled(c Const) Value {
	v, ok := f.interned[c]
	if !ok {
		if f.interned == nil {
			f.interned = map[Const]Value{}
		}
		v = ^Value((len(f.pool)+len(common))<<1 | 1)
		f.pool, f.interned[c] = append(f.pool, c), v
	}
	return v
}

// Const returns the content of v. For a variable its Kind is [NotConst].
func (f *values) Const(v Value) Const {
	switch i := int(^v >> 1); {
	case v >= 0:
		return Const{}
	case ^v&1 == 0:
		return Const{Kind: WordConst, Int: int64(i - smallBias)}
	case i < len(common):
		return common[i]
	default:
		return f.pool[i-len(common)]
	}
}

// WordOf returns the number that v is, if it is a constant word.
func (f *values) WordOf(v Value) (int64, bool) {
	c := f.Const(v)
	return c.Int, c.Kind == WordConst
}

// has reports whether v is a variable or a constant of the function.
func (f *values) has(v Value) bool {
	if v >= 0 {
		return v != None && int(v) < len(f.classes)
	}
	return ^v&1 == 0 || int(^v>>1) < len(f.pool)+len(common)
}
