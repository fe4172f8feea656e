// Package test runs the tests in a Hakorune file. The file is compiled once, with an entry
// that can call any of them, and run once for each. So no test sees what another has done to
// a global or a static box, and one that overflows or exits ends only its own run.
package test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/workbench"
)

// A Suite is a file that is ready to run its tests.
type Suite struct {
	Cases []Case

	unit   *workbench.Unit
	engine driver.Engine
}

// Compile takes a job for source, planned for a backend, and keeps the tests whose names match.
func Compile(ctx context.Context, job workbench.Job, backend driver.Backend, names *regexp.Regexp) (*Suite, error) {
	unit, err := job.Load()
	if err != nil {
		return nil, err
	}
	module := unit.Program.(*ast.Module)
	cases := slices.DeleteFunc(find(module), func(c Case) bool { return !names.MatchString(c.Name) })
	if len(cases) == 0 {
		return &Suite{}, nil
	}
	addHarness(module, cases)
	return &Suite{cases, unit, backend.Engine}, driver.Finish(ctx, unit)
}

// A Result is how a test ended.
type Result struct {
	Case
	Time   time.Duration
	Output string // both streams
	// Failure is nil if the test passed.
	Failure *Failure
}

// A Failure is why a test failed.
type Failure struct {
	Message string
	At      source.Position
	Report  string // with the source line and the stack trace
}

// Run runs the case with an index, for so long at most. Its error is not the test's, but a
// fault in hkc or the end of the context.
func (s *Suite) Run(ctx context.Context, index int, timeout time.Duration) (Result, error) {
	unit := *s.unit
	unit.Env = map[string]string{chooser: strconv.Itoa(index)}
	maps.Copy(unit.Env, s.unit.Env)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	var output tail
	start := time.Now()
	run, err := s.engine(limited, &unit, driver.Process{Host: host.New(nil, &output, &output)})
	result := Result{Case: s.Cases[index], Time: time.Since(start), Output: output.String()}
	fail := func(at source.Position, message string) {
		result.Failure = &Failure{message, at, fmt.Sprintf("%s: error: %s\n", at, message)}
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		fail(result.At, fmt.Sprintf("the test ran for over %v; --timeout allows more", timeout))
	case err != nil:
		return result, err
	case run.Error == nil:
		fail(result.At, fmt.Sprintf("the test called exit(%d)", run.Code))
	case run.Position().File != nil:
		result.Failure = &Failure{run.Error.Message, run.Position(), run.Report(false)}
	case run.Error.Message != passed: // the harness could not make the test's box
		fail(result.At, run.Error.Message)
	}
	return result, nil
}
