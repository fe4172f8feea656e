package op

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// Decls is what a module holds besides the bodies of its functions.
type Decls struct {
	Files *source.Set
	Entry string // the function that runs the program; it has no parameters

	classes     []*Class
	globals     []string
	classByName map[string]*Class
	answering   map[string][]*Class // the classes that pass a type test, by the name tested
	globalIndex map[string]int
	funcByName  map[string]*Func
}

// A Class is a box, or a variant of an enum, whose name is then "E::V". It
// lists what it inherits too, except for the methods of its Ancestors.
type Class struct {
	ID      int32 // its place in [Decls.Classes], from 1
	Name    string
	Variant bool
	Slots   []Slot
	Methods []Method // several may share a name if their arities differ
	Getters []Method // the properties

	// Ancestors names the classes whose Methods are searched, in order, for a
	// name that this class's lack. It is empty unless the program inherits too
	// many methods to copy.
	Ancestors []string

	slotByName    map[string]int
	methodsByName map[string][]string
}

// A Slot is a field with a fixed place.
type Slot struct {
	Name         string
	Public, Weak bool
}

// A Method binds a name to a function whose first parameter is the receiver.
type Method struct{ Name, Func string }

// NewDecls returns empty declarations.
func NewDecls(files *source.Set) *Decls {
	return &Decls{Files: files, classByName: map[string]*Class{}, answering: map[string][]*Class{}, globalIndex: map[string]int{}}
}

// Sources returns the files that positions refer to.
func (d *Decls) Sources() *source.Set { return d.Files }

// AddClass adds a finished class and gives it its ID.
func (d *Decls) AddClass(c *Class) {
	d.classes, d.classByName[c.Name] = append(d.classes, c), c
	c.ID = int32(len(d.classes))
	for _, name := range c.typeNames() {
		d.answering[name] = append(d.answering[name], c)
	}
	c.index()
}

func (c *Class) index() {
	c.slotByName, c.methodsByName = make(map[string]int, len(c.Slots)), make(map[string][]string, len(c.Methods))
	for i, s := range slices.Backward(c.Slots) {
		c.slotByName[s.Name] = i
	}
	for _, m := range c.Methods {
		c.methodsByName[m.Name] = append(c.methodsByName[m.Name], m.Func)
	}
}

// Classes returns the classes in the order of their IDs.
func (d *Decls) Classes() []*Class { return d.classes }

// Class returns the class of that name, or nil.
func (d *Decls) Class(name string) *Class { return d.classByName[name] }

// Lineage returns c and then its Ancestors.
func (d *Decls) Lineage(c *Class) []*Class {
	lineage := append(make([]*Class, 0, 1+len(c.Ancestors)), c)
	for _, name := range c.Ancestors {
		lineage = append(lineage, d.Class(name))
	}
	return lineage
}

// ClassOf returns the class of all instances and variants in t, or nil.
func (d *Decls) ClassOf(t Type) *Class {
	if t.Class == 0 {
		return nil
	}
	return d.classes[t.Class-1]
}

// AddGlobal adds a global variable, which starts as null.
func (d *Decls) AddGlobal(name string) {
	d.globalIndex[name], d.globals = len(d.globals), append(d.globals, name)
}

// Globals returns the names of the global variables.
func (d *Decls) Globals() []string { return d.globals }

// Global returns the place of a name in [Decls.Globals].
func (d *Decls) Global(name string) (index int, ok bool) {
	index, ok = d.globalIndex[name]
	return index, ok
}

// Signature returns the function of that name, or nil.
func (d *Decls) Signature(name string) *Func { return d.funcByName[name] }

// Type returns the type of exactly this class's values.
func (c *Class) Type() Type {
	if c.Variant {
		return Type{Variants, c.ID}
	}
	return Type{Instances, c.ID}
}

// Slot returns the place of a field, or -1.
func (c *Class) Slot(name string) int {
	if i, ok := c.slotByName[name]; ok {
		return i
	}
	return -1
}

// Resolve returns the method that a call with so many arguments after the
// receiver runs: one that takes them, else one that takes one more, else nil.
// If the class has no method of that name at all, a built-in one may serve.
func (d *Decls) Resolve(c *Class, name string, args int) (method *Func, named bool) {
	funcs := c.methodsByName[name]
	for i := 0; funcs == nil && i < len(c.Ancestors); i++ {
		funcs = d.Class(c.Ancestors[i]).methodsByName[name]
	}
	for params := args + 1; params <= args+2; params++ {
		for _, name := range funcs {
			if f := d.funcByName[name]; len(f.Params) == params {
				return f, true
			}
		}
	}
	return nil, len(funcs) > 0
}

// GivesText reports whether the runtime may call m to display an instance.
func (d *Decls) GivesText(m Method) bool {
	return rt.Method{Name: m.Name}.GivesText() && rt.Method{Name: m.Name, Arity: len(d.Signature(m.Func).Params) - 1}.GivesText()
}

// FilterMethods removes the methods for which keep is false.
func (c *Class) FilterMethods(keep func(Method) bool) {
	c.Methods = slices.DeleteFunc(c.Methods, func(m Method) bool { return !keep(m) })
	c.index()
}

// Rebind replaces the function of each method and getter.
func (c *Class) Rebind(replacement func(name string) string) {
	for _, members := range [...][]Method{c.Methods, c.Getters} {
		for i := range members {
			members[i].Func = replacement(members[i].Func)
		}
	}
	c.index()
}

// HasGetter reports whether the class has a property of that name.
func (c *Class) HasGetter(name string) bool {
	return slices.ContainsFunc(c.Getters, func(m Method) bool { return m.Name == name })
}

// Body is a function of the step, join or mir IR.
type Body interface {
	irdefs.Func
	Common() *Func
}

// A Module is a whole program with functions of type F. Each IR embeds it.
type Module[F Body] struct {
	*Decls

	// Funcs is changed only through [Module.SetFuncs].
	Funcs []F
}

// SetFuncs sets the list of functions.
func (m *Module[F]) SetFuncs(funcs []F) {
	m.Funcs, m.funcByName = funcs, make(map[string]*Func, len(funcs))
	for i, body := range funcs {
		f := body.Common()
		f.Decls, f.Index, m.funcByName[f.Name] = m.Decls, i, f
	}
}

// Lookup returns the function of that name, which must exist.
func (m *Module[F]) Lookup(name string) F { return m.Funcs[m.funcByName[name].Index] }

// NumFuncs returns the number of functions.
func (m *Module[F]) NumFuncs() int { return len(m.Funcs) }

// Func returns one function.
func (m *Module[F]) Func(i int) irdefs.Func { return m.Funcs[i] }

// NewModule returns a module of the given functions.
func NewModule[F Body](decls *Decls, funcs []F) Module[F] {
	m := Module[F]{Decls: decls}
	m.SetFuncs(funcs)
	return m
}
