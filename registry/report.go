package registry

import (
	"fmt"
	"slices"

	"github.com/hkc/hkc/irdefs/source"
)

// A report is a diagnostic from a pass, whose position has yet to be spelled out.
type report struct {
	source.Diagnostic
	pos   source.Pos
	index int // of the pass, as in [Event.Index]
}

// Warnf reports a warning about the user's program. The pass may set the Hint of the result.
//
// Diagnostics come out in the order of the source. One that is reported twice, as for
// two inlined copies of a line, comes out once.
func (c *Context) Warnf(pos source.Pos, format string, args ...any) *source.Diagnostic {
	return c.report(source.Warning, pos, fmt.Sprintf(format, args...))
}

// Errorf is [Context.Warnf] for an error. The pass still sees the other functions, so it
// can report them all, and then the run ends. It need not keep its contract, and a [Lower]
// pass may return nil.
func (c *Context) Errorf(pos source.Pos, format string, args ...any) *source.Diagnostic {
	return c.report(source.Error, pos, fmt.Sprintf(format, args...))
}

func (c *Context) report(severity source.Severity, pos source.Pos, message string) *source.Diagnostic {
	r := &report{source.Diagnostic{Severity: severity, Message: message}, pos, c.index}
	c.reports = append(c.reports, r)
	return &r.Diagnostic
}

func (c *Context) hasErrors() bool {
	return slices.ContainsFunc(c.reports, func(r *report) bool { return r.Severity == source.Error })
}

// conclude keeps what some passes reported, and returns the error that ends the run, if any.
// In a sweep, some functions may have gone on past the pass that failed. What came of that
// is dropped, so the result is that of running the passes in turn.
func (x *execution) conclude(c *Context, fault *Fault) error {
	failedAt := 0
	for _, r := range c.reports {
		if r.Severity == source.Error && (failedAt == 0 || r.index < failedAt) {
			failedAt = r.index
		}
	}
	if fault != nil && (failedAt == 0 || fault.Index < failedAt || fault.Index == failedAt && fault.Panic != nil) {
		return fault.cause()
	}
	for _, r := range c.reports {
		if failedAt != 0 && r.index > failedAt || r.Severity == source.Warning && x.Warn == nil {
			continue
		}
		if panicked := protect(func() { r.Position = x.files.Position(r.pos) }); panicked != nil {
			r.Position = source.Position{} // the pass made the position up
		}
		x.diagnostics = append(x.diagnostics, r.Diagnostic)
	}
	if failedAt != 0 {
		return x.diagnostics.Sorted()
	}
	return nil
}
