package mirjson

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// Traits are the things about a value that the reference's VM may mishandle, and
// that a proven type is too coarse, or under some pipelines too weak, to rule out.
type traits uint8

const (
	floating traits = 1 << iota // it may be a Float
	nonASCII                    // it may hold non-ASCII text of the program's own
)

func traitsOf(c op.Const) traits {
	if c.Kind == op.Floats {
		return floating
	} else if strings.ContainsFunc(c.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return nonASCII
	}
	return 0
}

// A place is somewhere that values pass through: a variable, a function's result
// or its slots, or a hub that stands for many places at once.
type place struct {
	f   *mir.Func
	v   op.Value
	hub string
}

// flows is what a look at the whole program tells the exporter.
type flows struct {
	boxes   []*op.Class // those that are made somewhere
	lambdas []*mir.Func

	hasAncestors bool                   // whether some box looks in its ancestors for methods
	owners       map[string][]*op.Class // the boxes and their ancestors that list a method of each name

	into   map[place][]place
	traits map[place]traits
}

func (fl *flows) of(f *mir.Func, v op.Value) traits { return fl.traits[place{f: f, v: v}] }

// traceFlows spreads traits from where they arise, ignoring the order of
// instructions. All objects together are one hub, the heap.
func traceFlows(m *mir.Module) *flows {
	fl := &flows{owners: map[string][]*op.Class{}, into: map[place][]place{}, traits: map[place]traits{}}
	t := &tracer{flows: fl, m: m, seen: map[string]bool{}}
	for _, t.f = range m.Funcs {
		for _, b := range t.f.Blocks {
			for i := range b.Instrs {
				t.instr(&b.Instrs[i])
			}
			for _, e := range b.Edges() {
				for i, arg := range e.Args {
					t.flow(t.operand(arg), place{f: t.f, v: e.To.Phis[i]})
				}
			}
			if b.Kind == mir.Ret {
				t.flow(t.operand(b.Arg), place{f: t.f})
			}
		}
	}
	for i := 0; i < len(t.work); i++ {
		for _, to := range fl.into[t.work[i]] {
			t.mark(to, fl.traits[t.work[i]])
		}
	}
	return fl
}

type tracer struct {
	*flows
	m    *mir.Module
	f    *mir.Func
	seen map[string]bool // boxes and lambdas
	work []place
}

func heap() place { return place{hub: "heap"} }

func (t *tracer) flow(from, to place) { t.into[from] = append(t.into[from], to) }

// mark gives a place those of the traits that its type allows.
func (t *tracer) mark(p place, add traits) {
	kinds := op.AnyKind
	if p.v.IsVar() {
		kinds = p.f.TypeOf(p.v).Kinds
	} else if p == heap() { // storing a Float is refused
		kinds &^= op.Floats
	}
	if kinds&op.Floats == 0 {
		add &^= floating
	}
	if kinds&op.Strings == 0 {
		add &^= nonASCII
	}
	if old := t.traits[p]; add&^old != 0 {
		t.traits[p], t.work = old|add, append(t.work, p)
	}
}

func (t *tracer) operand(v op.Value) place {
	p := place{f: t.f, v: v}
	t.mark(p, traitsOf(t.f.Const(v)))
	return p
}

func (t *tracer) instr(in *op.Instr) {
	result := place{f: t.f, v: in.Dst}
	if in.Dst == op.None {
		result = place{hub: "unused"}
	}
	takers := []place{result} // of every operand
	switch in.Op {
	case op.Call:
		callee := t.m.Lookup(in.Name)
		for i, arg := range in.Args {
			t.flow(t.operand(arg), place{f: callee, v: callee.Params[i]})
		}
		t.flow(place{f: callee}, result)
		return
	case op.Load, op.Store:
		slots := place{f: t.f, hub: "slot " + strconv.Itoa(int(in.Int))}
		t.flow(slots, result)
		takers = []place{slots}
	case op.Alloc, op.Instance:
		t.makes(t.m.Class(in.Name))
	case op.Closure:
		if lambda := t.m.Lookup(in.Name); t.first("lambda " + in.Name) {
			t.lambdas = append(t.lambdas, lambda)
			t.answers("", lambda)
		}
	case op.Invoke, op.Apply, op.GetProp:
		t.flow(place{hub: "from " + in.Name}, result)
		takers = append(takers, place{hub: "to " + in.Name})
	}
	info := op.InfoOf(in.Op)
	if info.Gives == op.Floats {
		t.mark(result, floating)
	}
	stores := info.Flow == op.Stores && in.Op != op.Store || info.Flow == op.Builds
	loads := in.Op == op.GetGlobal
	for _, callee := range builtinsOf(in) {
		stores = stores || callee.Effects&(builtin.Writes|builtin.Allocates) != 0
		if callee.Result&builtin.Floats != 0 && callee.Result != builtin.AnyKind {
			t.mark(result, floating)
		}
	}
	if stores {
		takers = append(takers, heap())
	}
	for _, arg := range in.Args {
		loads = loads || !t.f.TypeOf(arg).Only(op.Scalars)
		for _, taker := range takers {
			t.flow(t.operand(arg), taker)
		}
	}
	if loads && in.Op != op.Copy {
		t.flow(heap(), result)
	}
}

// builtinsOf returns the built-ins that an instruction may run.
func builtinsOf(in *op.Instr) []*builtin.Builtin {
	switch in.Op {
	case op.Builtin:
		return []*builtin.Builtin{builtin.Lookup(in.Name)}
	case op.Invoke:
		return slices.DeleteFunc(slices.Clone(builtin.MethodsNamed(in.Name)), func(b *builtin.Builtin) bool { return b.Params[0].Accepts == builtin.Others })
	}
	return nil
}

func (t *tracer) first(key string) bool {
	seen := t.seen[key]
	t.seen[key] = true
	return !seen
}

func (t *tracer) makes(c *op.Class) {
	if !t.first("box " + c.Name) {
		return
	}
	t.boxes, t.hasAncestors = append(t.boxes, c), t.hasAncestors || c.Ancestors != nil
	t.mark(heap(), traitsOf(op.Const{Text: c.Name}))
	for _, owner := range t.m.Lineage(c) {
		if !t.first("methods " + owner.Name) {
			continue
		}
		for _, method := range owner.Methods {
			if owners := t.owners[method.Name]; len(owners) == 0 || owners[len(owners)-1] != owner {
				t.owners[method.Name] = append(owners, owner)
			}
		}
		for _, method := range slices.Concat(owner.Methods, owner.Getters) {
			f := t.m.Lookup(method.Func)
			if t.answers(method.Name, f); t.m.GivesText(method) {
				t.flow(place{f: f}, heap())
			}
		}
	}
}

// answers lets dynamic calls of a name reach f. Those of closures have no name.
func (t *tracer) answers(name string, f *mir.Func) {
	for _, param := range f.Params[1:] {
		t.flow(place{hub: "to " + name}, place{f: f, v: param})
	}
	t.flow(place{f: f}, place{hub: "from " + name})
}
