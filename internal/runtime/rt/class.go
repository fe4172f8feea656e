package rt

import "strings"

// Class describes a user's box, or one variant of an enum. Its id is its
// position in the list that [NewRuntime] is given.
type Class struct {
	Name    string   // unique; "E::V" for a variant; a "#2" suffix is hidden from users
	Enum    string   // the enum of a variant; empty for a box
	Slots   []Slot   // the fields, or the payload
	Methods []Method // only constructors share a name
	Getters []Method // the properties
	Open    bool     // one more slot holds a map of the fields that Slots lacks

	// Ancestors holds the ids of the classes whose Methods are searched, in
	// order, for a name that this class's lack.
	Ancestors []int
}

// Slot is a stored field.
type Slot struct {
	Name   string
	Public bool
	Weak   bool
}

// Method names a user function that takes (me, args...).
type Method struct {
	Name  string
	Arity int // not counting me
	Func  int
}

// Size returns how many slots a value of the class has.
func (c *Class) Size() int {
	if c.Open {
		return len(c.Slots) + 1
	}
	return max(len(c.Slots), 1)
}

// Tag returns the tag that the class has under the given id.
func (c *Class) Tag(id int) Tag {
	if c.Enum != "" {
		return VariantTag(id, len(c.Slots))
	}
	return InstanceTag(id)
}

// DisplayName returns the name of a class or function as users wrote it,
// without the "#2" that makes it unique.
func DisplayName(name string) string {
	before, after, found := strings.Cut(name, "#")
	if !found {
		return name
	}
	return before + DisplayName(strings.TrimLeft(after, "0123456789"))
}

// class is a Class as one Runtime holds it.
type class struct {
	Class
	tag       Tag
	size      int
	shown     string
	namesake  namesake
	singleton Value
	members   map[string]member // built at the first lookup
}

// member is what a name means in a class. Each part is an index, or -1.
type member struct{ slot, method, getter int }

var noMember = member{-1, -1, -1}

// class returns the class with an id. A short run of a large program pays only for those that it meets.
func (r *Runtime) class(id int) *class {
	if r.classes[id] == nil {
		r.loadClass(id)
	}
	return r.classes[id]
}

func (r *Runtime) loadClass(id int) {
	c := &r.declared[id]
	r.classes[id] = &class{Class: *c, tag: c.Tag(id), size: c.Size(), shown: DisplayName(c.Name)}
}

func (c *class) member(name string) member {
	if c.members == nil {
		c.indexMembers()
	}
	if m, ok := c.members[name]; ok {
		return m
	}
	return noMember
}

// indexMembers goes backwards, so that the first entry of a name wins.
func (c *class) indexMembers() {
	c.members = make(map[string]member, len(c.Slots)+len(c.Methods)+len(c.Getters))
	for i := len(c.Slots) - 1; i >= 0; i-- {
		c.members[c.Slots[i].Name] = member{slot: i, method: -1, getter: -1}
	}
	for i := len(c.Methods) - 1; i >= 0; i-- {
		m := c.member(c.Methods[i].Name)
		m.method = i
		c.members[c.Methods[i].Name] = m
	}
	for i := len(c.Getters) - 1; i >= 0; i-- {
		m := c.member(c.Getters[i].Name)
		m.getter = i
		c.members[c.Getters[i].Name] = m
	}
}

func (r *Runtime) methods(c *class, name string) []Method {
	if first := c.member(name).method; first >= 0 {
		return c.Methods[first:]
	}
	for _, id := range c.Ancestors {
		ancestor := r.class(id)
		if first := ancestor.member(name).method; first >= 0 {
			return ancestor.Methods[first:]
		}
	}
	return nil
}

// Methods returns a list that starts with the methods of a name that a class has
// or inherits, or nil if there are none. [SelectMethod] chooses among them.
func (r *Runtime) Methods(id int, name string) []Method { return r.methods(r.class(id), name) }

// isVisible reports whether a program can name a field. The compiler's own, such
// as the result of a once property, start with "<".
func isVisible(field string) bool { return !strings.HasPrefix(field, "<") }

// extraFields returns the fields of v for which its class, c, has no slot.
func (c *class) extraFields(v Value) *Map {
	if c.Open && v.Slot(len(c.Slots)).IsMap() {
		return v.Slot(len(c.Slots)).Map()
	}
	return NewMap()
}

// Class returns the class with the given id.
func (r *Runtime) Class(id int) *Class { return &r.declared[id] }

// ClassTag returns the tag of the class with the given id.
func (r *Runtime) ClassTag(id int) Tag { return r.class(id).tag }

// New returns an instance or enum value whose slots are all null.
func (r *Runtime) New(id int) Value {
	c := r.class(id)
	return Object(c.tag, NewSlots(c.size))
}

// NewSlots returns the first of so many new values, all null. It names the
// small sizes, which spares makeslice's checks.
func NewSlots(n int) *Value {
	switch n {
	case 1:
		return new(Value)
	case 2:
		return &new([2]Value)[0]
	case 3:
		return &new([3]Value)[0]
	case 4:
		return &new([4]Value)[0]
	case 5:
		return &new([5]Value)[0]
	case 6:
		return &new([6]Value)[0]
	}
	return &make([]Value, n)[0]
}

// NewWith returns an instance or enum value whose first slots hold values.
func (r *Runtime) NewWith(id int, values ...Value) Value {
	v := r.New(id)
	for i, value := range values {
		*v.Slot(i) = value
	}
	return v
}

// Singleton returns the one instance of a static box. It runs no initialiser.
func (r *Runtime) Singleton(id int) Value {
	c := r.class(id)
	if c.singleton.IsNull() {
		c.singleton = r.New(id)
	}
	return c.singleton
}

// TypeName returns the name that messages use for the type of v.
func (r *Runtime) TypeName(v Value) string {
	switch k := v.Kind(); k {
	case KindInstance:
		return r.class(v.ClassID()).shown
	case KindVariant:
		return DisplayName(r.class(v.ClassID()).Enum)
	case KindOther:
		return boxNames[v.boxType()]
	default:
		return k.String()
	}
}
