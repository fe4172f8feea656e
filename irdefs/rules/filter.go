package rules

import "slices"

// Most rules fail at once, on an operand of the root. A filter tests the first
// two operands against a summary that is made once for each instruction, so that
// such a rule costs a few comparisons and no call of the IR.

// A summary is what the filters see of one operand.
type summary struct {
	constant bool
	bits     int64 // of a constant
	t        Type  // unset if no filter asks
	code     int   // of its definition, noCode, or unknownCode until a filter asks
}

const (
	noCode      = -1
	unknownCode = -2
)

// A filter is what a pattern asks of one operand of its root.
type filter struct {
	constant bool
	literal  *Const
	without  Type // the types that it must not have
	code     int  // or noCode
}

// addFilters derives the filters of a rule from its pattern.
func (rule *instance) addFilters() {
	rule.filters = [2]filter{{code: noCode}, {code: noCode}}
	values := slices.DeleteFunc(slices.Clone(rule.pattern.args), func(t *term) bool { return t.immediate })
	for i, t := range values[:min(len(values), len(rule.filters))] {
		switch f := &rule.filters[i]; t.kind {
		case literal:
			f.constant, f.literal = true, &t.value
		case operation:
			f.code = t.code
		default:
			if f.constant = rule.variables[t.slot].constant; t.want != 0 {
				f.without = ^t.want
			}
		}
	}
	// A rule that only exchanges two operands would change nothing the other way round.
	if p, r := rule.pattern, rule.result; r.kind == operation && r.code == p.code && len(p.args) == 2 && len(r.args) == 2 &&
		sameVariable(p.args[0], r.args[1]) && sameVariable(p.args[1], r.args[0]) {
		p.swap = 0
	}
}

func sameVariable(a, b *term) bool { return a.kind == slot && b.kind == slot && a.slot == b.slot }

// summaries describes the first two operands of an instruction.
type summaries[V comparable] struct {
	operands []V
	of       [2]summary
}

func (w *Rewriter[I, V]) summarise(s *summaries[V], in I, typed bool) {
	s.operands = w.Func.Operands(in)
	for i := range min(len(s.operands), len(s.of)) {
		c, of := w.Func.Const(s.operands[i]), &s.of[i]
		if of.constant, of.bits, of.code = c.Kind != 0, c.Int, unknownCode; typed {
			of.t = w.Func.TypeOf(s.operands[i])
		}
	}
}

// mayMatch reports false only if the rule cannot match.
func (w *Rewriter[I, V]) mayMatch(rule *instance, s *summaries[V]) bool {
	first, second := &rule.filters[0], &rule.filters[1]
	if len(s.operands) < rule.pattern.values {
		return false
	}
	return first.admits(&s.of[0]) && second.admits(&s.of[1]) && w.defines(first, s, 0) && w.defines(second, s, 1) ||
		rule.pattern.swap != 0 && first.admits(&s.of[1]) && second.admits(&s.of[0]) && w.defines(first, s, 1) && w.defines(second, s, 0)
}

func (f *filter) admits(s *summary) bool {
	return s.t&f.without == 0 && (!f.constant || s.constant) && (f.literal == nil || f.literal.Int == s.bits)
}

// defines reports whether an operand has the definition that a filter asks for.
func (w *Rewriter[I, V]) defines(f *filter, s *summaries[V], i int) bool {
	if f.code == noCode {
		return true
	}
	if s.of[i].code == unknownCode {
		s.of[i].code = noCode
		if def, ok := w.Func.Def(s.operands[i]); ok {
			s.of[i].code = w.Func.Opcode(def)
		}
	}
	return s.of[i].code == f.code
}
