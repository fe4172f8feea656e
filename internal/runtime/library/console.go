package library

import (
	"errors"
	"io"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

var consoleFunctions = table{
	builtin.NewConsole:      stateless(rt.ConsoleBox),
	builtin.ConsoleLog:      printLast,
	builtin.ConsoleError:    errorPrinter(""),
	builtin.ConsolePrint:    procedure(func(r *Runtime, a []rt.Value) { r.stdout.write(a[1].Str(), "") }),
	builtin.ConsoleReadLine: readLine,
	builtin.ConsoleClear:    nothing,
}

func printLast(r *Runtime, a []rt.Value) rt.Value {
	r.Print(a[len(a)-1])
	return rt.Null()
}

// errorPrinter returns a built-in that writes its last argument to standard error.
func errorPrinter(prefix string) Function {
	return procedure(func(r *Runtime, a []rt.Value) { r.printError(prefix + a[len(a)-1].Str()) })
}

func readLine(r *Runtime, _ []rt.Value) rt.Value {
	r.stdout.mustFlush() // a prompt must show first
	line, err := r.config.Host.ReadLine()
	switch {
	case errors.Is(err, io.EOF):
		return rt.Null()
	case err != nil && r.config.Context.Err() != nil:
		panic(rt.Cancelled())
	case err != nil:
		panic(rt.Errorf("cannot read standard input: %s", reason(err)))
	case len(line) > rt.MaxStringLength:
		panic(rt.StringTooLong())
	case !r.hasInput:
		line, r.hasInput = withoutBOM(line), true
	}
	return rt.String(line)
}
