package rt

// GetProp reads obj.name, running the getter if name is a property.
func (r *Runtime) GetProp(obj Value, name string) Value {
	if obj.IsInstance() {
		c := r.class(obj.ClassID())
		if m := c.member(name); m.getter >= 0 {
			return r.Engine(c.Getters[m.getter].Func, []Value{obj})
		} else if m.slot >= 0 {
			return *obj.Slot(m.slot)
		}
	}
	return r.GetField(obj, name)
}

// GetField reads a stored field, or a map's entry. It runs no user code, and
// fails only on null.
func (r *Runtime) GetField(obj Value, name string) Value {
	switch obj.Kind() {
	case KindInstance, KindVariant:
		c := r.class(obj.ClassID())
		if slot := c.member(name).slot; slot >= 0 {
			return *obj.Slot(slot)
		}
		if c.Open {
			if extra := *obj.Slot(len(c.Slots)); !extra.IsNull() {
				return extra.Map().Get(String(name))
			}
		}
	case KindMap:
		return obj.Map().Get(String(name))
	case KindNull:
		panic(Errorf("Type error: cannot read field '%s' of null", name))
	}
	return Value{}
}

// SetField performs obj.name = v.
func (r *Runtime) SetField(obj Value, name string, v Value) {
	switch obj.Kind() {
	case KindInstance:
		r.setInstanceField(obj, name, v)
	case KindMap:
		obj.Map().Set(String(name), v)
	case KindNull:
		panic(Errorf("Type error: cannot set field '%s' of null", name))
	default:
		panic(Errorf("Type error: cannot set field '%s' on %s", name, r.TypeName(obj)))
	}
}

func (r *Runtime) setInstanceField(obj Value, name string, v Value) {
	c := r.class(obj.ClassID())
	switch m := c.member(name); {
	case m.getter >= 0:
		panic(Errorf("cannot assign to property '%s' of %s", name, c.shown))
	case m.slot >= 0:
		if c.Slots[m.slot].Weak && !v.IsNull() && !v.IsBox(WeakBox) {
			panic(Errorf("weak field '%s' of %s takes a weak reference or null, got %s", name, c.shown, r.TypeName(v)))
		}
		*obj.Slot(m.slot) = v
	case c.Open:
		extra := obj.Slot(len(c.Slots))
		if extra.IsNull() {
			*extra = r.NewMap(0).Value()
		}
		extra.Map().Set(String(name), v)
	default:
		panic("rt: class " + c.Name + " is not open and has no slot " + name)
	}
}

// FieldSlot returns the slot that a plain load or store of the field may use in
// a class, for an inline cache. It returns -1 if the access needs the general
// route: the field is absent or a property, or a store must be checked.
func (r *Runtime) FieldSlot(classID int, name string, store bool) int {
	c := r.class(classID)
	m := c.member(name)
	if m.slot < 0 || m.getter >= 0 || store && (c.Slots[m.slot].Weak || c.Enum != "") {
		return -1
	}
	return m.slot
}

// Index reads obj[key].
func (r *Runtime) Index(obj, key Value) Value {
	if obj.IsMap() {
		return obj.Map().Get(r.MapKey(key))
	}
	r.checkIndex(obj, key)
	return obj.Array().Get(key.Int())
}

// SetIndex performs obj[key] = v.
func (r *Runtime) SetIndex(obj, key, v Value) {
	if obj.IsMap() {
		obj.Map().Set(r.MapKey(key), v)
		return
	}
	r.checkIndex(obj, key)
	obj.Array().Set(key.Int(), v)
}

func (r *Runtime) checkIndex(obj, key Value) {
	if !obj.IsArray() {
		panic(Errorf("Type error: cannot index %s; only ArrayBox and MapBox take []", r.TypeName(obj)))
	}
	if !key.IsInt() {
		panic(Errorf("Type error: an array index must be Integer, got %s", r.TypeName(key)))
	}
}
