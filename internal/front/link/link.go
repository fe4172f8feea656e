// Package link turns the raw trees of a program's files into one module in the
// Surface language, and reports every compile error that isn't one of syntax.
// The passes report none: whatever Link accepts, they compile.
//
// It works in four steps. It first declares the boxes, enums, functions and
// globals of every file, so that order doesn't matter. It then picks the entry.
// One scope-aware walk then rewrites each body in place, deciding what every
// name stands for; a call that is wrong only if it is reached becomes a Fail.
// Last, if asked, it looks over the finished module for calls that must fail.
package link

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// maxReports bounds the errors of a run, and separately its warnings. Each
// costs a search of the names in scope.
const maxReports = 200

// A Unit is a parsed file and what it imports.
type Unit struct {
	Syntax  *syntax.File
	Imports []*Unit

	// Aliases holds nil for an alias whose import was not found.
	Aliases map[string]*Unit
}

type linker struct {
	module *ast.Module
	symbols
	scopes

	file *file // of the code being walked
	box  *box  // likewise; nil outside a box
	exits

	warnings    bool // whether to look for any
	unreachable bool // errors here are only warnings
	reports     []report
	counts      [2]int // by severity
}

type report struct {
	severity      source.Severity
	pos           source.Pos
	message, hint string
}

// Link links units, whose trees it takes over. They are in the order in which
// they were loaded, with the entry file last. The module is nil if there is an
// error.
func Link(files *source.Set, units []*Unit, warnings bool) (*ast.Module, source.Diagnostics) {
	l := &linker{module: &ast.Module{Files: files}, warnings: warnings}
	l.declareAll(units)
	l.chooseEntry()
	for _, s := range l.declared {
		l.walkDeclaration(s)
	}
	if l.counts[source.Error] > 0 {
		return nil, l.diagnostics()
	}
	if warnings {
		l.lint()
	}
	return l.module, l.diagnostics()
}

func (l *linker) diagnostics() (ds source.Diagnostics) {
	slices.SortStableFunc(l.reports, func(a, b report) int { return cmp.Compare(a.pos, b.pos) })
	for _, r := range l.reports {
		ds = append(ds, source.Diagnostic{
			Severity: r.severity, Position: l.module.Files.Position(r.pos), Message: r.message, Hint: r.hint,
		})
	}
	for severity, count := range l.counts {
		if more := count - maxReports; more > 0 {
			severity := source.Severity(severity)
			ds = append(ds, source.Diagnostic{Severity: severity, Message: fmt.Sprintf("%d more %ss are not shown", more, severity)})
		}
	}
	return ds
}

// A pending is a report to which a hint can be added. It is nil for a report
// that nobody will see, whose hint is then not worked out.
type pending report

func (l *linker) errorf(pos source.Pos, format string, args ...any) *pending {
	if l.unreachable {
		return l.warnf(pos, format, args...)
	}
	return l.add(source.Error, pos, format, args)
}

func (l *linker) warnf(pos source.Pos, format string, args ...any) *pending {
	if !l.warnings {
		return nil
	}
	return l.add(source.Warning, pos, format, args)
}

func (l *linker) add(severity source.Severity, pos source.Pos, format string, args []any) *pending {
	if l.counts[severity]++; l.counts[severity] > maxReports {
		return nil
	}
	l.reports = append(l.reports, report{severity: severity, pos: pos, message: fmt.Sprintf(format, args...)})
	return (*pending)(&l.reports[len(l.reports)-1])
}

// advise sets the hint, unless there is one already.
func (p *pending) advise(hint string) *pending {
	if p != nil && p.hint == "" {
		p.hint = hint
	}
	return p
}

// suggest advises the candidate nearest to a misspelt name.
func (p *pending) suggest(name string, candidates func() []string) *pending {
	if p != nil && p.hint == "" {
		p.hint = spell.Hint(name, candidates())
	}
	return p
}
