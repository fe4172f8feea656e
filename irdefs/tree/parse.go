package tree

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// A parser reads the text form. Whether the nodes fit together is for the checker to say.
type parser struct {
	g      *Grammar
	files  *source.Set
	file   *source.File
	offset int
	holes  bool  // whether it reads a template
	err    error // the first fault; it moves offset to the end
}

func (g *Grammar) parse(files *source.Set, file *source.File) (*Program, error) {
	p := &parser{g: g, files: files, file: file}
	p.offset = len(file.Text) - len(strings.TrimPrefix(file.Text, "\uFEFF"))
	program := &Program{Grammar: g, Files: files}
	for len(program.Funcs) == 0 || p.rest() != "" {
		program.Add(p.node(1))
	}
	return program, p.err
}

// listHeads returns the form of each word that may follow an opening bracket.
func (g *Grammar) listHeads() map[string]irdefs.Form {
	heads := map[string]irdefs.Form{}
	for form, s := range g.shapes {
		if s.is != 0 {
			heads[s.head] = irdefs.Form(form)
		}
		if s.is != 0 && s.operators != nil {
			for _, operator := range *s.operators {
				heads[operator] = irdefs.Form(form)
			}
		}
	}
	return heads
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
	if p.holes && p.at("$") {
		index, _ := p.hole()
		return nameHole + strconv.FormatInt(index, 10)
	}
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
	case p.holes && p.at("$"):
		n.Form = hole
		n.Int, n.Name = p.hole()
	default:
		atom := p.atom(n)
		if p.g.atomForm[atom] < 0 {
			p.failf(n.Pos, "%s has no form `%s`", p.g.IR.Name, atomNames[atom])
		}
		n.Form = irdefs.Form(p.g.atomForm[atom])
	}
	return n
}

func (p *parser) head(n *Node) {
	pos, head := p.pos(), p.word("the name of a form")
	form, known := p.g.heads()[head]
	if !known {
		message := fmt.Sprintf("unknown form %q", head)
		if hint := spell.Hint(head, slices.Sorted(maps.Keys(p.g.heads()))); hint != "" {
			message += "; " + hint
		}
		p.failf(pos, "%s", message)
		return
	}
	s := p.g.Shape(form)
	if n.Form = form; s.HasOperator(head) {
		n.Name = head
	} else if s.named {
		n.Name = p.name()
	}
	if s.numbered {
		n.Int = p.integer(p.pos(), p.word("an integer"))
	}
	for p.at(":") {
		pos, flag := p.pos(), p.word("a flag")
		if bit := slices.Index(p.g.flags, flag); bit >= 0 {
			n.Flags |= 1 << bit
		} else {
			p.failf(pos, "unknown flag %q", flag)
		}
	}
}

// atom reads the content of an atom into n, and returns its kind.
func (p *parser) atom(n *Node) int {
	if p.at(`"`) {
		n.Name = p.name()
		return stringAtom
	}
	word := p.word("a node")
	switch name, number, dotted := strings.Cut(word, "."); {
	case p.g.keyword(word) >= 0:
		if word == "true" {
			n.Int = 1
		}
		return p.g.keyword(word)
	case isIdentifier(word):
		n.Name = word
		return nameAtom
	case dotted && isIdentifier(name):
		n.Name, n.Int = name, p.integer(n.Pos, number)
		return varAtom
	case strings.ContainsAny(word, ".e"):
		f, err := strconv.ParseFloat(word, 64)
		if err != nil {
			p.failf(n.Pos, "expected a number or a variable, found %q", word)
		}
		n.Int = int64(math.Float64bits(f))
		return floatAtom
	}
	n.Int = p.integer(n.Pos, word)
	return intAtom
}
