package rt

import (
	"encoding/json"
	"fmt"
	"slices"
)

// argsVariable holds the program's arguments as a JSON array.
const argsVariable = "NYASH_SCRIPT_ARGS_JSON"

func globalFunctions() section {
	return section{
		title:    "Functions",
		intro:    "A variable or function of your own hides any of these, and `env` too.",
		builtins: slices.Concat(plainFunctions(), envFunctions(), bridgeFunctions()),
	}
}

func plainFunctions() []Builtin {
	typeTest := params(anything("x"), param("type", Strings))
	return []Builtin{
		printer("print", "println", "env.console.log"),
		complainer("error", "Error: "),
		{
			Name: "exit", Params: params(optional(anything("status"))), Effects: Fails | IO,
			Doc: "Ends the program at once, with status 0 unless given an Integer. No `catch` or `cleanup` runs.",
			Fn:  func(_ *Runtime, a []Value) Value { panic(Exit(int(uint8(IntOrZero(argument(a, 0, Null())))))) },
		}, {
			Name: "panic", Params: params(optional(text("message"))), Effects: Fails,
			Doc: "Raises a run-time error with the message.",
			Fn:  func(_ *Runtime, a []Value) Value { panic(NewError(argument(a, 0, String("panic")).Str())) },
		}, {
			Name: "str", Params: params(text("x")), Result: Strings,
			Doc: "The display text of `x`.",
			Fn:  func(_ *Runtime, a []Value) Value { return a[0] },
		},
		{Name: "isType", Params: typeTest, Effects: Fails, Result: Bools, Doc: "`x.is(type)`.", Fn: isType},
		{Name: "asType", Params: typeTest, Effects: Fails, Result: AnyKind, Doc: "`x.as(type)`.", Fn: asType},
	}
}

// printer declares a built-in that prints its last argument.
func printer(name string, others ...string) Builtin {
	return Builtin{
		Name: name, Aliases: others, Params: params(text("x")), Effects: IO, Result: Nulls,
		Doc: "Writes `x` and a newline to standard output.",
		Fn:  procedure(func(r *Runtime, a []Value) { r.Print(a[len(a)-1]) }),
	}
}

// complainer declares a built-in that writes its last argument to standard error.
func complainer(name, prefix string, others ...string) Builtin {
	line := "`x`"
	if prefix != "" {
		line = "`\"" + prefix + "\" + x`"
	}
	return Builtin{
		Name: name, Aliases: others, Params: params(text("x")), Effects: IO, Result: Nulls,
		Doc: "Writes " + line + " and a newline to standard error, and carries on.",
		Fn:  procedure(func(r *Runtime, a []Value) { r.printError(prefix + a[len(a)-1].Str()) }),
	}
}

func envFunctions() []Builtin {
	return []Builtin{{
		Name: "env.get", Aliases: aliases("env.env.get"), Params: params(text("name")), Effects: IO, Result: Strings | Nulls,
		Doc: "An environment variable; null if it is not set.",
		Fn:  func(r *Runtime, a []Value) Value { return r.getenv(a[0].Str()) },
	}, {
		Name: "env.set", Aliases: aliases("env.env.set"), Params: params(text("name"), anything("v")),
		Effects: IO | Calls, Result: Nulls,
		Doc: "Sets a variable, for this run only, to the text of `v`; to `\"\"` for null.",
		Fn: procedure(func(r *Runtime, a []Value) {
			value := ""
			if !a[1].IsNull() {
				value = r.Text(a[1])
			}
			r.env[a[0].Str()] = value
		}),
	}, {
		Name: "env.now_ms", Effects: IO, Result: Ints,
		Doc: "Unix time in milliseconds.",
		Fn:  func(r *Runtime, _ []Value) Value { return Int(r.host.Now()) },
	}, {
		Name: "env.file.read", Params: params(text("path")), Effects: IO, Result: Strings | Nulls,
		Doc: "The text of a file; null if it cannot be read.",
		Fn:  func(r *Runtime, a []Value) Value { return r.readFile(a[0].Str()) },
	},
		complainer("env.error", "[error] ", "env.console.error"),
		complainer("env.console.warn", "[warn] "),
	}
}

func bridgeFunctions() []Builtin {
	return []Builtin{{
		Name: "hostbridge.extern_invoke", Params: params(text("interface"), text("method"), optional(anything("args"))),
		Effects: Fails | Reads | IO | Allocates | Calls, Result: Strings | Maps | Nulls,
		Doc: "`(\"env.file\", \"read\", [path])` reads a file. `(\"env.box_introspect\", \"kind\", [v])` gives a map with " +
			"`kind`, `type_name`, `type_id`, `is_map`, `is_array` and `is_null`. Anything else is an error.",
		Fn: func(r *Runtime, a []Value) Value {
			operand := argument(a, 2, Null())
			if operand.IsArray() {
				operand = operand.Array().Get(0)
			}
			switch name := a[0].Str() + "." + a[1].Str(); name {
			case "env.file.read":
				return r.readFile(r.Text(operand))
			case "env.box_introspect.kind":
				return r.introspect(operand)
			default:
				panic(NewError(Unsupported(name)))
			}
		},
	}, {
		Name: "__mir__.log", Aliases: aliases("__mir__.mark"), Params: params(optional(anything("x"))), Variadic: true, Result: Nulls,
		Doc: "Does nothing.",
		Fn:  func(*Runtime, []Value) Value { return Null() },
	}}
}

func (r *Runtime) getenv(name string) Value {
	value, ok := r.env[name]
	if !ok {
		value, ok = r.host.Getenv(name)
	}
	if !ok {
		return Null()
	}
	return String(value)
}

// Args returns the program's arguments as a new array of Strings.
func (r *Runtime) Args() Value {
	args := r.config.Args
	if len(args) == 0 {
		if encoded := r.getenv(argsVariable); !encoded.IsNull() && json.Unmarshal([]byte(encoded.Str()), &args) != nil {
			args = nil
		}
	}
	return stringArray(args)
}

func (r *Runtime) readFile(path string) Value {
	handle, err := r.host.Open(path, "r")
	if err != nil {
		return Null()
	}
	content, err := r.host.Read(handle)
	if closeErr := r.host.Close(handle); err != nil || closeErr != nil {
		return Null()
	}
	return String(content)
}

func (r *Runtime) introspect(v Value) Value {
	name := r.TypeName(v)
	if v.IsNull() {
		name = "NullBox"
	} else if v.Kind() <= KindString {
		name += "Box"
	}
	m := NewMap()
	m.Set(String("kind"), String(name))
	m.Set(String("type_name"), String(name))
	m.Set(String("type_id"), String(fmt.Sprintf("%016x", uint64(r.Shape(v)))))
	m.Set(String("is_map"), Bool(v.IsMap()))
	m.Set(String("is_array"), Bool(v.IsArray()))
	m.Set(String("is_null"), Bool(v.IsNull()))
	return m.Value()
}
