package registry

import (
	"fmt"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/hkc/hkc/irdefs"
)

// A Fault is a pass that panicked, or left a program that breaks an invariant.
type Fault struct {
	// Pass is nil if the checker didn't run after each pass, and so cannot tell
	// which was at fault.
	Pass    *Pass
	Options Options

	// Index and Occurrence are what those of the [Event] would have been.
	Index, Occurrence int

	// One of these is set. Violations are in the order of their functions.
	Panic      *Panic
	Violations []*irdefs.Violation
}

// A Panic is a Go panic that the runner caught.
type Panic struct {
	Func    string // the function being rewritten or checked, if that is known
	Message string
	Stack   string

	ofRules error // set if the pass stopped because its rules undo each other
}

// Culprit returns "pass NAME", or "a pass" if it is not known which.
func (f *Fault) Culprit() string {
	if f.Pass == nil {
		return "a pass"
	}
	return "pass " + f.Pass.Name
}

func (f *Fault) Error() string {
	who := f.Culprit()
	if f.Panic != nil && f.Panic.Func == "" {
		return fmt.Sprintf("%s panicked: %s", who, f.Panic.Message)
	} else if f.Panic != nil {
		return fmt.Sprintf("%s panicked in %s: %s", who, f.Panic.Func, f.Panic.Message)
	}
	return who + " broke an invariant:" + indented(f.Violations)
}

// Unwrap returns a [multierror.Error] of the violations, or nil for a panic.
func (f *Fault) Unwrap() error {
	var all *multierror.Error
	for _, v := range f.Violations {
		all = multierror.Append(all, v)
	}
	return all.ErrorOrNil()
}

// An InputError is a program that breaks what its plan assumes, before any pass
// has run.
type InputError struct {
	Violations []*irdefs.Violation
}

func (e *InputError) Error() string { return "the input breaks an invariant:" + indented(e.Violations) }

func indented(violations []*irdefs.Violation) string {
	var text strings.Builder
	for _, v := range violations {
		text.WriteString("\n  " + v.Error())
	}
	return text.String()
}
