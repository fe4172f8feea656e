package library

import (
	"sync"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// A Function does the work of a built-in, on arguments that have been checked and
// converted. It neither keeps nor changes the slice.
type Function = func(r *Runtime, a []rt.Value) rt.Value

// A table holds the Functions of some built-ins, or of all.
type table [builtin.Count]Function

var functions = sync.OnceValue(func() *table {
	var all table
	for _, part := range []*table{
		&globalFunctions, &errorFunctions, &commonFunctions, &numberFunctions, &stringFunctions, &arrayFunctions, &mapFunctions,
		&consoleFunctions, &fileFunctions, &pathFunctions, &timeFunctions, &randomFunctions, &regexFunctions,
		&jsonFunctions, &bufferFunctions, &compilerFunctions,
		&callbackFunctions, &collectionFunctions, &charFunctions, &layoutFunctions, &decimalFunctions, &jsonValueFunctions, &fsFunctions,
	} {
		for id, f := range part {
			if f != nil {
				all[id] = f
			}
		}
	}
	for _, b := range builtin.All() {
		if f := all[b.Does]; f != nil {
			all[b.ID] = func(r *Runtime, a []rt.Value) rt.Value { return f(r, a[1:]) }
		}
	}
	return &all
})

// FunctionOf returns the implementation of a built-in. A caller may use it in place
// of [Runtime.Call] if each argument is of a kind in [builtin.Param.Direct]. It is nil
// for an extern.
func FunctionOf(id builtin.ID) Function { return functions()[id] }

const maxFixedArgs = 16

// Call checks and converts args, and runs b. It neither keeps nor changes args.
func (r *Runtime) Call(b *builtin.Builtin, args ...rt.Value) rt.Value {
	if !b.Takes(len(args)) {
		panic(rt.NewError(b.CountMessage(len(args))))
	}
	if len(args) > maxFixedArgs {
		return r.callConverted(b, args)
	}
	for i, arg := range args {
		if !b.Param(i).Direct.Has(arg.Kind()) {
			return r.callConverted(b, args)
		}
	}
	// The copy lets the caller keep args on its stack.
	for i, arg := range args { //nolint:staticcheck // A call of copy costs more than moving a few values.
		r.scratch[i] = arg
	}
	result := r.run(b, r.scratch[:len(args)])
	for i := len(args) - 1; i >= 0; i-- {
		r.scratch[i] = rt.Null() // or it would keep the target of a weak reference alive
	}
	return result
}

// callConverted does not use r.scratch, as user code may run meanwhile.
func (r *Runtime) callConverted(b *builtin.Builtin, args []rt.Value) rt.Value {
	converted := make([]rt.Value, len(args))
	copy(converted, args)
	for i, arg := range converted {
		switch p := b.Param(i); {
		case !p.Accepts.Has(arg.Kind()):
			panic(rt.NewError(b.TypeMessage(i) + r.TypeName(arg)))
		case p.Use == builtin.Key:
			converted[i] = r.MapKey(arg)
		case p.Use == builtin.Text, p.Use == builtin.TextOrNull && !arg.IsNull():
			converted[i] = r.ToString(arg)
		}
	}
	return r.run(b, converted)
}

// Target is what a method call resolves to. It depends only on the receiver's
// [rt.Runtime.Shape], the name and the argument count, so a call site may cache it.
type Target struct {
	Builtin *builtin.Builtin // if nil, a user's method:
	Func    int              // its function,
	Pad     bool             // and whether to add a null for one missing argument
}

// FindMethod resolves recv.name(...) with argc arguments, or fails.
func (r *Runtime) FindMethod(recv rt.Value, name string, argc int) Target {
	owner := recv.Kind().String()
	switch recv.Kind() {
	case rt.KindOther:
		owner = r.TypeName(recv)
	case rt.KindInstance:
		if methods := r.Methods(recv.ClassID(), name); methods != nil {
			m, ok := methods[0], methods[0].Arity == argc
			if !ok {
				m, ok = rt.SelectMethod(methods, name, argc)
			}
			if !ok {
				panic(rt.NewError(rt.WrongArgumentCount(r.TypeName(recv)+"."+name, methods[0].Arity, argc)))
			}
			return Target{Func: m.Func, Pad: m.Arity > argc}
		}
	}
	b := builtin.MethodOf(owner, name).For(1 + argc)
	if b == nil {
		panic(rt.NewError(rt.UnknownMethod(name, r.TypeName(recv))))
	}
	return Target{Builtin: b}
}

// CallMethod performs args[0].name(args[1:]...), through the Engine if the
// method is a user's. It neither keeps nor changes args.
func (r *Runtime) CallMethod(name string, args ...rt.Value) rt.Value {
	return (&MethodCache{Name: name}).Call(r, args...)
}

// A MethodCache is [Runtime.CallMethod] for one name and one count of arguments. It remembers
// the method that the latest receiver had.
type MethodCache struct {
	Name string

	shape  rt.Tag
	target Target
}

// Call performs args[0].Name(args[1:]...).
func (c *MethodCache) Call(r *Runtime, args ...rt.Value) rt.Value {
	if now := r.Shape(args[0]); now != c.shape {
		c.target, c.shape = r.FindMethod(args[0], c.Name, len(args)-1), now
	}
	if c.target.Builtin != nil {
		return r.Call(c.target.Builtin, args...)
	}
	return r.Engine(c.target.Func, rt.Padded(args, c.target.Pad))
}

// argument returns an optional argument, or fallback if it is left out or null.
func argument(args []rt.Value, i int, fallback rt.Value) rt.Value {
	if i < len(args) && !args[i].IsNull() {
		return args[i]
	}
	return fallback
}

// procedure adapts a function with no result to one that returns null.
func procedure(do func(*Runtime, []rt.Value)) Function {
	return func(r *Runtime, args []rt.Value) rt.Value {
		do(r, args)
		return rt.Null()
	}
}

func identity(_ *Runtime, a []rt.Value) rt.Value { return a[0] }

func nothing(*Runtime, []rt.Value) rt.Value { return rt.Null() }

// stateless returns the constructor of a box that has only an identity.
func stateless(t rt.BoxType) Function {
	return func(*Runtime, []rt.Value) rt.Value { return rt.Wrap(t, new(byte)) }
}

func stringArray(items []string) rt.Value {
	return rt.ArrayOf(len(items), func(i int) rt.Value { return rt.String(items[i]) }).Value()
}
