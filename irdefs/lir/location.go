package lir

// A Location is a register, or a word of the stack. The zero Location is none: a
// constant operand needs none, and nor does one in [Flags].
//
// The stack is an array of Hakorune values, so that Go's collector can scan it.
// A word with an even index is the reference half of a value and holds only
// references. A word with an odd index never holds one.
//
//	| out ... | spill ... | unused, return address | in ...
//	^ the stack pointer                             ^ the caller's out
type Location int32

// An Area is a kind of location.
type Area uint8

// The areas.
const (
	Nowhere  Area = iota
	Register      // general ones from 0, those for floats from [FirstFloat]
	Spill
	Out // the arguments that the registers cannot hold, and those of the runtime
	In
)

// FirstFloat is the number of the first register for floats.
const FirstFloat = 32

const areaBits = 3

// At returns a location in an area.
func At(area Area, index int) Location { return Location(index<<areaBits | int(area)) }

// StackWord returns the half of one value of the stack that can hold a class.
func StackWord(area Area, value int, c Class) Location {
	if c == Ref {
		return At(area, 2*value)
	}
	return At(area, 2*value+1)
}

// Area returns the kind of location that l is.
func (l Location) Area() Area { return Area(l & (1<<areaBits - 1)) }

// Index returns the number of a register, or the place of a word in its area.
func (l Location) Index() int { return int(l >> areaBits) }

// IsRegister reports whether l is a register.
func (l Location) IsRegister() bool { return l.Area() == Register }

// A Held is a value and a location that holds it.
type Held struct {
	Value Value
	At    Location
}

// A Placement is where the operands and the results of an instruction are. The
// result of a move is its operand, in the location Dst.
type Placement struct {
	Dst, Payload Location
	Args         []Location

	// Where the collector may run, Roots is the spilled references that are live
	// afterwards, and Saved the registers that are.
	Roots Bitset
	Saved []Held
}

// A Frame is how many values of the stack a function takes for each area.
type Frame struct{ Out, Spill int }

// A Bitset is a set of small numbers. The zero Bitset is empty.
type Bitset []uint64

// Has reports whether i is in the set.
func (s Bitset) Has(i int) bool { return i/64 < len(s) && s[i/64]>>(i%64)&1 != 0 }

// Add puts i in the set.
func (s *Bitset) Add(i int) {
	for len(*s) <= i/64 {
		*s = append(*s, 0)
	}
	(*s)[i/64] |= 1 << (i % 64)
}

// Remove takes i out of the set.
func (s Bitset) Remove(i int) {
	if i/64 < len(s) {
		s[i/64] &^= 1 << (i % 64)
	}
}

// All yields the members in rising order.
func (s Bitset) All(yield func(int) bool) {
	for i, word := range s {
		for r := range Registers(word).All {
			if !yield(64*i + r) {
				return
			}
		}
	}
}

// NeedsRegister reports whether operand i must be in a register. Any other may
// also be a constant or be on the stack, and the encoder makes do with that.
// It does not apply to a call, a protect or a ret; see [Target.Convention].
func (in *Instr) NeedsRegister(i int) bool {
	switch in.Op {
	case Copy, Move, Runtime, Alloc:
		return false
	case Select, MulAdd, MulSub:
		return true
	case AddShl:
		return i < 2
	}
	return i == 0
}
