package lsp

import (
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
)

// The bits of the token modifiers that [server.initialize] lists.
const (
	modifierDeclaration = 1 << iota
	modifierDefaultLibrary
)

// semanticTokens colours a whole file, so that an editor needs no grammar for the language.
func (w *workspace) semanticTokens(p documentParams) (semanticTokens, error) {
	f, err := w.open(p)
	if err != nil {
		return semanticTokens{}, err
	}
	data, last := []int{}, position{}
	annotations := f.layout().Annotations
	for _, token := range f.layout().Tokens {
		for len(annotations) > 0 && annotations[0].End <= token.Start {
			annotations = annotations[1:]
		}
		var within *syntax.Annotation
		if len(annotations) > 0 && annotations[0].Start <= token.Start {
			within = &annotations[0]
		}
		sort, modifiers, ok := f.classify(token, within)
		offset := f.offset(token.Start)
		for line := range strings.Lines(f.slice(token.Range)) { // not every client takes a token of several lines
			if length := units(strings.TrimRight(line, "\r\n")); ok && length > 0 {
				at := f.text().position(offset)
				if at.Line > last.Line {
					last.Character = 0
				}
				data, last = append(data, at.Line-last.Line, at.Character-last.Character, length, int(sort), modifiers), at
			}
			offset += len(line)
		}
	}
	return semanticTokens{data}, nil
}

func (f *file) classify(token syntax.Token, within *syntax.Annotation) (s sort, modifiers int, ok bool) {
	switch {
	case token.Class == syntax.Comment:
		return sortComment, 0, true
	case token.Class == syntax.String:
		return sortString, 0, true
	case within != nil && within.Kind == syntax.Rune:
		return sortRune, 0, true
	case token.Class == syntax.Keyword:
		return sortKeyword, 0, true
	case token.Class == syntax.Number:
		return sortNumber, 0, true
	case token.Class == syntax.ImportTarget:
		return sortModule, 0, true
	case token.Class != syntax.Identifier:
		return 0, 0, false
	}
	switch n := f.nameAt(token.Start); {
	case n != nil && n.Start == token.Start && n.declares:
		return n.sort, modifierDeclaration, true
	case n != nil && n.Start == token.Start && n.symbol != nil && n.symbol.Decl == nil:
		return n.sort, modifierDefaultLibrary, true
	case n != nil && n.Start == token.Start:
		return n.sort, 0, true
	case within != nil:
		return sortType, 0, true
	}
	switch f.slice(token.Range) {
	case "as", "public", "private", "once", "birth_once", "implements", "method", "externcall":
		return sortKeyword, 0, true // here, since nothing declares it
	}
	return sortVariable, 0, true
}
