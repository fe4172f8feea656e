package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// maxSymbols bounds the answer to a search of the workspace.
const maxSymbols = 1000

// parse returns a file by itself, with no names bound.
func (w *workspace) parse(path, content string) *file {
	files := &source.Set{}
	f := &file{Unit: &resolve.Unit{Path: path, Source: files.Add(path, content)}, analysis: &analysis{workspace: w}}
	f.Syntax, _ = syntax.Parse(files, f.Source, syntax.KeepLayout) // the tree is whole all the same
	t := f.newText()
	f.text = func() *text { return t }
	return f
}

func (w *workspace) documentSymbols(p documentParams) ([]documentSymbol, error) {
	f, err := w.open(p)
	if err != nil {
		return nil, err
	}
	return f.outline(f.Syntax.Decls), nil
}

func (f *file) outline(declarations []*ast.Node) []documentSymbol {
	found := []documentSymbol{}
	for _, n := range slices.SortedFunc(slices.Values(declarations), func(a, b *ast.Node) int { return cmp.Compare(a.Pos, b.Pos) }) {
		s := documentSymbol{Name: n.Name}
		var sort sort
		switch n.Form {
		case ast.Box:
			sort, s.Children = sortBox, f.outline(n.Kids)
		case ast.Enum:
			sort, s.Children = sortEnum, f.outline(n.Kids)
		case syntax.Interface:
			sort, s.Children = sortInterface, f.outline(n.Kids)
		case ast.Function:
			sort, s.Detail = sortFunction, f.slice(f.rangeOf(n.ParamList()))
		case ast.Method:
			sort, s.Detail = sortMethod, f.slice(f.rangeOf(n.ParamList()))
		case ast.FieldDecl, ast.Property:
			sort, s.Detail = sortField, f.annotationOf(n)
		case ast.Variant:
			sort = sortVariant
		case ast.Global:
			sort = sortVariable
		default:
			continue
		}
		s.Kind, s.SelectionRange, s.Range = sorts[sort].symbol, f.span(nameRange(n.Pos, n.Name)), f.span(f.rangeOf(n))
		found = append(found, s)
	}
	return found
}

// symbols lists the declarations and members whose names hold a query, in any case.
func (w *workspace) symbols(p workspaceSymbolParams) ([]symbolInformation, error) {
	found, query := []symbolInformation{}, strings.ToLower(p.Query)
	for _, path := range w.sources(w.folders...) {
		content, err := w.read(path)
		if err != nil || !strings.Contains(strings.ToLower(content), query) {
			continue
		}
		var add func(symbols []documentSymbol, container string)
		add = func(symbols []documentSymbol, container string) {
			for _, s := range symbols {
				if strings.Contains(strings.ToLower(s.Name), query) {
					found = append(found, symbolInformation{s.Name, s.Kind, location{w.uriOf(path), s.SelectionRange}, container})
				}
				add(s.Children, s.Name)
			}
		}
		f := w.parse(path, content)
		if add(f.outline(f.Syntax.Decls), ""); len(found) >= maxSymbols {
			return found[:maxSymbols], nil
		}
	}
	return found, nil
}
