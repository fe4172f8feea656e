package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/source"
)

// A report is the diagnostics of an open file, and what they were found from.
type report struct {
	publishDiagnosticsParams
	saves   int
	buffers map[string]*buffer // of the files of its program; nil for one on the disk
}

// isCurrent reports whether analysing the file again would find the same.
func (r *report) isCurrent(w *workspace) bool {
	for path, b := range r.buffers {
		if w.buffers[path] != b {
			return false
		}
	}
	return r.saves == w.saves
}

// diagnose keeps the client's diagnostics current until the connection ends. Edits
// that arrive during an analysis are all served by the next.
func (s *server) diagnose(ctx context.Context, conn *jsonrpc2.Conn) {
	reports := map[string]*report{}
	publish := func(p publishDiagnosticsParams) {
		_ = conn.Notify(ctx, "textDocument/publishDiagnostics", p) // it fails only if the client has left
	}
	for {
		select {
		case <-conn.DisconnectNotify():
			return
		case <-s.changed:
		}
		w := s.workspace.Load()
		for path, r := range reports {
			if w.buffers[path] == nil {
				delete(reports, path)
				publish(publishDiagnosticsParams{URI: r.URI, Diagnostics: []diagnostic{}})
			}
		}
		for _, path := range append([]string{w.latest}, slices.Sorted(maps.Keys(w.buffers))...) {
			if r := reports[path]; w.buffers[path] == nil || r != nil && r.isCurrent(w) {
				continue
			}
			if r, err := s.report(w, path); err == nil {
				reports[path] = r
				publish(r.publishDiagnosticsParams)
			}
			if len(s.changed) > 0 { // the file that is being edited comes first
				break
			}
		}
	}
}

func (s *server) report(w *workspace, path string) (r *report, err error) {
	defer s.survive(&err)
	b := w.buffers[path]
	r = &report{publishDiagnosticsParams{b.uri, b.version, []diagnostic{}}, w.saves, map[string]*buffer{path: b}}
	a, err := w.analyse(path)
	if err != nil {
		r.Diagnostics = append(r.Diagnostics, diagnostic{Severity: severityError, Source: "hkc", Message: err.Error()})
		return r, nil
	}
	for _, u := range a.Units {
		r.buffers[u.Path] = w.buffers[u.Path]
	}
	r.Diagnostics = append(r.Diagnostics, a.entry.ownDiagnostics()...)
	return r, nil
}

// ownDiagnostics returns the diagnostics of an entry file. Of those in other files, the
// first error behind each import is shown at its `using` line.
func (f *file) ownDiagnostics() (all []diagnostic) {
	t := f.newText() // that of f belongs to the requests
	importOf, blamed := f.importsLeadingTo(), map[int]bool{}
	for _, d := range f.analysis.diagnostics {
		found := diagnostic{Severity: severityWarning, Source: "hkc", Message: d.Message}
		if d.Severity == source.Error {
			found.Severity = severityError
		}
		at := syntax.Range{Start: f.Source.Pos(0), End: f.Source.Pos(0)}
		switch using, imported := importOf[d.Position.File]; {
		case d.Position.File == f.Source:
			at = f.extentAt(f.Source.LineStart(d.Position.Line) + source.Pos(d.Position.Offset))
		case d.Severity != source.Error || blamed[using]:
			continue
		case imported:
			at, blamed[using] = f.Syntax.Usings[using].Range, true
			fallthrough
		default: // about the manifest, or the program as a whole
			found.Message = strings.TrimPrefix(d.Position.String()+": ", ": ") + d.Message
		}
		if found.Range = t.span(f.offset(at.Start), f.offset(at.End)); d.Hint != "" {
			found.Message += "\nhint: " + d.Hint
		}
		all = append(all, found)
	}
	return all
}

// importsLeadingTo returns, for each other file, the index of the first import that loads it.
func (f *file) importsLeadingTo() map[*source.File]int {
	first := map[*source.File]int{}
	var visit func(u *resolve.Unit, using int)
	visit = func(u *resolve.Unit, using int) {
		if _, seen := first[u.Source]; !seen && u != f.Unit {
			first[u.Source] = using
			for _, next := range u.Imports {
				visit(next, using)
			}
		}
	}
	for i, u := range f.Used {
		if u != nil {
			visit(u, i)
		}
	}
	return first
}

// tokenIndex returns the index of the first token that ends after pos.
func (f *file) tokenIndex(pos source.Pos) int {
	i, _ := slices.BinarySearchFunc(f.layout().Tokens, pos, func(t syntax.Token, pos source.Pos) int { return int(t.End - pos - 1) })
	return i
}

// extentAt returns the rest of the token at pos, as far as that is on its line.
func (f *file) extentAt(pos source.Pos) syntax.Range {
	r := syntax.Range{Start: pos, End: pos}
	if tokens, i := f.layout().Tokens, f.tokenIndex(pos); i < len(tokens) && tokens[i].Start <= pos {
		line, _, _ := strings.Cut(f.slice(syntax.Range{Start: pos, End: tokens[i].End}), "\n")
		r.End += source.Pos(len(line))
	}
	return r
}
