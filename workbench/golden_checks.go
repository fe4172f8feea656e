package workbench

import (
	"fmt"

	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/golden"
	"github.com/hkc/hkc/workbench/internal/trace"
)

func inSection(name string) golden.Subject { return golden.Subject{Kind: "in", Name: name} }

// keepSubjects keeps the programs that the case's checks may look at. Of several runs of a
// pass it takes the first that changes the functions in view, on which other passes have
// the least bearing, or else the very first.
func (t *transcript) keepSubjects(e *registry.Event, change trace.Change) {
	for _, s := range t.Scripts {
		if s.Subject == inSection("result") {
			t.subjects[s.Subject] = change.After.Only(t.Func).String()
		} else if s.Kind != "in" && e.Step().Is(s.Name) && !t.settled[s.Subject] {
			inView := change.Only(t.Func)
			if _, seen := t.subjects[s.Subject]; seen && inView.Empty() {
				continue
			}
			side := inView.After
			if s.Kind == "before" {
				side = inView.Before
			}
			t.subjects[s.Subject], t.settled[s.Subject] = side.String(), !inView.Empty()
		}
	}
}

// runChecks matches the check lines. A subject that is missing fails them all, so that
// a check-not cannot pass for lack of text.
func (t *transcript) runChecks() {
	captures := map[string]string{}
	for _, s := range t.Scripts {
		if text, ok := t.subjects[s.Subject]; !ok {
			t.problems = append(t.problems, fmt.Errorf("%s:%d: the case never gets as far as `%s`", t.Path, s.Line, s.Subject))
		} else if err := s.Match(t.Path, text, captures); err != nil {
			t.problems = append(t.problems, err)
		}
	}
}
