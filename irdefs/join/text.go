package join

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// Label returns the continuation's name in the text form.
func (k *Cont) Label() string {
	if k == nil {
		return "?"
	}
	return k.Role + "." + strconv.Itoa(k.ID)
}

// Print writes the text form: the body, and then each fragment after its host.
func (f *Func) Print(p *irdefs.Printer) {
	p.Line(f.Pos, f.SignatureText()+" {")
	p.Indent()
	entries := f.printConts(p, f.Body, nil)
	for i := 0; i < len(entries); i++ {
		fr := entries[i].Enters.Fragment
		p.Line(entries[i].Pos, "fragment "+fragmentLabel(i+1)+"("+f.DefsText(fr.Inputs)+") exits("+strings.Join(fr.Exits, ", ")+") {")
		p.Indent()
		entries = f.printConts(p, fr, entries)
		p.Dedent()
		p.Line(source.NoPos, "}")
	}
	p.Dedent()
	p.Line(source.NoPos, "}")
}

func fragmentLabel(number int) string { return "loop." + strconv.Itoa(number) }

// printConts adds the continuations that enter a fragment to entries.
func (f *Func) printConts(p *irdefs.Printer, fr *Fragment, entries []*Cont) []*Cont {
	for _, k := range fr.Conts {
		if k.Kind == Enter {
			entries = append(entries, k)
		}
		p.Line(source.NoPos, f.headText(k))
		p.Indent()
		f.PrintInstrs(p, k.Lets)
		p.Line(k.Pos, f.endText(fr, k, len(entries)))
		p.Dedent()
	}
	return entries
}

func (f *Func) headText(k *Cont) string {
	if len(k.Env) == 0 {
		return k.Label() + ":"
	}
	return k.Label() + "(" + f.DefsText(k.Env) + "):"
}

func (f *Func) endText(fr *Fragment, k *Cont, fragment int) string {
	call := func(i int) string { return k.Calls[i].To.Label() + f.ArgsText(k.Calls[i].Args) }
	switch {
	case k.Kind == Goto:
		return "goto " + call(0)
	case k.Kind == If:
		return "if " + f.ValueText(k.Arg) + ", " + call(0) + ", " + call(1)
	case k.Kind == Ret:
		return "ret " + f.ValueText(k.Arg)
	case k.Kind == Leave && uint(k.Exit) < uint(len(fr.Exits)):
		return "leave " + fr.Exits[k.Exit] + f.ArgsText(k.Calls[0].Args)
	case k.Kind == Enter && k.Enters != nil && k.Enters.Fragment != nil:
		b := k.Enters
		text := "enter " + fragmentLabel(fragment) + "(" + f.ValuesText(b.Inputs) + ") carrying(" + f.ValuesText(k.Calls[0].Args) + ")"
		for i := range min(len(b.Exits), len(b.Fragment.Exits)) {
			text += " " + b.Fragment.Exits[i] + " " + b.Exits[i].Label()
		}
		return text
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

// A parser knows the fragments that have been entered and not yet read.
type parser struct {
	*op.Parser
	pending map[string]*Fragment
	entered []entry
}

type entry struct {
	pos   source.Pos
	label string
}

func parseBody(base *op.Parser) *Func {
	p := &parser{Parser: base, pending: map[string]*Fragment{}}
	f := &Func{Func: p.Func, Body: &Fragment{}}
	p.Open()
	p.conts(f.Body)
	for p.Accept("fragment") {
		pos, label := p.Pos(), p.Label()
		fr := p.pending[label]
		if delete(p.pending, label); fr == nil {
			p.FailAt(pos, "nothing above enters %s", label)
		}
		fr.Inputs = p.Defs()
		p.Expect("exits")
		var exits []string
		if p.List(func() { exits = append(exits, p.Label()) }); !slices.Equal(exits, fr.Exits) {
			p.FailAt(pos, "the host of %s expects the exits (%s)", label, strings.Join(fr.Exits, ", "))
		}
		p.Open()
		p.conts(fr)
		p.Expect("}")
		p.EndLine()
	}
	p.Expect("}")
	for _, e := range p.entered {
		if p.pending[e.label] != nil {
			p.FailAt(e.pos, "%s is not defined", e.label)
		}
	}
	return f
}

func (p *parser) conts(fr *Fragment) {
	var labels op.Labels[Cont]
	for !p.Peek(0, "}") && !p.Peek(0, "fragment") {
		label, k := labels.Define(p.Parser)
		k.Role, _, _ = strings.Cut(label, ".")
		fr.Append(k).Env = p.Defs()
		p.Expect(":")
		for p.EndLine(); !p.end(fr, k, &labels); p.EndLine() {
			k.Lets = append(k.Lets, p.Instr())
		}
		p.EndLine()
	}
	labels.Close(p.Parser)
}

func (p *parser) end(fr *Fragment, k *Cont, labels *op.Labels[Cont]) bool {
	switch k.Pos = p.Pos(); {
	case p.Accept("goto"):
		k.Kind, k.Calls[0] = Goto, Call{labels.Use(p.Parser), p.Args()}
	case p.Accept("if"):
		k.Kind, k.Arg = If, p.Value()
		for i := range k.Calls {
			p.Expect(",")
			k.Calls[i] = Call{labels.Use(p.Parser), p.Args()}
		}
	case p.Accept("ret"):
		k.Kind, k.Arg = Ret, p.Value()
	case p.Accept("leave"):
		if k.Kind, k.Exit = Leave, slices.Index(fr.Exits, p.Label()); k.Exit < 0 {
			p.FailAt(k.Pos, "this fragment has no such exit")
		}
		k.Calls[0].Args = p.Args()
	case p.Accept("enter"):
		p.enter(k, labels)
	default:
		return false
	}
	return true
}

func (p *parser) enter(k *Cont, labels *op.Labels[Cont]) {
	label, inner := p.Label(), &Fragment{}
	if p.pending[label] != nil {
		p.FailAt(k.Pos, "%s is entered twice", label)
	}
	p.pending[label], p.entered = inner, append(p.entered, entry{k.Pos, label})
	k.Kind, k.Enters = Enter, &Boundary{Fragment: inner, Inputs: p.Args()}
	p.Expect("carrying")
	for k.Calls[0].Args = p.Args(); !p.AtLineEnd(); {
		inner.Exits = append(inner.Exits, p.Label())
		k.Enters.Exits = append(k.Enters.Exits, labels.Use(p.Parser))
	}
}
