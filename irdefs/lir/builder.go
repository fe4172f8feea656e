package lir

import (
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// A Builder writes the instructions of one block after another. It computes at once
// what has only constant operands.
type Builder struct {
	*Func
	Block *Block     // the one being written, or nil between blocks
	Pos   source.Pos // of the instructions that follow

	// Blocks and instructions are small and many, so they are cut from larger pieces.
	instrs []Instr // its length is what Block has so far
	values []Value
	edges  []Edge
	blocks []Block
}

// pieceSize is how many items a builder allocates at once.
const pieceSize = 32

// cut returns room for n items, which no later call shares.
func cut[T any](piece *[]T, n, size int) []T {
	if len(*piece) < n {
		*piece = make([]T, max(n, size))
	}
	items := (*piece)[:n:n]
	*piece = (*piece)[n:]
	return items
}

// List returns a copy of some values, for an instruction or an edge to own.
func (b *Builder) List(values ...Value) []Value {
	return append(cut(&b.values, len(values), 8*pieceSize)[:0], values...)
}

// NewBlock returns a block that is not yet in the function.
func (b *Builder) NewBlock() *Block { return &cut(&b.blocks, 1, pieceSize/4)[0] }

// Start adds a block to the function, and starts to write it afresh.
func (b *Builder) Start(block *Block) { b.Block = b.Append(block) }

// Emit adds an instruction as it is.
func (b *Builder) Emit(in Instr) {
	if len(b.instrs) == cap(b.instrs) {
		b.instrs = append(make([]Instr, 0, 2*len(b.instrs)+pieceSize), b.instrs...)
	}
	b.instrs = append(b.instrs, in)
}

// Last returns the instruction that was added last. It is valid until the next is.
func (b *Builder) Last() *Instr { return &b.instrs[len(b.instrs)-1] }

// End ends the block with an instruction and its edges.
func (b *Builder) End(in Instr, edges ...Edge) {
	b.Emit(in)
	n := len(b.instrs)
	b.Block.Instrs, b.Block.Edges = b.instrs[:n:n], append(cut(&b.edges, len(edges), pieceSize/2)[:0], edges...)
	b.Block, b.instrs = nil, b.instrs[n:]
}

// Instr returns an instruction at the current position, with no result.
func (b *Builder) Instr(code Code, args ...Value) Instr {
	return Instr{Op: code, Pos: b.Pos, Args: b.List(args...)}
}

// Jump ends the block with a jump.
func (b *Builder) Jump(to *Block, args ...Value) { b.End(b.Instr(Jump), Edge{to, b.List(args...)}) }

// Op returns the result of a pure operation.
func (b *Builder) Op(code Code, args ...Value) Value {
	if v, ok := b.Fold(code, args); ok {
		return v
	}
	in := b.Instr(code, args...)
	if code == Select {
		in.Dst = b.NewVar(b.ClassOf(args[1]))
	} else {
		in.Dst = b.NewVar(table[code].Gives)
	}
	b.Emit(in)
	return in.Dst
}

// Fold returns the result of an operation if its constant operands decide it.
func (f *Func) Fold(code Code, args []Value) (Value, bool) {
	if len(args) == 0 || args[0].IsVar() {
		return None, false
	}
	switch code {
	case Select:
		if args[0] == True {
			return args[1], true
		}
		return args[2], true
	case Same, Differ:
		// Two texts may share their bytes.
		known := args[1].IsConst() && (args[0] == args[1] || f.Const(args[0]).Kind != TextConst || f.Const(args[1]).Kind != TextConst)
		return BoolValue(args[0] == args[1] == (code == Same)), known
	}
	info := &table[code]
	if info.Compute == nil {
		return None, false
	}
	var bits [3]int64
	for i, v := range args {
		if v.IsVar() {
			return None, false
		}
		bits[i] = f.Const(v).Int
	}
	result, ok := info.Compute(bits[0], bits[1], bits[2])
	return f.Number(info.Gives, result), ok
}

// Number returns the constant word, Float or Bool that has the given bits.
func (f *Func) Number(c Class, bits int64) Value {
	switch c {
	case Bool:
		return BoolValue(bits != 0)
	case Float:
		return f.Float(floatOf(bits))
	}
	return f.Word(bits)
}

// Load returns a field of an object, in the field's own class.
func (b *Builder) Load(field Field, object, index Value) Value {
	return b.LoadAs(fields[field].Class, field, object, index)
}

// LoadAs is [Builder.Load] for a payload of any class.
func (b *Builder) LoadAs(c Class, field Field, object, index Value) Value {
	if c == Bool {
		return b.Convert(b.Load(field, object, index), Bool)
	}
	in := b.Instr(Load, object, index)
	in.Field, in.Dst = field, b.NewVar(c)
	b.Emit(in)
	return in.Dst
}

// Store writes a field of an object.
func (b *Builder) Store(field Field, object, index, v Value) {
	if b.ClassOf(v) == Bool {
		v = b.Convert(v, Word)
	}
	in := b.Instr(Store, object, index, v)
	in.Field = field
	b.Emit(in)
}

// Alloc returns new memory.
func (b *Builder) Alloc(shape Shape, count int) Value {
	in := b.Instr(Alloc, b.Word(int64(count)))
	in.Shape, in.Dst = shape, b.NewVar(Ref)
	b.Emit(in)
	return in.Dst
}

// Convert returns a payload in another class, with the same bits.
func (b *Builder) Convert(v Value, to Class) Value {
	switch from := b.ClassOf(v); {
	case from == to:
		return v
	case from == Float:
		return b.Convert(b.Op(Bits, v), to)
	case from == Bool:
		return b.Convert(b.Op(Widen, v), to)
	case to == Float:
		return b.Op(FromBits, v)
	}
	return b.Op(Ne, v, Zero)
}

// As returns a value in the form of type t. Unless t includes the value's own type,
// control flow must have proven that the value is within t.
func (b *Builder) As(p Pair, t op.Type) Pair {
	as := b.Decided(t)
	ref, payload := Halves(t)
	if ref != NoClass {
		as.Ref = p.Ref
	}
	if payload != NoClass {
		as.Payload = b.Convert(p.Payload, payload)
	}
	return as
}

// LoadPair returns one of the values that start at a reference. It is of type t.
func (b *Builder) LoadPair(values, index Value, t op.Type) Pair {
	p := b.Decided(t)
	ref, payload := Halves(t)
	if ref != NoClass {
		p.Ref = b.Load(ValueRef, values, index)
	}
	if payload != NoClass {
		p.Payload = b.LoadAs(payload, ValuePayload, values, index)
	}
	return p
}

// StorePair writes one of the values that start at a reference.
func (b *Builder) StorePair(values, index Value, p Pair) {
	b.Store(ValueRef, values, index, p.Ref)
	b.Store(ValuePayload, values, index, p.Payload)
}

// SiteInstr returns a `runtime` without results, or with a condition a check.
func (b *Builder) SiteInstr(condition Value, site *Site, args []Pair) Instr {
	in := Instr{Op: Runtime, Pos: b.Pos, Site: site, Args: cut(&b.values, 1+2*len(args), 8*pieceSize)[:0]}
	if condition != None {
		in.Op, in.Args = Check, append(in.Args, condition)
	}
	for _, p := range args {
		in.Args = append(in.Args, p.Ref, p.Payload)
	}
	return in
}

// Runtime returns the result of a site.
func (b *Builder) Runtime(site *Site, args ...Pair) Pair {
	in, result := b.SiteInstr(None, site, args), b.Decided(site.Result)
	if result.Ref == None {
		result.Ref = b.NewVar(Ref)
		in.Dst = result.Ref
	}
	if result.Payload == None {
		result.Payload = b.NewVar(Word)
		in.Payload = result.Payload
	}
	b.Emit(in)
	return result
}

// Call returns the result of a call or a protect. The callee is a word, and null
// stands in for any argument of a known one that is missing.
func (b *Builder) Call(code Code, callee Value, args ...Pair) Pair {
	var room [16]Value
	list, returns := append(room[:0], callee), op.Any()
	if c := b.Const(callee); c.Kind == FuncConst {
		s := &b.Module.Signatures[c.Int]
		for i := range s.Func.Params {
			arg := b.Decided(op.Type{Kinds: op.Nulls})
			if i < len(args) {
				arg = args[i]
			}
			list = b.As(arg, s.Param(i)).AppendOpen(list)
		}
		returns = s.Returns()
	} else {
		for _, arg := range args {
			list = b.As(arg, op.Any()).AppendOpen(list)
		}
	}
	in, result := b.Instr(code, list...), b.NewPair(returns)
	in.Dst, in.Payload = max(result.Ref, None), max(result.Payload, None) // a constant half is no result
	b.Emit(in)
	return result
}

// Function returns the word that calls a function.
func (f *Func) Function(callee *op.Func) Value {
	return f.Intern(Const{Kind: FuncConst, Int: int64(callee.Index)})
}
