package format

import "strings"

// A document is text with possible line breaks, in nested groups. A group is printed
// flat if it fits on the line, together with what follows it up to the next possible
// break. Otherwise it is broken: all its own breaks are taken, and the groups within
// decide for themselves.
//
// The document is a flat list, and each group is measured as it is built, so both
// building and printing take linear time however deeply groups nest.
type document struct {
	ops    []op
	groups []group

	width   int       // of all the ops so far, if they were on one line
	open    []groupID // innermost last
	waiting []groupID // closed groups whose measure lacks the text up to the next break
}

// A groupID is the index of a group.
type groupID int32

type group struct {
	start  int  // the document's width where the group, or its latest rung, began
	width  int  // of its widest line when it is flat
	forced bool // whether it holds a line break that is always taken
	tall   bool // whether it has several lines even when it is flat
	broken bool // decided in printing
}

type op struct {
	kind  opKind
	group groupID
	n     int32
	text  string
}

type opKind uint8

const (
	opText     opKind = iota // text, which is n columns wide
	opLines                  // text with line breaks, which are printed as they are
	opComment                // text that ends a line, and takes no part in measures
	opBreak                  // a new line if the group is broken, and else text
	opNewline                // a new line, after n empty ones
	opRung                   // text if the group is broken and there is some, and else a new line
	opIfBroken               // text, only if the group is broken
	opIndent                 // n more levels of indentation, only if the group is broken
	opOpen                   // the group, which is within group n, is decided here
)

// root is the group of the whole document. It is always broken.
const root groupID = 0

func newDocument(size int) *document {
	return &document{ops: make([]op, 0, size), groups: []group{{forced: true, broken: true}}, open: []groupID{root}}
}

func (d *document) innermost() groupID { return d.open[len(d.open)-1] }

func (d *document) begin() groupID {
	g := groupID(len(d.groups))
	d.ops = append(d.ops, op{kind: opOpen, group: g, n: int32(d.innermost())})
	d.groups, d.open = append(d.groups, group{start: d.width}), append(d.open, g)
	return g
}

func (d *document) end() {
	g := d.innermost()
	d.open, d.waiting = d.open[:len(d.open)-1], append(d.waiting, g)
	if d.groups[g].forced || d.groups[g].tall {
		d.force()
	}
}

// force breaks the innermost group, and so all that enclose it.
func (d *document) force() { d.groups[d.innermost()].forced = true }

// settle completes the measures of the closed groups, since a line may end here.
func (d *document) settle() {
	for _, g := range d.waiting {
		d.measure(g)
	}
	d.waiting = d.waiting[:0]
}

func (d *document) measure(index groupID) {
	g := &d.groups[index]
	g.width, g.start = max(g.width, d.width-g.start), d.width
}

func (d *document) text(text string) {
	if first, _, several := strings.Cut(text, "\n"); several {
		d.ops, d.width = append(d.ops, op{kind: opLines, text: text}), d.width+columns(first)
		d.settle()
		return
	}
	width := columns(text)
	d.ops, d.width = append(d.ops, op{kind: opText, text: text, n: int32(width)}), d.width+width
}

func (d *document) lineComment(text string) { d.ops = append(d.ops, op{kind: opComment, text: text}) }

// breakOf adds a possible break of a group. Flat is what stands there otherwise.
func (d *document) breakOf(g groupID, flat string) {
	d.settle()
	d.ops, d.width = append(d.ops, op{kind: opBreak, group: g, text: flat}), d.width+len(flat)
}

// lateBreak adds a break that is taken if g, which is closed, was broken. The groups
// since then are measured as if it were not.
func (d *document) lateBreak(g groupID) { d.ops = append(d.ops, op{kind: opBreak, group: g}) }

func (d *document) newline(blank bool) {
	d.settle()
	d.force()
	o := op{kind: opNewline}
	if blank {
		o.n = 1
	}
	d.ops = append(d.ops, o)
}

// rung starts a new line within the innermost group for as long as that is flat.
// The group must begin its line. If it is broken, the line goes on after joint, unless
// that is empty.
func (d *document) rung(joint string) {
	d.settle()
	d.measure(d.innermost())
	d.groups[d.innermost()].tall = true
	d.ops = append(d.ops, op{kind: opRung, group: d.innermost(), text: joint})
}

// ifBroken adds a character that is printed only if g is broken. It counts in the
// measures of the groups before it, which are decided only in that case.
func (d *document) ifBroken(g groupID, text string) {
	for _, closed := range d.waiting {
		if closed > g {
			d.groups[closed].start--
		}
	}
	d.ops = append(d.ops, op{kind: opIfBroken, group: g, text: text})
}

// indent changes the indentation of later lines by some levels, if g is broken.
func (d *document) indent(g groupID, levels int) {
	d.ops = append(d.ops, op{kind: opIndent, group: g, n: int32(levels)})
}

// print returns the text, unless it is longer than limit.
func (d *document) print(limit int) (text string, ok bool) {
	d.settle()
	p := page{text: make([]byte, 0, 2*d.width)}
	level := 0
	for _, o := range d.ops {
		switch g := &d.groups[o.group]; {
		case o.kind == opText:
			p.write(o.text, int(o.n))
		case o.kind == opLines:
			p.write(o.text, 0)
			p.line, p.column = p.line+2, columns(o.text[strings.LastIndexByte(o.text, '\n')+1:])
		case o.kind == opComment:
			p.comment(o.text)
		case o.kind == opOpen:
			g.broken = g.forced || d.groups[o.n].broken && p.column+g.width > lineWidth
		case o.kind == opNewline, o.kind == opBreak && g.broken, o.kind == opRung && (!g.broken || o.text == ""):
			if p.newline(int(o.n), level); len(p.text) > limit {
				return "", false
			}
		case o.kind == opBreak, o.kind == opRung, o.kind == opIfBroken && g.broken:
			p.write(o.text, len(o.text))
		case o.kind == opIndent && g.broken:
			level += int(o.n)
		}
	}
	text = p.aligned()
	return text, len(text) <= limit
}
