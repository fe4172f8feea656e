package step

import (
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// maxNesting bounds the recursion over parsed text. It is well above what the
// deepest source gives.
const maxNesting = 250_000

// Print writes the text form.
func (f *Func) Print(p *irdefs.Printer) {
	head := f.SignatureText()
	if f.Threaded {
		head += " threaded"
	}
	p.Line(f.Pos, head+" {")
	pr := printer{f, p, map[*Region]int{}}
	pr.body(f.Body)
	p.Line(source.NoPos, "}")
}

// A printer numbers the regions as it meets them.
type printer struct {
	f      *Func
	p      *irdefs.Printer
	labels map[*Region]int
}

func (pr printer) body(body []Stmt) {
	pr.p.Indent()
	defer pr.p.Dedent()
	for i := range body {
		s := &body[i]
		if !s.Encloses() || s.Region == nil {
			pr.p.Line(s.Pos, pr.f.stmtText(s, pr.labels[s.Region]))
			continue
		}
		pr.labels[s.Region] = len(pr.labels) + 1
		pr.p.Line(s.Pos, pr.f.stmtText(s, pr.labels[s.Region])+" {")
		if pr.body(s.Region.Body); len(s.Region.Else) > 0 {
			pr.p.Line(source.NoPos, "} else {")
			pr.body(s.Region.Else)
		}
		pr.p.Line(source.NoPos, "}")
	}
}

func (f *Func) stmtText(s *Stmt, label int) string {
	switch {
	case s.Kind == Do:
		return f.InstrText(&s.Instr)
	case s.Kind == Ret:
		return "ret " + f.ValuesText(s.Args)
	case s.Kind < If || s.Kind > Do || s.Region == nil:
		return "?"
	}
	text := keywords[s.Kind-If] + " L" + strconv.Itoa(label)
	if s.Encloses() {
		return text + f.boundaryText(s)
	}
	text += f.ArgsText(s.Args)
	if s.Unless {
		return text + " unless " + f.ValueText(s.Cond)
	} else if s.Cond != op.None {
		return text + " if " + f.ValueText(s.Cond)
	}
	return text
}

var keywords = [...]string{"if", "loop", "block", "exit", "repeat"}

func (f *Func) boundaryText(s *Stmt) (text string) {
	if s.Kind == If {
		text += " " + f.ValueText(s.Cond)
	}
	if s.Region.Shape != "" {
		text += " shape " + s.Region.Shape
	}
	if r := s.Region; len(r.Carriers) > 0 {
		parts := make([]string, len(r.Carriers))
		for i, v := range r.Carriers {
			if parts[i] = f.DefText(v); i < len(s.Args) {
				parts[i] += " = " + f.ValueText(s.Args[i])
			}
		}
		text += " carries(" + strings.Join(parts, ", ") + ")"
	}
	if len(s.Region.Yields) > 0 {
		text += " yields(" + f.DefsText(s.Region.Yields) + ")"
	}
	return text
}

// Parse reads the text form.
func Parse(files *source.Set, file *source.File) (irdefs.Program, error) {
	m, err := op.Parse(files, file, func(p *op.Parser) *Func {
		f := &Func{Func: p.Func, Threaded: p.Accept("threaded")}
		f.Body = parser{p, f, map[string]*Region{}}.body()
		return f
	})
	if err != nil {
		return nil, err
	}
	return &Module{m}, nil
}

type parser struct {
	*op.Parser
	f    *Func
	open map[string]*Region
}

func (p parser) body() (body []Stmt) {
	for p.Open(); !p.Accept("}"); p.EndLine() {
		s := Stmt{Kind: If, Instr: op.Instr{Pos: p.Pos()}}
		for s.Kind < Ret && !p.Accept(keywords[s.Kind-If]) {
			s.Kind++
		}
		switch {
		case s.Encloses():
			p.region(&s)
		case s.Kind != Ret:
			p.transfer(&s)
		case p.Accept("ret"):
			s.Args = []op.Value{p.Value()}
		default:
			s.Kind, s.Instr = Do, p.Instr()
		}
		body = append(body, s)
	}
	return body
}

func (p parser) region(s *Stmt) {
	label, r := p.Label(), p.f.NewRegion()
	if p.open[label] != nil {
		p.FailAt(s.Pos, "%s already names an enclosing region", label)
	}
	if len(p.open) == maxNesting {
		p.FailAt(s.Pos, "regions nest more than %d deep", maxNesting)
	}
	if s.Region, p.open[label] = r, r; s.Kind == If {
		s.Cond = p.Value()
	}
	if s.Kind == Loop && p.Accept("shape") {
		r.Shape = p.Label()
	}
	if s.Kind == Loop && p.Accept("carries") {
		p.List(func() {
			if r.Carriers = append(r.Carriers, p.Def()); p.f.Threaded {
				p.Expect("=")
				s.Args = append(s.Args, p.Value())
			}
		})
	}
	if p.Accept("yields") {
		r.Yields = p.Defs()
	}
	if r.Body = p.body(); s.Kind == If && p.Accept("else") {
		r.Else = p.body()
	}
	delete(p.open, label)
}

func (p parser) transfer(s *Stmt) {
	label := p.Label()
	if s.Region = p.open[label]; s.Region == nil {
		p.FailAt(s.Pos, "%s does not name an enclosing region", label)
	}
	s.Args = p.Args()
	if s.Unless = p.Accept("unless"); s.Unless || p.Accept("if") {
		s.Cond = p.Value()
	}
}
