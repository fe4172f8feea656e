package lsp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/source"
)

func (w *workspace) prepareRename(p positionParams) (textRange, error) {
	n, err := w.renameable(p)
	if err != nil {
		return textRange{}, err
	}
	return n.file.span(n.Range), nil
}

func (w *workspace) renameable(p positionParams) (*name, error) {
	n, err := w.nameAt(p)
	switch {
	case err != nil:
		return nil, err
	case n == nil:
		return nil, errors.New("there is nothing to rename here")
	case n.isMember && hasFixedMeaning(n.text):
		return nil, fmt.Errorf("cannot rename '%s': the language calls it by that name", n.text)
	case n.module != nil && n.target == place{}:
		return nil, fmt.Errorf("cannot rename '%s': it is the name of a module; import that 'as' another", n.text)
	case !n.isMember && n.target == place{}:
		return nil, fmt.Errorf("cannot rename '%s': it is built in", n.text)
	}
	return n, nil
}

// hasFixedMeaning reports whether a method of a name may be called where no code spells it.
func hasFixedMeaning(method string) bool {
	return ast.IsConstructor(method) || builtin.LookupMethod(builtin.KindInstance, method) != nil ||
		slices.Contains([]string{"str", "isOk", "getValue"}, method)
}

// rename renames all mentions of one thing, or says why that could change what a program does.
func (w *workspace) rename(p renameParams) (workspaceEdit, error) {
	w = w.reread()
	n, err := w.renameable(p.positionParams)
	edit := workspaceEdit{Changes: map[string][]textEdit{}}
	if err != nil || p.NewName == n.text {
		return edit, err
	}
	found := w.find(n, everyProgram)
	if err := found.checkRename(w, n, p.NewName); err != nil {
		return edit, fmt.Errorf("cannot rename '%s' to '%s': %w", n.text, p.NewName, err)
	}
	for _, other := range found.names {
		at := other.file.location(other.Range)
		edit.Changes[at.URI] = append(edit.Changes[at.URI], textEdit{at.Range, other.renamed(p.NewName)})
	}
	return edit, nil
}

// renamed returns the text that takes the place of n.
func (n *name) renamed(to string) string {
	switch {
	case !n.shorthand:
		return to
	case n.sort == sortField:
		return to + ": " + n.text
	}
	return n.text + ": " + to
}

func (found finding) checkRename(w *workspace, n *name, to string) error {
	if !syntax.IsIdentifier(to) || to == "_" {
		return errors.New("that is a keyword, or no name")
	}
	if err := found.checkSyntax(n); err != nil {
		return err
	}
	if n.isMember {
		if err := found.checkMember(n, to); err != nil {
			return err
		}
	}
	after := w.renamed(found.names, to)
	for _, before := range found.programs {
		a, err := after.analyseAnew(before.entry.Path)
		if err != nil {
			return err
		}
		if err := sameBindings(before, a); err != nil {
			return err
		}
	}
	return nil
}

// checkSyntax refuses if a mention may be hidden in text that does not parse.
func (found finding) checkSyntax(n *name) (err error) {
	for _, a := range found.programs {
		for _, u := range a.Units {
			f := a.files[u]
			if n.symbol.Is(resolve.Variable) && u.Path != n.file.Path || !strings.Contains(u.Source.Text, n.text) {
				continue
			}
			for _, root := range f.roots() {
				root.Each(syntax.Error, func(e *ast.Node) {
					if err == nil && strings.Contains(f.slice(f.rangeOf(e)), n.text) {
						err = fmt.Errorf("the code at %s may mention it, but has a syntax error", f.where(e.Pos))
					}
				})
			}
		}
	}
	return err
}

// checkMember refuses unless every mention is sure to select the member, and the new
// name is free in all the boxes concerned.
func (found finding) checkMember(n *name, to string) error {
	if !slices.ContainsFunc(found.uses, func(u use) bool { return u.declares || u.writes }) {
		return errors.New("no box declares it")
	}
	if hasFixedMeaning(to) {
		return errors.New("the language calls methods of that name")
	}
	shared := map[*analysis]bool{} // whether the program has a namesake in another family
	for _, u := range found.uses {
		a := u.file.analysis
		if _, known := shared[a]; !known && u.holder == (place{}) {
			shared[a] = len(found.families.at(u)) > 1
		}
		switch isOpen := u.holder == (place{}); {
		case !u.foreign && (!isOpen || !shared[a]):
		case a.types() == nil:
			return fmt.Errorf("the receiver at %s is not known while %s has errors", u.file.where(u.Start), a.entry.Name)
		case u.foreign && u.sort == sortField:
			return fmt.Errorf("the object at %s may also be a map, of which that is a key", u.file.where(u.Start))
		case u.foreign:
			return fmt.Errorf("the call at %s may also be of a built-in method", u.file.where(u.Start))
		default:
			return fmt.Errorf("the receiver at %s may be of another box that has a '%s'", u.file.where(u.Start), n.text)
		}
	}
	concerned := map[place]bool{}
	for _, a := range found.programs {
		for _, box := range a.boxes() {
			for _, ancestor := range box.Lineage() {
				concerned[placeOf(ancestor)] = concerned[placeOf(ancestor)] || found.ours[found.families.find(placeOf(box))]
			}
		}
	}
	for _, u := range usesIn(found.programs, to) {
		if concerned[u.holder] || u.holder == (place{}) && u.sort == sortField && n.sort == sortField {
			return fmt.Errorf("that name is in use at %s", u.file.where(u.Start))
		}
	}
	return nil
}

// renamed returns the workspace as it would be after a rename.
func (w *workspace) renamed(names []*name, to string) *workspace {
	byPath := map[string][]*name{}
	for _, n := range names {
		byPath[n.file.Path] = append(byPath[n.file.Path], n)
	}
	after := w.reread()
	for path, names := range byPath {
		slices.SortFunc(names, func(a, b *name) int { return cmp.Compare(a.place().offset, b.place().offset) })
		var text strings.Builder
		old, copied := names[0].file.Source.Text, 0
		for _, n := range names {
			text.WriteString(old[copied:n.place().offset] + n.renamed(to))
			copied = n.place().offset + len(n.text)
		}
		after.buffers[path] = &buffer{text: text.String() + old[copied:]}
	}
	return after
}

// sameBindings checks that a renamed program has no new error, and that each of its names
// means what it did. The trees have one shape, so nodes correspond in the order of a walk.
func sameBindings(before, after *analysis) error {
	if problem := newError(before.diagnostics, after.diagnostics); problem != nil {
		return problem
	}
	was, is := before.nodes(), after.nodes()
	if len(was) != len(is) {
		return errors.New("the code would be read differently")
	}
	partner := map[*ast.Node]*ast.Node{}
	for i := range was {
		partner[was[i].Node] = is[i].Node
	}
	same := func(a, b *resolve.Symbol) bool {
		if a == nil || b == nil {
			return a == b
		}
		return a.Kind == b.Kind && partner[a.Decl] == b.Decl && (a.Kind != resolve.Builtin || a.Name == b.Name)
	}
	for i, n := range was {
		if n.Form != is[i].Form || !same(n.file.meaning(n.Node), is[i].file.meaning(is[i].Node)) {
			return fmt.Errorf("the name at %s would mean something else", n.file.where(n.Pos))
		}
	}
	if !same(before.Entry, after.Entry) {
		return errors.New("the program would start somewhere else")
	}
	return nil
}

// newError returns an error that only the later of two analyses has, or nil.
func newError(before, after source.Diagnostics) error {
	type line struct {
		file   string
		number int
	}
	counts := map[line]int{}
	for sign, diagnostics := range []source.Diagnostics{before, after} {
		for _, d := range diagnostics {
			if d.Severity != source.Error || d.Position.File == nil {
				continue
			}
			at := line{d.Position.File.Name, d.Position.Line}
			if counts[at] += 2*sign - 1; counts[at] > 0 {
				return fmt.Errorf("%s: %s", d.Position, d.Message)
			}
		}
	}
	return nil
}

type fileNode struct {
	*ast.Node
	file *file
}

func (a *analysis) nodes() (all []fileNode) {
	for _, u := range a.Units {
		for _, root := range a.files[u].roots() {
			root.Walk(func(n *ast.Node) bool {
				all = append(all, fileNode{n, a.files[u]})
				return true
			})
		}
	}
	return all
}
