package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
)

// A Misreport is a change that a pass made although it had told the runner, by
// its result or by [Body.On], that it would make none. The runner skips work on
// the strength of such claims, so a false one leaves code unrewritten. Only a run
// with [Runner.Audit] finds them.
type Misreport struct {
	Pass    *Pass
	Options Options

	// Claim says what was false, as a predicate of the pass.
	Claim string

	// Func names the function that changed. It is empty for the whole
	// program. Before and After are its text, and are the same if only source
	// positions changed.
	Func          string
	Before, After string
}

func (m *Misreport) Error() string {
	if m.Func == "" {
		return fmt.Sprintf("pass %s %s", m.Pass.Name, m.Claim)
	}
	return fmt.Sprintf("pass %s %s (in %s)", m.Pass.Name, m.Claim, m.Func)
}

// An auditor keeps the text of the program from one pass to the next, to compare
// what each pass did with what it claimed.
type auditor struct {
	last listing

	// moduleChangedAt is when a pass over the whole program last changed it.
	moduleChangedAt int
}

// A listing is the text of a program with its source positions.
type listing struct {
	whole irdefs.Printer
	texts map[irdefs.Func]*irdefs.Printer
}

func listingOf(p irdefs.Program) listing {
	l := listing{texts: make(map[irdefs.Func]*irdefs.Printer, p.NumFuncs())}
	p.PrintHeader(&l.whole)
	for i := range p.NumFuncs() {
		f, text := p.Func(i), &irdefs.Printer{}
		f.Print(text)
		l.texts[f], l.whole.Lines = text, append(l.whole.Lines, text.Lines...)
	}
	return l
}

// audit follows a pass. It tests what the pass reported, then gives it the code
// that the filter kept from it, which must stay as it is. The error is a
// [*Misreport] or a [*Fault].
func (x *execution) audit(event *Event, filter *filter, skipped []int) error {
	pass, before := event.Pass, x.auditor.last
	x.auditor.last = listingOf(x.program)
	if event.Changed && !pass.PerFunc() {
		x.auditor.moduleChangedAt = x.changes.now
	}
	if pass.From != pass.To {
		return nil
	}
	found := x.auditResult(event, before)
	panicked := protect(func() {
		c := &Context{options: event.Options, workers: x.Workers} // it keeps no remarks
		if found == nil && pass.PerFunc() {
			found = x.auditSkippedFuncs(c, pass, filter, skipped)
		} else if found == nil && len(skipped) > 0 {
			program, _ := pass.Run.module(c, x.program)
			found = x.auditor.last.compare(listingOf(program), wrongOn(pass))
		}
	})
	if panicked != nil {
		return &Fault{Pass: pass, Options: event.Options, Index: x.index, Panic: panicked}
	} else if found != nil {
		found.Pass, found.Options = pass, event.Options
		return found
	}
	return nil
}

// auditResult looks for a change that a pass did not report.
func (x *execution) auditResult(event *Event, before listing) *Misreport {
	claim := "reported no change, but made one"
	if event.Changed && !event.Pass.PerFunc() {
		claim = "changed a function that it left out of ChangedOnly"
	}
	for _, s := range x.changes.funcs {
		if old := before.texts[s.f]; old != nil && s.changedAt != x.changes.now {
			if found := compareFunc(s.f, old, x.auditor.last.texts[s.f], claim); found != nil {
				return found
			}
		}
	}
	if event.Changed {
		return nil
	}
	return before.compare(x.auditor.last, claim)
}

func (x *execution) auditSkippedFuncs(c *Context, pass *Pass, filter *filter, skipped []int) *Misreport {
	lacksForms := wrongOn(pass)
	for _, i := range skipped {
		s, claim := &x.changes.funcs[i], lacksForms
		if filter.mayMatch(s) {
			if x.auditor.moduleChangedAt > filter.lastRun {
				continue // the pass may read signatures, and one of those may have changed
			}
			claim = "changed a function that it had left alone when it last saw it"
		}
		pass.Run.eachFunc(c, s.f)
		var now irdefs.Printer
		s.f.Print(&now)
		if found := compareFunc(s.f, x.auditor.last.texts[s.f], &now, claim); found != nil {
			return found
		}
	}
	return nil
}

func compareFunc(f irdefs.Func, old, now *irdefs.Printer, claim string) *Misreport {
	if slices.Equal(old.Lines, now.Lines) {
		return nil
	}
	return &Misreport{Claim: claim, Func: f.FuncName(), Before: old.String(), After: now.String()}
}

// compare returns a misreport of the claim if two listings differ.
func (l listing) compare(later listing, claim string) *Misreport {
	if slices.Equal(l.whole.Lines, later.whole.Lines) {
		return nil
	}
	return &Misreport{Claim: claim, Before: l.whole.String(), After: later.whole.String()}
}

func wrongOn(pass *Pass) string {
	var names []string
	for form, name := range pass.From.Forms {
		if pass.Run.on.Has(irdefs.Form(form)) {
			names = append(names, name)
		}
	}
	return fmt.Sprintf("has a wrong .On(%s): it changes code that has no such form", strings.Join(names, ", "))
}
