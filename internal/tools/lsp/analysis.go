package lsp

import (
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// An analysis is what the front end says of the program that one file is the entry of.
// The background goroutine reads only the diagnostics, the imports and the entry's layout.
type analysis struct {
	*resolve.Program
	workspace   *workspace
	diagnostics source.Diagnostics
	files       map[*resolve.Unit]*file
	entry       *file
	types       func() *types // nil if the program does not compile
	interfaces  func() map[string]place
}

// A file is a unit of an analysis.
type file struct {
	*resolve.Unit
	analysis *analysis
	text     func() *text
	names    func() []name // in order
}

// analyse returns the analysis of a file, which it keeps.
func (w *workspace) analyse(path string) (*analysis, error) {
	w.mutex.Lock()
	if w.analyses == nil {
		w.analyses = map[string]func() (*analysis, error){}
	}
	if w.analyses[path] == nil {
		w.analyses[path] = sync.OnceValues(func() (*analysis, error) { return w.analyseAnew(path) })
	}
	result := w.analyses[path]
	w.mutex.Unlock()
	return result()
}

func (w *workspace) analyseAnew(path string) (*analysis, error) {
	content, err := w.read(path)
	if err != nil {
		return nil, err
	}
	options := w.loading(path)
	options.Warnings, options.LeanImports = w.buffers[path] != nil, true
	name, err := filepath.Rel(options.Dir, path)
	if err != nil {
		return nil, err
	}
	program, diagnostics := loader.Analyse(filepath.ToSlash(name), content, options)
	if program == nil {
		return nil, diagnostics
	}
	a := &analysis{Program: program, workspace: w, diagnostics: diagnostics, files: map[*resolve.Unit]*file{}}
	a.types, a.interfaces = sync.OnceValue(a.inferTypes), sync.OnceValue(a.findInterfaces)
	for _, u := range program.Units {
		f := &file{Unit: u, analysis: a}
		f.text, f.names = sync.OnceValue(f.newText), sync.OnceValue(f.findNames)
		a.files[u], a.entry = f, f
	}
	return a, nil
}

// findInterfaces lists the interfaces by name. The resolver has no use for them.
func (a *analysis) findInterfaces() map[string]place {
	found := map[string]place{}
	for _, u := range a.Units {
		for _, n := range u.Syntax.Decls {
			if n.Form == syntax.Interface {
				found[n.Name] = placeIn(u, n.Pos)
			}
		}
	}
	return found
}

// open returns a document, as the entry of its own program.
func (w *workspace) open(p documentParams) (*file, error) {
	a, err := w.analyse(w.pathOf(p.TextDocument.URI))
	if err != nil {
		return nil, err
	}
	return a.entry, nil
}

// read returns the text of a file as the front end sees it.
func (w *workspace) read(path string) (string, error) {
	return textfile.ReadOpened(path, func() (fs.File, error) { return w.overlay().Open(loader.NameOf(path)) })
}

func (f *file) newText() *text { return f.analysis.workspace.textOf(f.Path, f.Source.Text) }

// textOf indexes what [workspace.read] gave for a file.
func (w *workspace) textOf(path, content string) *text {
	t := newText(content)
	if b := w.buffers[path]; b != nil && strings.HasPrefix(b.text, "\ufeff") {
		t.margin = 1
	}
	return t
}

func (f *file) offset(pos source.Pos) int { return int(pos - f.Source.Pos(0)) }
func (f *file) pos(p position) source.Pos { return f.Source.Pos(f.text().offsetOf(p)) }

func (f *file) slice(r syntax.Range) string { return f.Source.Text[f.offset(r.Start):f.offset(r.End)] }

func (f *file) span(r syntax.Range) textRange {
	return f.text().span(f.offset(r.Start), f.offset(r.End))
}

func (f *file) location(r syntax.Range) location {
	return location{f.analysis.workspace.uriOf(f.Path), f.span(r)}
}

// layout parses an imported file again when its layout is first needed. The nodes get the
// same IDs, so their ranges serve the first tree too.
func (f *file) layout() *syntax.Layout {
	if f.Syntax.Layout == nil {
		again, _ := syntax.Parse(f.analysis.Files, f.Source, syntax.KeepLayout) // the errors are known
		f.Syntax.Layout = again.Layout
	}
	return f.Syntax.Layout
}

// nodesAt returns the nodes around a position, outermost first.
func (f *file) nodesAt(pos source.Pos) []*ast.Node {
	f.layout()
	return f.Syntax.Path(pos)
}

func (f *file) rangeOf(n *ast.Node) syntax.Range { return f.layout().Range(n) }

// where spells out a position for a message.
func (f *file) where(pos source.Pos) string { return f.analysis.Files.Position(pos).String() }

// roots returns the declarations and the top-level statements, each once.
func (f *file) roots() (roots []*ast.Node) {
	for _, n := range f.Syntax.Decls {
		if n.Form != ast.Global { // which is in the script
			roots = append(roots, n)
		}
	}
	return append(roots, f.Syntax.Script)
}

// A place is a position that means the same in every analysis of one workspace.
type place struct {
	path   string
	offset int
}

func placeIn(u *resolve.Unit, pos source.Pos) place { return place{u.Path, int(pos - u.Source.Pos(0))} }

func placeOf(s *resolve.Symbol) place { return placeIn(s.Unit, s.Decl.Pos) }

// fileAt returns the file with a path, or nil.
func (a *analysis) fileAt(path string) *file {
	for _, u := range a.Units {
		if u.Path == path {
			return a.files[u]
		}
	}
	return nil
}
