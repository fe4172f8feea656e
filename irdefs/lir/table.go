package lir

import (
	"math"
	"math/bits"
)

// Traits is what a pass must know of an instruction before it removes, repeats
// or moves it. One with no trait is a function of its operands.
type Traits uint16

// The traits.
const (
	Guarded   Traits = 1 << iota // it is right only where control flow has put it
	Reads                        // its result depends on memory
	Needed                       // it stays although its result is not used
	Allocates                    // each run of it gives a new object
	Calls                        // it overwrites every register, and the collector may run
	Pauses                       // it keeps the registers, but the collector may run
	Ends                         // it transfers control
	Selected                     // it belongs to [Machine] only
)

// An Info is everything that is true of all instructions with one code.
type Info struct {
	Name string

	// Takes is the classes of the operands, and Gives that of the result. Where
	// they depend on more than the code, Takes is nil or Gives is [NoClass].
	Takes []Class
	Gives Class

	Traits Traits

	// Mirror gives the same result from exchanged operands, and Opposite the
	// opposite result from the same ones. Each is [Copy] if there is none.
	Mirror, Opposite Code

	// Compute returns the result of a pure operation on numbers, all as bits. It
	// reports false for operands that control flow must rule out.
	Compute func(a, b, c int64) (int64, bool)
}

// Describe returns the facts of a code. They must not be changed.
func Describe(code Code) *Info { return &table[code] }

// Is reports whether the instruction has any of the traits.
func (in *Instr) Is(traits Traits) bool { return table[in.Op].Traits&traits != 0 }

// SetsFlags reports whether an instruction with this code can leave its result in [Flags].
func SetsFlags(code Code) bool { return table[code].Gives == Bool && table[code].Takes[0] != Bool }

var table = [numCodes]Info{
	Copy:   {Name: "copy"},
	Select: {Name: "select"},

	Add:     words("add", Add, func(a, b int64) int64 { return a + b }),
	Sub:     words("sub", Copy, func(a, b int64) int64 { return a - b }),
	Mul:     words("mul", Mul, func(a, b int64) int64 { return a * b }),
	MulHigh: words("mulhigh", MulHigh, mulHigh),
	Div:     division("div", func(a, b int64) int64 { return a / b }),
	Mod:     division("mod", func(a, b int64) int64 { return a % b }),
	And:     words("and", And, func(a, b int64) int64 { return a & b }),
	Or:      words("or", Or, func(a, b int64) int64 { return a | b }),
	Xor:     words("xor", Xor, func(a, b int64) int64 { return a ^ b }),
	Shl:     words("shl", Copy, func(a, b int64) int64 { return a << (b & 63) }),
	Sar:     words("sar", Copy, func(a, b int64) int64 { return a >> (b & 63) }),
	Shr:     words("shr", Copy, func(a, b int64) int64 { return int64(uint64(a) >> (b & 63)) }),
	Neg:     unary("neg", Word, Word, func(a int64) int64 { return -a }),
	Eq:      test("eq", Word, Eq, Ne, func(a, b int64) bool { return a == b }),
	Ne:      test("ne", Word, Ne, Eq, func(a, b int64) bool { return a != b }),
	Lt:      test("lt", Word, Gt, Ge, func(a, b int64) bool { return a < b }),
	Le:      test("le", Word, Ge, Gt, func(a, b int64) bool { return a <= b }),
	Gt:      test("gt", Word, Lt, Le, func(a, b int64) bool { return a > b }),
	Ge:      test("ge", Word, Le, Lt, func(a, b int64) bool { return a >= b }),
	Below:   test("below", Word, Above, AboveEq, func(a, b int64) bool { return uint64(a) < uint64(b) }),
	BelowEq: test("beloweq", Word, AboveEq, Above, func(a, b int64) bool { return uint64(a) <= uint64(b) }),
	Above:   test("above", Word, Below, BelowEq, func(a, b int64) bool { return uint64(a) > uint64(b) }),
	AboveEq: test("aboveeq", Word, BelowEq, Below, func(a, b int64) bool { return uint64(a) >= uint64(b) }),

	Not:    unary("not", Bool, Bool, func(a int64) int64 { return a ^ 1 }),
	Both:   test("both", Bool, Both, Copy, func(a, b int64) bool { return a&b != 0 }),
	Either: test("either", Bool, Either, Copy, func(a, b int64) bool { return a|b != 0 }),
	Widen:  unary("widen", Bool, Word, unchanged),

	FAdd:     floats("fadd", FAdd, func(a, b float64) float64 { return a + b }),
	FSub:     floats("fsub", Copy, func(a, b float64) float64 { return a - b }),
	FMul:     floats("fmul", FMul, func(a, b float64) float64 { return a * b }),
	FDiv:     floats("fdiv", Copy, func(a, b float64) float64 { return a / b }),
	FNeg:     unary("fneg", Float, Float, func(a int64) int64 { return a ^ math.MinInt64 }),
	FAbs:     unary("fabs", Float, Float, func(a int64) int64 { return a & math.MaxInt64 }),
	FSqrt:    unary("fsqrt", Float, Float, func(a int64) int64 { return bitsOf(math.Sqrt(floatOf(a))) }),
	FEq:      test("feq", Float, FEq, FNe, func(a, b int64) bool { return floatOf(a) == floatOf(b) }),
	FNe:      test("fne", Float, FNe, FEq, func(a, b int64) bool { return floatOf(a) != floatOf(b) }),
	FLt:      test("flt", Float, FGt, Copy, func(a, b int64) bool { return floatOf(a) < floatOf(b) }),
	FLe:      test("fle", Float, FGe, Copy, func(a, b int64) bool { return floatOf(a) <= floatOf(b) }),
	FGt:      test("fgt", Float, FLt, Copy, func(a, b int64) bool { return floatOf(a) > floatOf(b) }),
	FGe:      test("fge", Float, FLe, Copy, func(a, b int64) bool { return floatOf(a) >= floatOf(b) }),
	ToFloat:  unary("tofloat", Word, Float, func(a int64) int64 { return bitsOf(float64(a)) }),
	Truncate: {Name: "truncate", Takes: []Class{Float}, Gives: Word, Traits: Guarded, Compute: truncate},
	Bits:     unary("bits", Float, Word, unchanged),
	FromBits: unary("frombits", Word, Float, unchanged),

	Same:   {Name: "same", Takes: []Class{Ref, Ref}, Gives: Bool, Mirror: Same, Opposite: Differ},
	Differ: {Name: "differ", Takes: []Class{Ref, Ref}, Gives: Bool, Mirror: Differ, Opposite: Same},
	Offset: {Name: "offset", Takes: []Class{Ref, Word}, Gives: Ref, Traits: Guarded},

	Load:  {Name: "load", Takes: []Class{Ref, Word}, Traits: Guarded | Reads},
	Store: {Name: "store", Traits: Needed},
	Alloc: {Name: "alloc", Takes: []Class{Word}, Gives: Ref, Traits: Allocates | Pauses},

	Call:    {Name: "call", Traits: Needed | Calls},
	Protect: {Name: "protect", Traits: Needed | Calls},
	Runtime: {Name: "runtime", Traits: Needed | Calls},
	Check:   {Name: "check", Traits: Needed},

	Poll:     {Name: "poll", Takes: []Class{}, Traits: Needed | Pauses | Selected},
	Sample:   {Name: "sample", Takes: []Class{}, Traits: Needed | Pauses | Selected},
	Move:     {Name: "move", Traits: Needed | Selected},
	AddShl:   ternary("addshl", func(a, b, n int64) int64 { return a + b<<(n&63) }),
	MulAdd:   ternary("muladd", func(a, b, c int64) int64 { return a + b*c }),
	MulSub:   ternary("mulsub", func(a, b, c int64) int64 { return a - b*c }),
	NoBits:   selected(test("nobits", Word, NoBits, SomeBits, func(a, b int64) bool { return a&b == 0 })),
	SomeBits: selected(test("somebits", Word, SomeBits, NoBits, func(a, b int64) bool { return a&b != 0 })),

	Jump:   {Name: "jump", Takes: []Class{}, Traits: Needed | Ends},
	Branch: {Name: "branch", Takes: []Class{Bool}, Traits: Needed | Ends},
	Switch: {Name: "switch", Takes: []Class{Word, Word}, Traits: Needed | Ends},
	Ret:    {Name: "ret", Traits: Needed | Ends},
	Trap:   {Name: "trap", Takes: []Class{}, Traits: Needed | Ends},
}

func forms(machine bool) []string {
	names := make([]string, numCodes)
	for code := range table {
		if machine || table[code].Traits&Selected == 0 {
			names[code] = table[code].Name
		}
	}
	return names
}

func unary(name string, takes, gives Class, f func(int64) int64) Info {
	return Info{Name: name, Takes: []Class{takes}, Gives: gives, Compute: func(a, _, _ int64) (int64, bool) { return f(a), true }}
}

func words(name string, mirror Code, f func(a, b int64) int64) Info {
	compute := func(a, b, _ int64) (int64, bool) { return f(a, b), true }
	return Info{Name: name, Takes: []Class{Word, Word}, Gives: Word, Mirror: mirror, Compute: compute}
}

func division(name string, f func(a, b int64) int64) Info {
	compute := func(a, b, _ int64) (int64, bool) {
		if b == 0 {
			return 0, false
		}
		return f(a, b), true
	}
	return Info{Name: name, Takes: []Class{Word, Word}, Gives: Word, Traits: Guarded, Compute: compute}
}

func floats(name string, mirror Code, f func(a, b float64) float64) Info {
	compute := func(a, b, _ int64) (int64, bool) { return bitsOf(f(floatOf(a), floatOf(b))), true }
	return Info{Name: name, Takes: []Class{Float, Float}, Gives: Float, Mirror: mirror, Compute: compute}
}

func test(name string, takes Class, mirror, opposite Code, f func(a, b int64) bool) Info {
	compute := func(a, b, _ int64) (int64, bool) {
		if f(a, b) {
			return 1, true
		}
		return 0, true
	}
	return Info{Name: name, Takes: []Class{takes, takes}, Gives: Bool, Mirror: mirror, Opposite: opposite, Compute: compute}
}

func ternary(name string, f func(a, b, c int64) int64) Info {
	compute := func(a, b, c int64) (int64, bool) { return f(a, b, c), true }
	return selected(Info{Name: name, Takes: []Class{Word, Word, Word}, Gives: Word, Compute: compute})
}

func selected(info Info) Info {
	info.Traits |= Selected
	return info
}

func unchanged(a int64) int64 { return a }
func floatOf(a int64) float64 { return math.Float64frombits(uint64(a)) }
func bitsOf(x float64) int64  { return int64(math.Float64bits(x)) }

func mulHigh(a, b int64) int64 {
	high, _ := bits.Mul64(uint64(a), uint64(b))
	return int64(high) - a>>63&b - b>>63&a
}

func truncate(a, _, _ int64) (int64, bool) {
	x := floatOf(a)
	return int64(x), -1<<63 <= x && x < 1<<63
}
