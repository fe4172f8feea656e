package registry

import (
	"sync"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/source"
)

// A RuleTarget is an IR that rewrite rules can be applied to. Once a registered
// pass uses one, passes that are declared in TOML can use it too.
type RuleTarget struct {
	IR *irdefs.IR

	// Dialect describes the IR. Its opcodes are the IR's forms.
	Dialect func() *rules.Dialect

	// Apply rewrites every instruction of a function, and passes on the error of
	// [rules.Rewriter.Rewrite]. It calls applied, if that is not nil, for each rule.
	Apply func(set *rules.Set, f irdefs.Func, applied RuleObserver) (changed bool, err error)

	// Makes lists the forms that Apply may add although no rule mentions them.
	Makes []irdefs.Form
}

// A RuleObserver is told of each rule that applies, and where.
type RuleObserver = func(*rules.Rule, source.Pos)

// RulesFor returns the target of an IR that has [irdefs.IR.Rules].
func RulesFor(ir *irdefs.IR) *RuleTarget {
	return &RuleTarget{IR: ir, Dialect: ir.Rules.Dialect, Apply: ir.Rules.Apply, Makes: ir.Rules.Makes}
}

// ruleBody is what a [Body] that is made of rules knows of them.
type ruleBody struct {
	target   *RuleTarget
	set      func() *rules.Set
	declared *declaration // nil unless the pass comes from TOML
}

// Trusted makes a pass of rules that are not checked when they are loaded, and
// so cost nothing until they are used. A test must call [rules.Set.Check] on
// [Pass.Rules].
func (t *RuleTarget) Trusted(file, text string) Body {
	return t.body(&ruleBody{target: t, set: sync.OnceValue(func() *rules.Set {
		return rules.Trusted(t.Dialect(), rules.Source{File: file, Text: text})
	})})
}

func (t *RuleTarget) body(b *ruleBody) Body {
	return Body{rules: b, eachFunc: func(c *Context, f irdefs.Func) bool {
		var applied RuleObserver
		if b.declared != nil && c.WantsRemarks() {
			applied = func(r *rules.Rule, pos source.Pos) { c.Remarkf(pos, "%s", r) }
		}
		changed, err := t.Apply(b.set(), f, applied)
		if err != nil {
			panic(&Panic{Message: err.Error(), ofRules: err})
		}
		return changed
	}}
}

// Rules returns the rules that a pass is made of, or nil if it is written in Go.
func (p *Pass) Rules() *rules.Set {
	if p.Run.rules == nil {
		return nil
	}
	return p.Run.rules.set()
}

// Declared reports whether the pass is declared in TOML.
func (p *Pass) Declared() bool { return p.Run.rules != nil && p.Run.rules.declared != nil }
