package trace

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/hkc/hkc/internal/util/paint"
	"github.com/hkc/hkc/registry"
)

// Title names the occurrence of a pass that has just run, with its round if that is not the first.
func Title(e *registry.Event) string {
	if e.Round > 1 {
		return fmt.Sprintf("%s, round %d", e.Name(), e.Round)
	}
	return e.Name()
}

// Among returns a test for the steps that some names mean; "all" means every step.
func Among(names []string) func(registry.Step) bool {
	return func(s registry.Step) bool { return slices.Contains(names, "all") || slices.ContainsFunc(names, s.Is) }
}

// DumpAfter prints the program after the passes that [Among] accepts.
// Function narrows the dump, as in [Snapshot.Only].
func DumpAfter(w io.Writer, passes []string, function string) registry.Observer {
	return func(e *registry.Event) error {
		if e.Pass == nil || !Among(passes)(e.Step()) {
			return nil
		}
		_, err := fmt.Fprintf(w, "// after %s\n%s\n", Title(e), Take(e.Program).Only(function))
		return err
	}
}

// PrintChanged prints a diff for each pass that changes something.
func PrintChanged(w io.Writer, function string, colour bool) registry.Observer {
	return Changes(func(e *registry.Event, change Change) error {
		diff := change.Only(function).Diff()
		if diff == "" {
			return nil
		}
		if colour {
			diff = Colour(diff)
		}
		_, err := fmt.Fprintf(w, "// %s\n%s\n", Title(e), diff)
		return err
	})
}

// Colour paints the lines of a unified diff for a terminal.
func Colour(diff string) string {
	var painted strings.Builder
	for line := range strings.Lines(diff) {
		if i := strings.IndexByte("+-@", line[0]); i >= 0 {
			line = paint.Text(strings.TrimSuffix(line, "\n"), [...]color.Attribute{color.FgGreen, color.FgRed, color.FgCyan}[i]) + "\n"
		}
		painted.WriteString(line)
	}
	return painted.String()
}

// Remarks prints the remarks of the passes and groups that want accepts. One that a later
// round repeats word for word is printed once.
func Remarks(w io.Writer, want func(registry.Step) bool) registry.Observer {
	seen := map[string]bool{}
	return func(e *registry.Event) error {
		if len(e.Remarks) == 0 {
			return nil
		}
		var text strings.Builder
		for _, remark := range e.Remarks {
			from, line := e.Step(), e.Pass.Name+": "+remark.Message+"\n"
			if remark.Group != nil {
				from, line = *remark.Group, remark.Message+"\n"
			}
			if at := e.Program.Sources().Position(remark.Pos).String(); at != "" {
				line = at + ": " + line
			}
			if want(from) && !seen[line] {
				seen[line] = true
				text.WriteString(line)
			}
		}
		_, err := io.WriteString(w, text.String())
		return err
	}
}
