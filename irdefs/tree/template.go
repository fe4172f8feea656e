package tree

import (
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs/source"
)

// hole is the form of $1 in a template. Its Int counts from zero, and its Name is "..."
// if it stands for children.
const hole = maxForms

// Make builds a tree from a template in the text form, with every new node at pos. It
// panics if the template is malformed.
//
// In place of a node, $1 is the first argument and $1... is its children. In place of a
// NAME, $1 is its Name. An argument that is used twice is cloned.
func (g *Grammar) Make(pos source.Pos, template string, args ...*Node) *Node {
	parsed, ok := g.templates.Load(template)
	if !ok {
		files := &source.Set{}
		p := parser{g: g, files: files, file: files.Add("template", template), holes: true}
		if parsed = p.node(1); p.rest() != "" {
			p.failf(p.pos(), "expected the end")
		}
		if p.err != nil {
			panic(p.err.Error() + ", in: " + template)
		}
		g.templates.Store(template, parsed)
	}
	f := filler{pos, args, make([]bool, len(args))}
	return f.fill(nil, parsed.(*Node))[0]
}

type filler struct {
	pos  source.Pos
	args []*Node
	used []bool
}

// fill appends the nodes that a part of a template stands for.
func (f *filler) fill(nodes []*Node, t *Node) []*Node {
	if t.Form == hole {
		arg := f.args[t.Int]
		if f.used[t.Int] {
			arg = arg.Clone()
		}
		if f.used[t.Int] = true; t.Name != "" {
			return append(nodes, arg.Kids...)
		}
		return append(nodes, arg)
	}
	n := &Node{Form: t.Form, Flags: t.Flags, Pos: f.pos, Name: t.Name, Int: t.Int}
	if digits, ok := strings.CutPrefix(t.Name, nameHole); ok {
		i, _ := strconv.Atoi(digits) // the parser wrote them
		n.Name = f.args[i].Name
	}
	for _, kid := range t.Kids {
		n.Kids = f.fill(n.Kids, kid)
	}
	return append(nodes, n)
}

// nameHole starts the Name that stands for $1, and is followed by the index.
const nameHole = "\x00$"

// hole reads $1 or $1..., and returns the index and the dots.
func (p *parser) hole() (index int64, dots string) {
	pos, word := p.pos(), p.word("a hole")
	digits := strings.TrimSuffix(word, "...")
	if index = p.integer(pos, digits[1:]) - 1; index < 0 {
		p.failf(pos, "arguments are numbered from 1")
	}
	return index, word[len(digits):]
}
