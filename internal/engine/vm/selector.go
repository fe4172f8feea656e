package vm

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// A selectorKey is one way of using a name on an object of unknown class.
type selectorKey struct {
	code op.Code
	name string
	args int // not counting the object

	constant rt.Value // the only argument, if the instruction has it in no register
	ifNull   string   // the error for a null object, if the instruction has taken over that check
}

// A selector remembers what a key has meant for each class so far. All
// instructions with that key share it, so one that sees many classes is as fast
// as one that sees a few.
type selector struct {
	entries []entry // by the low bits of the tag; their number is a power of two
	selectorKey
	word     uint64                         // of the constant, for [rt.Map.AtHome]
	builtins [rt.KindOther]*builtin.Builtin // for the kinds that have no classes
	others   map[rt.Tag]library.Target      // for the calls that the entries cannot describe
}

// An entry is a method or getter, or else a slot.
type entry struct {
	tag  rt.Tag
	fn   *function
	slot reg
}

const (
	noTag      = ^rt.Tag(0)
	maxEntries = 256 // beyond which classes take turns
)

func (m *machine) selector(key selectorKey) *selector {
	s := m.selectors[key]
	if s == nil {
		s = &selector{entries: []entry{{tag: noTag}}, selectorKey: key, word: rt.NoWord}
		if key.constant.IsString() {
			if word, exact := rt.KeyWord(key.constant.Str()); exact {
				s.word = word
			}
		}
		m.selectors[key] = s
	}
	return s
}

// entry returns the only place where the entry for a tag can be.
func (s *selector) entry(tag rt.Tag) *entry { return &s.entries[int(tag)&(len(s.entries)-1)] }

func (s *selector) remember(e entry) *entry {
	for s.entry(e.tag).tag != noTag && len(s.entries) < maxEntries {
		old := s.entries
		s.entries = slices.Repeat([]entry{{tag: noTag}}, 2*len(old))
		for _, kept := range old {
			if kept.tag != noTag {
				*s.entry(kept.tag) = kept
			}
		}
	}
	*s.entry(e.tag) = e
	return s.entry(e.tag)
}

// method runs a direct instruction, such as get, whose guard has failed.
func (m *machine) method(pc *instr, fp frame) (*instr, frame) {
	s := pc.selector()
	if s.ifNull != "" && fp.get(pc.c).IsNull() {
		m.pc, m.fp = pc, fp
		panic(rt.NewError(s.ifNull))
	}
	if s.code != op.Invoke {
		return m.general(pc, fp)
	}
	if s.constant.IsNull() {
		for i, r := range []reg{pc.c, pc.d, pc.e}[:s.args+1] {
			fp.set(pc.b+reg(i)*regSize, fp.get(r))
		}
	} else {
		fp.set(pc.b, fp.get(pc.c))
		fp.set(pc.b+regSize, s.constant)
	}
	return m.invoke(pc, fp)
}

// invoke calls a method on the arguments in the window.
func (m *machine) invoke(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	s, receiver := pc.selector(), fp.get(pc.b)
	if e := s.entry(receiver.Tag()); e.tag == receiver.Tag() {
		return m.enter(pc, fp, e.fn, pc.b)
	}
	target := m.findMethod(s, receiver)
	if target.Builtin != nil {
		return m.finishAllocated(m.rt.Call(target.Builtin, fp.window(pc.b, s.args+1)...))
	}
	fp.set(pc.b+reg(s.args+1)*regSize, rt.Null()) // in case it takes one argument more
	return m.enter(pc, fp, m.function(target.Func), pc.b)
}

func (m *machine) findMethod(s *selector, receiver rt.Value) library.Target {
	if kind := receiver.Kind(); kind < rt.KindOther && kind != rt.KindInstance {
		if s.builtins[kind] == nil {
			s.builtins[kind] = m.rt.FindMethod(receiver, s.name, s.args).Builtin
		}
		return library.Target{Builtin: s.builtins[kind]}
	}
	target, ok := s.others[receiver.Tag()]
	if ok {
		return target
	}
	target = m.rt.FindMethod(receiver, s.name, s.args)
	if target.Builtin == nil && !target.Pad {
		s.remember(entry{tag: receiver.Tag(), fn: m.function(target.Func)})
		return target
	}
	if s.others == nil {
		s.others = map[rt.Tag]library.Target{}
	}
	s.others[receiver.Tag()] = target
	return target
}

// apply calls what is in the window, unless that is a closure with the right arity whose
// function the run already has.
func (m *machine) apply(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	closure, args := fp.get(pc.b), pc.selector().args
	m.rt.CheckApply(closure, args)
	fp.set(pc.b+reg(args+1)*regSize, rt.Null())
	return m.enter(pc, fp, m.function(closure.FuncIndex()), pc.b)
}

func (m *machine) getField(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	object := fp.get(pc.b)
	switch e := m.field(pc, object); {
	case e == nil:
		return m.finish(m.rt.GetField(object, pc.selector().name))
	case e.fn != nil:
		window := m.current().window
		fp.set(window, object)
		return m.enter(pc, fp, e.fn, window)
	default:
		fp.set(pc.a, slots(object).get(e.slot))
		return pc, fp
	}
}

func (m *machine) setField(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	if e := m.field(pc, fp.get(pc.a)); e != nil {
		slots(fp.get(pc.a)).set(e.slot, fp.get(pc.b))
	} else {
		m.rt.SetField(fp.get(pc.a), pc.selector().name, fp.get(pc.b))
	}
	return pc, fp
}

// field returns the slot or getter that an instruction means for an object, or
// nil if it is neither. The instruction keeps the first slot that it finds.
func (m *machine) field(pc *instr, object rt.Value) *entry {
	s, tag := pc.selector(), object.Tag()
	e := s.entry(tag)
	if e.tag != tag {
		if kind := object.Kind(); kind != rt.KindInstance && kind != rt.KindVariant {
			return nil
		}
		getters := m.rt.Class(object.ClassID()).Getters
		if slot := m.rt.FieldSlot(object.ClassID(), s.name, s.code == op.SetField); slot >= 0 {
			e = s.remember(entry{tag: tag, slot: reg(slot) * regSize})
		} else if getter, ok := rt.SelectMethod(getters, s.name, 0); ok && s.code == op.GetProp {
			e = s.remember(entry{tag: tag, fn: m.function(getter.Func)})
		} else {
			return nil
		}
	}
	if e.fn == nil && rt.Tag(pc.n()) == noTag {
		pc.c = e.slot
		pc.setN(int64(tag))
	}
	return e
}
