package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs/source"
)

// maxReports bounds the errors of a run, and separately its warnings. Each
// costs a search of the names in scope.
const maxReports = 200

// A reporter collects errors and warnings.
type reporter struct {
	warnings bool // whether to look for any
	reports  []report
	counts   [2]int // by severity

	unreachable bool // in code that never runs, where an error is only a warning
	excused     int  // counts those errors
}

// A report is a diagnostic to which a hint can be added. A nil report is one
// that nobody will see, so its hint is not worked out.
type report struct {
	severity      source.Severity
	pos           source.Pos
	message, hint string
}

func (r *reporter) diagnostics(files *source.Set) (ds source.Diagnostics) {
	slices.SortStableFunc(r.reports, func(a, b report) int { return cmp.Compare(a.pos, b.pos) })
	for _, found := range slices.Compact(r.reports) { // a name may be looked up twice in one place
		ds = append(ds, source.Diagnostic{
			Severity: found.severity, Position: files.Position(found.pos), Message: found.message, Hint: found.hint,
		})
	}
	for severity, count := range r.counts {
		if more := count - maxReports; more > 0 {
			severity := source.Severity(severity)
			ds = append(ds, source.Diagnostic{Severity: severity, Message: fmt.Sprintf("%d more %ss are not shown", more, severity)})
		}
	}
	return ds
}

func (r *reporter) errorf(pos source.Pos, format string, args ...any) *report {
	if r.unreachable {
		r.excused++
		return r.warnf(pos, format, args...)
	}
	return r.add(source.Error, pos, format, args)
}

func (r *reporter) warnf(pos source.Pos, format string, args ...any) *report {
	if !r.warnings {
		return nil
	}
	return r.add(source.Warning, pos, format, args)
}

func (r *reporter) add(severity source.Severity, pos source.Pos, format string, args []any) *report {
	if r.counts[severity]++; r.counts[severity] > maxReports {
		return nil
	}
	r.reports = append(r.reports, report{severity: severity, pos: pos, message: fmt.Sprintf(format, args...)})
	return &r.reports[len(r.reports)-1]
}

// advise sets the hint, unless there is one already.
func (p *report) advise(hint string) *report {
	if p != nil && p.hint == "" {
		p.hint = hint
	}
	return p
}

// suggest advises the candidate nearest to a misspelt name.
func (p *report) suggest(name string, candidates func() []string) *report {
	if p != nil && p.hint == "" {
		p.hint = spell.Hint(name, candidates())
	}
	return p
}
