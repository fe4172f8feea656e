package mir

import (
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// InlineCalls replaces each of the given call instructions by a copy of its
// callee's body. A callee may be f itself, and must not use slots.
func (f *Func) InlineCalls(calls map[*op.Instr]*Func) {
	// Bodies are copied first, while f is still whole.
	bodies := make(map[*op.Instr][]*Block, len(calls))
	for in := range f.Instrs() {
		if callee := calls[in]; callee != nil {
			bodies[in] = f.copyBody(callee, in.Pos)
		}
	}
	blocks := f.Blocks
	f.Blocks = nil
	for _, b := range blocks {
		instrs, end, start := b.Instrs, *b, 0
		for i := range instrs {
			call := &instrs[i]
			if bodies[call] == nil {
				continue
			}
			rest := &Block{}
			if call.Dst != op.None {
				rest.Phis = []op.Value{call.Dst}
			}
			f.Append(b).Instrs, b.Pos = instrs[start:i:i], call.Pos
			b.SetJump(Edge{bodies[call][0], call.Args})
			for _, copied := range bodies[call] {
				if f.Append(copied).Kind == Ret {
					copied.SetJump(Edge{rest, []op.Value{copied.Arg}[:len(rest.Phis)]})
				}
			}
			b, start = rest, i+1
		}
		f.Append(b).Instrs = instrs[start:]
		b.EndLike(&end)
	}
	f.Tidy() // a callee may never return
}

// copyBody returns the blocks of callee with values of f. The first takes the
// parameters as its PHIs.
func (f *Func) copyBody(callee *Func, call source.Pos) []*Block {
	vars := make([]op.Value, callee.NumVars())
	value := func(v op.Value) op.Value {
		if v.IsConst() {
			return f.Intern(callee.Const(v))
		}
		if v != op.None && vars[v] == op.None {
			vars[v] = f.NewVar(callee.VarName(v), callee.TypeOf(v))
		}
		return vars[v]
	}
	params := make([]op.Value, len(callee.Params))
	for i, v := range callee.Params {
		params[i] = value(v)
	}

	files, label := f.Decls.Files, callee.Label()
	var chain func(source.Pos) source.Pos
	chain = func(pos source.Pos) source.Pos {
		if inner, ok := files.Inlined(pos); ok {
			inner.Call = chain(inner.Call)
			return files.Inline(inner)
		}
		return files.Inline(source.Inlined{Pos: pos, Func: label, Hidden: callee.Hidden, Call: call})
	}

	storage, copies := make([]Block, len(callee.Blocks)), make([]*Block, len(callee.Blocks))
	for i, b := range callee.Blocks {
		storage[i] = *b.Clone(value, func(to *Block) *Block { return &storage[to.ID] })
		copies[i] = &storage[i]
		for j := range copies[i].Instrs {
			copies[i].Instrs[j].Pos = chain(b.Instrs[j].Pos)
		}
		if b.Pos != source.NoPos {
			copies[i].Pos = chain(b.Pos)
		}
	}
	copies[0].Phis = params
	return copies
}
