package continuations

import (
	"slices"
	"strconv"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/registry"
)

// ConvertContinuations flattens the threaded tree into continuations. What
// follows a region becomes post_k, and an exit is a tail call of it. A loop
// becomes a fragment: loop_step tests, loop_body works, and k_exit leaves. Each
// value of the host that the loop reads becomes one of its inputs.
//
//	loop L1 carries(%i.3 = 0) yields(%i.5) {   enter loop.1(%n.1) carrying(0) break post_k.1
//	  %2 = lt %i.3, %n.1                       post_k.1(%i.5):
//	  exit L1(%i.3) unless %2                    ret %i.5
//	  %i.4 = add %i.3, 1                  =>   fragment loop.1(%n.6) exits(break) {
//	  repeat L1(%i.4)                            loop_step.0(%i.3):
//	}                                              %2 = lt %i.3, %n.6
//	ret %i.5                                       if %2, loop_body.1, k_exit.2(%i.3)
//	                                             loop_body.1:
//	                                               %i.4 = add %i.3, 1
//	                                               goto loop_step.0(%i.4)
//	                                             k_exit.2(%i.7):
//	                                               leave break(%i.7)
//	                                           }
var ConvertContinuations = &registry.Pass{
	Name:     "convert-continuations",
	Doc:      "turn regions into continuations, and each loop into a fragment with a boundary",
	From:     step.IR,
	To:       join.IR,
	Requires: []*irdefs.Invariant{step.Threaded, step.NoDeadSteps},
	Run: registry.Lower(func(c *registry.Context, m *step.Module) *join.Module {
		funcs := make([]*join.Func, len(m.Funcs))
		c.EachFunc(m, func(_ *registry.Context, i int) { funcs[i] = convertFunc(m.Funcs[i]) })
		return &join.Module{Module: op.NewModule(m.Decls, funcs)}
	}),
}

type converter struct {
	f       *step.Func
	in      *fragment
	at      *join.Cont // being filled; nil after a transfer
	depthOf []int32    // by variable: the depth of the fragment that defines it
	exits   []target   // by label
	repeats []target
	lets    []op.Instr // of every continuation, in order
}

// A fragment is a [join.Fragment] under construction.
type fragment struct {
	join.Boundary
	host    *fragment
	depth   int32
	own     *target // the loop's exit
	inputs  map[op.Value]op.Value
	leavers map[*target]*join.Cont // by target outside: the continuation that leaves for it
	last    []*join.Cont           // the same continuations in order, to be appended last
}

// A target is where an exit or a repeat leads.
type target struct {
	in   *fragment
	env  []op.Value
	cont *join.Cont // nil until something leads here
}

func convertFunc(f *step.Func) *join.Func {
	c := &converter{
		f:       f,
		in:      &fragment{Boundary: join.Boundary{Fragment: &join.Fragment{}}},
		depthOf: make([]int32, f.NumVars()),
		exits:   make([]target, f.LastLabel+1),
		repeats: make([]target, f.LastLabel+1),
		lets:    make([]op.Instr, 0, f.Size()),
	}
	c.start(&join.Cont{Role: "entry"})
	if c.body(f.Body, "k_next"); c.at != nil {
		c.end(join.Ret, source.NoPos).Arg = op.Null
	}
	return &join.Func{Func: f.Func, Body: c.in.Fragment}
}

func (c *converter) start(k *join.Cont) {
	c.at = c.in.Fragment.Append(k)
	for _, v := range k.Env {
		c.depthOf[v] = c.in.depth
	}
}

func (c *converter) end(kind irdefs.Form, pos source.Pos, calls ...join.Call) *join.Cont {
	k := c.at
	k.Kind, k.Pos, c.at = kind, pos, nil
	k.Lets, c.lets = slices.Clip(c.lets), c.lets[len(c.lets):]
	copy(k.Calls[:], calls)
	return k
}

// use returns how a fragment refers to v: through an input, if v is the host's.
func (c *converter) use(fr *fragment, v op.Value) op.Value {
	if !v.IsVar() || c.depthOf[v] == fr.depth {
		return v
	}
	if fr.inputs[v] == op.None {
		fr.inputs[v] = c.f.NewVarLike(v)
		fr.Inputs = append(fr.Inputs, c.use(fr.host, v))
		fr.Fragment.Inputs = append(fr.Fragment.Inputs, fr.inputs[v])
	}
	return fr.inputs[v]
}

func (c *converter) useAll(values []op.Value) []op.Value {
	for i, v := range values {
		values[i] = c.use(c.in, v)
	}
	return values
}

// reach returns the continuation of a fragment that leads to t: t's own, or
// one that leaves the fragment on the way there.
func (c *converter) reach(fr *fragment, t *target) *join.Cont {
	if t.in == fr {
		if t.cont == nil {
			t.cont = &join.Cont{Role: "post_k", Env: t.env}
		}
		return t.cont
	}
	if fr.leavers[t] == nil {
		kind, env := "break", each(t.env, c.f.NewVarLike)
		if t != fr.own {
			kind = "outer." + strconv.Itoa(len(fr.Exits))
		}
		k := &join.Cont{Role: "k_exit", Env: env, Kind: join.Leave, Exit: len(fr.Exits)}
		k.Calls[0].Args = slices.Clone(env)
		fr.leavers[t], fr.last = k, append(fr.last, k)
		fr.Exits, fr.Fragment.Exits = append(fr.Exits, c.reach(fr.host, t)), append(fr.Fragment.Exits, kind)
	}
	return fr.leavers[t]
}

func (c *converter) call(t *target, args []op.Value) join.Call {
	return join.Call{To: c.reach(c.in, t), Args: c.useAll(args)}
}

func (c *converter) transfer(s *step.Stmt) join.Call {
	if s.Kind == step.Repeat {
		return c.call(&c.repeats[s.Region.Label], s.Args)
	}
	return c.call(&c.exits[s.Region.Label], s.Args)
}

// body converts statements. What follows a conditional exit gets the given role.
func (c *converter) body(body []step.Stmt, role string) {
	for i := range body {
		switch s := &body[i]; {
		case s.Kind == step.Do:
			c.useAll(s.Args)
			c.depthOf[s.Dst], c.lets = c.in.depth, append(c.lets, s.Instr)
		case s.Encloses():
			c.region(s)
		case s.Kind == step.Ret:
			c.end(join.Ret, s.Pos).Arg = c.use(c.in, s.Args[0])
		case s.Cond == op.None:
			c.end(join.Goto, s.Pos, c.transfer(s))
		default:
			next := &join.Cont{Role: role}
			yes, no := c.transfer(s), join.Call{To: next}
			if s.Unless {
				yes, no = no, yes
			}
			c.end(join.If, s.Pos, yes, no).Arg = c.use(c.in, s.Cond)
			c.start(next)
		}
	}
}

// close converts a body whose end leads to t.
func (c *converter) close(body []step.Stmt, role string, t *target) {
	if c.body(body, role); c.at != nil {
		c.end(join.Goto, source.NoPos, c.call(t, nil))
	}
}

func (c *converter) region(s *step.Stmt) {
	exit := &c.exits[s.Region.Label]
	*exit = target{in: c.in, env: s.Region.Yields}
	switch s.Kind {
	case step.Block:
		c.close(s.Region.Body, "k_next", exit)
	case step.If:
		k := c.end(join.If, s.Pos)
		k.Arg = c.use(c.in, s.Cond)
		k.Calls = [2]join.Call{c.arm(s.Region.Body, "k_then", exit), c.arm(s.Region.Else, "k_else", exit)}
	case step.Loop:
		c.loop(s, exit)
	}
	if exit.cont != nil {
		c.start(exit.cont)
	}
}

// arm returns the call that runs one arm of an if. An arm that only transfers
// needs no continuation.
func (c *converter) arm(body []step.Stmt, role string, exit *target) join.Call {
	if len(body) == 0 {
		return c.call(exit, nil)
	}
	if body[0].Leaves() && body[0].Kind != step.Ret {
		return c.transfer(&body[0])
	}
	k := &join.Cont{Role: role}
	c.start(k)
	c.close(body, "k_next", exit)
	return join.Call{To: k}
}

func (c *converter) loop(s *step.Stmt, exit *target) {
	r, host := s.Region, c.in
	fr := &fragment{
		Boundary: join.Boundary{Fragment: &join.Fragment{}},
		host:     host, depth: host.depth + 1, own: exit,
		inputs: map[op.Value]op.Value{}, leavers: map[*target]*join.Cont{},
	}
	c.end(join.Enter, s.Pos, join.Call{Args: c.useAll(s.Args)}).Enters = &fr.Boundary

	c.in = fr
	repeat := &c.repeats[r.Label]
	*repeat = target{in: fr, cont: &join.Cont{Role: "loop_step", Env: r.Carriers}, env: r.Carriers}
	c.start(repeat.cont)
	if !slices.ContainsFunc(r.Body, func(s step.Stmt) bool { return s.Kind == step.Exit && s.Cond != op.None }) {
		body := &join.Cont{Role: "loop_body"} // the step has nothing to test
		c.end(join.Goto, s.Pos, join.Call{To: body})
		c.start(body)
	}
	c.close(r.Body, "loop_body", repeat)
	for _, k := range fr.last {
		fr.Fragment.Append(k)
	}
	c.in = host
}
