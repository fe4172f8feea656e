package op

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// SymbolText writes a name as @name, in quotes if it needs them.
func SymbolText(name string) string {
	if name != "" && !strings.ContainsFunc(name, func(r rune) bool { return !inSymbol(r) }) {
		return "@" + name
	}
	return "@" + strconv.Quote(name)
}

func inWord(r rune) bool   { return r == '_' || r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) }
func inSymbol(r rune) bool { return inWord(r) || strings.ContainsRune("<>$#/-", r) }

// PrintHeader writes the declarations.
func (d *Decls) PrintHeader(p *irdefs.Printer) {
	p.Line(source.NoPos, "entry "+SymbolText(d.Entry))
	for _, name := range d.globals {
		p.Line(source.NoPos, "global "+SymbolText(name))
	}
	for _, c := range d.classes {
		p.Line(source.NoPos, "class "+SymbolText(c.Name)+word(c.Variant, " variant")+" {")
		p.Indent()
		for _, name := range c.Ancestors {
			p.Line(source.NoPos, "ancestor "+SymbolText(name))
		}
		for _, s := range c.Slots {
			p.Line(source.NoPos, "slot "+SymbolText(s.Name)+word(s.Public, " public")+word(s.Weak, " weak"))
		}
		for _, m := range c.Methods {
			p.Line(source.NoPos, "method "+SymbolText(m.Name)+" "+SymbolText(m.Func))
		}
		for _, m := range c.Getters {
			p.Line(source.NoPos, "getter "+SymbolText(m.Name)+" "+SymbolText(m.Func))
		}
		p.Dedent()
		p.Line(source.NoPos, "}")
	}
}

func word(present bool, text string) string {
	if present {
		return text
	}
	return ""
}

// TypeText returns a type as in `int|null` or `@Node|null`.
func (d *Decls) TypeText(t Type) string {
	switch t {
	case Any():
		return "any"
	case Type{}:
		return "none"
	}
	var parts []string
	if c := d.ClassOf(t); c != nil {
		parts, t = append(parts, SymbolText(c.Name)), t.Keep(^Classed)
	}
	for i := range kindNames {
		if kind := (i + 1) % len(kindNames); t.May(1 << kind) { // null last
			parts = append(parts, kindNames[kind])
		}
	}
	return strings.Join(parts, "|")
}

// SignatureText returns the first line of a function, up to its brace.
func (f *Func) SignatureText() string {
	return "func " + SymbolText(f.Name) + "(" + f.DefsText(f.Params) + ")" +
		word(f.Hidden, " hidden") + word(f.Hint == Inline, " inline") + word(f.Hint == NoInline, " noinline")
}

// ValueText returns an operand: `%sum.3`, `%4`, `1`, `1.5`, `"text"`, `null`.
func (f *Func) ValueText(v Value) string {
	if !f.has(v) {
		return "%?" + strconv.Itoa(int(v))
	}
	switch c := f.Const(v); c.Kind {
	case Nulls:
		return "null"
	case Bools:
		return strconv.FormatBool(v == True)
	case Ints:
		return strconv.FormatInt(c.Int, 10)
	case Floats:
		return FloatText(c.Float())
	case Strings:
		return strconv.Quote(c.Text)
	}
	return VarText(f.names[v], v)
}

// VarText returns a variable with its name, which may be empty.
func VarText(name string, v Value) string {
	name = strings.Map(func(r rune) rune {
		if !inWord(r) {
			return -1
		}
		return r
	}, name)
	return "%" + name + word(name != "", ".") + strconv.Itoa(int(v))
}

// FloatText returns a Float so that it reads back as one.
func FloatText(x float64) string {
	text := strconv.FormatFloat(x, 'g', -1, 64)
	return text + word(x == math.Trunc(x) && !strings.ContainsAny(text, "eI"), ".0")
}

// ValuesText returns operands with commas between them.
func (f *Func) ValuesText(values []Value) string { return listText(values, f.ValueText) }

// ArgsText returns operands in parentheses, or nothing if there are none.
func (f *Func) ArgsText(values []Value) string {
	return word(len(values) > 0, "("+f.ValuesText(values)+")")
}

// DefText returns a variable with its type, as where it is defined.
func (f *Func) DefText(v Value) string { return f.defText(v, Any()) }

// DefsText is [Func.DefText] for a list.
func (f *Func) DefsText(values []Value) string { return listText(values, f.DefText) }

func (f *Func) defText(v Value, obvious Type) string {
	if v.IsVar() && f.has(v) && f.types[v] != obvious && f.types[v] != Any() {
		return f.ValueText(v) + ":" + f.Decls.TypeText(f.types[v])
	}
	return f.ValueText(v)
}

func listText(values []Value, text func(Value) string) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = text(v)
	}
	return strings.Join(parts, ", ")
}

// InstrText returns an instruction. It leaves out the type of the result where
// that says no more than the operation does.
func (f *Func) InstrText(in *Instr) string {
	if in.Op >= NumCodes {
		return "?" + strconv.Itoa(int(in.Op))
	}
	info := &table[in.Op]
	text := info.Name
	if in.Dst != None {
		text = f.defText(in.Dst, Type{Kinds: info.Gives}) + " = " + text
	}
	if info.symbol != noName {
		text += " " + SymbolText(in.Name)
	}
	if info.Indexed {
		text += " #" + strconv.Itoa(int(in.Int))
	} else if in.Int == Flipped {
		text += " flipped"
	} else if in.Int == Untraced {
		text += " untraced"
	}
	return text + word(len(in.Args) > 0, " "+f.ValuesText(in.Args))
}

// PrintInstrs writes each instruction on a line of its own.
func (f *Func) PrintInstrs(p *irdefs.Printer, instrs []Instr) {
	for i := range instrs {
		p.Line(instrs[i].Pos, f.InstrText(&instrs[i]))
	}
}
