package format

import "github.com/hkc/hkc/internal/front/syntax"

// An item is the tokens from first up to end.
type item struct{ first, end int }

// itemsIn returns the items between a bracket and its partner.
func (l *layout) itemsIn(opener int) (items []item) {
	for i := opener + 1; i < l.tokens[opener].partner; i++ {
		if l.tokens[i].Begins != syntax.NoItem {
			items = append(items, item{first: i})
		}
		if l.tokens[i].opens() {
			i = l.tokens[i].partner
		}
		items[len(items)-1].end = i + 1
	}
	return items
}

func (l *layout) file() {
	items, end := l.itemsIn(0), len(l.tokens)-1
	l.statements(items, root, true)
	if len(items) > 0 {
		l.newline(l.tokens[end].followsBlankLine())
	}
	if len(l.tokens[end].around().leading) > 0 {
		l.leading(end)
		l.newline(false)
	}
}

// brackets lays out a pair of brackets and all between them.
func (l *layout) brackets(opener int) {
	closer := l.tokens[opener].partner
	l.token(opener)
	switch kind := l.tokens[opener+1].Begins; {
	case closer == opener+1:
		l.empty(opener)
	case kind == syntax.NoItem: // parentheses, or an index
		l.run(opener+1, closer)
	case kind != syntax.Element:
		l.block(opener, kind)
	case l.tokens[opener].text == "(":
		l.arguments(opener)
	default:
		l.collection(opener)
	}
	l.token(closer)
}

// empty lays out any comments between brackets that hold nothing else.
func (l *layout) empty(opener int) {
	if len(l.trailing) > 0 || len(l.tokens[opener+1].around().leading) > 0 {
		l.indent(root, 1)
		l.closeList(opener+1, root)
	}
	l.space = l.tokens[opener].text != "(" && l.tokens[opener].text != "[" && len(l.tokens[opener].around().glued) > 0
}

// closeList adds the comments before a closing bracket, ends the indentation of g,
// and adds the break before the bracket.
func (l *layout) closeList(closer int, g groupID) {
	t := &l.tokens[closer]
	if len(t.around().leading) > 0 {
		l.newline(t.followsBlankLine() && t.partner != closer-1)
		l.leading(closer)
		l.lineEnded = true
	}
	l.indent(g, -1)
	l.breakBefore(closer, g, l.padding(t.partner))
}

// padding returns what stands just inside a bracket that is not broken.
func (l *layout) padding(opener int) string {
	if l.tokens[opener].text == "{" {
		return " "
	}
	return ""
}

// block lays out statements, members, arms or variants. Their breaks belong to the
// enclosing group, so all blocks of an `if` break together, and they do if its
// condition does. A block stays on one line only if the author wrote it so.
func (l *layout) block(opener int, kind syntax.Item) {
	items, g := l.itemsIn(opener), l.innermost()
	first := &l.tokens[opener+1]
	if first.newLine || kind == syntax.Member || kind == syntax.Statement && len(items) > 1 || first.text == "using" {
		l.force()
	}
	l.indent(g, 1)
	l.breakBefore(opener+1, g, " ")
	l.statements(items, g, false)
	l.closeList(l.tokens[opener].partner, g)
}

func (l *layout) statements(items []item, g groupID, topLevel bool) {
	outer := l.ladder
	for k, it := range items {
		if t := &l.tokens[it.first]; k > 0 {
			blank := t.followsBlankLine() || topLevel && (l.declaresType(it) || l.declaresType(items[k-1]))
			switch {
			case t.Begins != syntax.Alternative:
				if needsSemicolon(&l.tokens[it.first-1], t) {
					l.text(";")
				}
				l.newline(blank)
			case blank:
				l.newline(true)
			default:
				l.breakBefore(it.first, g, ", ")
			}
		}
		l.ladder = l.isLadder(it)
		l.grouped(it.first, it.end)
	}
	l.ladder = outer
}

// declaresType reports whether a statement is a box, an enum or an interface.
func (l *layout) declaresType(it item) bool {
	for i := it.first; i < it.end && l.tokens[i].text != "{"; i++ {
		if t := &l.tokens[i]; t.Class == syntax.Keyword && (t.text == "box" || t.text == "flow" || t.text == "enum") {
			return true
		}
	}
	return false
}

// isLadder reports whether the author began a line with a clause of a statement:
//
//	if c == "a" { x = 1 }
//	else if c == "b" { x = 2 }
//	else { x = 3 }
//
// That form is kept for as long as every clause fits on its line.
func (l *layout) isLadder(it item) bool {
	if first := l.tokens[it.first].text; first != "if" && first != "try" {
		return false
	}
	for i := it.first; i < it.end; i++ {
		if t := &l.tokens[i]; t.opens() {
			i = t.partner
		} else if t.newLine && beginsClause(t) && l.tokens[i-1].text == "}" {
			return true
		}
	}
	return false
}

// comma adds the comma before an item, and a possible break of g.
func (l *layout) comma(it item, g groupID) {
	if l.text(","); l.tokens[it.first].followsBlankLine() {
		l.newline(true)
	} else {
		l.breakBefore(it.first, g, " ")
	}
}

func (l *layout) element(it item) {
	outer := l.ladder
	l.ladder = false
	l.grouped(it.first, it.end)
	l.ladder = outer
}

// collection lays out an array, a map or a record: on one line, or else with an item
// on each. Single words and literals fill their lines, and keep the author's rows.
func (l *layout) collection(opener int) {
	items, g := l.itemsIn(opener), l.begin()
	if l.tokens[opener+1].newLine {
		l.force()
	}
	fill := l.tokens[opener].text == "["
	for _, it := range items {
		fill = fill && l.isAtom(it.first, it.end)
	}
	l.indent(g, 1)
	l.breakBefore(opener+1, g, l.padding(opener))
	for k, it := range items {
		switch {
		case k == 0:
			l.element(it)
		case fill && !l.tokens[it.first].newLine:
			l.text(",")
			l.breakBefore(it.first, l.begin(), " ")
			l.element(it)
			l.end()
		default:
			l.comma(it, g)
			l.element(it)
		}
	}
	l.ifBroken(g, ",")
	l.closeList(l.tokens[opener].partner, g)
	l.end()
}

// isAtom reports whether some tokens are one word or literal, perhaps negated.
func (l *layout) isAtom(first, end int) bool {
	return end == first+1 || end == first+2 && l.tokens[first].text == "-"
}

// arguments lays out a list in parentheses: on the line of the call, or else together
// on a line of their own, or else one on each line. No comma follows the last, since
// the reference does not take one everywhere.
func (l *layout) arguments(opener int) {
	items, closer := l.itemsIn(opener), l.tokens[opener].partner
	last := items[len(items)-1]
	switch plain := l.isUncommented(opener, last); {
	case plain && len(items) == 1 && (l.isAtom(last.first, last.end) || l.endsInBody(last)):
		l.element(last)
	case plain && l.endsInBody(last):
		l.hugging(items)
	default:
		g := l.begin()
		l.indent(g, 1)
		l.breakBefore(opener+1, g, "")
		l.leading(opener + 1)
		together := l.begin()
		for k, it := range items {
			if k > 0 {
				l.comma(it, together)
			}
			l.element(it)
		}
		if len(l.trailing) > 0 && len(items) > 1 {
			l.force() // the comment is about the last one only
		}
		l.end()
		l.closeList(closer, g)
		l.end()
	}
}

// isUncommented reports whether no comment ends a line just inside the parentheses.
func (l *layout) isUncommented(opener int, last item) bool {
	return len(l.trailing) == 0 && !l.tokens[opener+1].hasCommentAbove() &&
		len(l.tokens[last.end-1].around().trailing) == 0 && len(l.tokens[last.end].around().leading) == 0
}

// endsInBody reports whether an argument is a lambda, a match, an array, a map or a
// record, which can break by itself.
func (l *layout) endsInBody(it item) bool {
	last := &l.tokens[it.end-1]
	if last.text != "}" && last.text != "]" || last.partner == it.end-2 || len(l.chains[it.first]) > 0 {
		return false
	}
	return last.partner == it.first || last.text == "}"
}

// hugging lays out arguments of which the last has a body. While the others fit on the
// line of the call, only that body breaks.
func (l *layout) hugging(items []item) {
	last := items[len(items)-1]
	head := l.begin()
	l.indent(head, 1)
	l.breakBefore(items[0].first, head, "")
	for k, it := range items[:len(items)-1] {
		l.element(it)
		l.comma(items[k+1], head)
	}
	l.leading(last.first)
	l.end()
	l.element(last)
	l.indent(head, -1)
	l.lateBreak(head)
}
