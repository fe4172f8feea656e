package rt

import (
	"errors"
	"io"
	"slices"
)

func consoleMethods() section {
	return section{
		title: "ConsoleBox",
		builtins: slices.Concat([]Builtin{stateless(consoleBox)}, methods("ConsoleBox", Others,
			printer("log", "println", "info", "debug"),
			complainer("error", "", "warn"),
			Builtin{
				Name: "print", Params: params(text("x")), Effects: IO, Result: Nulls,
				Doc: "Writes `x` to standard output, with no newline.",
				Fn:  procedure(func(r *Runtime, a []Value) { r.stdout.write(a[1].Str(), "") }),
			},
			Builtin{
				Name: "readLine", Aliases: aliases("input"), Effects: Fails | IO, Result: Strings | Nulls,
				Doc: "The next line of standard input, without its ending; null at the end.",
				Fn:  readLine,
			},
			Builtin{
				Name: "clear", Result: Nulls,
				Doc: "Does nothing.",
				Fn:  func(*Runtime, []Value) Value { return Null() },
			},
		)),
	}
}

// stateless declares the constructor of a box that has only an identity.
func stateless(t boxType) Builtin {
	return Builtin{
		Name: "new " + boxNames[t], Effects: Allocates, Result: Others,
		Doc: "Makes the box.",
		Fn:  func(*Runtime, []Value) Value { return wrap(t, new(byte)) },
	}
}

func readLine(r *Runtime, _ []Value) Value {
	r.stdout.mustFlush() // a prompt must show first
	line, err := r.host.ReadLine()
	switch {
	case errors.Is(err, io.EOF):
		return Null()
	case err != nil && r.config.Context.Err() != nil:
		panic(cancellation())
	case err != nil:
		panic(Errorf("cannot read standard input: %s", reason(err)))
	}
	return String(line)
}
