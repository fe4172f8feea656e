package rt

import "slices"

// EqualsMethod is the method that comparing contents calls on the instances inside.
const EqualsMethod = "equals"

// Compares reports whether comparing contents may run m.
func (m Method) Compares() bool { return m.Name == EqualsMethod && (m.Arity == 1 || m.Arity == 2) }

// DefaultEquals is the equals method of a value that has none of its own. It
// compares contents, and runs the own equals of an instance inside a that meets
// another instance.
func (r *Runtime) DefaultEquals(a, b Value) bool {
	c := comparison{r: r}
	for equal := c.contents(a, b); equal; {
		last := len(c.pending) - 1
		if last < 0 {
			return true
		}
		pair := c.pending[last]
		c.pending = c.pending[:last]
		equal = c.isRepeat(pair) || c.nested(pair[0], pair[1])
	}
	return false
}

// A comparison keeps its own stack, so that no depth of nesting overflows Go's.
type comparison struct {
	r       *Runtime
	pending [][2]Value // references whose contents are still to be compared
	visits  int
	seen    map[[2]Value]bool
}

// unrecordedVisits is how many pairs are compared before any is remembered, which
// spares small values the map.
const unrecordedVisits = 32

// isRepeat reports whether a pair has been met before. Such a pair counts as equal,
// since any difference shows where it was first met. That is what ends a cycle.
func (c *comparison) isRepeat(pair [2]Value) bool {
	if c.visits++; c.visits <= unrecordedVisits {
		return false
	}
	if c.seen == nil {
		c.seen = map[[2]Value]bool{}
	}
	repeat := c.seen[pair]
	c.seen[pair] = true
	return repeat
}

func (c *comparison) nested(a, b Value) bool {
	if a.IsInstance() {
		if m := c.r.Methods(a.ClassID(), EqualsMethod); m != nil && m[0].Compares() {
			return c.r.Truthy(c.r.Engine(m[0].Func, Padded([]Value{a, b}, m[0].Arity == 2)))
		}
	}
	return c.contents(a, b)
}

// item compares two items, or leaves that for later if they have contents.
func (c *comparison) item(a, b Value) bool {
	if kind := a.Kind(); kind != b.Kind() || kind < KindArray || kind > KindVariant {
		return Equal(a, b)
	}
	if len(c.pending) == cap(c.pending) {
		CheckAlloc(2 * len(c.pending) * sizeOf[[2]Value]())
	}
	c.pending = append(c.pending, [2]Value{a, b})
	return true
}

// contents compares one level of a and b.
func (c *comparison) contents(a, b Value) bool {
	switch kind := a.Kind(); {
	case kind == KindArray && b.IsArray():
		x, y := a.Array(), b.Array()
		equal := x.Len() == y.Len()
		for i := int64(0); equal && i < x.Len(); i++ {
			equal = c.item(x.Get(i), y.Get(i))
		}
		return equal
	case kind == KindMap && b.IsMap():
		return a.Map().Len() == b.Map().Len() && c.entries(a.Map(), b.Map())
	case kind == KindInstance || kind == KindVariant:
		return b.HasTag(a.Tag()) && c.fields(a, b)
	}
	return Equal(a, b)
}

func (c *comparison) entries(a, b *Map) bool {
	for key, value := range a.all {
		if !b.Has(key) || !c.item(value, b.Get(key)) {
			return false
		}
	}
	return true
}

// fields compares the public fields of two values of one class, or all their
// stored fields if none is public.
func (c *comparison) fields(a, b Value) bool {
	class := c.r.class(a.ClassID())
	anyPublic := slices.ContainsFunc(class.Slots, func(s Slot) bool { return s.Public })
	for i, slot := range class.Slots {
		if (slot.Public || !anyPublic && isVisible(slot.Name)) && !c.item(*a.Slot(i), *b.Slot(i)) {
			return false
		}
	}
	if anyPublic {
		return true
	}
	// A field that one of the two has never been given reads as null there.
	x, y := class.extraFields(a), class.extraFields(b)
	for name, value := range x.all {
		if isVisible(keyText(name)) && !c.item(value, y.Get(name)) {
			return false
		}
	}
	for name, value := range y.all {
		if isVisible(keyText(name)) && !x.Has(name) && !EqualsNull(value) {
			return false
		}
	}
	return true
}
