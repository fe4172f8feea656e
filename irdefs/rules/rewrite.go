package rules

import (
	"slices"
	"strings"
)

// A Func is a function in SSA form, with instructions I and values V, as a
// [Rewriter] sees it. The slices that its methods receive are only lent.
type Func[I any, V comparable] interface {
	// Opcode returns the place of an instruction's operation in [Dialect.Ops].
	Opcode(in I) int

	// Operands returns the operands that are not immediates, without copying.
	Operands(in I) []V

	// Immediate returns one immediate, counting only those.
	Immediate(in I, i int) Const

	// Def returns the instruction that gives v. It reports false if there is
	// none, or if running it again at the root might give something else.
	Def(v V) (I, bool)

	// Const returns the content of v, or the zero Const if it is not constant.
	Const(v V) Const

	// TypeOf returns the basic types that v may have.
	TypeOf(v V) Type

	// Query answers Dialect.Queries[query], or reports that the rule doesn't
	// apply. As a guard, it holds if the answer is a constant other than 0 or false.
	Query(query int, args []Arg[V]) (Arg[V], bool)

	// Intern returns a value that holds a constant, valid at the root.
	Intern(c Const) V

	// New makes an instruction that is not yet part of the function.
	New(code int, immediates []Const, operands []V) I

	// Insert puts an instruction from New just before the root, with the root's
	// source position, and returns its result.
	Insert(in I) V

	// Replace changes the operation and the operands of the root or of an
	// instruction from New. Its result and its source position stay.
	Replace(in I, code int, immediates []Const, operands []V)

	// Forward says that the result of the root is v, and that it does nothing.
	Forward(root I, v V)

	// Size counts the instructions, to tell a long rewrite from an endless one.
	Size() int
}

// An Arg is what a variable of a rule is bound to: Const if that has a Kind, as
// for an immediate or a computed constant, and otherwise Value.
type Arg[V comparable] struct {
	Value V
	Const Const
}

// A Rewriter applies a set of rules to instructions. It is for one goroutine,
// and allocates nothing once its scratch space has grown.
type Rewriter[I any, V comparable] struct {
	Rules *Set
	Func  Func[I, V]

	// Applied, if set, is called for each rule that applies.
	Applied func(*Rule)

	stack  []Arg[V] // the variables of the rules being applied, and arguments
	frame  int      // where the variables of the current rule start
	bound  uint64   // which of them are bound
	swaps  uint16   // which commutative operations are tried the other way round
	latest uint16   // the last of them that the attempt reached
	consts []Const
	values []V

	steps, maxSteps int
	suspects        []*Rule // the rules applied after usualSteps
	checking        bool
}

// usualSteps is more rewrites than one instruction takes, unless a rule works
// its way up a long chain or the rules never end.
const usualSteps = 64

// Rewrite applies rules to an instruction, the root, and to those that they put
// before it, until none applies. Visit definitions before their uses. The error
// is an [*Error] that names rules that undo each other.
func (w *Rewriter[I, V]) Rewrite(root I) (changed bool, err error) {
	w.steps, w.suspects = 0, w.suspects[:0]
	if v, forwarded := w.simplify(root); forwarded {
		w.Func.Forward(root, v)
	}
	if w.endless() {
		return true, loopError(w.suspects)
	}
	return w.steps > 0, nil
}

func (w *Rewriter[I, V]) endless() bool { return w.steps > usualSteps && w.steps >= w.maxSteps }

func loopError(rules []*Rule) *Error {
	if len(rules) == 1 {
		return &Error{rules[0], "this rule applies to its own result without end: " + rules[0].String()}
	}
	slices.SortStableFunc(rules, func(a, b *Rule) int { return a.Line - b.Line })
	var text strings.Builder
	for _, r := range rules {
		text.WriteString("\n  " + r.Where() + ": " + r.String())
	}
	return &Error{rules[0], "these rules undo each other without end:" + text.String()}
}

// simplify rewrites in place, unless the instruction comes down to a value.
func (w *Rewriter[I, V]) simplify(in I) (v V, forwarded bool) {
	var operands summaries[V]
again:
	candidates := w.Rules.rootedAt(w.Func.Opcode(in))
	if len(candidates.rules) == 0 || w.endless() {
		return v, false
	}
	w.summarise(&operands, in, candidates.typed)
	for _, rule := range candidates.rules {
		if !w.mayMatch(rule, &operands) {
			continue
		}
		if v, forwarded, applied := w.apply(rule, in); forwarded {
			return v, true
		} else if applied {
			goto again
		}
	}
	return v, false
}

func (w *Rewriter[I, V]) apply(rule *instance, in I) (v V, forwarded, applied bool) {
	outer, frame := w.frame, len(w.stack)
	w.stack, w.frame = slices.Grow(w.stack, len(rule.variables))[:frame+len(rule.variables)], frame
	if applied = w.find(rule, in); applied {
		w.count(rule.Rule)
		v, forwarded = w.replace(rule.result, in)
	}
	w.stack, w.frame = w.stack[:frame], outer
	return v, forwarded, applied
}

func (w *Rewriter[I, V]) count(r *Rule) {
	if w.steps++; w.steps == usualSteps {
		w.maxSteps = 2*usualSteps + 2*w.Func.Size()
	} else if w.steps > usualSteps && !slices.Contains(w.suspects, r) {
		w.suspects = append(w.suspects, r)
	}
	if !w.checking {
		r.fired.Add(1)
	}
	if w.Applied != nil {
		w.Applied(r)
	}
}

// find binds the variables of a rule, trying each order of the commutative
// operands. Their bits fall in the order in which a match reaches them, so after
// a failure it skips the orders that differ only in those not reached.
func (w *Rewriter[I, V]) find(rule *instance, in I) bool {
	for w.swaps = 0; w.swaps < 1<<maxCommutative; w.swaps = (w.swaps | (w.latest - 1)) + 1 {
		w.bound, w.latest = 0, 1<<maxCommutative
		if w.matchOperands(rule.pattern, in) && w.admits(rule) && !w.changesNothing(rule.result, in) {
			return true
		}
	}
	return false
}

func (w *Rewriter[I, V]) matchOperands(t *term, in I) bool {
	operands := w.Func.Operands(in)
	if len(operands) != t.values && (!t.open || len(operands) < t.values) {
		return false
	}
	if t.swap != 0 {
		w.latest = t.swap
	}
	swapped, next, immediates := w.swaps&t.swap != 0, 0, 0
	for _, arg := range t.args {
		var matches bool
		switch {
		case arg.immediate:
			c := w.Func.Immediate(in, immediates)
			matches = arg.kind == literal && c == arg.value || arg.kind == slot && w.bind(arg.slot, Arg[V]{Const: c})
			immediates++
		case swapped && next < 2:
			matches, next = w.match(arg, operands[1-next]), next+1
		default:
			matches, next = w.match(arg, operands[next]), next+1
		}
		if !matches {
			return false
		}
	}
	return true
}

func (w *Rewriter[I, V]) match(t *term, v V) bool {
	if t.kind == literal {
		return w.Func.Const(v) == t.value
	}
	if t.want != 0 && w.Func.TypeOf(v)&^t.want != 0 || t.slot != noSlot && !w.bind(t.slot, Arg[V]{Value: v}) {
		return false
	}
	if t.kind == slot {
		return true
	}
	def, ok := w.Func.Def(v)
	return ok && w.Func.Opcode(def) == t.code && w.matchOperands(t, def)
}

func (w *Rewriter[I, V]) bind(slot int, a Arg[V]) bool {
	if w.bound&(1<<slot) != 0 {
		return w.same(w.stack[w.frame+slot], a)
	}
	w.stack[w.frame+slot], w.bound = a, w.bound|1<<slot
	return true
}

func (w *Rewriter[I, V]) same(a, b Arg[V]) bool {
	if a == b {
		return true
	}
	c := w.constOf(a)
	return c.Kind != 0 && c == w.constOf(b)
}

func (w *Rewriter[I, V]) constOf(a Arg[V]) Const {
	if a.Const.Kind != 0 {
		return a.Const
	}
	return w.Func.Const(a.Value)
}

func (w *Rewriter[I, V]) valueOf(a Arg[V]) V {
	if a.Const.Kind != 0 {
		return w.Func.Intern(a.Const)
	}
	return a.Value
}

// admits tests the guards, and works out the computed parts of the result.
func (w *Rewriter[I, V]) admits(rule *instance) bool {
	for _, guard := range rule.guards {
		if guard.kind == isConst || guard.kind == isVar {
			if constant := w.constOf(w.stack[w.frame+guard.slot]).Kind != 0; constant != (guard.kind == isConst) {
				return false
			}
		} else if answer, ok := w.compute(guard); !ok || w.constOf(answer).Int == 0 {
			return false
		}
	}
	for _, part := range rule.computed {
		t := part.args[0]
		a, ok := w.compute(t)
		if !ok || t.kind != query && w.constOf(a).Kind == 0 {
			return false
		}
		w.stack[w.frame+part.slot] = a
	}
	return true
}

// compute evaluates a term without editing the function.
func (w *Rewriter[I, V]) compute(t *term) (result Arg[V], ok bool) {
	switch t.kind {
	case slot:
		return w.stack[w.frame+t.slot], true
	case literal:
		return Arg[V]{Const: t.value}, true
	}
	base := len(w.stack)
	for _, arg := range t.args {
		a, ok := w.compute(arg)
		if w.stack = append(w.stack, a); !ok {
			w.stack = w.stack[:base]
			return result, false
		}
	}
	if t.kind == query {
		result, ok = w.Func.Query(t.code, w.stack[base:])
	} else {
		result.Const, ok = w.fold(t, w.stack[base:])
	}
	w.stack = w.stack[:base]
	return result, ok
}

// fold runs an operation or a function, if its arguments are all constants.
func (w *Rewriter[I, V]) fold(t *term, args []Arg[V]) (Const, bool) {
	w.consts = w.consts[:0]
	for _, a := range args {
		c := w.constOf(a)
		if c.Kind == 0 {
			return c, false
		}
		w.consts = append(w.consts, c)
	}
	if t.kind == function {
		return t.eval(w.consts)
	}
	c, err := w.Rules.dialect.eval(t.code, w.consts)
	return c, err == nil && c.Kind != ObjectKind
}

// changesNothing reports whether the result is the instruction as it stands,
// which lets a rule put commutative operands in order.
func (w *Rewriter[I, V]) changesNothing(result *term, in I) bool {
	if result.kind != operation || result.code != w.Func.Opcode(in) || result.values != len(w.Func.Operands(in)) {
		return false
	}
	operands, immediates, base := w.Func.Operands(in), 0, len(w.stack)
	for _, arg := range result.args {
		var now Arg[V]
		if arg.immediate {
			now.Const, immediates = w.Func.Immediate(in, immediates), immediates+1
		} else {
			now.Value, operands = operands[0], operands[1:]
		}
		a, ok := w.compute(arg)
		if w.stack = append(w.stack, a); !ok || !w.same(a, now) {
			w.stack = w.stack[:base]
			return false
		}
	}
	_, folds := w.foldResult(result, w.stack[base:])
	w.stack = w.stack[:base]
	return !folds
}

func (w *Rewriter[I, V]) foldResult(t *term, args []Arg[V]) (Const, bool) {
	if !w.Rules.dialect.Ops[t.code].Folds {
		return Const{}, false
	}
	return w.fold(t, args)
}

// replace makes an instruction the result, unless that is a value.
func (w *Rewriter[I, V]) replace(result *term, in I) (v V, forwarded bool) {
	if a, done := w.prepare(result); done {
		return w.valueOf(a), true
	}
	w.Func.Replace(in, result.code, w.consts, w.values)
	return v, false
}

// build inserts the instructions of an operand of a result.
func (w *Rewriter[I, V]) build(t *term) Arg[V] {
	if a, done := w.prepare(t); done {
		return a
	}
	in := w.Func.New(t.code, w.consts, w.values)
	v, forwarded := w.simplify(in)
	if !forwarded {
		v = w.Func.Insert(in)
	}
	return Arg[V]{Value: v}
}

// prepare returns the value of a term that needs no instruction. Of any other it
// builds the operands, and leaves them in w.consts and w.values.
func (w *Rewriter[I, V]) prepare(t *term) (a Arg[V], done bool) {
	if t.kind != operation {
		return w.compute(t)
	}
	base := len(w.stack)
	for _, arg := range t.args {
		built := w.build(arg)
		w.stack = append(w.stack, built)
	}
	args := w.stack[base:]
	if a.Const, done = w.foldResult(t, args); !done {
		w.consts, w.values = w.consts[:0], w.values[:0]
		for i, arg := range args {
			if t.args[i].immediate {
				w.consts = append(w.consts, w.constOf(arg))
			} else {
				w.values = append(w.values, w.valueOf(arg))
			}
		}
	}
	w.stack = w.stack[:base]
	return a, done
}
