package eval

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// constructors holds the names that `new` tries, in order.
var constructors = [...]string{"birth", "pack", "init"}

func (m *machine) construct(n *ast.Node, args []rt.Value) rt.Value {
	c := m.classes[n.Name]
	birth, found := c.constructor(len(args))
	if !found && len(args) > 0 {
		panic(rt.NewError(rt.NoConstructor(n.Name, len(args))))
	}
	instance := m.initialise(c, m.New(c.id))
	if found && !n.Has(ast.Unborn) {
		m.callPadded(birth.Func, append([]rt.Value{instance}, args...), birth.Arity+1)
	}
	return instance
}

// constructor picks a birth, pack or init with count parameters, else a birth
// with one more.
func (c *class) constructor(count int) (rt.Method, bool) {
	for _, name := range constructors {
		if method, ok := rt.SelectMethod(c.own, name, count); ok && method.Arity == count {
			return method, true
		}
	}
	if count == 0 {
		return rt.Method{}, false
	}
	return rt.SelectMethod(c.own, "birth", count)
}

// initialise runs the field initialisers, and then the birth_once properties.
func (m *machine) initialise(c *class, instance rt.Value) rt.Value {
	for _, box := range c.lineage {
		for _, member := range box.heritable {
			switch {
			case member.Form == ast.FieldDecl && len(member.Kids) > 0:
				store := ast.New(ast.Assign, member.Pos, ast.Named(ast.Field, member.Pos, member.Name, ast.New(ast.Me, member.Pos)), member.Value())
				m.enter(box.node.Name+".<init>", false, instance).finish(store)
			case member.Form == ast.Setup && member.Name == ast.SetupFields:
				m.call(m.named(member.FuncRef().Name), []rt.Value{instance})
			}
		}
	}
	for _, box := range c.lineage {
		for _, member := range box.heritable {
			if member.Has(ast.BirthOnce) {
				m.GetProp(instance, member.Name)
			}
		}
	}
	return instance
}

// implicitInstance returns the one instance that a box's name stands for.
func (m *machine) implicitInstance(c *class) rt.Value {
	instance := m.Singleton(c.id)
	if c.started {
		return instance
	}
	c.started = true
	m.initialise(c, instance)
	for _, member := range c.node.Kids {
		switch {
		case member.Form == ast.StaticInit:
			m.enter(c.node.Name+".<init>", false, instance).finish(member.Body())
		case member.Form == ast.Setup && member.Name == ast.SetupStatic:
			m.call(m.named(member.FuncRef().Name), []rt.Value{instance})
		}
	}
	if birth, ok := rt.SelectMethod(c.own, "birth", 0); ok && birth.Arity == 0 && c.node.Has(ast.Static) {
		m.call(birth.Func, []rt.Value{instance})
	}
	return instance
}

// property finishes the call of a property. One that runs once keeps its value
// in a cell, in a field that no program can name.
func (f *frame) property(n *ast.Node) rt.Value {
	if !n.Has(ast.Once | ast.BirthOnce) {
		return f.finish(n.Body())
	}
	field := "<" + n.Name + ">"
	if kept := f.GetField(f.me, field); !kept.IsNull() {
		f.finish(ast.New(ast.Null, n.Pos))
		return *kept.Cell()
	}
	v := f.finish(n.Body())
	f.SetField(f.me, field, rt.NewCell(v))
	return v
}

// callBox performs `B.name(args[1:]...)`; args[0] is the implicit instance.
func (m *machine) callBox(c *class, name string, args []rt.Value) rt.Value {
	methods := m.Methods(c.id, name)
	if _, fits := rt.SelectMethod(methods, name, len(args)-1); !fits && !c.node.Has(ast.Static) {
		if method, ok := rt.SelectMethod(methods, name, len(args)-2); ok && method.Arity == len(args)-2 {
			return m.call(method.Func, args[1:])
		}
	}
	return m.CallMethod(name, args...)
}

// callParent runs a method of parent on args[0].
func (m *machine) callParent(parent *class, name string, args []rt.Value) rt.Value {
	methods, count := m.Methods(parent.id, name), len(args)-1
	if method, ok := rt.SelectMethod(methods, name, count); ok {
		return m.callPadded(method.Func, args, method.Arity+1)
	}
	if name == "birth" && count == 0 {
		return rt.Null()
	}
	if methods != nil {
		panic(rt.NewError(rt.WrongArgumentCount(parent.node.Name+"."+name, methods[0].Arity, count)))
	}
	panic(rt.NewError(rt.UnknownMethod(name, parent.node.Name)))
}
