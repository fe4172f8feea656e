package lir

import (
	"math/bits"
	"strconv"
)

// Registers is a set of registers, with one bit for each number.
type Registers uint64

// Has reports whether register r is in the set.
func (s Registers) Has(r int) bool { return s>>r&1 != 0 }

// First returns the lowest register of a set that is not empty.
func (s Registers) First() int { return bits.TrailingZeros64(uint64(s)) }

// All yields the registers in rising order.
func (s Registers) All(yield func(int) bool) {
	for ; s != 0 && yield(s.First()); s &= s - 1 {
	}
}

// A Target is what the passes need to know of a processor. The registers that it
// doesn't offer belong to the encoder, to the engine and to Go.
type Target struct {
	Name string // as in GOARCH

	// General and Floats are the registers to allocate.
	General, Floats Registers

	// Arguments lists the general registers that take arguments. The first returns a
	// reference, and the second a word. Floats go in the lowest of their registers.
	Arguments []int

	// Callee holds the function of an indirect call, and Spare the value that breaks
	// a cycle of moves. Spare is a register for floats, and takes any class.
	Callee, Spare int

	// Dividing and Shifting are the registers that a division, a mulhigh or a switch, and
	// a shift by a variable, overwrite before they read their operands.
	Dividing, Shifting Registers

	registerName func(r int) string
}

// FloatArguments is how many registers take floats as arguments.
const FloatArguments = 8

// The processors.
var (
	// AMD64 keeps rax and xmm14 for the encoder, r14 for Go and r15 for the engine.
	AMD64 = &Target{
		Name: "amd64", General: 0b11_1111_1110_1110, Floats: (1<<14 - 1) << FirstFloat,
		Arguments: []int{3, 6, 7, 8, 9, 10, 11, 12}, Callee: 1, Spare: FirstFloat + 15,
		Dividing: 1 << 2, Shifting: 1 << 1,
		registerName: func(r int) string {
			switch {
			case r < 8:
				return [...]string{"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"}[r]
			case r < FirstFloat:
				return "r" + strconv.Itoa(r)
			}
			return "xmm" + strconv.Itoa(r-FirstFloat)
		},
	}

	// ARM64 keeps x16, x17 and d30 for the encoder, x18 for the system, x26 for the
	// engine, and the rest from x27 on for Go.
	ARM64 = &Target{
		Name: "arm64", General: (1<<26 - 1) &^ (0b111 << 16), Floats: (1<<30 - 1) << FirstFloat,
		Arguments: []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, Callee: 12, Spare: FirstFloat + 31,
		registerName: func(r int) string {
			if r < FirstFloat {
				return "x" + strconv.Itoa(r)
			}
			return "d" + strconv.Itoa(r-FirstFloat)
		},
	}
)

// TargetNamed returns the processor of a GOARCH, or nil.
func TargetNamed(name string) *Target {
	for _, t := range []*Target{AMD64, ARM64} {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// For returns the registers that can hold a class.
func (t *Target) For(c Class) Registers {
	if c == Float {
		return t.Floats
	}
	return t.General
}

// Clobbers returns the registers that an instruction overwrites besides its
// results. None of its operands may be in one, unless it [Calls].
func (t *Target) Clobbers(in *Instr) Registers {
	switch in.Op {
	case Div, Mod, MulHigh, Switch:
		return t.Dividing
	case Shl, Sar, Shr:
		if in.Args[1].IsVar() {
			return t.Shifting
		}
	case Call, Protect, Runtime:
		return t.General | t.Floats
	}
	return 0
}

// Result returns the register in which a call returns a half of the class.
func (t *Target) Result(c Class) Location {
	switch c {
	case Ref:
		return At(Register, t.Arguments[0])
	case Float:
		return At(Register, FirstFloat)
	}
	return At(Register, t.Arguments[1])
}

// A Convention hands out the locations of one call's arguments, in order.
type Convention struct {
	target                        *Target
	overflow                      Area
	general, floats, refs, others int
}

// Convention starts on a call. The arguments that find no register go in an area:
// [Out] as the caller sees it, or [In] as the callee does.
func (t *Target) Convention(overflow Area) Convention {
	return Convention{target: t, overflow: overflow}
}

// Next returns the location of the next argument.
func (c *Convention) Next(class Class) Location {
	switch {
	case class == Float && c.floats < FloatArguments:
		c.floats++
		return At(Register, FirstFloat+c.floats-1)
	case class != Float && c.general < len(c.target.Arguments):
		c.general++
		return At(Register, c.target.Arguments[c.general-1])
	case class == Ref:
		c.refs++
		return StackWord(c.overflow, c.refs-1, class)
	}
	c.others++
	return StackWord(c.overflow, c.others-1, class)
}

// Overflow returns how many values of the stack the arguments so far take, and how
// many of those hold a reference.
func (c *Convention) Overflow() (values, refs int) { return max(c.refs, c.others), c.refs }

// Fixed returns the location that the calling convention gives to each operand of a
// call, a protect or a ret, appended to list. A known callee has none.
func (f *Func) Fixed(list []Location, in *Instr) []Location {
	t := f.Module.Target
	if in.Op == Ret {
		for _, v := range in.Args {
			list = append(list, t.Result(f.ClassOf(v)))
		}
		return list
	}
	if list = append(list, 0); f.Callee(in) == nil {
		list[len(list)-1] = At(Register, t.Callee)
	}
	convention := t.Convention(Out)
	for _, v := range in.Args[1:] {
		list = append(list, convention.Next(f.ClassOf(v)))
	}
	return list
}

// IsFixed reports whether the calling convention places the instruction's operands.
func (in *Instr) IsFixed() bool { return in.Op == Call || in.Op == Protect || in.Op == Ret }

// LocationText returns the name of a register, or `s3`, `out3` or `in3`.
func (t *Target) LocationText(l Location) string {
	if l.IsRegister() {
		return t.registerName(l.Index())
	}
	return areaNames[l.Area()] + strconv.Itoa(l.Index())
}

var areaNames = [1 << areaBits]string{Spill: "s", Out: "out", In: "in"}
