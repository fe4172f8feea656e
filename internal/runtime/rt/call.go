package rt

// Target is what a method call resolves to. It depends only on the receiver's
// [Runtime.Shape], the name and the argument count, so a call site may cache it.
type Target struct {
	Builtin *Builtin // if nil, a user's method:
	Func    int      // its function,
	Pad     bool     // and whether to add a null for one missing argument
}

// Shape returns a non-zero key that two values share only if they have the
// same methods. For an instance or enum value it is the class's tag.
func (r *Runtime) Shape(v Value) Tag {
	k := v.Kind()
	if k == KindInstance || k == KindVariant || k == KindOther {
		return v.Tag()
	}
	return Tag(k) + 1
}

// FindMethod resolves recv.name(...) with argc arguments, or fails.
func (r *Runtime) FindMethod(recv Value, name string, argc int) Target {
	if recv.IsInstance() {
		c := &r.classes[recv.ClassID()]
		if methods := r.methods(c, name); methods != nil {
			m, ok := methods[0], methods[0].Arity == argc
			if !ok {
				m, ok = SelectMethod(methods, name, argc)
			}
			if !ok {
				panic(NewError(WrongArgumentCount(c.Name+"."+name, methods[0].Arity, argc)))
			}
			return Target{Func: m.Func, Pad: m.Arity > argc}
		}
	}
	b := methodOf(recv, name)
	if b == nil {
		panic(NewError(UnknownMethod(name, r.TypeName(recv))))
	}
	return Target{Builtin: b}
}

// MethodFunc returns the user's function that recv.name(...) runs, or -1.
func (r *Runtime) MethodFunc(recv Value, name string, argc int) int {
	if recv.IsInstance() {
		if m, ok := SelectMethod(r.Methods(recv.ClassID(), name), name, argc); ok {
			return m.Func
		}
	}
	return -1
}

// SelectMethod picks the method that a call with argc arguments runs: one with
// that many parameters, else one with a parameter more.
func SelectMethod(methods []Method, name string, argc int) (Method, bool) {
	for arity := argc; arity <= argc+1; arity++ {
		for _, m := range methods {
			if m.Name == name && m.Arity == arity {
				return m, true
			}
		}
	}
	return Method{}, false
}

// CallMethod performs args[0].name(args[1:]...), through the Engine if the
// method is a user's. It neither keeps nor changes args.
func (r *Runtime) CallMethod(name string, args ...Value) Value {
	t := r.FindMethod(args[0], name, len(args)-1)
	if t.Builtin != nil {
		return r.Call(t.Builtin, args...)
	}
	return r.Engine(t.Func, padded(args, t.Pad))
}

// CheckApply fails unless f is a closure that takes argc arguments. It reports
// whether the caller must add a null for one missing argument.
func (r *Runtime) CheckApply(f Value, argc int) (pad bool) {
	if !f.IsFunc() {
		panic(Errorf("Type error: cannot call %s; it is not a function", r.TypeName(f)))
	}
	if f.Arity() != argc && f.Arity() != argc+1 {
		panic(NewError(WrongArgumentCount("<fn>", f.Arity(), argc)))
	}
	return f.Arity() > argc
}

// Apply performs args[0](args[1:]...) through the Engine.
func (r *Runtime) Apply(args ...Value) Value {
	pad := r.CheckApply(args[0], len(args)-1)
	return r.Engine(args[0].FuncIndex(), padded(args, pad))
}

func padded(args []Value, pad bool) []Value {
	all := append(make([]Value, 0, len(args)+1), args...)
	if pad {
		all = append(all, Value{})
	}
	return all
}
