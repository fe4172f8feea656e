// Package rewrite applies rewrite rules to mir. It describes the instructions to
// package rules, from their table, and edits a function as the rules say.
package rewrite

import (
	"slices"
	"sync"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/registry"
)

// MIR makes passes out of rules for mir.
var MIR = &registry.RuleTarget{IR: mir.IR, Dialect: dialect, Apply: apply, Makes: []irdefs.Form{op.Copy}}

// A function is a [mir.Func] as the rules see it.
type function struct {
	f        *mir.Func
	editor   *mir.Editor
	defs     mir.Defs               // empty until a pattern looks below its root
	inserted map[op.Value]*op.Instr // what defs may lack
	uses     []int32                // nil until needed
	rewriter rules.Rewriter[*op.Instr, op.Value]
}

func apply(set *rules.Set, body irdefs.Func, applied registry.RuleObserver) (changed bool, err error) {
	fn := idle.Get().(*function)
	fn.f, fn.defs, fn.inserted, fn.uses = body.(*mir.Func), fn.defs[:0], nil, nil
	w := &fn.rewriter
	w.Rules, w.Func, w.Applied = set, fn, nil
	if applied != nil {
		w.Applied = func(r *rules.Rule) { applied(r, fn.editor.Pos()) }
	}
	changed = fn.f.Rewrite(func(e *mir.Editor, in *op.Instr) (rewritten bool) {
		if err == nil && set.Rewrites(int(in.Op)) && !fn.failsFlipped(in) {
			fn.editor = e
			rewritten, err = w.Rewrite(in)
		}
		return rewritten
	})
	idle.Put(fn)
	return changed, err
}

// idle keeps the scratch space of finished rewrites.
var idle = sync.Pool{New: func() any { return new(function) }}

// failsFlipped reports whether an instruction may fail with its operands named
// the other way round, which no rule is checked for.
func (fn *function) failsFlipped(in *op.Instr) bool {
	return in.Int == op.Flipped && op.IsComparison(in.Op) && fn.f.Effects(in)&op.Fails != 0
}

func (*function) Opcode(in *op.Instr) int          { return int(in.Op) }
func (*function) Operands(in *op.Instr) []op.Value { return in.Args }
func (fn *function) TypeOf(v op.Value) rules.Type  { return rules.Type(fn.f.TypeOf(v).Kinds) }
func (fn *function) Intern(c rules.Const) op.Value { return fn.f.Intern(toConst(c)) }
func (fn *function) Size() int                     { return fn.f.Size() }

func (fn *function) Const(v op.Value) rules.Const {
	if v.IsVar() {
		return rules.Const{}
	}
	return fromConst(fn.f.Const(v))
}

func (*function) Immediate(in *op.Instr, i int) rules.Const {
	if i == 0 && op.InfoOf(in.Op).Named() {
		return rules.String(in.Name)
	}
	return rules.Int(int64(in.Int))
}

// Def hides an instruction that must not run twice, and one that reads what may
// have changed on the way to the root.
func (fn *function) Def(v op.Value) (*op.Instr, bool) {
	if !v.IsVar() {
		return nil, false
	}
	if len(fn.defs) == 0 {
		fn.defs = fn.f.DefsIn(fn.defs)
	}
	def := fn.defs.Of(v)
	if def == nil {
		if def = fn.inserted[v]; def == nil {
			return nil, false
		}
	}
	switch effects := fn.f.Effects(def); {
	case effects&(op.Writes|op.IO) != 0:
		return nil, false
	case effects&op.Volatile != 0: // a second run could contradict the first, so the first must go
		return def, fn.editor.Follows(v) && fn.hasOneUse(v)
	default:
		return def, effects&op.Reads == 0 || fn.editor.Follows(v)
	}
}

func (fn *function) hasOneUse(v op.Value) bool {
	if fn.uses == nil {
		fn.uses = fn.f.UseCounts()
	}
	return int(v) < len(fn.uses) && fn.uses[v] == 1 && fn.inserted[v] == nil
}

func (*function) New(code int, immediates []rules.Const, operands []op.Value) *op.Instr {
	in := instruction(code, immediates)
	in.Args = slices.Clone(operands)
	return &in
}

func (fn *function) Insert(in *op.Instr) op.Value {
	if fn.inserted == nil {
		fn.inserted = map[op.Value]*op.Instr{}
	}
	in.Dst = fn.editor.Insert(*in)
	fn.inserted[in.Dst] = in
	return in.Dst
}

func (fn *function) Replace(in *op.Instr, code int, immediates []rules.Const, operands []op.Value) {
	next := instruction(code, immediates)
	next.Dst, next.Pos, next.Args = in.Dst, in.Pos, append(in.Args[:0], operands...)
	if *in = next; in.Dst != op.None {
		fn.f.Narrow(in.Dst, fn.f.ResultType(in, fn.f.TypeOf))
	}
}

func (*function) Forward(root *op.Instr, v op.Value) { root.BecomeCopy(v) }

// instruction returns an instruction without its operands.
func instruction(code int, immediates []rules.Const) op.Instr {
	in := op.Instr{Op: op.Code(code)}
	for _, c := range immediates {
		if c.Kind == rules.StringKind {
			in.Name = c.Text
		} else {
			in.Int = int32(c.Int)
		}
	}
	return in
}
