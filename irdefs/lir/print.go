package lir

import (
	"fmt"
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
	p.Line(f.Source.Pos, f.signatureText()+" {")
	for _, b := range f.Blocks {
		p.Line(source.NoPos, f.headText(b)+":")
		p.Indent()
		for i := range b.Instrs {
			text := f.InstrText(&b.Instrs[i])
			if i == len(b.Instrs)-1 {
				text += f.edgesText(b)
			}
			p.Line(b.Instrs[i].Pos, text)
		}
		p.Dedent()
	}
	p.Line(source.NoPos, "}")
}

func joined[T any](items []T, text func(i int, item T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = text(i, item)
	}
	return strings.Join(parts, ", ")
}

func when(present bool, text string) string {
	if present {
		return text
	}
	return ""
}

func (f *Func) signatureText() string {
	s, types := f.Signature(), f.Module.TypeText
	params := joined(s.Func.Params, func(i int, v Value) string { return fmt.Sprintf("%%p%d:%s", i, types(s.Func.TypeOf(v))) })
	text := "func " + op.SymbolText(s.Func.Name) + "(" + params + ")" + when(s.Func.Hidden, " hidden") +
		" gives(" + types(s.Result) + ")" + when(s.Boxed, " boxed")
	if t := f.Module.Target; t != nil {
		text += " on " + t.Name
	}
	if f.Frame != nil {
		text += fmt.Sprintf(" frame(%d, %d)", f.Frame.Out, f.Frame.Spill)
	}
	return text
}

func (f *Func) headText(b *Block) string {
	params := joined(b.Params, func(_ int, v Value) string { return f.defText(v) })
	return b.Label() + when(params != "", "("+params+")") + when(b.Cold, " cold") + f.heldText(" holds", b.Entry)
}

func (f *Func) heldText(word string, list []Held) string {
	return when(len(list) > 0, word+"("+joined(list, func(_ int, h Held) string { return f.ValueText(h.Value) + f.atText(h.At) })+")")
}

func (f *Func) edgesText(b *Block) string {
	if len(b.Edges) == 0 {
		return ""
	}
	text := when(len(b.End().Args) > 0, ",") + " " + joined(b.Edges, func(_ int, e Edge) string {
		return e.To.Label() + when(len(e.Args) > 0, "("+joined(e.Args, func(_ int, v Value) string { return f.ValueText(v) })+")")
	})
	return text + when(b.Cases != nil, " cases("+joined(b.Cases, func(_ int, edge int32) string { return fmt.Sprint(edge) })+")")
}

// ValueText returns an operand: `%sum.3`, `%4`, `1`, `1.5`, `nil`, `tag.int`, `"text"`,
// `@function`, `global @name` or `static @Box`.
func (f *Func) ValueText(v Value) string {
	if !f.has(v) {
		return "%?" + strconv.Itoa(int(v))
	}
	switch c, m := f.Const(v), f.Module; c.Kind {
	case WordConst:
		if c.Int >= 1<<KindShift {
			return fmt.Sprintf("%#x", c.Int)
		}
		return strconv.FormatInt(c.Int, 10)
	case FloatConst:
		return op.FloatText(c.Float())
	case BoolConst:
		return strconv.FormatBool(c.Int != 0)
	case FuncConst:
		return op.SymbolText(m.Signatures[c.Int].Func.Name)
	case NilConst:
		return "nil"
	case RunConst:
		return "run"
	case TagConst:
		return "tag." + m.TypeText(op.Type{Kinds: op.Kinds(c.Int)})
	case TextConst:
		return strconv.Quote(c.Text)
	case GlobalConst:
		return "global " + op.SymbolText(m.Globals()[c.Int])
	case StaticConst:
		return "static " + op.SymbolText(m.Classes()[c.Int-1].Name)
	}
	return op.VarText(f.Name(v), v)
}

func (f *Func) defText(v Value) string {
	if !v.IsVar() || !f.has(v) {
		return f.ValueText(v)
	}
	return f.ValueText(v) + ":" + f.ClassOf(v).String()
}

func (f *Func) atText(l Location) string {
	if l == 0 || f.Module.Target == nil {
		return ""
	}
	return "@" + f.Module.Target.LocationText(l)
}

// InstrText returns an instruction, without the edges of one that ends a block.
func (f *Func) InstrText(in *Instr) string {
	if in.Op >= numCodes {
		return "?" + strconv.Itoa(int(in.Op))
	}
	at := in.At
	if at == nil {
		at = &Placement{}
	}
	operands := make([]string, len(in.Args))
	for i, v := range in.Args {
		if operands[i] = f.ValueText(v); i < len(at.Args) {
			operands[i] += f.atText(at.Args[i])
		}
	}
	words := []string{table[in.Op].Name}
	if results := f.resultsText(in, at); results != "" {
		words = []string{results, "=", words[0]}
	}
	switch {
	case (in.Op == Load || in.Op == Store) && in.Field < numFields:
		words = append(words, fields[in.Field].Name)
	case in.Op == Alloc && in.Shape < NumShapes:
		words = append(words, in.Shape.String())
	case in.Untraced:
		words = append(words, "untraced")
	case in.Op == Check && len(operands) > 0:
		words, operands = append(words, operands[0], "else"), operands[1:]
	}
	if in.Site != nil {
		words = append(words, f.siteText(in.Site))
	}
	if len(operands) > 0 {
		words = append(words, strings.Join(operands, ", "))
	}
	if in.Op == Move {
		words = append(words, "to", f.atText(at.Dst))
	}
	return strings.Join(words, " ") + f.rootsText(at) + f.heldText(" saves", at.Saved)
}

func (f *Func) resultsText(in *Instr, at *Placement) string {
	dst, payload := when(in.Dst != None, f.defText(in.Dst)+f.atText(at.Dst)), when(in.Payload != None, f.defText(in.Payload)+f.atText(at.Payload))
	return dst + when(dst != "" && payload != "", ", ") + payload
}

func (f *Func) rootsText(at *Placement) string {
	var roots []string
	for value := range at.Roots.All {
		roots = append(roots, f.atText(StackWord(Spill, value, Ref)))
	}
	return when(roots != nil, " roots("+strings.Join(roots, ", ")+")")
}

func (f *Func) siteText(s *Site) string {
	types := joined(s.Types, func(_ int, t op.Type) string { return f.Module.TypeText(t) })
	return op.Name(s.Op) + when(s.Name != "", " "+op.SymbolText(s.Name)) + when(s.Int != 0, fmt.Sprintf(" #%d", s.Int)) +
		"(" + types + "):" + f.Module.TypeText(s.Result) + when(s.ReadOnly, " readonly")
}
