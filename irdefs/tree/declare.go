package tree

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
)

// The most that a grammar may have of each. One more form is the hole of a template.
const (
	maxForms = 255
	maxSorts = 32
	maxFlags = 16
)

// A declarer reads the notation of grammars. A compiler does that each time it starts,
// so it allocates little.
type declarer struct {
	g            *Grammar
	ir           string
	isDifference bool

	line, rest string    // the current line, and what is left of it
	left       Sort      // of the current rule
	children   []Sort    // the productions' slices are cut from this
	inherited  []bool    // by form: whether it is still as the parent has it
	seen       [509]bool // by a hash of its name, whether a form may have been declared
}

func (d *declarer) failf(format string, args ...any) {
	message := "the grammar of " + d.ir + ": " + fmt.Sprintf(format, args...)
	if d.line != "" {
		message += ", in: " + strings.TrimSpace(d.line)
	}
	panic(message)
}

func (d *declarer) read(text string) {
	d.children, d.inherited = make([]Sort, 0, len(text)/32), slices.Repeat([]bool{true}, len(d.g.shapes))
	for d.line = range strings.Lines(text) {
		d.rest, _, _ = strings.Cut(d.line, ";")
		switch word := d.next(); {
		case word == "":
		case word == "|" && d.left != 0:
			d.alternatives()
		case word == "flags":
			for word = d.next(); word != ""; word = d.next() {
				d.flag(word)
			}
		case !d.isDifference:
			d.rule(word)
		case word == "+":
			d.rule(d.next())
		case word == "-":
			d.remove()
		default:
			d.failf("a line of a difference starts with + or -")
		}
	}
	d.line = ""
	d.finish()
}

// next returns the next word or bracket of the line, or "" at its end.
func (d *declarer) next() string {
	text, start := d.rest, 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && !endsWord[text[end]] {
		end++
	}
	if end == start && end < len(text) {
		end++
	}
	d.rest = text[end:]
	return text[start:end]
}

var endsWord = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '(': true, ')': true, '[': true, ']': true, '{': true, '}': true}

func isSortName(word string) bool { return word != "" && 'A' <= word[0] && word[0] <= 'Z' }

func (d *declarer) sort(name string) Sort {
	if sort := d.g.Sort(name); sort != 0 {
		return sort
	} else if !isSortName(name) {
		d.failf("expected a sort, whose name starts with a capital, but found %q", name)
	} else if len(d.g.sorts) == maxSorts {
		d.failf("there are more than %d sorts", maxSorts)
	}
	d.g.sorts = append(d.g.sorts, sortDecl{name: name})
	return 1 << (len(d.g.sorts) - 1)
}

func (d *declarer) declOf(sort Sort) *sortDecl { return &d.g.sorts[bits.TrailingZeros32(uint32(sort))] }

func (d *declarer) flag(name string) Flags {
	bit := slices.Index(d.g.flags, name)
	if bit < 0 {
		if bit, d.g.flags = len(d.g.flags), append(d.g.flags, name); name[0] != ':' || bit == maxFlags {
			d.failf("%s cannot be a flag: there are at most %d, and each starts with a colon", name, maxFlags)
		}
	}
	return 1 << bit
}

// rule reads a rule, from its first word.
func (d *declarer) rule(word string) {
	d.left = 0
	for more := true; more; word = d.next() {
		word, more = strings.CutSuffix(word, ",")
		sort := d.sort(word)
		d.left, d.declOf(sort).defined = d.left|sort, true
	}
	if word != "=" {
		d.failf("expected =, but found %q", word)
	}
	d.alternatives()
}

func (d *declarer) alternatives() {
	for word := "|"; word != ""; word = d.next() {
		if word != "|" {
			d.failf("expected |, but found %q", word)
		} else if word = d.next(); word == "(" {
			d.production()
			continue
		}
		included := d.sort(word)
		for left := d.left; left != 0; left &= left - 1 {
			d.declOf(left).includes |= included
		}
	}
}

// production reads a production, from its head.
func (d *declarer) production() {
	s := Shape{declared: d.left}
	var spelled bool
	if s.Name, s.head, spelled = strings.Cut(d.next(), ":"); !spelled {
		s.head = s.Name
	}
	if s.Name == "" || s.head == "" || endsWord[s.Name[0]] {
		d.failf("a production starts with the name of its form")
	}
	start := len(d.children)
	for word := d.next(); word != ")"; word = d.next() {
		switch word {
		case "":
			d.failf("the production of %s is not closed", s.Name)
		case "NAME":
			s.named = true
		case "INT":
			s.numbered = true
		case "{":
			s.named, s.operators = true, new(d.wordsUpTo("}"))
		case "scope":
			s.scope = true
		case "vertical":
			s.vertical = true
		case "own-line":
			s.ownLine = true
		case "^":
			if s.before = uint8(len(s.first) - 1); s.first == nil || s.repeats > 0 || s.last != 0 {
				d.failf("in %s, ^ must follow a binder, and precede any repeated children", s.Name)
			}
		case "[":
			names := d.wordsUpTo("]")
			if suffix := d.next(); len(names) != 2 || suffix != "*" && suffix != "+" {
				d.failf("in %s, brackets must hold two sorts, and be followed by * or +", s.Name)
			} else {
				d.addChildren(&s, start, suffix, d.sort(names[0]), d.sort(names[1]))
			}
		default:
			if word[0] == ':' {
				s.flags |= d.flag(word)
			} else if last := word[len(word)-1]; last == '*' || last == '+' || last == '?' {
				d.addChildren(&s, start, word[len(word)-1:], d.sort(word[:len(word)-1]))
			} else {
				d.addChildren(&s, start, "", d.sort(word))
			}
		}
	}
	if len(s.first) > maxFirst {
		d.failf("%s lists more than %d children", s.Name, maxFirst)
	}
	s.countChildren()
	d.add(s)
}

func (d *declarer) wordsUpTo(closer string) []string {
	inside, rest, closed := strings.Cut(d.rest, closer)
	if d.rest = rest; !closed {
		d.failf("expected %s", closer)
	}
	return strings.Fields(inside)
}

// addChildren adds to a production whose first children are at d.children[start:].
func (d *declarer) addChildren(s *Shape, start int, suffix string, sorts ...Sort) {
	repeats := suffix == "*" || suffix == "+"
	switch {
	case s.last != 0 || s.repeats > 0 && repeats:
		d.failf("in %s, at most one child may follow repeated ones, and none an optional one", s.Name)
	case s.repeats > 0 || suffix == "?":
		s.last, s.lastOptional = sorts[0], suffix == "?"
		return
	}
	if suffix != "*" {
		d.children = append(d.children, sorts...)
		s.first = d.children[start:]
	}
	if repeats {
		s.repeat, s.repeats = [2]Sort{sorts[0], sorts[len(sorts)-1]}, uint8(len(sorts))
	}
}

func (d *declarer) add(s Shape) {
	g := d.g
	var form irdefs.Form
	var known bool
	hash := (len(s.Name)*31+int(s.Name[0]))*31 + int(s.Name[len(s.Name)-1])
	seen := &d.seen[hash%len(d.seen)]
	if *seen || d.isDifference {
		form, known = g.lookup(s.Name)
	}
	*seen = true
	switch {
	case known && int(form) < len(d.inherited) && d.inherited[form]:
		g.shapes[form], d.inherited[form] = s, false
	case known:
		d.failf("the form %s is declared twice; to put it in two sorts, list both before the =", s.Name)
	case len(g.shapes) == maxForms:
		d.failf("there are more than %d forms", maxForms)
	default:
		g.shapes = append(g.shapes, s)
	}
}

func (d *declarer) remove() {
	d.left = 0
	for word := d.next(); word != ""; word = d.next() {
		if form, ok := d.g.lookup(word); ok && d.g.shapes[form].declared != 0 {
			d.g.shapes[form].declared = 0
		} else if sort := d.g.Sort(word); sort != 0 {
			d.declOf(sort).includes = 0
			for i := range d.g.shapes {
				d.g.shapes[i].declared &^= sort
			}
		} else {
			d.failf("there is no form or sort %s to remove", word)
		}
	}
}

// finish works out every sort that each form belongs to.
func (d *declarer) finish() {
	g := d.g
	var within [maxSorts]Sort // by bit: the sort, and those that include it
	for bit, sort := range g.sorts {
		if !sort.defined {
			d.failf("no rule declares the sort %s", sort.name)
		}
		for found := Sort(1) << bit; found != within[bit]; {
			within[bit] = found
			for outer := range g.sorts {
				if g.sorts[outer].includes&found != 0 {
					found |= 1 << outer
				}
			}
		}
	}
	if len(g.sorts) == 0 {
		d.failf("it has no rule")
	}
	binder := g.Sort("Binder")
	for i := range g.shapes {
		s := &g.shapes[i]
		s.is = 0
		for sorts := s.declared; sorts != 0; sorts &= sorts - 1 {
			s.is |= within[bits.TrailingZeros32(uint32(sorts))]
		}
		g.binder |= s.is & binder
	}
	for atom, name := range atomNames {
		g.atomForm[atom] = -1
		if form, ok := g.lookup(name); ok && g.shapes[form].is != 0 && g.shapes[form].fitsAtom(atom) {
			g.atomForm[atom] = int(form)
		}
	}
	for name := range g.ops {
		if _, ok := g.lookup(name); !ok {
			d.failf("Ops has %q, which is no form", name)
		}
	}
}
