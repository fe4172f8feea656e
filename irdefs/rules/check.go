package rules

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// loopTrials is how many matches of each rule are rewritten to the end.
const loopTrials = 32

// Check parses every rule and runs both of its sides on edge values and on
// random ones. They must give the same value or fail with the same message. It
// then rewrites each pattern with the whole set, to find rules that undo each
// other. The error joins an [*Error] for each fault. A rule that cannot be run
// is no fault, and is listed in unchecked with the reason.
func (s *Set) Check() (unchecked []*Error, err error) {
	unchecked, faults := s.checkAll()
	return unchecked, errors.Join(faults...)
}

func (s *Set) checkAll() (unchecked []*Error, faults []error) {
	var matches []match
	for _, r := range s.rules {
		faults = append(faults, catch(func() {
			instances := s.instances(r, anyRoot)
			if instances == nil {
				r.failf("no operation fits %s", anyOp)
			}
			for _, rule := range instances {
				found, reason := s.check(rule)
				if reason != "" {
					unchecked = append(unchecked, &Error{r, "this rule cannot be checked, because " + reason})
					break
				}
				matches = append(matches, found...)
			}
		}))
	}
	if errors.Join(faults...) != nil {
		return unchecked, faults
	}
	for _, at := range matches {
		m, root := s.model(at)
		w := Rewriter[*node, *node]{Rules: s, Func: m, checking: true}
		if _, err := w.Rewrite(root); err != nil {
			return unchecked, []error{err}
		}
	}
	return unchecked, nil
}

// A match is a rule, and a value for each of its free variables.
type match struct {
	rule   *instance
	values []Const
}

func (s *Set) model(at match) (m *model, root *node) {
	m = &model{d: s.dialect}
	variables := make([]*node, len(at.values))
	for i, v := range at.rule.variables {
		variables[i] = &node{constant: v.constant, t: v.t, value: at.values[i]}
	}
	return m, m.build(at.rule.pattern, variables)
}

// check returns some matches of a rule, or the reason why it cannot be run.
func (s *Set) check(rule *instance) (matches []match, reason string) {
	if rule.usesAnswer != "" {
		return nil, "it uses the answer of " + rule.usesAnswer
	}
	w := Rewriter[*node, *node]{Rules: Trusted(s.dialect), checking: true}
	sampler := newSampler(s.dialect, rule)
	for values := range sampler.all {
		m, root := s.model(match{rule, values})
		if m.stuck != "" {
			return nil, m.stuck
		}
		// An instruction below the root stays where it is. If it fails, the root
		// is not reached either before or after the rewrite.
		if m.failure != nil {
			continue
		}
		original, unchanged := *root, *m
		w.Func, w.steps = m, 0
		v, forwarded, applied := w.apply(rule, root)
		if !applied {
			continue
		} else if forwarded {
			m.Forward(root, v)
		}
		before, failed := unchanged.run(&original)
		after, fails := m.run(root)
		if stuck := cmp.Or(unchanged.stuck, m.stuck); stuck != "" {
			return nil, stuck
		} else if errors.Is(failed, errWrongType) {
			continue
		}
		if was, now := outcome(before, failed), outcome(after, fails); was != now {
			rule.failf("this rule is wrong: %s\n  %s%s %s, but the result %s", rule, match{rule, values}, s.root(rule), was.text(), now.text())
		}
		if sampler.used++; len(matches) < loopTrials {
			matches = append(matches, match{rule, slices.Clone(values)})
		}
	}
	if matches == nil {
		rule.failf("this rule changes nothing for any value that was tried: %s", rule)
	}
	return matches, ""
}

// root names the operation that is wrong, where a rule stands for several.
func (s *Set) root(rule *instance) string {
	if name := s.dialect.Ops[rule.pattern.code].Name; name != rule.head {
		return "the pattern, with " + name + ","
	}
	return "the pattern"
}

func (at match) String() string {
	var parts []string
	for i, v := range at.rule.variables {
		if v.free {
			parts = append(parts, fmt.Sprintf("%s = %s", v.name, at.values[i]))
		}
	}
	if parts == nil {
		return ""
	}
	return "for " + strings.Join(parts, ", ") + ": "
}

// A behaviour is all that a program can see of running one side of a rule.
type behaviour struct {
	value   Const
	failure string
}

func outcome(value Const, err error) behaviour {
	switch {
	case err != nil:
		return behaviour{failure: err.Error()}
	case value.Kind == FloatKind && math.IsNaN(value.Float()): // processors differ in which NaN they give
		value = Float(math.NaN())
	}
	return behaviour{value: value}
}

func (b behaviour) text() string {
	if b.value.Kind == 0 {
		return fmt.Sprintf("fails with %q", b.failure)
	}
	return "gives " + b.value.String()
}
