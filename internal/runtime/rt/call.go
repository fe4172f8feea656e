package rt

// Shape returns a non-zero key that two values share only if they have the
// same methods. For an instance or enum value it is the class's tag.
func (r *Runtime) Shape(v Value) Tag {
	k := v.Kind()
	if k == KindInstance || k == KindVariant || k == KindOther {
		return v.Tag()
	}
	return Tag(k) + 1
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
	return r.Engine(args[0].FuncIndex(), Padded(args, pad))
}

// Padded returns a copy of args for the Engine, with a null after them if pad is set.
func Padded(args []Value, pad bool) []Value {
	all := append(make([]Value, 0, len(args)+1), args...)
	if pad {
		all = append(all, Value{})
	}
	return all
}
