package irdefs

import (
	"strings"

	"github.com/hkc/hkc/irdefs/source"
)

// maxIndent keeps the text of deeply nested code linear in its size.
const maxIndent = 40

// A Line is one line of IR text, and the source that it came from.
type Line struct {
	Text string
	Pos  source.Pos
}

// A Printer collects the lines of a text form.
type Printer struct {
	Lines []Line
	depth int
}

// Line adds a line at the current depth.
func (p *Printer) Line(pos source.Pos, text string) {
	p.Lines = append(p.Lines, Line{strings.Repeat("  ", min(p.depth, maxIndent)) + text, pos})
}

// Append extends the last line.
func (p *Printer) Append(text string) { p.Lines[len(p.Lines)-1].Text += text }

// Indent deepens the lines that follow.
func (p *Printer) Indent() { p.depth++ }

// Dedent undoes [Printer.Indent].
func (p *Printer) Dedent() { p.depth-- }

func (p *Printer) String() string {
	var text strings.Builder
	for _, line := range p.Lines {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

// Text returns the text form of a program, which [IR.Parse] reads back.
func Text(program Program) string {
	var p Printer
	program.PrintHeader(&p)
	for i := range program.NumFuncs() {
		if len(p.Lines) > 0 {
			p.Line(source.NoPos, "")
		}
		program.Func(i).Print(&p)
	}
	return p.String()
}

// FuncText returns the text form of one function.
func FuncText(f Func) string {
	var p Printer
	f.Print(&p)
	return p.String()
}
