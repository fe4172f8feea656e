package native

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// members lists, for each name, the classes in which it means something.
type members struct {
	fields, methods, types map[string][]*op.Class

	inherited map[string][]rt.Method // the methods of the classes that are ancestors
	callbacks []int                  // the functions that the runtime may call to display or compare a value
}

func indexMembers(classes []*op.Class, linked []rt.Class) members {
	m := members{fields: map[string][]*op.Class{}, methods: map[string][]*op.Class{}, types: map[string][]*op.Class{}}
	m.inherited = inheritedMethods(linked)
	for id, c := range classes {
		note := func(index map[string][]*op.Class, name string) {
			if list := index[name]; len(list) == 0 || list[len(list)-1] != c {
				index[name] = append(list, c)
			}
		}
		for _, name := range []string{c.Name, linked[id].Enum} {
			if name != "" {
				note(m.types, name)
			}
		}
		for _, s := range c.Slots {
			note(m.fields, s.Name)
		}
		for _, getter := range c.Getters {
			note(m.fields, getter.Name)
		}
		for _, method := range linked[id].Methods {
			note(m.methods, method.Name)
			if method.GivesText() || method.Compares() {
				m.callbacks = append(m.callbacks, method.Func)
			}
		}
	}
	slices.Sort(m.callbacks)
	m.callbacks = slices.Compact(m.callbacks)
	return m
}

func inheritedMethods(classes []rt.Class) map[string][]rt.Method {
	byName, seen, listed := map[string][]rt.Method{}, map[int]bool{}, map[rt.Method]bool{}
	for _, c := range classes {
		for _, id := range c.Ancestors {
			if seen[id] {
				continue
			}
			seen[id] = true
			for _, m := range classes[id].Methods {
				if !listed[m] {
					listed[m], byName[m.Name] = true, append(byName[m.Name], m)
				}
			}
		}
	}
	return byName
}

// candidates returns those of the classes that x may be of.
func (p *program) candidates(x expr, classes []*op.Class) []*op.Class {
	if c := p.ClassOf(x.typ); c != nil {
		return []*op.Class{c}
	}
	if !x.typ.May(op.Classed) {
		return nil
	}
	return classes
}

// fanOut returns how many classes or closures an instruction chooses among.
func (p *program) fanOut(key helperKey, args []expr) int {
	switch key.op {
	case op.GetField, op.GetProp, op.SetField:
		return len(p.candidates(args[0], p.members.fields[key.name]))
	case op.Invoke:
		return len(p.candidates(args[0], p.members.methods[key.name])) + len(p.members.inherited[key.name])
	case op.Apply:
		return len(p.closures)
	}
	return 0
}

func (p *program) typeTest(name string, x expr) expr {
	classes := p.members.types[name]
	if len(classes) > maxInlineArms {
		return exprf(boolean, "r.Is(%s, %q)", x, name)
	}
	var tests []string
	for _, c := range classes {
		tests = append(tests, fmt.Sprintf("%s.HasTag(%s)", x, tagName(c)))
	}
	if name == rt.AnyInstance {
		tests = append(tests, fmt.Sprintf("%s.IsInstance()", x))
	} else if kind, ok := rt.KindNamed(name); ok {
		tests = append(tests, fmt.Sprintf("%s.%s", x, kindTests[kind]))
	} else if x.typ.May(op.Others) || tests == nil {
		tests = append(tests, fmt.Sprintf("%s.Kind() == rt.KindOther && r.Is(%[1]s, %q)", x, name))
	}
	return expr{code: strings.Join(tests, " || "), rep: boolean}
}

func (p *program) getField(name string, object expr, runGetter bool) choice {
	c := choice{subject: object}
	for _, class := range p.candidates(object, p.members.fields[name]) {
		if getter, ok := rt.SelectMethod(p.classes[image.ClassID(class)].Getters, name, 0); ok && runGetter {
			c.addClass(class, p.callFunction(p.Funcs[getter.Func], []expr{object}))
		} else if i := class.Slot(name); i >= 0 {
			c.addClass(class, slot(object, i))
		}
	}
	c.add(always, exprf(boxed, "r.GetField(%s, %q)", object, name))
	return c
}

func (p *program) setField(name string, object, value expr) choice {
	c := choice{subject: object}
	for _, class := range p.candidates(object, p.members.fields[name]) {
		if i := class.Slot(name); i >= 0 && !class.Variant && !class.Slots[i].Weak && !class.HasGetter(name) {
			c.addClass(class, exprf(noResult, "%s = %s", slot(object, i), value))
		}
	}
	c.add(always, exprf(noResult, "r.SetField(%s, %q, %s)", object, name, value))
	return c
}

func (p *program) invoke(name string, args []expr, quiet bool) choice {
	c := choice{subject: args[0]}
	for _, class := range p.candidates(args[0], p.members.methods[name]) {
		if method, _ := p.Resolve(class, name, len(args)-1); method != nil {
			c.addClass(class, p.callFunction(p.Funcs[method.Index], args))
		}
	}
	if p.ClassOf(args[0].typ) == nil && args[0].typ.May(op.Instances) {
		c.lookup = fmt.Sprintf("r.MethodFunc(%s, %q, %d)", args[0], name, len(args)-1)
		for _, m := range p.members.inherited[name] {
			if missing := m.Arity + 1 - len(args); missing == 0 || missing == 1 {
				c.byLookup = append(c.byLookup, arm{when: fmt.Sprint(m.Func), then: p.callFunction(p.Funcs[m.Func], args)})
			}
		}
	}
	for _, kind := range []rt.Kind{rt.KindArray, rt.KindString, rt.KindMap} {
		b, isKind := builtin.LookupMethod(kind, name), args[0].is(kind.Set())
		if b == nil || isKind == never || b.Params[0].Accepts != kind.Set() {
			continue
		}
		if b = quieted(b, quiet); !addShortcuts(&c, b, args) {
			c.addReentrant(isKind, p.callBuiltin(b, args))
		}
	}
	if general := exprf(boxed, "r.CallMethod(%q, %s)", name, boxedList(args)); len(builtin.MethodsNamed(name)) > 0 {
		c.addReentrant(always, general)
	} else {
		c.finish(general, true)
	}
	return c
}

func (p *program) apply(args []expr) choice {
	c := choice{subject: args[0]}
	for _, f := range p.closures {
		if missing := len(f.Params) - len(args); missing == 0 || missing == 1 {
			tag := rt.ClosureTag(f.Index, len(f.Params)-1)
			c.byClass = append(c.byClass, arm{when: fmt.Sprintf("%#x", uint64(tag)), then: p.callFunction(f, args)})
		}
	}
	c.finish(exprf(boxed, "r.Apply(%s)", boxedList(args)), true)
	return c
}
