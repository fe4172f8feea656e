package rt

import (
	"slices"
	"strings"
	"sync"
)

// Effects says what a built-in may do when its arguments fit its parameters.
// Converting an argument to text is not included; see [Builtin.EffectsOn].
type Effects uint8

// The effects. A built-in with none is a pure function of its arguments.
const (
	Fails     Effects = 1 << iota // may raise an error
	Reads                         // depends on mutable objects
	Writes                        // changes objects
	IO                            // uses the host or the state of the run
	Allocates                     // returns a new mutable object
	Calls                         // may run user code
)

// Param is a parameter of a built-in.
type Param struct {
	Name     string
	Accepts  KindSet // any other argument is an error
	Text     bool    // the argument is converted to its display text
	Optional bool

	keepsInt bool // a map key: an Integer needs no conversion
}

// Builtin declares a built-in function or method. Dispatch, the optimiser's
// facts and the library reference all derive from it. Treat it as read-only.
type Builtin struct {
	Owner    string // the receiver's type ("Any" for every type); empty for a function
	Name     string
	Aliases  []string
	Params   []Param // a method's receiver is the first
	Variadic bool    // the last parameter repeats
	Effects  Effects
	Result   KindSet // empty if the call never returns
	Doc      string
	Hidden   bool // for the compiler; programs cannot name it

	// Quiet, if set, does the same without building the result.
	Quiet *Builtin
	// Fn does the work, on arguments that [Runtime.Call] has checked and converted.
	Fn func(r *Runtime, args []Value) Value

	fullName    string
	least, most int // argument counts; most is -1 if Variadic
}

// FullName returns the name that [Lookup] takes, such as "String.substring".
func (b *Builtin) FullName() string { return b.fullName }

// Takes reports whether n arguments, counting a receiver, is a valid number.
func (b *Builtin) Takes(n int) bool { return n >= b.least && (b.most < 0 || n <= b.most) }

// Param returns the parameter that receives argument i.
func (b *Builtin) Param(i int) *Param { return &b.Params[min(i, len(b.Params)-1)] }

// EffectsOn returns all that a call may do, given the kinds of its arguments.
func (b *Builtin) EffectsOn(args ...KindSet) Effects {
	if !b.Takes(len(args)) {
		return b.Effects | Fails
	}
	effects := b.Effects
	for i, kinds := range args {
		switch p := b.Param(i); {
		case kinds&^p.Accepts != 0:
			effects |= Fails
		case p.Text && kinds&TextCallers != 0:
			effects |= Calls
		case p.Text && kinds&Maps != 0:
			effects |= Reads
		}
	}
	if effects&Calls != 0 {
		effects |= Fails | Reads | Writes | IO
	}
	return effects
}

// CountMessage returns the message for a call with n arguments, counting a
// receiver, that [Builtin.Takes] rejects.
func (b *Builtin) CountMessage(n int) string {
	if b.Owner == "" {
		return wrongArgumentCount(b.fullName, b.least, b.most, n)
	}
	return wrongArgumentCount(b.shownName(), b.least-1, b.most-1, n-1)
}

// shownName is the name in messages, which a Quiet twin shares with its original.
func (b *Builtin) shownName() string {
	return strings.TrimSuffix(strings.TrimPrefix(b.fullName, anyOwner+"."), quietSuffix)
}

const maxFixedArgs = 16

// Call checks and converts args, and runs b. It neither keeps nor changes args.
func (r *Runtime) Call(b *Builtin, args ...Value) Value {
	if !b.Takes(len(args)) {
		panic(NewError(b.CountMessage(len(args))))
	}
	if len(args) > maxFixedArgs || b.Effects&Calls != 0 {
		return r.callConverted(b, args)
	}
	for i, arg := range args {
		p, kind := b.Param(i), arg.Kind()
		if !p.Accepts.Has(kind) || p.Text && kind != KindString && (kind != KindInt || !p.keepsInt) {
			return r.callConverted(b, args)
		}
		r.scratch[i] = arg
	}
	result := b.Fn(r, r.scratch[:len(args)])
	for i := len(args) - 1; i >= 0; i-- {
		r.scratch[i] = Value{} // or it would keep the target of a weak reference alive
	}
	return result
}

// callConverted does not use r.scratch, as user code may run meanwhile.
func (r *Runtime) callConverted(b *Builtin, args []Value) Value {
	converted := make([]Value, len(args))
	copy(converted, args)
	for i, arg := range converted {
		switch p := b.Param(i); {
		case !p.Accepts.Has(arg.Kind()):
			panic(Errorf("Type error: %s needs %s for '%s', got %s", b.shownName(), p.Accepts, p.Name, r.TypeName(arg)))
		case p.keepsInt:
			converted[i] = r.MapKey(arg)
		case p.Text:
			converted[i] = r.ToString(arg)
		}
	}
	return b.Fn(r, converted)
}

const (
	anyOwner    = "Any"
	quietSuffix = "-quiet"
)

// catalogue indexes the built-ins.
type catalogue struct {
	all     []*Builtin
	byName  map[string]*Builtin
	methods map[string][]*Builtin // by bare name or alias
}

var builtins = sync.OnceValue(newCatalogue)

func newCatalogue() *catalogue {
	c := &catalogue{byName: make(map[string]*Builtin, 320), methods: make(map[string][]*Builtin, 160)}
	for _, section := range library() {
		for i := range section.builtins {
			c.add(&section.builtins[i])
		}
	}
	return c
}

func (c *catalogue) add(b *Builtin) {
	prefix := ""
	if b.Owner != "" {
		prefix = b.Owner + "."
	}
	b.fullName, b.most = prefix+b.Name, len(b.Params)
	if b.least = slices.IndexFunc(b.Params, func(p Param) bool { return p.Optional }); b.least < 0 {
		b.least = b.most
	}
	if b.Variadic {
		b.most = -1
	}
	c.all = append(c.all, b)
	for _, name := range append([]string{b.Name}, b.Aliases...) {
		c.byName[prefix+name] = b
		if b.Owner != "" && !b.Hidden {
			c.methods[name] = append(c.methods[name], b)
		}
	}
	if q := b.Quiet; q != nil {
		*q = Builtin{
			Owner: b.Owner, Name: b.Name + quietSuffix, Params: b.Params,
			Effects: b.Effects, Result: Nulls, Hidden: true, Fn: q.Fn,
		}
		c.add(q)
	}
}

// Builtins returns every built-in.
func Builtins() []*Builtin { return slices.Clone(builtins().all) }

// Lookup returns the built-in with a full name or alias, or nil. Examples are
// "String.substring", "print", "env.get", "Math.sqrt" and "new FileBox".
func Lookup(fullName string) *Builtin { return builtins().byName[fullName] }

// MethodsNamed returns the built-in methods that have a name or alias.
func MethodsNamed(name string) []*Builtin { return slices.Clip(builtins().methods[name]) }

// LookupMethod returns the built-in method that a receiver of the given kind
// has under a name, or nil. For KindInstance that is the default, which the
// box's own method overrides. For KindOther the kind is not enough, so the
// result is nil.
func LookupMethod(kind Kind, name string) *Builtin {
	if kind == KindOther {
		return nil
	}
	return ownersMethod(kind.String(), kind, name)
}

func methodOf(recv Value, name string) *Builtin {
	kind := recv.Kind()
	if kind == KindOther {
		return ownersMethod(boxNames[recv.boxType()], kind, name)
	}
	return ownersMethod(kind.String(), kind, name)
}

func ownersMethod(owner string, kind Kind, name string) *Builtin {
	var common *Builtin
	for _, b := range builtins().methods[name] {
		if b.Owner == owner {
			return b
		}
		if b.Owner == anyOwner && b.Params[0].Accepts.Has(kind) {
			common = b
		}
	}
	return common
}
