package lir

import (
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// maxIndex bounds the numbers in a text that size a table.
const maxIndex = 1 << 22

// A reader is the state of parsing one file.
type reader struct {
	*op.Parser
	ir         *irdefs.IR
	module     *Module
	signatures []Signature
	callees    []callee

	f      *Func
	labels op.Labels[Block]
}

// A callee is a constant that waits for its function to be read.
type callee struct {
	f     *Func
	value Value
	pos   source.Pos
}

// parsedFunc is a function as package op's parser sees it.
type parsedFunc struct{ *Func }

func (f parsedFunc) Common() *op.Func { return f.Source }

func parser(ir *irdefs.IR) func(*source.Set, *source.File) (irdefs.Program, error) {
	return func(files *source.Set, file *source.File) (irdefs.Program, error) {
		r := &reader{ir: ir, module: &Module{}}
		parsed, err := op.Parse(files, file, r.function)
		if err != nil {
			return nil, err
		}
		for _, c := range r.callees {
			content := &c.f.pool[int(^c.value>>1)-len(common)]
			if content.Text == "" {
				continue // an earlier use has resolved it
			}
			target := parsed.Signature(content.Text)
			if target == nil {
				return nil, source.Diagnostics{files.Errorf(c.pos, "there is no function %s", content.Text)}
			}
			*content = Const{Kind: FuncConst, Int: int64(target.Index)}
			c.f.interned[*content] = c.value
		}
		r.module.Linkage = NewLinkage(parsed.Decls, r.signatures, make([]bool, len(parsed.Classes())))
		return r.module, nil
	}
}

func (r *reader) function(p *op.Parser) parsedFunc {
	r.Parser, r.f, r.labels = p, &Func{Module: r.module, Source: p.Func}, op.Labels[Block]{}
	r.module.Funcs = append(r.module.Funcs, r.f)
	r.Expect("gives")
	r.Expect("(")
	signature := Signature{Func: p.Func, Result: r.Type()}
	r.Expect(")")
	signature.Boxed = r.Accept("boxed")
	r.signatures = append(r.signatures, signature)
	if r.ir == Machine {
		r.machine()
	}
	for r.Open(); !r.Accept("}"); {
		r.block()
	}
	r.labels.Close(p)
	return parsedFunc{r.f}
}

func (r *reader) machine() {
	r.Expect("on")
	pos := r.Pos()
	target := TargetNamed(r.Label())
	if target == nil || r.module.Target != nil && r.module.Target != target {
		r.FailAt(pos, "all functions are on amd64, or all are on arm64")
	}
	if r.module.Target = target; r.Accept("frame") {
		r.Expect("(")
		out := r.index()
		r.Expect(",")
		r.f.Frame = &Frame{out, r.index()}
		r.Expect(")")
	}
}

func (r *reader) index() int {
	pos := r.Pos()
	n, err := strconv.Atoi(r.Label())
	if err != nil || n >= maxIndex {
		r.FailAt(pos, "expected a number below %d", maxIndex)
	}
	return n
}

// oneOf reads the name of one of the numbers below n.
func (r *reader) oneOf(what string, n int, name func(int) string) int {
	for i := range n {
		if name(i) != "" && r.Accept(name(i)) {
			return i
		}
	}
	r.Expected(what)
	return 0
}

func (r *reader) block() {
	_, b := r.labels.Define(r.Parser)
	r.f.Append(b)
	r.List(func() { b.Params = append(b.Params, r.def()) })
	b.Cold, b.Entry = r.Accept("cold"), r.held("holds")
	r.Expect(":")
	for r.EndLine(); len(b.Instrs) == 0 || !b.End().Is(Ends); r.EndLine() {
		b.Instrs = append(b.Instrs, r.instr(b))
	}
}

func (r *reader) held(word string) (list []Held) {
	if r.Accept(word) {
		r.List(func() { list = append(list, Held{r.value(), r.location()}) })
	}
	return list
}

func (r *reader) variable() Value {
	v := r.Var()
	for r.f.NumVars() <= int(v) {
		r.f.NewVar(NoClass)
	}
	r.f.SetName(v, r.Func.VarName(v))
	return v
}

func (r *reader) def() Value {
	v := r.variable()
	r.Expect(":")
	r.f.classes[v] = Class(1 + r.oneOf("a class", len(classNames)-1, func(i int) string { return classNames[i+1] }))
	return v
}

func (r *reader) value() Value {
	pos := r.Pos()
	switch word := r.NextWord(); {
	case r.AtVar():
		return r.variable()
	case r.AtSymbol():
		name := r.Symbol()
		if name == "" {
			r.FailAt(pos, "expected the name of a function")
		}
		r.callees = append(r.callees, callee{r.f, r.f.pooled(Const{Kind: FuncConst, Text: name}), pos})
		return r.callees[len(r.callees)-1].value
	case r.Accept("nil"):
		return Nil
	case r.Accept("run"):
		return r.f.Intern(Const{Kind: RunConst})
	case r.Accept("tag.int"):
		return IntTag
	case r.Accept("tag.float"):
		return FloatTag
	case r.Accept("tag.bool"):
		return BoolTag
	case r.Accept("global"):
		index, ok := r.Func.Decls.Global(r.Symbol())
		if !ok {
			r.FailAt(pos, "no such global")
		}
		return r.f.Intern(Const{Kind: GlobalConst, Int: int64(index)})
	case r.Accept("static"):
		c := r.Func.Decls.Class(r.Symbol())
		if c == nil {
			r.FailAt(pos, "no such class")
		}
		return r.f.Intern(Const{Kind: StaticConst, Int: int64(c.ID)})
	case strings.HasPrefix(word, "0x"):
		n, err := strconv.ParseInt(r.Label(), 0, 64)
		if err != nil {
			r.FailAt(pos, "%s is no word", word)
		}
		return r.f.Word(n)
	}
	c := r.Func.Const(r.Value())
	if c.Kind == op.Strings {
		return r.f.Literal(c).Ref
	}
	return r.f.Literal(c).Payload
}

// location reads `@rax`, if one comes next.
func (r *reader) location() Location {
	if r.f.Frame == nil || !r.AtSymbol() {
		return 0
	}
	pos, name := r.Pos(), r.Symbol()
	for register := range 64 {
		if l := At(Register, register); r.module.Target.LocationText(l) == name {
			return l
		}
	}
	for area := Spill; area <= In; area++ {
		if digits, ok := strings.CutPrefix(name, areaNames[area]); ok {
			if index, err := strconv.Atoi(digits); err == nil && 0 <= index && index < maxIndex {
				return At(area, index)
			}
		}
	}
	r.FailAt(pos, "%s is no location", name)
	return 0
}

func (r *reader) instr(b *Block) Instr {
	in, at := Instr{Pos: r.Pos()}, &Placement{}
	if r.AtVar() {
		if in.Dst, at.Dst = r.def(), r.location(); r.Accept(",") {
			in.Payload, at.Payload = r.def(), r.location()
		}
		r.Expect("=")
	}
	in.Op = Code(r.oneOf("an instruction", len(r.ir.Forms), func(i int) string { return r.ir.Forms[i] }))
	if in.Is(Calls) && in.Dst != None && in.Payload == None && r.f.ClassOf(in.Dst) != Ref {
		in.Dst, in.Payload, at.Dst, at.Payload = None, in.Dst, 0, at.Dst
	}
	operand := func() { in.Args, at.Args = append(in.Args, r.value()), append(at.Args, r.location()) }
	switch in.Op {
	case Load, Store:
		in.Field = Field(r.oneOf("a field", len(fields), func(i int) string { return fields[i].Name }))
	case Alloc:
		in.Shape = Shape(r.oneOf("a shape", len(shapeNames), func(i int) string { return shapeNames[i] }))
	case Protect:
		in.Untraced = r.Accept("untraced")
	case Check:
		operand()
		r.Expect("else")
		fallthrough
	case Runtime:
		in.Site = r.site()
	}
	if in.Is(Ends) && in.Op != Ret {
		for range table[in.Op].Takes {
			operand()
			r.Expect(",")
		}
		r.edges(b)
	} else if next := r.NextWord(); !r.AtLineEnd() && next != "roots" && next != "saves" {
		for operand(); r.Accept(","); {
			operand()
		}
	}
	if r.f.Frame != nil {
		in.At = at
		r.placement(&in)
	}
	return in
}

func (r *reader) placement(in *Instr) {
	if in.Op == Move {
		r.Expect("to")
		in.At.Dst = r.location()
	}
	if r.Accept("roots") {
		r.List(func() { in.At.Roots.Add(r.location().Index() / 2) })
	}
	in.At.Saved = r.held("saves")
}

func (r *reader) edges(b *Block) {
	for more := !r.AtLineEnd(); more; more = r.Accept(",") {
		e := Edge{To: r.labels.Use(r.Parser)}
		r.List(func() { e.Args = append(e.Args, r.value()) })
		b.Edges = append(b.Edges, e)
	}
	if r.Accept("cases") {
		r.List(func() { b.Cases = append(b.Cases, int32(r.index())) })
	}
}

func (r *reader) site() *Site {
	s := &Site{Op: op.Code(r.oneOf("an instruction of mir", int(op.NumCodes), func(i int) string { return op.Name(op.Code(i)) }))}
	if r.AtSymbol() {
		s.Name = r.Symbol()
	}
	if r.Accept("#") {
		s.Int = int32(r.index())
	}
	r.List(func() { s.Types = append(s.Types, r.Type()) })
	r.Expect(":")
	s.Result, s.ReadOnly = r.Type(), r.Accept("readonly")
	return s
}
