package mirjson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// builtin exports a call of a built-in, checking and converting the arguments as
// its declaration says.
func (b *builder) builtin(callee *builtin.Builtin, args []value) value {
	if !callee.Takes(len(args)) {
		return b.fail(callee.CountMessage(len(args)))
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if args[i] = b.argument(callee, callee.Param(i), arg); !arg.May(callee.Param(i).Accepts) {
			return b.null() // the check has failed
		}
	}
	switch last := len(args) - 1; callee.Flow {
	case builtin.Collects:
		array := b.help("array_new")
		for _, item := range args {
			b.help("array_push", array, b.item(item))
		}
		return array
	case builtin.CollectsPairs:
		m := b.newbox("MapBox")
		for ; len(args) >= 2; args = args[2:] {
			b.method(m, "set", b.text(args[0]), b.storable(args[1]))
		}
		return m
	case builtin.Identity:
		return args[0]
	case builtin.Repeats:
		b.item(args[last])
	case builtin.StoresLast:
		if args[0].Only(op.Arrays) {
			b.item(args[last])
		} else {
			b.storable(args[last])
		}
	}
	if result, done := b.special(callee, args); done {
		return result
	}
	return b.libraryCall(callee, args)
}

// argument checks and converts what is passed for a parameter.
func (b *builder) argument(callee *builtin.Builtin, param *builtin.Param, arg value) value {
	if param.Accepts&op.Instances == 0 {
		b.require(arg, param.Accepts, "Type error: "+callee.ShownName()+" needs "+param.Accepts.String()+" for '"+param.Name+"'")
		arg.Type = arg.Keep(param.Accepts)
	}
	switch {
	case callee.ID == builtin.Print:
		return b.printable(arg)
	case param.Use == builtin.Key && arg.May(op.Floats|op.Arrays|builtin.BadKeys):
		arg.reg = b.help("key", arg).reg
		return arg.as(op.Strings)
	case param.Use == builtin.Text || param.Use == builtin.Key:
		return b.text(arg)
	}
	return arg // a support function converts what may stay null
}

// special exports the built-ins that the reference's VM has as they are, and those
// that need more than a support function. It reports whether it has done so.
func (b *builder) special(callee *builtin.Builtin, a []value) (result value, done bool) {
	switch callee.ID {
	case builtin.ToString:
		return b.toString(a[0]), true
	case builtin.Equals:
		if !a[0].Intersect(a[1].Type).May(op.Arrays | op.Maps | op.Instances) {
			return b.equal(a[0], a[1]), true
		} else if a[0].May(op.Instances) {
			return b.refuse("the built-in equals"), true
		}
	case builtin.StringSubstring, builtin.StringCharAt, builtin.StringCharCodeAt, builtin.StringToUpper, builtin.StringToLower,
		builtin.ConcatPrefix:
		if slices.ContainsFunc(a, func(v value) bool { return v.traits&nonASCII != 0 && v.May(op.Strings) }) {
			return b.refuse("taking apart text that may not be ASCII: the reference's VM drops a character that is cut"), true
		}
	case builtin.StringIndexOf, builtin.StringLastIndexOf:
		if len(a) == 2 {
			return b.method(a[0], callee.Name, a[1]), true
		}
	case builtin.StringLength, builtin.StringConcat, builtin.StringTrim, builtin.StringContains, builtin.StringReplace,
		builtin.MapHas, builtin.MapSet, builtin.MapDelete, builtin.MapSize, builtin.MapClear:
		return b.method(a[0], callee.Name, a[1:]...), true
	case builtin.MapSetQuiet:
		b.method(a[0], "set", a[1:]...)
		return b.null(), true
	case builtin.MapDeleteQuiet:
		b.method(a[0], "delete", a[1:]...)
		return b.null(), true
	case builtin.Print, builtin.Error, builtin.EnvError, builtin.EnvWarn, builtin.EnvNow:
		return b.callBuiltin(callee, a), true
	case builtin.Weak, builtin.WeakToStrong:
		return b.refuse("weak references"), true
	case builtin.Future, builtin.Await:
		return b.refuse("nowait or await"), true
	case builtin.Failed, builtin.FailureMessage, builtin.Rethrow: // refused where the failure is caught
		return b.null(), true
	}
	return value{}, false
}

// item returns v, which is about to be put in an array.
func (b *builder) item(v value) value {
	if b.plainArrays && v.May(objects) {
		return b.refuse("an object in an ArrayBox")
	}
	return b.storable(v)
}

// libraryCall calls the support function for a built-in, or refuses one that has none.
func (b *builder) libraryCall(callee *builtin.Builtin, args []value) value {
	helper := "builtin_" + strings.NewReplacer(".", "_", "-", "_", " ", "_").Replace(callee.FullName())
	for _, helper := range []string{helper, helper + "_" + strconv.Itoa(len(args))} {
		if b.support.Signature(helper) != nil {
			return b.help(helper, args...)
		}
	}
	if b.doubtful {
		return b.fail("MIR JSON cannot express the built-in " + callee.ShownName())
	}
	return b.refuse("the built-in %s", callee.ShownName())
}

// callBuiltin calls a function that the VM has.
func (b *builder) callBuiltin(callee *builtin.Builtin, args []value) value {
	switch callee.ID {
	case builtin.Print, builtin.Exit, builtin.Error:
		return b.callNamed("Global", callee.Name, args...)
	case builtin.EnvError:
		return b.callNamed("Extern", "env.console.error", args...)
	}
	return b.callNamed("Extern", callee.Name, args...)
}
