package library

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// argsVariable holds the program's arguments as a JSON array.
const argsVariable = "NYASH_SCRIPT_ARGS_JSON"

var globalFunctions = table{
	builtin.Print:  printLast,
	builtin.Error:  errorPrinter("Error: "),
	builtin.Exit:   func(_ *Runtime, a []rt.Value) rt.Value { panic(rt.Exit(exitCode(argument(a, 0, rt.Int(0))))) },
	builtin.Str:    identity,
	builtin.IsType: isType,
	builtin.AsType: asType,

	builtin.EnvGet: func(r *Runtime, a []rt.Value) rt.Value { return r.getenv(a[0].Str()) },
	builtin.EnvSet: procedure(func(r *Runtime, a []rt.Value) { r.env[a[0].Str()] = argument(a, 1, rt.String("")).Str() }),
	builtin.EnvNow: nowInMilliseconds,
	builtin.EnvFileRead: func(r *Runtime, a []rt.Value) rt.Value {
		text, err := r.readFile(a[0].Str())
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			panic(rt.Errorf("env.file.read: cannot read '%s': %s", a[0].Str(), reason(err)))
		}
		return text
	},
	builtin.EnvError:     errorPrinter("[error] "),
	builtin.EnvWarn:      errorPrinter("[warn] "),
	builtin.ExternInvoke: externInvoke,
	builtin.MirLog:       nothing,
}

func (r *Runtime) getenv(name string) rt.Value {
	value, ok := r.env[name]
	if !ok {
		value, ok = r.config.Host.Getenv(name)
	}
	if !ok {
		return rt.Null()
	}
	return rt.String(value)
}

// Args returns the program's arguments as a new array of Strings.
func (r *Runtime) Args() rt.Value {
	args := r.config.Args
	if len(args) > 0 {
		return stringArray(args)
	}
	if encoded := r.getenv(argsVariable); !encoded.IsNull() && encoded.StrLen() > 0 {
		if err := json.Unmarshal([]byte(encoded.Str()), &args); err != nil {
			panic(rt.Errorf("%s must be a JSON array of strings, and is %s", argsVariable, quoted(encoded.Str())))
		}
	}
	return stringArray(args)
}

func externInvoke(r *Runtime, a []rt.Value) rt.Value {
	operand := argument(a, 2, rt.Null())
	if operand.IsArray() {
		operand = operand.Array().Get(0)
	}
	switch name := a[0].Str() + "." + a[1].Str(); name {
	case "env.file.read":
		text, _ := r.readFile(r.Text(operand)) // the reference's bridge gives null for every failure
		return text
	case "env.box_introspect.kind":
		return r.introspect(operand)
	default:
		panic(rt.NewError(rt.Unsupported(name)))
	}
}

func (r *Runtime) introspect(v rt.Value) rt.Value {
	name := r.TypeName(v)
	if v.IsNull() {
		name = "NullBox"
	} else if builtin.Scalars.Has(v.Kind()) {
		name += "Box"
	}
	return r.MapOf(
		rt.String("kind"), rt.String(name),
		rt.String("type_name"), rt.String(name),
		rt.String("type_id"), rt.String(fmt.Sprintf("%016x", uint64(r.Shape(v)))),
		rt.String("is_map"), rt.Bool(v.IsMap()),
		rt.String("is_array"), rt.Bool(v.IsArray()),
		rt.String("is_null"), rt.Bool(v.IsNull()),
	).Value()
}
