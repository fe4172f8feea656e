package lsp

import (
	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/source"
)

// nameAt returns the name at a cursor, or nil.
func (w *workspace) nameAt(p positionParams) (*name, error) {
	f, err := w.open(p.documentParams)
	if err != nil {
		return nil, err
	}
	return f.nameAt(f.pos(p.Position)), nil
}

func (w *workspace) definition(p positionParams) ([]location, error) {
	f, err := w.open(p.documentParams)
	if err != nil {
		return nil, err
	}
	pos := f.pos(p.Position)
	top := func(u *resolve.Unit) []location { return []location{{URI: w.uriOf(u.Path)}} }
	n := f.nameAt(pos)
	switch {
	case n == nil:
		for i, using := range f.Syntax.Usings {
			if using.Range.Contains(pos) && f.Used[i] != nil {
				return top(f.Used[i]), nil
			}
		}
	case n.isMember:
		return locations(n.declarations(), true), nil
	case n.module != nil && n.symbol == nil:
		return top(n.module), nil
	case n.symbol != nil && n.symbol.Decl != nil:
		s := n.symbol
		return []location{f.analysis.files[s.Unit].location(nameRange(s.Decl.Pos, s.Name))}, nil
	case n.target != place{}:
		in := f.analysis.fileAt(n.target.path)
		return []location{in.location(nameRange(in.Source.Pos(n.target.offset), n.text))}, nil
	}
	return nil, nil
}

func nameRange(pos source.Pos, text string) syntax.Range {
	return syntax.Range{Start: pos, End: pos + source.Pos(len(text))}
}

func locations(names []*name, declarations bool) (found []location) {
	for _, n := range names {
		if declarations || !n.declares {
			found = append(found, n.file.location(n.Range))
		}
	}
	return found
}

func (w *workspace) references(p referenceParams) ([]location, error) {
	w = w.reread()
	n, err := w.nameAt(p.positionParams)
	if n == nil {
		return nil, err
	}
	return locations(w.find(n, everyFile).names, p.Context.IncludeDeclaration), nil
}

func (w *workspace) highlights(p positionParams) (found []documentHighlight, err error) {
	n, err := w.nameAt(p)
	if n == nil {
		return nil, err
	}
	for _, other := range w.find(n, ownProgram).names {
		kind := highlightRead
		if other.writes || other.declares {
			kind = highlightWrite
		}
		if other.file == n.file {
			found = append(found, documentHighlight{n.file.span(other.Range), kind})
		}
	}
	return found, nil
}
