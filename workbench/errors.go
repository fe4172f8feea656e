package workbench

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/internal/runtime/process"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/source"
)

// The exit codes, besides a program's own.
const (
	exitError = 1  // in the program, or in reading or writing a file
	exitUsage = 2  // in the command line or the configuration
	exitFault = 70 // in the compiler or in a pass; EX_SOFTWARE

	exitClosedPipe = 141 // what a shell shows for death by SIGPIPE
)

// A usageError is a wrong command line or configuration.
type usageError struct{ error }

func (e usageError) Is(target error) bool { return errors.Is(e.error, target) }

// Usagef returns an error in the command line or the configuration, whose exit code is 2.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// asUsage marks an error, if there is one, as the fault of the command line.
func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// An advised error has a paragraph that says what to do next.
type advised struct {
	error
	advice string
}

func (a advised) Unwrap() error { return a.error }

// Report prints diagnostics on standard error, each with its source line.
func (s *Session) Report(diagnostics source.Diagnostics) {
	_ = diag.Write(s.Stderr, diagnostics, colour(s.Stderr)) // nowhere left to report to
}

// report prints an error, and returns the exit code that it calls for.
func (s *Session) report(err error) int {
	if process.IsClosedPipe(err) {
		return exitClosedPipe
	}
	if diagnostics, ok := errors.AsType[source.Diagnostics](err); ok {
		s.Report(diagnostics)
		return exitError
	}
	text, code := s.describe(err)
	if a, ok := errors.AsType[advised](err); ok {
		text += "\n\n" + a.advice
	}
	s.notef("%s", strings.TrimRight(text, "\n"))
	return code
}

func (s *Session) describe(err error) (text string, code int) {
	if usage, ok := errors.AsType[usageError](err); ok {
		all, ok := errors.AsType[*multierror.Error](usage.error)
		if !ok {
			return err.Error(), exitUsage
		}
		var lines []string
		for _, fault := range all.Errors {
			lines = append(lines, fault.Error())
		}
		return strings.Join(lines, "\n"+s.compiler.Name+": "), exitUsage
	}
	if _, ok := errors.AsType[*rules.Error](err); ok {
		return err.Error(), exitUsage
	}
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Panic != nil {
		return err.Error() + s.stack(fault.Panic.Stack), exitFault
	} else if ok {
		return err.Error(), exitFault
	}
	if crashed, ok := errors.AsType[*crash.Error](err); ok {
		return "internal fault: " + err.Error() + s.stack(crashed.Stack), exitFault
	}
	if _, ok := errors.AsType[*divergence](err); ok {
		return err.Error(), exitFault
	}
	return err.Error(), exitError
}

// stack returns the Go stack if the user asked for it, or else how to ask.
func (s *Session) stack(stack string) string {
	switch {
	case stack == "":
		return ""
	case s.goTrace:
		return "\n\n" + stack
	}
	return "\n  (--go-trace shows the Go stack)"
}
