package lir

import "github.com/hkc/hkc/irdefs/op"

// Is returns whether a value is within a type, as a Bool. What is proven of the value
// shortens the test.
func (b *Builder) Is(p Pair, t op.Type) Value {
	all := True
	b.Tests(p, t, func(condition Value) { all = b.combine(Both, True, all, condition) })
	return all
}

func (b *Builder) combine(code Code, neutral, x, y Value) Value {
	if x == neutral {
		return y
	}
	return b.Op(code, x, y)
}

// Tests calls need with the conditions that together say whether a value is within a
// type, so that each can be tested before the next is computed.
func (b *Builder) Tests(p Pair, t op.Type, need func(condition Value)) {
	if p.Type.Within(t) {
		return
	}
	want := p.Type.Intersect(t)
	if rest := p.Type.Kinds &^ want.Kinds; p.Type.Keep(want.Kinds).Within(t) && want.Kinds != 0 {
		if ref := b.Decided(op.Type{Kinds: rest}).Ref; ref != None {
			need(b.Op(Differ, p.Ref, ref))
			return
		}
	}
	switch decided := b.Decided(want); {
	case want.Kinds == 0:
		need(False)
	case decided.Ref != None:
		need(b.Op(Same, p.Ref, decided.Ref))
	case decided.Payload != None:
		b.PayloadTests(p, 0, b.Const(decided.Payload).Int, need)
	case want.Kinds&(want.Kinds-1) == 0:
		b.PayloadTests(p, KindShift, KindBits(want.Kinds), need)
	default:
		some := False
		for kinds := want.Kinds; kinds != 0; kinds &= kinds - 1 {
			some = b.combine(Either, False, some, b.Is(p, want.Keep(kinds&-kinds)))
		}
		need(some)
	}
}

// PayloadTests is like [Builder.Tests], for whether a value is an object whose payload
// is the given one from a certain bit up. A number may have any payload.
func (b *Builder) PayloadTests(p Pair, fromBit int, payload int64, need func(condition Value)) {
	high := b.Convert(p.Payload, Word)
	if fromBit > 0 {
		high = b.Op(Shr, high, b.Word(int64(fromBit)))
	}
	need(b.Op(Eq, high, b.Word(payload>>fromBit)))
	if p.Type.May(op.Ints) {
		need(b.Op(Differ, p.Ref, IntTag))
	}
	if p.Type.May(op.Floats) {
		need(b.Op(Differ, p.Ref, FloatTag))
	}
}
