package rt

// section is a group of built-ins under one heading of the library reference.
type section struct {
	title    string
	intro    string
	builtins []Builtin
}

func library() []section {
	return []section{
		globalFunctions(), commonMethods(), numberMethods(), stringMethods(), arrayMethods(), mapMethods(),
		referenceMethods(), consoleMethods(), fileMethods(), pathMethods(), mathMethods(), timeMethods(), timerMethods(),
		randomMethods(), regexMethods(), jsonDocMethods(), jsonNodeMethods(), bufferMethods(), compilerFunctions(),
	}
}

// methods declares built-ins as methods of owner, and adds their receiver.
func methods(owner string, receiver KindSet, list ...Builtin) []Builtin {
	for i := range list {
		list[i].Owner = owner
		list[i].Params = append([]Param{param("me", receiver)}, list[i].Params...)
	}
	return list
}

func params(list ...Param) []Param             { return list }
func aliases(names ...string) []string         { return names }
func param(name string, accepts KindSet) Param { return Param{Name: name, Accepts: accepts} }
func anything(name string) Param               { return param(name, AnyKind) }
func text(name string) Param                   { return Param{Name: name, Accepts: AnyKind, Text: true} }

func optional(p Param) Param {
	p.Optional = true
	return p
}

// argument returns an optional argument, or fallback if it was left out.
func argument(args []Value, i int, fallback Value) Value {
	if i < len(args) {
		return args[i]
	}
	return fallback
}

// IntOrZero returns v if it is an Integer, else 0: the rule for a position in a String.
func IntOrZero(v Value) int64 {
	if v.IsInt() {
		return v.Int()
	}
	return 0
}

func stringArray(items []string) Value {
	if len(items) > MaxArrayLength {
		panic(arrayTooLong())
	}
	a := &Array{vals: make([]Value, len(items))}
	for i, item := range items {
		a.vals[i] = String(item)
	}
	return a.Value()
}

// procedure adapts a function with no result to one that returns null.
func procedure(do func(*Runtime, []Value)) func(*Runtime, []Value) Value {
	return func(r *Runtime, args []Value) Value {
		do(r, args)
		return Value{}
	}
}
