package mirjson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// A translation exports one function, block for block.
type translation struct {
	*builder
	f      *mir.Func
	raw    bool
	regs   []int        // by variable
	inputs [][][]string // by block and PHI: [register,block] for each edge
	slots  map[int32]value
}

// translate exports f. If raw, it is a support function, whose instructions mean
// what the reference's VM makes of them.
func (b *builder) translate(f *mir.Func, raw bool) {
	t := &translation{b, f, raw, make([]int, f.NumVars()), make([][][]string, len(f.Blocks)), map[int32]value{}}
	for i, param := range f.Params {
		t.regs[param] = i
	}
	for _, block := range f.Blocks {
		if block.ID > 0 {
			b.newBlock()
		}
		t.inputs[block.ID] = make([][]string, len(block.Phis))
		for _, phi := range block.Phis {
			t.regs[phi] = b.fresh().reg
		}
	}
	for in := range f.Instrs() {
		if _, seen := t.slots[in.Int]; !seen && (in.Op == op.Load || in.Op == op.Store) {
			t.slots[in.Int] = b.null() // the reader lets a register be assigned again
		}
	}
	for _, block := range f.Blocks {
		b.block = block.ID
		for i := range block.Instrs {
			t.instr(&block.Instrs[i])
		}
		t.leave(block)
	}
	for _, block := range f.Blocks {
		phis := make([]instruction, len(block.Phis))
		for i, phi := range block.Phis {
			phis[i].text = fmt.Sprintf(`{"op":"phi","dst":%d,"incoming":[%s]}`, t.regs[phi], strings.Join(t.inputs[block.ID][i], ","))
		}
		b.fn.blocks[block.ID] = slices.Insert(b.fn.blocks[block.ID], 0, phis...)
	}
}

func (t *translation) operand(v op.Value) value {
	if v.IsConst() {
		return t.constant(t.f.Const(v))
	}
	operand := value{reg: t.regs[v], Type: t.f.TypeOf(v)}
	if t.raw {
		return operand
	}
	operand.traits = t.flows.of(t.f, v)
	possible := op.Scalars | objects // whatever makes another kind is refused
	if operand.traits&floating == 0 {
		possible &^= op.Floats
	}
	operand.Type = operand.Keep(possible)
	return operand
}

func (t *translation) instr(in *op.Instr) {
	t.pos = cmp.Or(in.Pos, t.pos)
	args := make([]value, len(in.Args))
	for i, v := range in.Args {
		args[i] = t.operand(v)
	}
	var result value
	switch {
	case in.Op == op.Load:
		result = t.copy(t.fresh(), t.slots[in.Int])
	case in.Op == op.Store:
		t.copy(t.slots[in.Int], args[0])
		result = t.null()
	case t.raw:
		result = t.verbatim(in, args)
	default:
		result = t.lower(in, args)
	}
	t.regs[in.Dst] = result.reg
}

// leave ends a block. The reader runs PHIs one after another, so an input that
// is itself a PHI of the target is copied first.
func (t *translation) leave(block *mir.Block) {
	for _, e := range block.Edges() {
		for i, arg := range e.Args {
			v, first := t.operand(arg), t.regs[e.To.Phis[0]]
			if first <= v.reg && v.reg < first+i {
				v = t.copy(t.fresh(), v)
			}
			t.inputs[e.To.ID][i] = append(t.inputs[e.To.ID][i], list([]int{v.reg, block.ID}))
		}
	}
	switch block.Kind {
	case mir.Jump:
		t.emit(`"op":"jump","target":%d`, block.Succs[0].To.ID)
	case mir.Branch:
		t.branch(t.operand(block.Arg), block.Succs[0].To.ID, block.Succs[1].To.ID)
	default:
		t.ret(t.operand(block.Arg))
	}
}

// verbatim exports an instruction of a support function.
func (b *builder) verbatim(in *op.Instr, args []value) value {
	switch in.Op {
	case op.Truthy: // a branch makes the same test
		return args[0]
	case op.Neg:
		return b.binop("-", b.int(0), args[0])
	case op.Is:
		return b.typeop("check", args[0], in.Name)
	case op.As:
		return b.typeop("cast", args[0], in.Name)
	case op.Call:
		return b.help(in.Name, args...)
	case op.Invoke:
		return b.method(args[0], in.Name, args[1:]...)
	case op.Builtin:
		if box, ok := strings.CutPrefix(in.Name, "new "); ok {
			return b.newbox(box)
		} else if builtin.Lookup(in.Name).Flow == builtin.Identity {
			return args[0]
		}
		return b.callBuiltin(builtin.Lookup(in.Name), args)
	}
	return b.direct(in.Op, args)
}
