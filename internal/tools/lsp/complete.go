package lsp

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/source"
)

// placeholder is put at the cursor, so that `point.` parses, and apart from the next line.
const placeholder = "hkc__cursor"

const keywords = "local if else loop while for in break continue return match new me true false null " +
	"fn try catch cleanup fini and or not weak await nowait print function box static enum global using from"

// A completer collects the names that may stand at a cursor, nearest first.
type completer struct {
	*file
	pos   source.Pos // of the start of the word at the cursor
	items []completionItem
	seen  map[string]bool
}

// complete lists every name that fits the place. The client narrows that to what is typed.
func (w *workspace) complete(p positionParams) ([]completionItem, error) {
	c, err := w.completerAt(p)
	if c == nil {
		return nil, err
	}
	i := c.tokenIndex(c.pos)
	switch c.tokenText(i - 1) {
	case ".", "?.", "::":
		c.selection(i)
	case "new":
		c.topLevel(resolve.Box)
		c.builtins("new ")
	case "local", "for", "function", "box", "enum", "global", "as": // a name is being declared
	default:
		if c.tokenText(i-1) == ":" && c.layout().Tokens[i-1].End == c.pos && c.tokenText(i) == placeholder {
			break // the first half of a `::` has triggered this
		}
		c.inScope()
		c.topLevel(resolve.Global, resolve.Function, resolve.Box, resolve.Enum)
		c.builtins("")
		for keyword := range strings.FieldsSeq(keywords) {
			c.add(keyword, sortKeyword, "", "")
		}
	}
	return c.items, nil
}

// completerAt analyses a file with the placeholder in it. It returns nil within a comment
// or a literal. If the statement does not parse, as `if point.` does not, only the
// expression at the cursor is kept of it.
func (w *workspace) completerAt(p positionParams) (*completer, error) {
	path := w.pathOf(p.TextDocument.URI)
	content, err := w.read(path)
	if err != nil {
		return nil, err
	}
	analyse := func(content string, offset int) (*completer, error) {
		a, err := w.with(path, &buffer{text: content}).analyseAnew(path)
		if err != nil {
			return nil, err
		}
		f := a.entry
		token := f.layout().Tokens[f.tokenIndex(f.Source.Pos(offset))]
		if token.Class != syntax.Identifier {
			return nil, nil
		}
		return &completer{file: f, pos: token.Start, items: []completionItem{}, seen: map[string]bool{}}, nil
	}
	offset := w.textOf(path, content).offsetOf(p.Position)
	content = content[:offset] + placeholder + content[offset:]
	c, err := analyse(content, offset)
	if c == nil {
		return nil, err
	}
	if path := c.nodesAt(c.pos); slices.ContainsFunc(path, isError) {
		broken := c.rangeOf(path[slices.IndexFunc(path, isError)])
		kept := content[c.offset(max(broken.Start, c.expressionStart())) : offset+len(placeholder)]
		head := content[:c.offset(broken.Start)] + ";" + kept
		return analyse(head+"\n"+content[max(c.offset(broken.End), offset+len(placeholder)):], len(head)-len(placeholder))
	}
	return c, nil
}

func (f *file) tokenText(i int) string {
	if i < 0 {
		return ""
	}
	return f.slice(f.layout().Tokens[i].Range)
}

// isError reports whether n is a statement that did not parse.
func isError(n *ast.Node) bool {
	return n.Form == syntax.Error || n.Form == ast.Local && n.Value().Form == syntax.Error
}

// expressionStart returns where the names, dots and brackets that end at the cursor begin.
func (c *completer) expressionStart() source.Pos {
	tokens, i, text := c.layout().Tokens, c.tokenIndex(c.pos), c.tokenText
	for i >= 2 && (text(i-1) == "." || text(i-1) == "?." || text(i-1) == "::") {
		for i -= 2; i > 0 && (text(i) == ")" || text(i) == "]"); i-- {
			for depth := 1; depth > 0 && i > 0; {
				switch i--; text(i) {
				case ")", "]":
					depth++
				case "(", "[":
					depth--
				}
			}
			if i == 0 || tokens[i-1].Class != syntax.Identifier && text(i-1) != ")" && text(i-1) != "]" {
				break
			}
		}
	}
	if text(i-1) == "new" || text(i-1) == "local" || text(i-1) == "from" {
		i--
	}
	return tokens[i].Start
}

func (c *completer) add(label string, sort sort, detail, doc string) {
	if c.seen[label] || strings.Contains(label, placeholder) || !syntax.IsIdentifier(label) && sort != sortKeyword && sort != sortMethod {
		return
	}
	item := completionItem{Label: label, Kind: sorts[sort].completion, Detail: detail, SortText: fmt.Sprintf("%06d", len(c.items))}
	if doc != "" {
		item.Documentation = &markupContent{"markdown", doc}
	}
	c.seen[label], c.items = true, append(c.items, item)
}

func (c *completer) addDeclared(u *resolve.Unit, decl *ast.Node, owner *resolve.Symbol, sort sort) {
	if f := c.analysis.files[u]; !c.seen[decl.Name] {
		c.add(decl.Name, sort, f.signature(decl, owner, nil, valueType{}), f.docOf(decl))
	}
}

// inScope adds the variables that are declared before the cursor in the code around it, and
// the methods of the box.
func (c *completer) inScope() {
	path := c.nodesAt(c.pos)
	declare := func(n *ast.Node) {
		if s := c.Binding(n); s.Is(resolve.Variable) && s.Decl == n {
			c.add(n.Name, sortVariable, "", "")
		}
	}
	for depth, n := range slices.Backward(path) {
		for i, kid := range slices.Backward(n.Kids) {
			switch {
			case c.rangeOf(kid).End > c.pos:
			case kid.Form == ast.Local || kid.Form == ast.Nowait:
				declare(kid.Binder())
			case kid.Form == ast.Params, n.Form == ast.Arm && kid == n.Pattern():
				kid.Each(ast.Name, declare)
			case kid.Form == ast.Name && i == 0 && n.Form != ast.Local && depth+1 < len(path) && path[depth+1] == n.Last():
				declare(kid) // of a `for` or a `catch`
			}
		}
	}
	if len(path) > 0 && path[0].Form == ast.Box {
		c.members(c.Binding(path[0]), false)
	}
}

// topLevel adds the declarations of some kinds, and the aliases.
func (c *completer) topLevel(kinds ...resolve.Kind) {
	for _, u := range slices.Concat([]*resolve.Unit{c.Unit}, c.Imports) {
		c.declaredIn(u, kinds...)
	}
	for _, alias := range slices.Sorted(maps.Keys(c.Aliases)) {
		c.add(alias, sortModule, "", "")
	}
}

func (c *completer) declaredIn(u *resolve.Unit, kinds ...resolve.Kind) {
	for _, s := range u.Symbols {
		if slices.Contains(kinds, s.Kind) {
			c.addDeclared(u, s.Decl, nil, sortOf(s))
		}
	}
}

// builtins adds the next part of the name of each built-in function that has a prefix.
func (c *completer) builtins(prefix string) {
	for _, b := range slices.Concat(c.analysis.workspace.Externs, builtin.All()) {
		rest, ok := strings.CutPrefix(b.Name, prefix)
		if !ok || b.Owner != "" || b.Hidden {
			continue
		}
		if namespace, _, dotted := strings.Cut(rest, "."); dotted {
			c.add(namespace, sortModule, "", "")
		} else {
			c.add(rest, sortOf(&resolve.Symbol{Kind: resolve.Builtin, Name: b.Name}), builtinSignature(b), b.Doc)
		}
	}
}

// selection adds what may follow the dot or the `::` before token i.
func (c *completer) selection(i int) {
	path := c.nodesAt(c.pos)
	at := slices.IndexFunc(path, func(n *ast.Node) bool { return n.Pos == c.pos && n.Form != ast.Assign && n.Form != ast.Update })
	if at < 0 {
		return
	}
	n := path[at]
	if n.Form == ast.Construct || len(n.Kids) == 0 {
		return
	}
	object := n.Object()
	s := c.meaning(object)
	if s.Is(resolve.Enum) {
		for _, variant := range s.List {
			if variant.Form == ast.Variant {
				c.addDeclared(s.Unit, variant, s, sortVariant)
			}
		}
		return
	}
	if selected := c.nameAt(c.pos); selected != nil && selected.isMember && (s != nil || !c.isBarePath(object)) {
		t := c.guess(object, maxGuesses) // which is far quicker than inference
		if !t.isKnown() {
			t = selected.receiverType()
		}
		c.membersOfType(t)
	} else if s.Is(resolve.Box) {
		c.members(s, true)
	}
	if u := c.Aliases[object.Name]; u != nil && object.Form == ast.Name && !s.Is(resolve.Variable) {
		c.declaredIn(u, resolve.Function, resolve.Global, resolve.Box, resolve.Enum)
	} else if s == nil {
		c.builtins(c.slice(syntax.Range{Start: c.rangeOf(n).Start, End: c.layout().Tokens[i-1].End}))
	}
}

// isBarePath reports whether n is a name that nothing declares, perhaps with fields, as
// `Math` and `env.file` are.
func (c *completer) isBarePath(n *ast.Node) bool {
	for n.Form == ast.Field && c.meaning(n) == nil {
		n = n.Object()
	}
	return n.Form == ast.Name && c.meaning(n) == nil
}

func (c *completer) membersOfType(t valueType) {
	if t.box != nil {
		c.members(t.box, true)
	} else if t.kinds == 0 || t.kinds&builtin.Instances != 0 {
		for _, box := range slices.Backward(c.analysis.boxes()) {
			if !box.Static {
				c.members(box, true)
			}
		}
	}
	for _, general := range []bool{false, true} {
		for _, b := range builtin.All() {
			if b.Owner != "" && !b.Hidden && t.hasMethod(b) && general == (b.Params[0].Accepts == builtin.AnyKind) {
				c.add(b.Name, sortMethod, builtinSignature(b), b.Doc)
			}
		}
	}
}

// members adds the methods of a box, and perhaps the fields that it declares or assigns.
func (c *completer) members(box *resolve.Symbol, fields bool) {
	for _, ancestor := range box.Lineage() {
		f := c.analysis.files[ancestor.Unit]
		for _, n := range ancestor.List {
			if n.Form == ast.Method && !ast.IsConstructor(n.Name) {
				c.addDeclared(f.Unit, n, ancestor, sortMethod)
			} else if fields && (n.Form == ast.FieldDecl || n.Form == ast.Property) {
				c.addDeclared(f.Unit, n, ancestor, sortField)
			}
		}
		if fields {
			ancestor.Decl.Each(ast.Assign, func(n *ast.Node) {
				if field := n.Target(); field.Form == ast.Field && field.Object().Form == ast.Me {
					c.add(field.Name, sortField, ancestor.Name+"."+field.Name, "")
				}
			})
		}
	}
}
