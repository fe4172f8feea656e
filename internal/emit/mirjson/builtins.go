package mirjson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// builtin exports a call of a built-in, checking and converting the arguments as
// its declaration says.
func (b *builder) builtin(builtin *rt.Builtin, args []value) value {
	if !builtin.Takes(len(args)) {
		return b.fail(builtin.CountMessage(len(args)))
	}
	name, quiet := strings.CutSuffix(builtin.FullName(), "-quiet")
	args = slices.Clone(args)
	for i, arg := range args {
		param := builtin.Param(i)
		if accepts := op.Kinds(param.Accepts); accepts&op.Instances == 0 {
			b.require(arg, accepts, "Type error: "+name+" needs "+param.Accepts.String()+" for '"+param.Name+"'")
			args[i].Type = arg.Keep(accepts)
		}
		if param.Text && name == "print" {
			args[i] = b.printable(arg)
		} else if param.Text {
			args[i] = b.text(arg)
		}
	}
	result := b.checkedBuiltin(name, args)
	if quiet {
		return b.null()
	}
	return result
}

func (b *builder) checkedBuiltin(name string, a []value) value {
	last := len(a) - 1
	switch name {
	case "array":
		array := b.help("array_new")
		for _, item := range a {
			b.help("array_push", array, b.item(item))
		}
		return array
	case "map":
		m := b.newbox("MapBox")
		for ; len(a) >= 2; a = a[2:] {
			b.method(m, "set", b.text(a[0]), b.storable(a[1]))
		}
		return m
	case "Any.toString":
		return b.toString(a[0])
	case "Any.equals":
		if !a[0].May(op.Instances) {
			return b.equal(a[0], a[1])
		}
	case "ArrayBox.push", "ArrayBox.set", "ArrayBox.insert":
		b.item(a[last])
	case "MapBox.set", "MapBox.setField":
		b.storable(a[last])
	case "String.substring", "String.charAt", "String.charCodeAt", "String.toUpperCase", "String.toLowerCase":
		if a[0].traits&nonASCII != 0 {
			return b.refuse("taking apart text that may not be ASCII: the reference's VM drops a character that is cut")
		}
	}
	return b.libraryCall(name, a)
}

// item returns v, which is about to be put in an array.
func (b *builder) item(v value) value {
	if b.plainArrays && v.May(objects) {
		return b.refuse("an object in an ArrayBox")
	}
	return b.storable(v)
}

// libraryCall calls the support function for a built-in, or else the VM's own.
func (b *builder) libraryCall(name string, args []value) value {
	helper := "builtin_" + strings.NewReplacer(".", "_", "-", "_", " ", "_").Replace(name)
	for _, helper := range []string{helper, helper + "_" + strconv.Itoa(len(args))} {
		if b.support.Signature(helper) != nil {
			return b.help(helper, args...)
		}
	}
	switch name {
	case "String.length", "String.concat", "String.trim", "String.indexOf", "String.lastIndexOf", "String.contains",
		"String.replace", "MapBox.has", "MapBox.set", "MapBox.delete", "MapBox.size", "MapBox.clear":
		return b.method(args[0], rt.Lookup(name).Name, args[1:]...)
	case "print", "error", "env.error", "env.console.warn", "env.now_ms":
		return b.callBuiltin(name, args)
	case "weak", "WeakRef.weak_to_strong":
		return b.refuse("weak references")
	case "future", "await":
		return b.refuse("nowait or await")
	case "failed", "failure-message", "rethrow": // refused where the failure is caught
		return b.null()
	}
	return b.refuse("the built-in %s", strings.TrimPrefix(name, "Any."))
}

// callBuiltin calls a function that the VM has.
func (b *builder) callBuiltin(name string, args []value) value {
	switch name {
	case "print", "exit", "error":
		return b.callNamed("Global", name, args...)
	case "env.error":
		name = "env.console.error"
	}
	return b.callNamed("Extern", name, args...)
}
