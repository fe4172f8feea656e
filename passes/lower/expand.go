package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// An expansion puts fast paths in front of one `runtime` instruction. Each is an arm:
// some conditions, and the code for when they hold. The first arm that applies gives
// the result. If none does the instruction runs as before, in a cold block.
type expansion struct {
	lir.Builder
	context *registry.Context
	site    *lir.Site
	args    []lir.Pair
	dst     lir.Value // the reference half of the result, if that is open
	uses    []usage   // by variable, for the passes that ask for it
	wanted  bool      // whether the instruction has a result

	// certain says that an operand that fails a test of its kind makes the site fail.
	certain bool

	// likely says that no arm applying is not rare.
	likely bool

	next   *lir.Block // where the current arm goes if a condition is false
	join   *lir.Block // where arms go with their result, once there are several
	result lir.Pair
	done   bool // whether an arm always applies
	cold   bool // whether the block of the instruction is
	grew   bool // whether there is any arm

	renamed op.Renaming
}

// fastPaths makes the body of a pass. It calls write for each `runtime` instruction
// whose operation is one of the codes.
func fastPaths(write func(*expansion), codes ...op.Code) registry.Body {
	return expand(write, func(*lir.Func) []usage { return nil }, codes...)
}

func expand(write func(*expansion), uses func(*lir.Func) []usage, codes ...op.Code) registry.Body {
	wanted := func(in lir.Instr) bool { return in.Op == lir.Runtime && slices.Contains(codes, in.Site.Op) }
	return registry.EachFunc(func(c *registry.Context, f *lir.Func) (changed bool) {
		x := &expansion{context: c, uses: uses(f)}
		x.Func = f
		blocks := f.Blocks
		f.Blocks = make([]*lir.Block, 0, len(blocks)+8)
		for _, b := range blocks {
			if slices.ContainsFunc(b.Instrs, wanted) {
				changed = x.block(b, wanted, write) || changed
			} else {
				f.Append(b)
			}
		}
		if changed {
			f.Rename(x.renamed)
			f.Tidy()
		}
		return changed
	}).On(lir.Runtime)
}

// builtinPaths is [fastPaths] for the built-ins that have an entry in a table.
func builtinPaths(table builtinTable) registry.Body { return fastPaths(table.write, op.Builtin) }

// surveyedPaths is [builtinPaths] for entries that ask for [expansion.usage].
func surveyedPaths(table builtinTable) registry.Body { return expand(table.write, survey, op.Builtin) }

type builtinTable map[builtin.ID]func(*expansion)

func (t builtinTable) write(x *expansion) {
	if write := t[builtin.Lookup(x.site.Name).ID]; write != nil {
		write(x)
	}
}

func (x *expansion) block(b *lir.Block, wanted func(lir.Instr) bool, write func(*expansion)) (changed bool) {
	old := *b
	x.Start(b)
	x.cold = b.Cold
	for _, in := range old.Body() {
		if x.renamed.Apply(in.Args); wanted(in) && x.instr(&in, write) {
			changed = true
		} else {
			x.Emit(in)
		}
	}
	b.Cases, x.Block.Cases = nil, old.Cases
	x.End(*old.End(), old.Edges...)
	return changed
}

func (x *expansion) instr(in *lir.Instr, write func(*expansion)) bool {
	x.Pos, x.site, x.args, x.wanted = in.Pos, in.Site, x.args[:0], in.Dst != lir.None || in.Payload != lir.None
	x.dst = in.Dst
	x.certain, x.likely, x.done, x.grew, x.next, x.join = false, false, false, false, nil, nil
	for i, t := range in.Site.Types {
		x.args = append(x.args, lir.Pair{Ref: in.Args[2*i], Payload: in.Args[2*i+1], Type: t})
	}
	if write(x); !x.grew {
		return false
	}
	if !x.done {
		if !x.likely {
			x.rarely()
		}
		x.arm(func() lir.Pair { return x.Runtime(x.site, x.args...) })
	}
	if x.join != nil {
		x.Start(x.join)
	}
	x.rename(in.Dst, x.result.Ref)
	if in.Payload != lir.None {
		x.rename(in.Payload, x.Convert(x.result.Payload, lir.Word))
	}
	return true
}

func (x *expansion) rename(old, v lir.Value) {
	if old != lir.None {
		if x.renamed == nil {
			x.renamed = make(op.Renaming, x.NumVars())
		}
		x.renamed[old] = v
		x.SetName(v, x.Name(old))
	}
}

// arm adds a fast path, unless an earlier one always applies. Its body states its
// conditions as it goes, with when.
func (x *expansion) arm(body func() lir.Pair) {
	if x.done {
		return
	}
	x.grew, x.next = true, nil
	if result := body(); x.next == nil && x.join == nil {
		x.result = result
	} else {
		x.leave(result)
	}
	if x.done = x.next == nil; !x.done {
		x.Start(x.next)
	}
}

// leave ends an arm at the join.
func (x *expansion) leave(result lir.Pair) {
	t := x.site.Result
	if x.join == nil {
		x.join, x.result = x.newBlock(), x.NewPair(t)
		if t.Kinds == op.Floats|op.Nulls { // its next use is arithmetic
			x.result.Payload = x.NewVar(lir.Float)
		}
		x.join.Params = x.List(x.result.AppendOpen(make([]lir.Value, 0, 2))...)
	}
	if result.Type.Kinds == 0 {
		x.End(x.Instr(lir.Trap))
		return
	}
	result.Payload, result.Type = x.Convert(result.Payload, x.ClassOf(x.result.Payload)), t
	x.Jump(x.join, result.AppendOpen(make([]lir.Value, 0, 2))...)
}

func (x *expansion) newBlock() *lir.Block {
	b := x.NewBlock()
	b.Cold = x.cold
	return b
}

// when leaves the current arm for the next unless a condition holds.
func (x *expansion) when(condition lir.Value) {
	if condition == lir.True {
		return
	}
	if x.next == nil {
		x.next = x.newBlock()
	}
	rest := x.NewBlock()
	rest.Cold = x.Block.Cold
	x.End(x.Instr(lir.Branch, condition), lir.Edge{To: rest}, lir.Edge{To: x.next})
	x.Start(rest)
}

// either gives the current arm a result of its own if a condition holds. What follows is for
// when it doesn't.
func (x *expansion) either(condition lir.Value, body func() lir.Pair) {
	yes, no := x.NewBlock(), x.NewBlock()
	yes.Cold, no.Cold = x.Block.Cold, x.Block.Cold
	x.End(x.Instr(lir.Branch, condition), lir.Edge{To: yes}, lir.Edge{To: no})
	x.Start(yes)
	x.leave(body())
	x.Start(no)
}

// require states a condition without which the site fails.
func (x *expansion) require(condition lir.Value) {
	if x.grew = true; condition != lir.True {
		x.Emit(x.SiteInstr(condition, x.site, x.args))
	}
}

// need is require if a wrong kind is certain to fail, and when otherwise.
func (x *expansion) need(condition lir.Value) {
	if x.certain {
		x.require(condition)
	} else {
		x.when(condition)
	}
}

// narrow tests that operand i is within a type, and returns it as one.
func (x *expansion) narrow(i int, t op.Type) lir.Pair {
	x.Tests(x.args[i], t, x.need)
	return x.As(x.args[i], x.args[i].Type.Intersect(t))
}

// otherwise ends with an arm that always applies.
func (x *expansion) otherwise(result lir.Pair) { x.arm(func() lir.Pair { return result }) }

// rarely marks the arms that follow as cold.
func (x *expansion) rarely() {
	if x.Block == x.next {
		x.Block.Cold = true
	}
}

// A path is the code for operands of certain kinds.
type path struct {
	takes []op.Kinds
	body  func(args []lir.Pair) lir.Pair
}

func on(body func(args []lir.Pair) lir.Pair, takes ...op.Kinds) path { return path{takes, body} }

// may reports whether the operands can be of the kinds.
func (x *expansion) may(kinds ...op.Kinds) bool {
	return slices.EqualFunc(x.args, kinds, func(arg lir.Pair, k op.Kinds) bool { return arg.Type.May(k) })
}

// choose adds an arm for each path that the operands can take. If the paths are
// complete, the site fails on any other kinds, and only the last may call when.
func (x *expansion) choose(complete bool, paths ...path) {
	paths = slices.DeleteFunc(paths, func(p path) bool { return !x.may(p.takes...) })
	for i, p := range paths {
		x.certain = complete && i == len(paths)-1
		x.arm(func() lir.Pair { return p.body(x.narrowAll(p.takes)) })
	}
	x.certain = false
}

func (x *expansion) narrowAll(kinds []op.Kinds) []lir.Pair {
	args := make([]lir.Pair, len(kinds))
	for i, k := range kinds {
		args[i] = x.narrow(i, op.Type{Kinds: k})
	}
	return args
}

// accepted returns the kinds of operand i on which the site's built-in can succeed.
func (x *expansion) accepted(i int) op.Kinds {
	return x.args[i].Type.Kinds & builtin.Lookup(x.site.Name).Param(i).Accepts
}

// covers reports whether the site's built-in fails on any operands but of the kinds.
func (x *expansion) covers(kinds ...op.Kinds) bool {
	for i := range x.args {
		if i >= len(kinds) || x.accepted(i)&^kinds[i] != 0 {
			return false
		}
	}
	return true
}

// only adds the one path of a built-in.
func (x *expansion) only(body func(args []lir.Pair) lir.Pair, takes ...op.Kinds) {
	x.choose(x.covers(takes...), on(body, takes...))
}

// checked tests the operands of a built-in that accepts only the given kinds, and
// returns them as those. It returns nil if they cannot be.
func (x *expansion) checked(kinds ...op.Kinds) []lir.Pair {
	if !x.may(kinds...) || !x.covers(kinds...) {
		return nil
	}
	x.certain = true
	defer func() { x.certain = false }()
	return x.narrowAll(kinds)
}

// call returns the result of a built-in that does the site's work on narrower operands.
func (x *expansion) call(id builtin.ID, args ...lir.Pair) lir.Pair {
	kinds := make([]op.Kinds, len(args))
	for i, arg := range args {
		kinds[i] = arg.Type.Kinds
	}
	b := id.Builtin()
	site := &lir.Site{Op: op.Builtin, Name: b.FullName(), Types: typesOf(args), ReadOnly: b.EffectsOn(kinds...)&op.Writes == 0}
	site.Result = x.site.Result.Keep(b.ResultOn(kinds...))
	if site.Result.Kinds == 0 { // the site's result is not wanted, or no run gets here
		site.Result.Kinds = b.Result
	}
	return x.Runtime(site, args...)
}
