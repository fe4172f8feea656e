package op

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs/source"
)

// spareVars is how far the variable numbers of a file may exceed its tokens.
// Numbers are kept, gaps included, so that a dump reads back as it was.
const spareVars = 1 << 22

// Parse reads a module. For each function it reads the signature and calls
// body, which reads the rest, up to and including the closing brace.
func Parse[F Body](files *source.Set, file *source.File, body func(*Parser) F) (m Module[F], err error) {
	defer func() {
		if r := recover(); r != nil {
			fault, ok := r.(source.Diagnostics)
			if !ok {
				panic(r)
			}
			err = fault
		}
	}()
	m.Decls = NewDecls(files)
	p := &Parser{decls: m.Decls}
	p.scan(file)
	p.spare = spareVars + len(p.tokens)

	start := p.Pos()
	p.header()
	var funcs []F
	seen := map[string]bool{}
	for !p.at(endToken) {
		if p.signature(); seen[p.Func.Name] {
			p.FailAt(p.Func.Pos, "function %s is defined twice", p.Func.Name)
		}
		seen[p.Func.Name] = true
		funcs = append(funcs, body(p))
		p.EndLine()
	}
	m.SetFuncs(funcs)
	if len(funcs) == 0 {
		p.Expected("`func`")
	}
	if m.Entry == "" {
		m.Entry = funcs[0].FuncName()
	}
	if faults := m.faults(); len(faults) > 0 {
		p.FailAt(start, "%s", faults[0])
	}
	return m, nil
}

// Symbol reads a name such as @main.
func (p *Parser) Symbol() string { return p.take(symbolToken, "a name such as @main") }

func (p *Parser) header() {
	for {
		switch {
		case p.Accept("entry"):
			p.decls.Entry = p.Symbol()
		case p.Accept("global"):
			p.decls.AddGlobal(p.Symbol())
		case p.Accept("class"):
			p.class()
		default:
			return
		}
		p.EndLine()
	}
}

func (p *Parser) class() {
	pos := p.Pos()
	c := &Class{Name: p.Symbol(), Variant: p.Accept("variant")}
	if p.decls.Class(c.Name) != nil {
		p.FailAt(pos, "class %s is defined twice", c.Name)
	}
	for p.Open(); !p.Accept("}"); p.EndLine() {
		switch {
		case p.Accept("ancestor"):
			c.Ancestors = append(c.Ancestors, p.Symbol())
		case p.Accept("slot"):
			c.Slots = append(c.Slots, Slot{p.Symbol(), p.Accept("public"), p.Accept("weak")})
		case p.Accept("method"):
			c.Methods = append(c.Methods, Method{p.Symbol(), p.Symbol()})
		case p.Accept("getter"):
			c.Getters = append(c.Getters, Method{p.Symbol(), p.Symbol()})
		default:
			p.Expected("`ancestor`, `slot`, `method`, `getter` or `}`")
		}
	}
	p.decls.AddClass(c)
}

func (p *Parser) signature() {
	f := &Func{Decls: p.decls, Pos: p.Pos()}
	p.Func, p.named, p.typed = f, map[string]Value{}, map[Value]uint8{}
	p.Expect("func")
	p.reserveNumbers()
	f.Name, f.Params, f.Hidden = p.Symbol(), p.Defs(), p.Accept("hidden")
	if p.Accept("inline") {
		f.Hint = Inline
	} else if p.Accept("noinline") {
		f.Hint = NoInline
	}
}

// splitVar takes `sum.3` or `3` apart. The number is 0 if there is none.
func splitVar(text string) (name string, number int) {
	dot := strings.LastIndexByte(text, '.')
	if number, err := strconv.Atoi(text[dot+1:]); err == nil && number > 0 {
		return text[:max(dot, 0)], number
	}
	return text, 0
}

// reserveNumbers makes the variables that the coming function numbers, so that
// those without a number get one that is free.
func (p *Parser) reserveNumbers() {
	for i := p.next; p.tokens[i].kind != endToken; i++ {
		t := p.tokens[i]
		if t.kind == newlineToken && p.Peek(i+1-p.next, "func") && p.tokens[i+2].kind == symbolToken { // a label may be `func` too
			return
		}
		if t.kind != varToken {
			continue
		}
		for _, number := splitVar(t.text); p.Func.NumVars() <= number; p.spare-- {
			if p.spare == 0 {
				p.FailAt(t.pos, "the variable numbers of this file are too high")
			}
			p.Func.NewVar("", Any())
		}
	}
}

// Var reads a variable.
func (p *Parser) Var() Value {
	pos := p.Pos()
	name, number := splitVar(p.take(varToken, "a variable such as %1"))
	if number == 0 {
		if p.named[name] == None {
			p.named[name] = p.Func.NewVar(name, Any())
		}
		return p.named[name]
	}
	if known := p.Func.names[number]; known != "" && known != name {
		p.FailAt(pos, "variable %d is called %s elsewhere", number, known)
	}
	p.Func.names[number] = name
	return Value(number)
}

// Def reads a variable and, if it is given, its type.
func (p *Parser) Def() Value {
	v := p.def()
	p.imply(v, Any())
	return v
}

// What has decided a variable's type so far.
const (
	implied = iota + 1
	stated
)

func (p *Parser) def() Value {
	v := p.Var()
	if p.Accept(":") {
		p.Func.types[v], p.typed[v] = p.Type(), stated
	}
	return v
}

// Type reads a type such as `int|null`.
func (p *Parser) Type() Type {
	t := p.typePart()
	for p.Accept("|") {
		t = t.Union(p.typePart())
	}
	return t
}

// imply gives a variable the type that goes without saying for its definition.
// A mutable variable whose definitions disagree may hold anything.
func (p *Parser) imply(v Value, t Type) {
	if p.typed[v] == 0 {
		p.Func.types[v], p.typed[v] = t, implied
	} else if p.typed[v] == implied && p.Func.types[v] != t {
		p.Func.types[v] = Any()
	}
}

func (p *Parser) typePart() Type {
	pos := p.Pos()
	switch {
	case p.Accept("any"):
		return Any()
	case p.Accept("none"):
		return Type{}
	case p.at(symbolToken):
		c := p.decls.Class(p.Symbol())
		if c == nil {
			p.FailAt(pos, "no such class")
		}
		return c.Type()
	}
	kind := slices.IndexFunc(kindNames[:], p.Accept)
	if kind < 0 {
		p.Expected("a type")
	}
	return Type{Kinds: 1 << kind}
}

// Value reads a variable or a constant.
func (p *Parser) Value() Value {
	switch {
	case p.at(varToken):
		return p.Var()
	case p.at(stringToken):
		return p.Func.Str(p.take(stringToken, ""))
	case p.Accept("null"):
		return Null
	case p.Accept("true"):
		return True
	case p.Accept("false"):
		return False
	case p.at(wordToken):
		text := p.tokens[p.next].text
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			p.next++
			return p.Func.Int(n)
		}
		if x, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eIN") {
			p.next++
			return p.Func.Float(x)
		}
	}
	p.Expected("a variable or a constant")
	return None
}

// Args reads operands in parentheses, if any come next.
func (p *Parser) Args() (values []Value) {
	p.List(func() { values = append(values, p.Value()) })
	return values
}

// Defs reads variables with their types in parentheses, if any come next.
func (p *Parser) Defs() (values []Value) {
	p.List(func() { values = append(values, p.Def()) })
	return values
}

// Assigns reports whether the line ahead has the shape `%v = word ...`.
func (p *Parser) Assigns(word string) bool {
	for i := 0; p.at(varToken) && p.tokens[p.next+i].kind != newlineToken; i++ {
		if p.Peek(i, "=") {
			return p.Peek(i+1, word)
		}
	}
	return false
}

// Instr reads an instruction, without the end of its line.
func (p *Parser) Instr() Instr {
	in := Instr{Pos: p.Pos()}
	if p.at(varToken) {
		in.Dst = p.def()
		p.Expect("=")
	}
	for ; !p.Accept(table[in.Op].Name); in.Op++ {
		if in.Op == NumCodes-1 {
			p.Expected("an instruction")
		}
	}
	info := &table[in.Op]
	if in.Dst != None {
		p.imply(in.Dst, Type{Kinds: info.Gives})
	}
	if info.symbol != noName {
		in.Name = p.Symbol()
	}
	if info.Indexed {
		p.Expect("#")
		pos := p.Pos()
		index, err := strconv.ParseUint(p.take(wordToken, "an index"), 10, 24)
		if err != nil {
			p.FailAt(pos, "an index is a number below %d", 1<<24)
		}
		in.Int = int32(index)
	} else if p.Accept("flipped") {
		in.Int = Flipped
	} else if in.Op == Protect && p.Accept("untraced") {
		in.Int = Untraced
	}
	if !p.at(newlineToken) {
		for in.Args = []Value{p.Value()}; p.Accept(","); {
			in.Args = append(in.Args, p.Value())
		}
	}
	return in
}

// Labels resolves the names of blocks or continuations, which may be used
// before they are defined.
type Labels[T any] struct {
	byName  map[string]*T
	defined map[string]bool
	uses    []token
}

// Use reads a label and returns what it names.
func (l *Labels[T]) Use(p *Parser) *T {
	if l.byName == nil {
		l.byName, l.defined = map[string]*T{}, map[string]bool{}
	}
	use := token{pos: p.Pos(), text: p.Label()}
	if l.byName[use.text] == nil {
		l.byName[use.text], l.uses = new(T), append(l.uses, use)
	}
	return l.byName[use.text]
}

// Define reads a label where it is defined.
func (l *Labels[T]) Define(p *Parser) (name string, target *T) {
	at := p.tokens[p.next]
	if target = l.Use(p); l.defined[at.text] {
		p.FailAt(at.pos, "%s is defined twice", at.text)
	}
	l.defined[at.text] = true
	return at.text, target
}

// Close ends the parse if a label was used and never defined.
func (l *Labels[T]) Close(p *Parser) {
	for _, use := range l.uses {
		if !l.defined[use.text] {
			p.FailAt(use.pos, "%s is not defined", use.text)
		}
	}
}
