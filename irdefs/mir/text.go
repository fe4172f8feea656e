package mir

import (
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// Label returns the block's name in the text form.
func (b *Block) Label() string {
	if b == nil {
		return "b?"
	}
	return "b" + strconv.Itoa(b.ID)
}

// Print writes the text form.
func (f *Func) Print(p *irdefs.Printer) {
	inputs := map[*Block][]*Block{}
	for _, b := range f.Blocks {
		for _, e := range b.Edges() {
			if len(e.Args) > 0 {
				inputs[e.To] = append(inputs[e.To], b)
			}
		}
	}
	p.Line(f.Pos, f.SignatureText()+" {")
	for _, b := range f.Blocks {
		p.Line(source.NoPos, b.Label()+":")
		p.Indent()
		for i, phi := range b.Phis {
			var parts []string
			for _, pred := range inputs[b] {
				if args := pred.EdgeTo(b).Args; i < len(args) {
					parts = append(parts, "["+pred.Label()+": "+f.ValueText(args[i])+"]")
				}
			}
			p.Line(source.NoPos, f.DefText(phi)+" = phi "+strings.Join(parts, ", "))
		}
		f.PrintInstrs(p, b.Instrs)
		p.Line(b.Pos, f.endText(b))
		p.Dedent()
	}
	p.Line(source.NoPos, "}")
}

func (f *Func) endText(b *Block) string {
	switch b.Kind {
	case Jump:
		return "jump " + b.Succs[0].To.Label()
	case Branch:
		return "branch " + f.ValueText(b.Arg) + ", " + b.Succs[0].To.Label() + ", " + b.Succs[1].To.Label()
	case Ret:
		return "ret " + f.ValueText(b.Arg)
	}
	return "?"
}

// Parse reads the text form.
func Parse(files *source.Set, file *source.File) (irdefs.Program, error) {
	m, err := op.Parse(files, file, parseBody)
	if err != nil {
		return nil, err
	}
	return &Module{m}, nil
}

// A phiInput waits for its predecessor to be read.
type phiInput struct {
	pos      source.Pos
	from, to *Block
	index    int
	value    op.Value
}

func parseBody(p *op.Parser) *Func {
	f := &Func{Func: p.Func}
	var labels op.Labels[Block]
	var inputs []phiInput
	for p.Open(); !p.Accept("}"); p.EndLine() {
		_, b := labels.Define(p)
		f.Append(b)
		p.Expect(":")
		for p.EndLine(); p.Assigns("phi"); p.EndLine() {
			b.Phis = append(b.Phis, p.Def())
			p.Expect("=")
			p.Expect("phi")
			for more := true; more; more = p.Accept(",") {
				p.Expect("[")
				in := phiInput{pos: p.Pos(), from: labels.Use(p), to: b, index: len(b.Phis) - 1}
				p.Expect(":")
				in.value = p.Value()
				p.Expect("]")
				inputs = append(inputs, in)
			}
		}
		for !parseEnd(p, b, &labels) {
			b.Instrs = append(b.Instrs, p.Instr())
			p.EndLine()
		}
	}
	labels.Close(p)
	for _, in := range inputs {
		e := in.from.EdgeTo(in.to)
		if e.To != in.to {
			p.FailAt(in.pos, "no edge leads from this block to the PHI")
		}
		if len(e.Args) != in.index {
			p.FailAt(in.pos, "each PHI of a block takes exactly one input from this predecessor")
		}
		e.Args = append(e.Args, in.value)
	}
	return f
}

func parseEnd(p *op.Parser, b *Block, labels *op.Labels[Block]) bool {
	target := func() Edge {
		p.Expect(",")
		return Edge{To: labels.Use(p)}
	}
	switch b.Pos = p.Pos(); {
	case p.Accept("jump"):
		b.SetJump(Edge{To: labels.Use(p)})
	case p.Accept("branch"):
		b.SetBranch(p.Value(), target(), target())
	case p.Accept("ret"):
		b.SetRet(p.Value())
	default:
		return false
	}
	return true
}
