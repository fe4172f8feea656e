package workbench

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/workbench/internal/validate"
)

// The exit codes, besides a program's own.
const (
	exitError = 1  // in the program, or in reading or writing a file
	exitUsage = 2  // in the command line or the configuration
	exitFault = 70 // in hkc or in a pass; EX_SOFTWARE
)

// A usageError is a wrong command line or configuration.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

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

// report prints an error, and returns the exit code that it calls for.
func (s *session) report(err error) int {
	if host.IsClosedPipe(err) {
		return library.ClosedPipeStatus
	}
	if diagnostics, ok := errors.AsType[source.Diagnostics](err); ok {
		_ = diag.Write(s.Stderr, diagnostics, colour(s.Stderr)) // nowhere left to report to
		return exitError
	}
	text, code := s.describe(err)
	if a, ok := errors.AsType[advised](err); ok {
		text += "\n\n" + a.advice
	}
	_, _ = io.WriteString(s.Stderr, "hkc: "+strings.TrimRight(text, "\n")+"\n")
	return code
}

func (s *session) describe(err error) (text string, code int) {
	if usage, ok := errors.AsType[usageError](err); ok {
		all, ok := errors.AsType[*multierror.Error](usage.error)
		if !ok {
			return err.Error(), exitUsage
		}
		var lines []string
		for _, fault := range all.Errors {
			lines = append(lines, fault.Error())
		}
		return strings.Join(lines, "\nhkc: "), exitUsage
	}
	if _, ok := errors.AsType[*rules.Error](err); ok {
		return err.Error(), exitUsage
	}
	if fault, ok := errors.AsType[*driver.Fault](err); ok && fault.Panic != nil {
		return err.Error() + s.stack(fault.Panic.Stack), exitFault
	} else if ok {
		return err.Error(), exitFault
	}
	if crash, ok := errors.AsType[*driver.Crash](err); ok {
		return "internal fault: " + err.Error() + s.stack(crash.Stack), exitFault
	}
	if _, ok := errors.AsType[*validate.Divergence](err); ok {
		return err.Error(), exitFault
	}
	return err.Error(), exitError
}

// stack returns the Go stack if the user asked for it, or else how to ask.
func (s *session) stack(stack string) string {
	switch {
	case stack == "":
		return ""
	case s.goTrace:
		return "\n\n" + stack
	}
	return "\n  (--go-trace shows the Go stack)"
}
