package ast

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// A parser reads the text form:
//
//	node = atom | "(" head [NAME] [INT] {flag} {node} ")"
//	atom = 1 | 1.5 | "text" | true | false | null | x | x.3
//
// A NAME is a word or a Go string, and `;` starts a comment. Whether the nodes
// fit together is for the checker to say.
type parser struct {
	files  *source.Set
	file   *source.File
	offset int
	forms  map[string]Form
	decl   *Decl
	err    error // the first fault; it moves offset to the end
}

func parse(files *source.Set, file *source.File) (irdefs.Program, error) {
	p := &parser{files: files, file: file, forms: map[string]Form{}}
	for form := range endOfForms {
		p.forms[shapes[form].head()] = form
	}
	p.offset = len(file.Text) - len(strings.TrimPrefix(file.Text, "\uFEFF"))
	m := &Module{Files: files}
	for len(m.Decls) == 0 || p.rest() != "" {
		p.decl = &Decl{Module: m}
		p.decl.Root = p.node(1)
		m.Decls = append(m.Decls, p.decl)
	}
	if p.err != nil {
		return nil, p.err
	}
	return m, nil
}

func (p *parser) failf(pos source.Pos, format string, args ...any) {
	if p.err == nil {
		p.err = source.Diagnostics{p.files.Errorf(pos, format, args...)}
	}
	p.offset = len(p.file.Text)
}

// rest skips space and comments, and returns the text that is left.
func (p *parser) rest() string {
	rest := strings.TrimLeftFunc(p.file.Text[p.offset:], unicode.IsSpace)
	for strings.HasPrefix(rest, ";") {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
	}
	p.offset = len(p.file.Text) - len(rest)
	return rest
}

func (p *parser) pos() source.Pos {
	p.rest()
	return p.file.Pos(p.offset)
}

func (p *parser) at(prefix string) bool { return strings.HasPrefix(p.rest(), prefix) }

func (p *parser) word(wanted string) string {
	word := p.rest()
	if end := strings.IndexFunc(word, isDelimiter); end >= 0 {
		word = word[:end]
	}
	if word == "" {
		p.failf(p.pos(), "expected %s", wanted)
	}
	p.offset += len(word)
	return word
}

func (p *parser) name() string {
	if !p.at(`"`) {
		return p.word("a name")
	}
	quoted, err := strconv.QuotedPrefix(p.rest())
	if err != nil {
		p.failf(p.pos(), "the string is not closed, or has a bad escape")
		return ""
	}
	p.offset += len(quoted)
	text, _ := strconv.Unquote(quoted) // QuotedPrefix has vouched for it
	return text
}

func (p *parser) integer(pos source.Pos, digits string) int64 {
	number, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		p.failf(pos, "expected a 64-bit integer, found %q", digits)
	}
	return number
}

func (p *parser) node(depth int) *Node {
	n := &Node{Pos: p.pos()}
	switch {
	case depth > MaxDepth:
		p.failf(n.Pos, "nesting is deeper than %d", MaxDepth)
	case p.at("("):
		p.offset++
		p.head(n)
		for p.rest() != "" && !p.at(")") {
			n.Kids = append(n.Kids, p.node(depth+1))
		}
		if p.at(")") {
			p.offset++
		} else {
			p.failf(n.Pos, "this bracket is not closed")
		}
	case p.at(`"`):
		n.Form, n.Name = String, p.name()
	default:
		p.atom(n, p.word("a node"))
	}
	if n.Form == Var {
		// Tables are indexed by these numbers, so they must be in proportion to the text.
		if n.Int > int64(max(len(p.file.Text), 1000)) {
			p.failf(n.Pos, "the variable number %d is too high for a file of this size", n.Int)
		}
		p.decl.LastVar = max(p.decl.LastVar, n.Int)
	}
	return n
}

func (p *parser) head(n *Node) {
	pos, head := p.pos(), p.word("the name of a form")
	switch form, known := p.forms[head]; {
	case isBinary(head):
		n.Form, n.Name = Binary, head
	case isUnary(head):
		n.Form, n.Name = Unary, head
	case !known:
		p.failf(pos, "unknown form %q", head)
	default:
		n.Form = form
		if shapes[form].named {
			n.Name = p.name()
		}
		if shapes[form].numbered {
			n.Int = p.integer(p.pos(), p.word("an integer"))
		}
	}
	for p.at(":") {
		pos, flag := p.pos(), p.word("a flag")
		if bit := slices.Index(flagNames[:], flag); bit >= 0 {
			n.Flags |= 1 << bit
		} else {
			p.failf(pos, "unknown flag %q", flag)
		}
	}
}

func (p *parser) atom(n *Node, word string) {
	switch name, number, dotted := strings.Cut(word, "."); {
	case word == "null":
		n.Form = Null
	case word == "true" || word == "false":
		*n = *NewBool(n.Pos, word == "true")
	case isIdentifier(word):
		n.Form, n.Name = Name, word
	case dotted && isIdentifier(name):
		n.Form, n.Name, n.Int = Var, name, p.integer(n.Pos, number)
	case strings.ContainsAny(word, ".e"):
		f, err := strconv.ParseFloat(word, 64)
		if err != nil {
			p.failf(n.Pos, "expected a number or a variable, found %q", word)
		}
		n.Form, n.Int = Float, int64(math.Float64bits(f))
	default:
		n.Form, n.Int = Int, p.integer(n.Pos, word)
	}
}
