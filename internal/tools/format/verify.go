package format

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

// difference says how two files differ in more than layout, or returns "". The
// trees leave out comments, annotations and imports, so the tokens are compared too.
func difference(a, b file) string {
	left, right := a.substance(), b.substance()
	for i, token := range left {
		if i == len(right) || !sameToken(a.text(token), b.text(right[i]), token.Class) {
			return "it would change the text at " + a.files.Position(token.Start).String()
		}
	}
	switch {
	case len(right) > len(left):
		return "it would add text at the end"
	case !slices.EqualFunc(a.Decls, b.Decls, sameTree) || !sameTree(a.Script, b.Script):
		return "it would change the syntax tree"
	}
	return ""
}

// substance returns the tokens and comments, without the separators.
func (f file) substance() []syntax.Token {
	return slices.DeleteFunc(slices.Clone(f.Layout.Tokens), func(t syntax.Token) bool { return isSeparator(f.text(t)) })
}

// sameToken allows the lines of a comment to differ in the spaces at their ends.
func sameToken(a, b string, class syntax.TokenClass) bool {
	return a == b || class == syntax.Comment && slices.EqualFunc(strings.Split(a, "\n"), strings.Split(b, "\n"),
		func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) })
}

func sameTree(a, b *ast.Node) bool {
	isLiteral := syntax.ID(a) == 0 // its Int is then its value
	return a.Form == b.Form && a.Flags == b.Flags && a.Name == b.Name && (!isLiteral || a.Int == b.Int) &&
		slices.EqualFunc(a.Kids, b.Kids, sameTree)
}
