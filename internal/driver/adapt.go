package driver

import (
	"context"
	"strings"

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/workbench"
)

// adapt returns e in the workbench's terms.
func (e Engine) adapt() workbench.Engine {
	return func(ctx context.Context, unit *workbench.Unit, p workbench.Process) (workbench.Result, error) {
		r, err := e(ctx, unit, Process{Host: hostFor(p), Args: p.Args, MaxSteps: p.MaxSteps, Owned: p.Owned})
		result := workbench.Result{Code: r.Code, Steps: r.Steps}
		if r.Error != nil {
			result.Failure = &workbench.Failure{
				Message: r.Error.Message, Pos: source.Pos(r.Error.Trace.Pos()), Trace: r.stackTrace(), Report: r.Report(p.Colour),
				Overflow: r.Error.Message == rt.StackOverflow().Message, OutOfSteps: r.Error.Message == rt.StepLimitMessage,
			}
		}
		return result, err
	}
}

// stackTrace returns the lines of an error's report that list its calls.
func (r Result) stackTrace() string {
	_, afterMessage, _ := strings.Cut(r.Report(false), r.Error.Message)
	if start := strings.Index(afterMessage, "\n  at "); start >= 0 {
		return afterMessage[start+1:]
	}
	return ""
}

func hostFor(p workbench.Process) library.Host {
	h := host.New(p.Stdin, p.Stdout, p.Stderr)
	if p.Terminal {
		h = interactive{h}
	}
	if p.Sandboxed {
		h = newSandbox(h, p.Dir)
	}
	if !p.Taped() {
		return h
	}
	return host.Taped(h, func(request string, ask func() host.Answer) host.Answer {
		answer, err := workbench.Ask(p, request, ask)
		if err != nil {
			panic(&rt.Error{Message: err.Error(), Fatal: true})
		}
		return answer
	})
}

// An interactive host writes to a terminal, if only by way of a capture.
type interactive struct{ library.Host }

func (interactive) Interactive() bool { return true }

// Around returns the backend's engine within another, in the workbench's terms.
func (b Backend) Around(wrap func(Engine) Engine) workbench.Engine { return wrap(b.Engine).adapt() }
