package workbench

import (
	"fmt"

	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/golden"
	"github.com/hkc/hkc/workbench/internal/trace"
)

func inSection(name string) golden.Subject { return golden.Subject{Kind: "in", Name: name} }

// keepSubjects keeps the programs that the case's checks may look at: that before the
// first run of a pass, that after its last, and the result.
func (t *transcript) keepSubjects(e *registry.Event, change trace.Change) {
	for _, s := range t.Scripts {
		_, seen := t.subjects[s.Subject]
		if named := e.Step().Is(s.Name); s.Kind == "before" && named && !seen {
			t.subjects[s.Subject] = change.Before.Only(t.Func).String()
		} else if s.Kind == "after" && named || s.Subject == inSection("result") {
			t.subjects[s.Subject] = change.After.Only(t.Func).String()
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
