package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/util/spell"
)

// An instance is a rule for one choice of its alternatives, ready to match.
type instance struct {
	*Rule
	pattern, result *term
	guards          []*term
	computed        []*term // the parts of the result that are worked out before any edit
	variables       []variable
	filters         [2]filter
	commutative     int     // how many operations of the pattern match both ways
	literals        []Const // for the checker to try
	usesAnswer      string  // a query whose answer is more than a guard
}

// A variable is a slot of the match: a name of the pattern, or a computed part
// of the result.
type variable struct {
	name     string
	t        Type // what is proven of it once the rule applies; 0 if it is computed
	constant bool // whether the rule applies only if it is a constant
	free     bool // whether it may be any value of its type
}

type termKind uint8

const (
	slot termKind = iota
	literal
	operation
	function
	query
	isConst
	isVar
)

// A term is a node of a pattern, a guard or a result.
type term struct {
	kind      termKind
	immediate bool   // whether it is an immediate of the operation above it
	open      bool   // whether more operands may follow args
	swap      uint16 // the bit that exchanges the first two operands
	want      Type   // what a pattern asks of the value, if anything
	slot      int    // the variable that it binds or reads, or noSlot
	code      int    // of an operation or a query
	values    int    // how many of args are not immediates
	args      []*term
	value     Const
	eval      func([]Const) (Const, bool)
}

const (
	noSlot         = -1
	maxVariables   = 64
	maxCommutative = 10
)

// A compiler resolves the names of a rule and checks its types.
type compiler struct {
	d           *Dialect
	alternative int
	op          int  // what $op stands for
	unfit       bool // whether the rule makes no sense for that operation
	*instance
}

// compile returns nil if the instance has another root, or doesn't exist.
func (c *compiler) compile(r *Rule, root int) *instance {
	for _, head := range r.syntax.heads {
		if _, ok := c.relative(r, head); !ok && strings.HasPrefix(head, anyOp) {
			return nil
		}
	}
	if root != anyRoot && c.name(r, r.head) != c.d.Ops[root].Name {
		return nil
	}
	c.instance = &instance{Rule: r}
	c.instance.pattern = c.pattern(r.syntax.pattern, Operand{})
	for _, guard := range r.syntax.guards {
		c.guards = append(c.guards, c.guard(guard))
	}
	if c.instance.result, _ = c.result(r.syntax.result, Operand{}); c.unfit {
		return nil
	}
	c.addFilters()
	return c.instance
}

// mismatchf is a fault, unless $op may be its cause.
func (c *compiler) mismatchf(format string, args ...any) {
	if !strings.Contains(c.text, "("+anyOp) {
		c.failf(format, args...)
	}
	c.unfit = true
}

// relative resolves $op or $op.NAME.
func (c *compiler) relative(r *Rule, head string) (code int, ok bool) {
	name, related := strings.CutPrefix(head, anyOp+".")
	if !related || c.d.Ops[c.op].Name == "" {
		return c.op, head == anyOp && c.d.Ops[c.op].Name != ""
	}
	if c.d.Relations[name] == nil {
		r.unknown("relation", name, slices.Sorted(maps.Keys(c.d.Relations)))
	}
	return c.d.Relations[name](c.op)
}

// name returns what the head of a list says in this instance.
func (c *compiler) name(r *Rule, head string) string {
	if code, ok := c.relative(r, head); ok {
		return c.d.Ops[code].Name
	}
	if strings.Contains(head, "|") {
		return strings.Split(head, "|")[c.alternative]
	}
	return head
}

func (r *Rule) unknown(what, name string, known []string) {
	if near := spell.Nearest(name, known); near != "" {
		r.failf("unknown %s %q; did you mean %q?", what, name, near)
	}
	r.failf("unknown %s %q", what, name)
}

// call resolves the head of a list, and checks the number of its arguments.
func (c *compiler) call(e *expr, arguments int, open bool) *term {
	t, name, arity := &term{slot: noSlot, open: open}, c.name(c.Rule, e.word), 1
	if code := c.d.opNamed(name); code >= 0 && name != "" {
		if o := &c.d.Ops[code]; !o.takes(arguments) && (!open || arguments > len(o.Operands)) {
			c.mismatchf("%s takes %d operands, and has %d in %s", name, len(o.Operands), arguments, e)
		}
		t.kind, t.code = operation, code
		return t
	}
	functions := slices.Concat(c.d.Functions, standardFunctions)
	if i := slices.IndexFunc(functions, func(f Function) bool { return f.Name == name }); i >= 0 {
		t.kind, t.eval, arity = function, functions[i].Eval, functions[i].Arity
	} else if i := slices.IndexFunc(c.d.Queries, func(q Query) bool { return q.Name == name }); i >= 0 {
		t.kind, t.code, arity = query, i, c.d.Queries[i].Arity
	} else if name == "const" {
		t.kind = isConst
	} else if name == "var" {
		t.kind = isVar
	} else {
		known := []string{"const", "var"}
		for _, o := range c.d.Ops {
			known = append(known, o.Name)
		}
		for _, f := range functions {
			known = append(known, f.Name)
		}
		c.unknown("operation", name, known)
	}
	if arguments != arity {
		c.failf("%s takes %d arguments, and has %d in %s", name, arity, arguments, e)
	}
	return t
}

func (t *term) add(arg *term, at Operand) {
	if arg.immediate, t.args = at.Immediate, append(t.args, arg); !at.Immediate {
		t.values++
	}
}

// constant returns the term of a word that is a literal, or nil.
func (c *compiler) constant(e *expr, at Operand) *term {
	value, ok := c.literal(e.word)
	if !ok {
		return nil
	}
	if c.d.typeOf(value)&c.d.orAll(at.Type) == 0 {
		c.mismatchf("%s stands where %s is needed", e, c.d.typeText(c.d.orAll(at.Type)))
	}
	c.literals = append(c.literals, value)
	return &term{kind: literal, slot: noSlot, value: value}
}

func (c *compiler) pattern(e *expr, at Operand) *term {
	if !e.list {
		if t := c.constant(e, at); t != nil {
			return t
		}
		name, annotation, annotated := strings.Cut(e.word, ":")
		t := &term{kind: slot}
		if annotated {
			t.want = c.annotation(annotation)
		}
		t.slot = c.bind(name, c.d.orAll(at.Type)&c.d.orAll(t.want), true)
		if v := &c.variables[t.slot]; at.Immediate {
			v.constant = true
		}
		return t
	}
	args, open := e.args, false
	if last := len(args) - 1; last >= 0 && args[last].word == "..." {
		args, open = args[:last], true
	}
	t := c.call(e, len(args), open)
	if t.kind != operation || at.Immediate {
		c.failf("%s cannot be matched there: only an instruction that gives an operand can", e)
	}
	o := &c.d.Ops[t.code]
	gives := c.d.orAll(o.Gives) & c.d.orAll(at.Type)
	if gives == 0 {
		c.mismatchf("%s stands where %s is needed", e, c.d.typeText(at.Type))
	}
	if e.label != "" {
		t.slot, t.want = c.bind(e.label, gives, false), o.Gives
	}
	if o.Commutative && len(args) >= 2 {
		if c.commutative == maxCommutative {
			c.failf("a pattern has at most %d commutative operations", maxCommutative)
		}
		t.swap, c.commutative = 1<<(maxCommutative-1-c.commutative), c.commutative+1
	}
	for i, arg := range args {
		t.add(c.pattern(arg, o.operand(i)), o.operand(i))
	}
	return t
}

func (c *compiler) annotation(text string) (t Type) {
	for name := range strings.SplitSeq(text, "|") {
		i := slices.IndexFunc(c.d.Types, func(basic BasicType) bool { return basic.Name == name })
		if i < 0 {
			c.unknown("type", name, strings.Split(c.d.typeText(c.d.orAll(0)), "|"))
		}
		t |= 1 << i
	}
	return t
}

func (c *compiler) lookup(name string) int {
	return slices.IndexFunc(c.variables, func(v variable) bool { return v.name == name && name != "_" })
}

func (c *compiler) declare(v variable) int {
	if len(c.variables) == maxVariables {
		c.failf("a rule has at most %d variables", maxVariables)
	}
	c.variables = append(c.variables, v)
	return len(c.variables) - 1
}

func (c *compiler) bind(name string, t Type, free bool) int {
	i := c.lookup(name)
	if i < 0 {
		i = c.declare(variable{name: name, t: t, free: free})
	} else if !free {
		c.failf("%s must name its instruction where it first occurs", name)
	}
	c.narrow(i, t)
	return i
}

func (c *compiler) narrow(i int, t Type) {
	if v := &c.variables[i]; v.t&t == 0 {
		c.mismatchf("no value has every type that %s must have", v.name)
	}
	c.variables[i].t &= t
}

// word compiles a literal or a variable of a guard or a result.
func (c *compiler) word(e *expr, at Operand) *term {
	if t := c.constant(e, at); t != nil {
		return t
	}
	i := c.lookup(e.word)
	if i < 0 {
		c.failf("`%s` is not a variable of the pattern", e.word)
	}
	return &term{kind: slot, slot: i}
}

func (c *compiler) guard(e *expr) *term {
	t := c.call(e, len(e.args), false)
	switch t.kind {
	case isConst, isVar:
		if e.args[0].list || c.lookup(e.args[0].word) < 0 {
			c.failf("%s must name a variable of the pattern", e)
		}
		if t.slot = c.lookup(e.args[0].word); t.kind == isConst {
			c.variables[t.slot].constant = true
		}
		return t
	case query:
		return c.arguments(t, e)
	}
	return c.computation(e, Operand{})
}

// computation compiles what is worked out while the rule is matched.
func (c *compiler) computation(e *expr, at Operand) *term {
	if !e.list {
		t := c.word(e, at)
		if t.kind == slot {
			c.variables[t.slot].constant = true
			c.narrow(t.slot, c.d.orAll(at.Type))
		}
		return t
	}
	t := c.call(e, len(e.args), false)
	switch t.kind {
	case isConst, isVar:
		c.failf("%s must be a guard of its own", e)
	case query:
		c.usesAnswer = c.d.Queries[t.code].Name
	}
	return c.arguments(t, e)
}

func (c *compiler) arguments(t *term, e *expr) *term {
	for i, arg := range e.args {
		switch {
		case t.kind == operation:
			t.args = append(t.args, c.computation(arg, c.d.Ops[t.code].operand(i)))
		case t.kind == query && !arg.list:
			t.args = append(t.args, c.word(arg, Operand{}))
		default:
			t.args = append(t.args, c.computation(arg, Operand{}))
		}
	}
	return t
}

// result returns the term and what is proven of its type, or 0 if that shows
// only when the rule is run.
func (c *compiler) result(e *expr, at Operand) (*term, Type) {
	if e.label != "" {
		c.failf("only a pattern can name an instruction, as %s does", e)
	}
	if !e.list && !at.Immediate {
		t := c.word(e, at)
		if t.kind == literal {
			return t, c.d.typeOf(t.value) & c.d.orAll(at.Type)
		}
		return t, c.proven(e, c.variables[t.slot].t, at)
	}
	if at.Immediate || c.call(e, len(e.args), false).kind != operation {
		computed := c.computation(e, at)
		i := c.declare(variable{name: "_"})
		c.computed = append(c.computed, &term{slot: i, args: []*term{computed}})
		return &term{kind: slot, slot: i}, 0
	}
	t := c.call(e, len(e.args), false)
	o, types, literals := &c.d.Ops[t.code], make([]Type, len(e.args)), make([]Const, len(e.args))
	for i, arg := range e.args {
		if !arg.list {
			literals[i], _ = c.literal(arg.word)
		}
		operand, proven := c.result(arg, o.operand(i))
		t.add(operand, o.operand(i))
		if types[i] = proven; proven == 0 {
			types[i] = c.d.orAll(o.operand(i).Type)
		}
	}
	if c.d.ResultType != nil && !c.unfit {
		return t, c.proven(e, c.d.ResultType(t.code, types, literals), at)
	}
	return t, c.proven(e, o.Gives, at)
}

// proven checks that a part of a result is sure to have the type of its place.
func (c *compiler) proven(e *expr, t Type, at Operand) Type {
	if stray := t &^ c.d.orAll(at.Type); stray != 0 {
		want, hint := c.d.typeText(at.Type), ""
		if !e.list {
			hint = "; write " + e.word + ":" + want + " in the pattern"
		}
		c.mismatchf("the result needs %s to be %s, but it may be %s%s", e, want, c.d.example(stray), hint)
	}
	return t
}
