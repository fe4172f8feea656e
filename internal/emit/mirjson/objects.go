package mirjson

import (
	"slices"
	"strconv"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// lower exports an instruction of the program. An instance, a closure and a cell
// are each a MapBox, keyed by field name or by position.
func (b *builder) lower(in *op.Instr, a []value) value {
	position := strconv.Itoa(int(in.Int))
	switch in.Op {
	case op.Is:
		return b.is(a[0], in.Name)
	case op.As:
		return b.help("check", b.is(a[0], in.Name), a[0], b.str("type cast failed: expected "+rt.DisplayName(in.Name)))
	case op.NonNull:
		return b.help("check", b.compare("!=", a[0], b.null()), a[0], b.str(in.Name))
	case op.Fail:
		return b.fail(in.Name)
	case op.Alloc:
		return b.help("object", b.str(kindOf(b.program.Class(in.Name))))
	case op.Instance:
		return b.help("singleton", b.str(kindOf(b.program.Class(in.Name))))
	case op.GetField, op.GetSlot:
		return b.getField(a[0], in.Name)
	case op.GetProp:
		return b.getProp(a[0], in.Name)
	case op.SetField, op.SetSlot:
		return b.setField(a[0], in.Name, a[1])
	case op.Index:
		return b.index("get", a)
	case op.SetIndex:
		b.index("set", a)
		return b.null()
	case op.GetGlobal:
		return b.help("lookup", b.state(), b.str("global "+in.Name))
	case op.SetGlobal:
		return b.store(b.state(), "global "+in.Name, a[0])
	case op.NewCell:
		return b.fill(b.newbox("MapBox"), a)
	case op.GetCell, op.Captured:
		return b.help("lookup", a[0], b.str(position))
	case op.SetCell:
		return b.store(a[0], position, a[1])
	case op.Closure:
		closure := b.help("object", b.str(rt.KindFunc.String()))
		b.store(closure, "code", b.str(in.Name))
		return b.fill(closure, a)
	case op.Call:
		return b.call(b.function(b.program.Lookup(in.Name)), a...)
	case op.Invoke:
		return b.invoke(in.Name, a)
	case op.Apply:
		return b.apply(a)
	case op.Builtin:
		return b.builtin(builtin.Lookup(in.Name), a)
	case op.Variant, op.Payload:
		return b.refuse("enum values")
	case op.Protect:
		return b.refuse("catch, cleanup or fini: the reference's VM cannot recover from an error")
	}
	return b.operator(in.Op, a)
}

// kindOf returns what the support function kind gives for an instance.
func kindOf(c *op.Class) string { return "box " + c.Name }

// storable returns v, which is about to be put in an array or a map.
func (b *builder) storable(v value) value {
	if v.May(op.Floats) {
		return b.refuse("storing what may be a Float: the reference's VM reads it back as a box that takes no arithmetic")
	}
	return v
}

func (b *builder) store(object value, key string, v value) value {
	b.method(object, "set", b.str(key), b.storable(v))
	return b.null()
}

func (b *builder) fill(object value, contents []value) value {
	for i, v := range contents {
		b.store(object, strconv.Itoa(i), v)
	}
	return object
}

func (b *builder) getField(object value, name string) value {
	if object.Only(op.Instances | op.Maps) {
		return b.help("lookup", object, b.str(name))
	}
	return b.help("get_field", object, b.str(name))
}

func (b *builder) getProp(object value, name string) value {
	owners := b.classesWith(object, func(c *op.Class) bool { return c.HasGetter(name) })
	if len(owners) == 0 {
		return b.getField(object, name)
	}
	return b.generate("get_"+name, []value{object}, func(b *builder, a []value) {
		b.forClasses(b.help("kind", a[0]), owners, func(c *op.Class) value {
			getter := c.Getters[slices.IndexFunc(c.Getters, func(m op.Method) bool { return m.Name == name })]
			return b.call(b.function(b.program.Lookup(getter.Func)), a[0])
		})
		b.ret(b.getField(a[0], name))
	})
}

func (b *builder) setField(object value, name string, v value) value {
	// No weak reference is ever made, so a weak field takes only null.
	guarded := b.classesWith(object, func(c *op.Class) bool {
		return c.HasGetter(name) || c.Slot(name) >= 0 && c.Slots[c.Slot(name)].Weak && !v.Only(op.Nulls)
	})
	switch {
	case len(guarded) > 0:
		return b.refuse("assigning to %s, which is a property or a weak field of %s", name, rt.DisplayName(guarded[0].Name))
	case object.Only(op.Instances | op.Maps):
		return b.store(object, name, v)
	}
	return b.help("set_field", object, b.str(name), b.storable(v))
}

func (b *builder) is(v value, typeName string) value {
	if typeName == rt.AnyInstance {
		return b.help("is_instance", v)
	}
	var kinds []string
	if kind, ok := rt.KindNamed(typeName); ok {
		kinds = append(kinds, kind.String())
	}
	for _, c := range b.classesWith(v, func(c *op.Class) bool { return c.Name == typeName }) {
		kinds = append(kinds, kindOf(c))
	}
	return b.isOneOf(v, kinds)
}

func (b *builder) isOneOf(v value, kinds []string) value {
	kind, found := b.help("kind", v), b.bool(false)
	for _, name := range kinds {
		found = b.choose(found, found, b.compare("==", kind, b.str(name)))
	}
	return found
}

// boxText returns the display text of an instance.
func (b *builder) boxText(v value) value {
	return b.generate("box_text", []value{{Type: op.Type{Kinds: op.Instances}, reg: v.reg}}, func(b *builder, a []value) {
		b.forClasses(b.help("kind", a[0]), b.flows.boxes, func(c *op.Class) value {
			if own := b.textMethod(c); own != nil {
				return b.help("text", b.callPadded(own, a))
			}
			return b.help("numbered", a[0], b.str(rt.DisplayName(c.Name)))
		})
		b.ret(b.null())
	})
}

// toString is the method of that name for a value that has none of its own.
func (b *builder) toString(v value) value {
	plain := b.classesWith(v, func(c *op.Class) bool { return b.textMethod(c) == nil })
	if len(plain) == 0 {
		return b.text(v)
	}
	return b.generate("default_toString", []value{v}, func(b *builder, a []value) {
		b.forClasses(b.help("kind", a[0]), plain, func(c *op.Class) value {
			parts, separator := []value{b.str(rt.DisplayName(c.Name) + "(")}, ""
			for _, slot := range c.Slots {
				if slot.Public {
					parts, separator = append(parts, b.str(separator), b.getField(a[0], slot.Name)), ","
				}
			}
			return b.operator(op.Concat, append(parts, b.str(")")))
		})
		b.ret(b.text(a[0]))
	})
}

// textMethod returns the method that gives a box's own text, or nil.
func (x *exporter) textMethod(c *op.Class) *op.Func {
	for _, name := range []string{"toString", "str", "stringify"} {
		if method, _ := x.program.Resolve(c, name, 0); method != nil {
			return method
		}
	}
	return nil
}
