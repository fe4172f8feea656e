// Package repl reads Hakorune an input at a time, runs it, and shows its value.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/internal/engine/eval"
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/util/textfile"
)

const help = `Type an expression, a statement, a declaration or a using line.
.reset forgets all of them, and .exit or Ctrl-D ends. Ctrl-C stops what is running.
`

// errAborted says that the user has given up the input that they were typing.
var errAborted = errors.New("aborted")

// A REPL is the surroundings of one.
type REPL struct {
	Host    library.Host
	Options loader.Options
	Colour  bool

	// Terminal, if not nil, is read in place of the host's input.
	Terminal *Terminal

	// Interruptible returns a context for running one input, which Ctrl-C ends.
	Interruptible func(context.Context) (context.Context, context.CancelFunc)

	front  *loader.Session
	engine *eval.Session
}

// keepsFiles is a host whose files stay open from one input to the next.
type keepsFiles struct{ library.Host }

func (keepsFiles) CloseAll() {}

// Run returns the exit code: what exit was given, or else 1 if an input failed that was not
// typed on a terminal.
func (r *REPL) Run(ctx context.Context) (code int, err error) {
	defer r.Host.CloseAll()
	for r.reset(); ctx.Err() == nil; {
		text, err := r.read()
		switch command := strings.TrimSpace(text); {
		case errors.Is(err, errAborted):
		case errors.Is(err, io.EOF) && command == "" || command == ".exit":
			return code, nil
		case err != nil && !errors.Is(err, io.EOF):
			return 1, err
		case command == ".reset":
			r.reset()
		case command == ".help":
			fmt.Fprint(r.Host.Stdout(), help)
		case command != "":
			status, exited := r.evaluate(ctx, text)
			if exited {
				return status, nil
			} else if r.Terminal == nil {
				code = max(code, status)
			}
		}
	}
	return 1, ctx.Err()
}

func (r *REPL) reset() {
	r.Host.CloseAll()
	r.front = loader.NewSession(r.Options)
	r.engine = eval.NewSession(r.front.Module(), library.Config{Host: keepsFiles{r.Host}})
}

// longInput is the size from which an input can end only on a line that is not indented.
// Parsing all of it again after each line would take quadratic time.
const longInput = 8 << 10

// read returns lines up to the first that leaves nothing open.
func (r *REPL) read() (string, error) {
	var text strings.Builder
	for prompt := "> "; ; prompt = ". " {
		line, err := r.readLine(prompt)
		if text.WriteString(line + "\n"); err != nil {
			return text.String(), err
		} else if text.Len() > textfile.MaxSize {
			return "", fmt.Errorf("an input is larger than the limit of %d MB", textfile.MaxSize>>20)
		}
		indented := line == "" || line[0] == ' ' || line[0] == '\t'
		if (text.Len() < longInput || !indented) && !loader.IsUnfinished(text.String()) {
			return text.String(), nil
		}
	}
}

func (r *REPL) readLine(prompt string) (string, error) {
	if r.Terminal != nil {
		return r.Terminal.readLine(prompt)
	}
	line, err := r.Host.ReadLine()
	return strings.TrimPrefix(line, "\ufeff"), err
}

// evaluate returns 1 for an input that failed, or the code of one that exited.
func (r *REPL) evaluate(ctx context.Context, text string) (status int, exited bool) {
	script, diagnostics := r.front.Add(text)
	if script == nil {
		_ = diag.Write(r.Host.Stderr(), diagnostics, r.Colour) // there is nowhere left to report to
		return 1, false
	}
	ctx, stop := r.Interruptible(ctx)
	defer stop()
	switch shown, failure := r.engine.Run(ctx, script); {
	case failure != nil && failure.Exited:
		return failure.Code, true
	case failure != nil && ctx.Err() != nil:
		fmt.Fprintln(r.Host.Stderr(), "Interrupted")
	case failure != nil:
		fmt.Fprint(r.Host.Stderr(), failure.Render(image.Locator(r.front.Module().Files), r.Colour))
	case shown != "":
		_, err := fmt.Fprintln(r.Host.Stdout(), shown)
		if err != nil {
			return 1, true
		}
		fallthrough
	default:
		return 0, false
	}
	return 1, false
}
