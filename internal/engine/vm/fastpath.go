package vm

import (
	"math/bits"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// This file holds the fast paths of instructions. The dispatch loop relies on Go
// to inline all of them.

func (f frame) ints(a, b reg) bool   { return f.isInt(a) && f.isInt(b) }
func (f frame) floats(a, b reg) bool { return f.isFloat(a) && f.isFloat(b) }

func isOther(v rt.Value) bool { return v.Kind() == rt.KindOther }

// rank orders any String against one of a single byte, as `ch >= "0"` does.
func rank(s rt.Value) int64 { return 2*s.ByteAt(0) + int64(bit(s.StrLen() > 1)) }

// holds reports whether v has the tag that the instruction holds.
func (in *instr) holds(v rt.Value) bool { return v.HasTag(rt.Tag(in.n())) }

func (in *instr) jumpIf(test bool) *instr {
	if test {
		return in.jump()
	}
	return in
}

func (in *instr) branch(test bool) *instr {
	if test != in.negate {
		return in.jump()
	}
	return in
}

// leave returns from a call.
func (m *machine) leave(fp frame, result rt.Value) (*instr, frame) {
	m.spare++
	call := fp.header().call
	fp = fp.shift(-fp.header().back)
	fp.set(call.a, result)
	return call, fp
}

// The outcomes of comparing two Integers.
const (
	equal uint8 = 1 << iota
	less
	greater
)

// compare gives a Bool without a branch, which the processor might mispredict.
func (in *instr) compare(a, b int64) rt.Value {
	return rt.Bool(in.aux>>((bit(a < b)+2*bit(a > b))&7)&1 != 0)
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// setDivisor prepares division by d, from 2 up, as a multiplication. It follows
// Granlund and Montgomery, "Division by invariant integers using multiplication".
func (in *instr) setDivisor(d int32) {
	shift := bits.Len32(uint32(d-1)) - 1
	reciprocal, _ := bits.Div64(1<<shift, 0, uint64(d))
	in.c, in.aux = reg(d), uint8(shift)
	in.setN(int64(reciprocal + 1))
}

// quotient divides x by the divisor, rounding toward zero.
func (in *instr) quotient(x int64) int64 {
	high, _ := bits.Mul64(uint64(x), uint64(in.n()))
	return int64(high-uint64(x>>63&in.n()))>>(in.aux&63) - x>>63
}

// remainder is what [instr.quotient] leaves.
func (in *instr) remainder(x int64) int64 { return x - in.quotient(x)*int64(in.c) }

// These are the instructions that occur in fused pairs. One that gives a number
// reports whether its register has the right tag already.

func (in *instr) pick(fp frame) { fp.set(in.a, fp.get(in.d^(in.c^in.d)&-reg(fp.int(in.b)))) }

func (in *instr) item(fp frame) rt.Value { return fp.get(in.c).Array().Get(fp.int(in.d)) }

func (in *instr) indexes(fp frame) bool     { return fp.get(in.c).IsArray() && fp.isInt(in.d) }
func (in *instr) indexesText(fp frame) bool { return fp.get(in.c).IsString() && fp.isInt(in.d) }

func (in *instr) iadd(fp frame) bool  { return fp.putInt(in.a, fp.int(in.b)+fp.int(in.c)) }
func (in *instr) iaddK(fp frame) bool { return fp.putInt(in.a, fp.int(in.b)+in.n()) }
func (in *instr) isub(fp frame) bool  { return fp.putInt(in.a, fp.int(in.b)-fp.int(in.c)) }
func (in *instr) imul(fp frame) bool  { return fp.putInt(in.a, fp.int(in.b)*fp.int(in.c)) }
func (in *instr) imulK(fp frame) bool { return fp.putInt(in.a, fp.int(in.b)*in.n()) }
func (in *instr) fadd(fp frame) bool  { return fp.putFloat(in.a, fp.float(in.b)+fp.float(in.c)) }
func (in *instr) fsub(fp frame) bool  { return fp.putFloat(in.a, fp.float(in.b)-fp.float(in.c)) }
func (in *instr) fmul(fp frame) bool  { return fp.putFloat(in.a, fp.float(in.b)*fp.float(in.c)) }

func (in *instr) ifILt(fp frame) *instr { return in.branch(fp.int(in.a) < fp.int(in.b)) }
func (in *instr) ifNil(fp frame) *instr { return in.branch(fp.get(in.a).IsNull()) }
func (in *instr) ifIIn(fp frame) *instr {
	return in.branch(uint64(in.n())>>uint64(fp.int(in.a))&1 != 0)
}

func (in *instr) ifIWithin(fp frame) *instr {
	return in.branch(uint64(fp.int(in.a)-int64(in.b)) <= uint64(in.n()))
}

func (t *jumpTable) target(key int64) *instr {
	if i := uint64(key - t.low); i < uint64(len(t.targets)) {
		return t.targets[i]
	}
	return t.otherwise
}

func isClassed(v rt.Value) bool { return (builtin.Instances | builtin.Variants).Has(v.Kind()) }
