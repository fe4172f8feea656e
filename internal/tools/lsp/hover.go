package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/source"
)

// maxMeanings bounds how many of the declared members that a name may select are described.
const maxMeanings = 4

func (w *workspace) hover(p positionParams) (*hover, error) {
	n, err := w.nameAt(p)
	if n == nil {
		return nil, err
	}
	meanings := n.describe()
	if len(meanings) == 0 {
		return nil, nil
	}
	return &hover{markupContent{"markdown", strings.Join(meanings, "\n\n---\n\n")}, n.file.span(n.Range)}, nil
}

// describe returns Markdown for each thing that n may mean.
func (n *name) describe() (meanings []string) {
	a, s := n.file.analysis, n.symbol
	switch {
	case n.isMember:
		declarations := n.declarations()
		for i, d := range declarations {
			if i == maxMeanings {
				meanings = append(meanings, fmt.Sprintf("%d more boxes have a member of this name.", len(declarations)-i))
				break
			}
			meanings = append(meanings, markdown(d.file.signature(d.node, d.box, a.types(), n.valueType(d)), d.file.docOf(d.node)))
		}
		if t := n.receiverType(); n.sort == sortMethod && !n.declares && (t.box == nil || meanings == nil) {
			for _, b := range builtinMethods(t, n.text) {
				meanings = append(meanings, markdown(builtinSignature(b), b.Doc))
			}
		}
		return meanings
	case s.Is(resolve.Builtin):
		b := builtin.Lookup(s.Name)
		return []string{markdown(builtinSignature(b), b.Doc)}
	case s != nil && s.Decl != nil:
		in := a.files[s.Unit]
		text := in.signature(s.Decl, s.Owner, a.types(), n.valueType(n))
		if n.sort == sortVariable && s.Kind == resolve.Variable {
			return []string{markdown("local "+text, in.docOf(s.Decl))}
		} else if n.sort == sortParameter {
			return []string{markdown(text, "")}
		}
		return []string{markdown(text, in.docOf(s.Decl))}
	case n.module != nil:
		return []string{markdown(fmt.Sprintf("using %q", n.module.Name), "")}
	}
	return nil
}

// valueType returns the type of a variable or a field where it is read or assigned. At
// its declaration, that is the union over all its mentions.
func (n *name) valueType(declaration *name) valueType {
	probes := []probe{{n.Start, itsValue}}
	if n.declares {
		for _, other := range n.file.mentions(n.text) {
			if other.target == declaration.target && other.box == declaration.box && other.isMember == n.isMember && (other.box != nil || !n.isMember) {
				probes = append(probes, probe{other.Start, itsValue})
			}
		}
	}
	t := n.file.analysis.types().at(probes...)
	if n.node != nil && (t.kinds == 0 || t.kinds == builtin.Others) {
		if guessed := n.file.guess(n.node, maxGuesses); guessed.isKnown() {
			return guessed
		}
	}
	return t
}

// markdown returns code, in a fence that it cannot close, and then text.
func markdown(code, doc string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return strings.TrimSpace(fence + "hako\n" + code + "\n" + fence + "\n\n" + doc)
}

func builtinSignature(b *builtin.Builtin) string {
	text := b.ShownName() + b.ParamsText()
	if t := resultOf(b); t.isKnown() && !strings.HasPrefix(b.Name, "new ") {
		text += ": " + t.String()
	}
	return text
}

// signature returns the head of a declaration. A type that is inferred stands in the
// place of an annotation, which nothing checks. Value is that of a variable or a field.
func (f *file) signature(decl *ast.Node, owner *resolve.Symbol, inferred *types, value valueType) string {
	typed := func(n *ast.Node, t valueType) string {
		if written := f.annotationOf(n); written != "" && (!t.isKnown() || t.kinds&builtin.Classed != 0 && t.box == nil) {
			return ": " + written
		} else if t.isKnown() {
			return ": " + t.String()
		}
		return ""
	}
	text := decl.Name
	if owner != nil {
		text = owner.Name + "." + text
	}
	switch decl.Form {
	case ast.Function, ast.Method:
		var parameters []string
		for _, p := range decl.Params() {
			parameters = append(parameters, f.slice(f.extentAt(p.Pos))+typed(p, inferred.at(probe{p.Pos, itsValue})))
		}
		if text += "(" + strings.Join(parameters, ", ") + ")"; decl.Form == ast.Function {
			text = "function " + text
		}
		if ast.IsConstructor(decl.Name) {
			return text
		}
		return text + typed(decl.ParamList(), inferred.at(probe{decl.Pos, itsResult}))
	case ast.Box, ast.Enum, syntax.Interface:
		head, _, _ := strings.Cut(f.slice(f.rangeOf(decl)), "{")
		return strings.Join(strings.Fields(head), " ")
	case ast.Variant:
		return owner.Name + "::" + strings.Join(strings.Fields(f.slice(f.rangeOf(decl))), " ")
	case ast.Global:
		text = "global " + text
	}
	return text + typed(decl, value)
}

// annotationsIn returns the annotations that begin in a range.
func (f *file) annotationsIn(r syntax.Range) []syntax.Annotation {
	all := f.layout().Annotations
	index := func(pos source.Pos) int {
		i, _ := slices.BinarySearchFunc(all, pos, func(a syntax.Annotation, pos source.Pos) int { return int(a.Start - pos) })
		return i
	}
	return all[index(r.Start):index(r.End)]
}

// annotationOf returns the type that is written after a name, or after a list of parameters.
func (f *file) annotationOf(n *ast.Node) string {
	tokens, r := f.layout().Tokens, f.rangeOf(n)
	for _, a := range f.annotationsIn(r) {
		colon := f.tokenIndex(a.Start) - 1
		if colon < 1 || f.slice(tokens[colon].Range) != ":" {
			continue
		}
		if before := tokens[colon-1]; before.Start == n.Pos || n.Form == ast.Params && a.End == r.End {
			return f.slice(a.Range)
		}
	}
	return ""
}

// docOf returns the comment just above a declaration, or else the one that ends its line.
func (f *file) docOf(decl *ast.Node) string {
	tokens, r := f.layout().Tokens, f.rangeOf(decl)
	first := f.tokenIndex(r.Start)
	if decl.Form == ast.Name && first > 0 && f.slice(tokens[first-1].Range) == "local" {
		first--
	}
	newlinesBefore := func(i int) int {
		if i == 0 {
			return 2
		}
		return strings.Count(f.slice(syntax.Range{Start: tokens[i-1].End, End: tokens[i].Start}), "\n")
	}
	above := first
	for above > 0 && tokens[above-1].Class == syntax.Comment && newlinesBefore(above) <= 1 && newlinesBefore(above-1) > 0 {
		above--
	}
	comments := tokens[above:first]
	const longestLine = 60 // tokens
	for i := f.tokenIndex(decl.Pos) + 1; len(comments) == 0 && i < min(len(tokens), first+longestLine) && newlinesBefore(i) == 0; i++ {
		if tokens[i].Class == syntax.Comment {
			comments = tokens[i : i+1]
		}
	}
	var lines []string
	for _, c := range comments {
		if text := f.slice(c.Range); !strings.HasPrefix(text, "#!") {
			lines = append(lines, uncomment(text)...)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// uncomment returns the lines of a comment without its marks.
func uncomment(comment string) []string {
	inner, isBlock := strings.CutPrefix(comment, "/*")
	if !isBlock {
		return []string{strings.TrimPrefix(strings.TrimLeft(comment, "/#"), " ")}
	}
	lines := strings.Split(strings.TrimSuffix(inner, "*/"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "*"))
	}
	return lines
}
