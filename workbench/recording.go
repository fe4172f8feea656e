package workbench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// Ask makes a request of the world outside a run, such as reading a file or the clock.
// Where the workbench compares runs, only the first calls ask, and the others get its
// answers, so no side effect happens twice. The error is for a run that makes
// another request than the first did. The standard streams need no such care.
func Ask[T any](p Process, request string, ask func() T) (answer T, err error) {
	switch t := p.tape; {
	case t == nil:
		return ask(), nil
	case !t.replaying:
		answer = ask()
		t.exchanges = append(t.exchanges, exchange{request, answer})
	case request != t.next():
		err = fmt.Errorf("this run asks the host for [%.200s] where the first asked for [%.200s]", request, t.next())
	default:
		answer, _ = t.exchanges[0].answer.(T) // a nil interface fails the test
		t.exchanges = t.exchanges[1:]
	}
	return answer, err
}

// Taped reports whether the run's requests must go through [Ask].
func (p Process) Taped() bool { return p.tape != nil }

// A tape holds the requests that a first run has made, or that a later one has yet to make.
type tape struct {
	exchanges []exchange
	replaying bool
}

type exchange struct {
	request string
	answer  any
}

func (t *tape) next() string {
	if len(t.exchanges) == 0 {
		return ""
	}
	return t.exchanges[0].request
}

// A recording is a first run, which later ones are compared with.
type recording struct {
	want outcome
	took time.Duration

	process        Process
	stdin          bytes.Buffer
	stdout, stderr *capture
}

// errEndless says that the first run went past its step limit.
var errEndless = errors.New("the program does not end within the step limit")

// record makes the first run, in the surroundings that p gives.
func record(ctx context.Context, engine Engine, unit *Unit, p Process) (r *recording, err error) {
	r = &recording{stdout: &capture{to: p.Stdout, limit: maxOutput}, stderr: &capture{to: p.Stderr, limit: maxOutput}}
	if p.tape = (&tape{}); p.Stdin != nil {
		p.Stdin = io.TeeReader(p.Stdin, &r.stdin)
	}
	start := time.Now()
	r.want, err = observe(ctx, engine, unit, p, r.stdout, r.stderr)
	r.process, r.took = p, time.Since(start)
	if err == nil && p.MaxSteps > 0 && r.want.outOfSteps {
		err = errEndless
	}
	return r, err
}

// repeatable is false if a write of the first run failed, which no replay can repeat.
func (r *recording) repeatable() bool { return !r.stdout.failed && !r.stderr.failed }

// A limit is when a later run counts as endless.
type limit struct {
	steps int64 // zero for no limit
	time  time.Duration
}

const doesNotEnd = "the IR cannot be run: it does not end"

// replay runs a unit against the recording. An engine that gives up, as one may on a
// false type in the IR, is one more way to differ. The error is [ErrUnavailable] or the context's.
func (r *recording) replay(ctx context.Context, engine Engine, unit *Unit, limit limit) (outcome, error) {
	p := r.process
	p.Stdin, p.MaxSteps, p.Terminal = bytes.NewReader(r.stdin.Bytes()), limit.steps, false
	p.tape = &tape{exchanges: r.process.tape.exchanges, replaying: true}
	limited, cancel := context.WithTimeout(ctx, limit.time)
	defer cancel()
	got, err := observe(limited, engine, unit, p, r.stdout.like(), r.stderr.like())
	switch got.missed = p.tape.next(); {
	case err == nil || ctx.Err() != nil:
		return got, ctx.Err()
	case errors.Is(err, ErrUnavailable):
		return got, err
	case errors.Is(err, context.DeadlineExceeded):
		return outcome{stdout: got.stdout, stderr: got.stderr, message: doesNotEnd}, nil
	}
	got.message = "the IR cannot be run: " + err.Error()
	return got, nil
}

func observe(ctx context.Context, engine Engine, unit *Unit, p Process, stdout, stderr *capture) (outcome, error) {
	p.Stdout, p.Stderr = stdout, stderr
	result, err := engine.run(ctx, unit, p)
	o := outcome{stdout: stdout.text.String(), stderr: stderr.text.String(), code: result.Code, steps: result.Steps}
	if f := result.Failure; f != nil {
		o.message, o.position, o.trace, o.report = f.Message, position(unit.Program.Sources(), f.Pos), f.Trace, f.Report
		o.overflowed, o.outOfSteps = f.Overflow, f.OutOfSteps
	}
	return o, err
}

// maxOutput is how much a program may write to one stream, in bytes. All of it
// is kept, to compare with.
const maxOutput = 256 << 20

var errTooMuch = errors.New("checking semantics allows 256 MB of output, and no more than the first run wrote")

// A capture keeps what is written to it, up to a limit, and passes it on.
type capture struct {
	text   strings.Builder
	to     io.Writer // may be nil
	limit  int
	failed bool
}

// like returns a capture for a run that should write what c holds.
func (c *capture) like() *capture { return &capture{limit: c.text.Len() + 1<<20} }

func (c *capture) Write(p []byte) (n int, err error) {
	if c.text.Len() > c.limit {
		err = errTooMuch
	} else if n, _ = c.text.Write(p); c.to != nil {
		n, err = c.to.Write(p)
	}
	c.failed = c.failed || err != nil
	return n, err
}
