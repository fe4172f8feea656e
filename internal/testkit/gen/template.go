package gen

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A rule is one way to write a statement, or an expression of some kind. Its
// text has holes:
//
//	$int   an expression of that kind, or one of the parts that [generator.part] knows
//	%int   a call that gives that kind
//	#int   a variable
//	@int   a variable that may be assigned
//	^int   a new read-only variable, visible from the next line to $drop or the end
//
// Holes with the same sign, kind and final digit are filled alike.
type rule struct {
	weight int
	needs  feature // besides what the kinds of its holes need
	text   string
}

type hole struct {
	before string // the text since the last hole
	sign   byte
	kind   kind
	label  string // the whole hole, if it ends in a digit
}

// A template is a rule that has been taken apart.
type template struct {
	rule
	holes []hole
	tail  string
	leaf  bool // it holds no expression that could grow
}

// A grammar holds the templates of each kind, and those of statements under "".
type grammar map[kind][]template

var theGrammar = sync.OnceValue(func() grammar {
	g, rules := grammar{}, expressionRules()
	rules[""] = statementRules()
	for k, list := range rules {
		for _, r := range list {
			g[k] = append(g[k], parseRule(r))
		}
	}
	return g
})

func parseRule(r rule) template {
	t, end := template{rule: r, leaf: true}, 0
	for _, at := range regexp.MustCompile(`[$%#@^]([a-z]+)(\d?)`).FindAllStringSubmatchIndex(r.text, -1) {
		h := hole{before: r.text[end:at[0]], sign: r.text[at[0]], kind: kind(r.text[at[2]:at[3]])}
		if at[5] > at[4] {
			h.label = r.text[at[0]:at[1]]
		}
		t.needs |= h.kind.needs()
		t.leaf = t.leaf && (h.sign == '#' || h.sign == '@' || isAtom(h.kind))
		t.holes, end = append(t.holes, h), at[1]
	}
	t.tail = r.text[end:]
	return t
}

// isAtom reports whether the expressions of a kind are all small.
func isAtom(k kind) bool {
	switch k {
	case "digit", "edge", "char", "divisor", "arithmetic", "division", "bitwise":
		return true
	}
	return false
}

// expression writes an expression of a kind, or for "" a statement.
func (g *generator) expression(k kind) string {
	defer func(outer place) { g.place = outer }(g.place)
	g.depth--
	g.cost += g.runs
	return g.fill(g.choose(k, k != "" && (g.depth < 0 || g.depth < 2 && g.chance(3))))
}

// choose picks by weight among the templates that can be used here. Every kind
// has a leaf that can be used anywhere.
func (g *generator) choose(k kind, leaf bool) *template {
	templates := g.grammar[k]
	for {
		t := &templates[g.rand.IntN(len(templates))]
		if g.rand.IntN(maxWeight) < t.weight && g.has(t.needs) && (t.leaf || !leaf) && !slices.ContainsFunc(t.holes, g.cannotFill) {
			return t
		}
	}
}

const maxWeight = 30

func (g *generator) cannotFill(h hole) bool {
	switch h.sign {
	case '#', '@':
		return g.variable(h.kind, h.sign == '@') == ""
	case '$':
		return g.nesting <= 0 && isNested(h.kind)
	}
	return false
}

func (g *generator) fill(t *template) string {
	var out strings.Builder
	var pending []variable
	filled := map[string]string{}
	for _, h := range t.holes {
		out.WriteString(h.before)
		if strings.Contains(h.before, "\n") {
			for _, v := range pending {
				g.declare(v)
			}
			pending = nil
		}
		text, repeated := filled[h.label]
		switch {
		case repeated:
		case h.sign == '$':
			text = g.part(h.kind)
		case h.sign == '%':
			text = g.call(h.kind)
		case h.sign == '^':
			text = g.fresh(string(h.kind[:1]))
			pending = append(pending, variable{text, h.kind, true})
		default:
			text = g.variable(h.kind, h.sign == '@')
		}
		if out.WriteString(text); h.label != "" {
			filled[h.label] = text
		}
	}
	return out.String() + t.tail
}
