package lir

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// expect checks the class of a value. [Flags] stands for a Bool.
func (v *verifier) expect(x Value, want Class) {
	if got := v.f.ClassOf(x); got != want && (got != Flags || want != Bool || v.f.Module.Target == nil) {
		v.failf(op.WellTyped, "%s is %s, not %s", v.f.ValueText(x), got, want)
	}
}

func (v *verifier) count(values []Value, want int) bool {
	if len(values) != want {
		v.failf(op.WellFormed, "it has %d operands and takes %d", len(values), want)
	}
	return len(values) == want
}

func (v *verifier) match(values []Value, want []Class) bool {
	if !v.count(values, len(want)) {
		return false
	}
	for i, x := range values {
		v.expect(x, want[i])
	}
	return true
}

// gives checks the class of a result that may be unused.
func (v *verifier) gives(result Value, want Class) {
	if result != None {
		v.expect(result, want)
	}
}

func (v *verifier) constant(x Value, least, most int64) {
	if n, ok := v.f.WordOf(x); !ok || n < least || n > most {
		v.failf(op.WellFormed, "%s is not a constant from %d to %d", v.f.ValueText(x), least, most)
	}
}

// types checks the classes of an instruction's operands and results.
func (v *verifier) types(in *Instr) {
	info := &table[in.Op]
	if (in.Site != nil) != (in.Op == Runtime || in.Op == Check) || in.Payload != None && !in.Is(Calls) {
		v.failf(op.WellFormed, "it has a site or a result that its operation doesn't")
		return
	}
	if info.Takes != nil && !v.match(in.Args, info.Takes) {
		return
	}
	gives := info.Gives
	switch in.Op {
	case Copy, Move:
		if v.count(in.Args, 1) && in.Op == Copy {
			gives = v.f.ClassOf(in.Args[0])
		}
	case Select:
		if v.count(in.Args, 3) {
			gives = v.f.ClassOf(in.Args[1])
			v.expect(in.Args[0], Bool)
			v.expect(in.Args[2], gives)
		}
	case Load, Store:
		gives = v.access(in)
	case Alloc:
		switch in.Shape {
		case Values:
			v.constant(in.Args[0], 1, maxIndex)
		case Scalars:
			v.constant(in.Args[0], 1, rt.MaxRoom)
		default:
			v.constant(in.Args[0], 0, maxIndex)
		}
		if in.Shape >= NumShapes {
			v.failf(op.WellFormed, "there is no such shape")
		}
	case AddShl:
		v.constant(in.Args[2], 0, 63)
	case Switch:
		v.constant(in.Args[1], -1<<63, 1<<63-1)
	case Call, Protect:
		gives = v.call(in)
	case Runtime, Check:
		gives = v.site(in)
	case Ret:
		v.classes = appendHalves(v.classes[:0], v.f.Signature().Returns())
		v.match(in.Args, v.classes)
	}
	v.gives(in.Dst, gives)
}

// access checks a load or a store, and returns the class of its result.
func (v *verifier) access(in *Instr) Class {
	if in.Field >= numFields || in.Op == Store && (!v.count(in.Args, 3) || fields[in.Field].Constant) {
		v.failf(op.WellFormed, "there is no such field to %s", table[in.Op].Name)
		return NoClass
	}
	field, item := &fields[in.Field], in.Dst
	if field.Stride == 0 {
		v.constant(in.Args[1], 0, 0)
	}
	if in.Op == Store {
		item = in.Args[2]
		v.match(in.Args[:2], table[Load].Takes)
	}
	class := field.Class
	if item != None && v.f.ClassOf(item) == Float && (in.Field == ValuePayload || in.Field == Unboxed) {
		class = Float
	}
	if in.Op == Load {
		return class
	}
	v.expect(item, class)
	return NoClass
}

// call checks a call or a protect, and returns the class of its Dst.
func (v *verifier) call(in *Instr) Class {
	if len(in.Args) == 0 {
		v.count(in.Args, 1)
		return NoClass
	}
	v.expect(in.Args[0], Word)
	result := op.Any()
	if callee := v.f.Callee(in); callee != nil && (callee.Boxed || in.Op == Call) {
		result, v.classes = callee.Returns(), callee.AppendParams(v.classes[:0])
	} else if callee == nil {
		for v.classes = v.classes[:0]; len(v.classes) < len(in.Args)-1; {
			v.classes = append(v.classes, Ref, Word)
		}
	} else {
		v.failf(op.NamesResolve, "%s has no boxed signature", v.f.ValueText(in.Args[0]))
		return NoClass
	}
	v.match(in.Args[1:], v.classes)
	ref, payload := Halves(result)
	v.gives(in.Payload, payload)
	return ref
}

// site checks a `runtime` or a check, and returns the class of its Dst.
func (v *verifier) site(in *Instr) Class {
	conditions := 0
	if in.Op == Check {
		conditions = 1
	}
	if !v.count(in.Args, conditions+2*len(in.Site.Types)) {
		return NoClass
	}
	if fault := v.f.Module.Fault(in.Site.Op, in.Site.Name, len(in.Site.Types)); fault != "" {
		v.failf(op.NamesResolve, "%s", fault)
	}
	for args := in.Args[conditions:]; len(args) > 0; args = args[2:] {
		v.expect(args[0], Ref)
		if class := v.f.ClassOf(args[1]); class != Float && class != Bool {
			v.expect(args[1], Word)
		}
	}
	if in.Op == Check {
		v.expect(in.Args[0], Bool)
		return NoClass
	}
	v.gives(in.Payload, Word)
	return Ref
}
