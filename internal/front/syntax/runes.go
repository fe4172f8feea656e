package syntax

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// A runeTarget is a kind of declaration. Each takes the runes of those before it.
type runeTarget uint8

const (
	onBox runeTarget = iota
	onInstanceMethod
	onFunction
)

// A runeRule says where a rune may stand and what it takes.
type runeRule struct {
	name    string
	target  runeTarget
	arity   int
	choices []string // for the argument; nil allows any
}

func runeRules() []runeRule {
	return []runeRule{
		{"Public", onBox, 0, nil},
		{"Internal", onBox, 0, nil},
		{"Ownership", onInstanceMethod, 1, []string{"owned", "borrowed", "shared"}},
		{"Hint", onInstanceMethod, 1, []string{"inline", "noinline", "hot", "cold"}},
		{"Contract", onInstanceMethod, 1, []string{"pure", "readonly", "no_alloc", "no_safepoint"}},
		{"IntrinsicCandidate", onInstanceMethod, 1, nil},
		{"FfiSafe", onFunction, 0, nil},
		{"ReturnsOwned", onFunction, 0, nil},
		{"Symbol", onFunction, 1, nil},
		{"FreeWith", onFunction, 1, nil},
		{"CallConv", onFunction, 1, []string{"c"}},
	}
}

// A runeUse is a rune as written.
type runeUse struct {
	pos  source.Pos
	name string
	args []string
}

func (p *parser) runes() (uses []runeUse) {
	for start := p.pos(); p.accept(tAt); start = p.pos() {
		use := runeUse{pos: p.pos()}
		switch p.expect(tIdent, "'rune'") {
		case "rune":
			use.pos, use.name = p.pos(), p.expect(tIdent, "the name of a rune")
		case "hint":
			use.name = "Hint"
		case "contract":
			use.name = "Contract"
		case "intrinsic_candidate":
			use.name = "IntrinsicCandidate"
		default:
			p.report(use.pos, "unknown annotation", "write @rune Name; '@x = value' must begin its line")
			panic(abandonItem{})
		}
		if p.tok.kind == tLParen {
			p.list(tRParen, func() {
				if p.tok.kind == tString {
					use.args = append(use.args, p.literal("an argument").Name)
				} else {
					use.args = append(use.args, p.word("a word or a string"))
				}
			})
		}
		p.annotate(Rune, start)
		p.accept(tSemicolon)
		uses = append(uses, use)
	}
	return uses
}

// applyRunes checks the runes of a declaration and returns the flags they set.
func (p *parser) applyRunes(uses []runeUse, target runeTarget) (flags ast.Flags) {
	if len(uses) == 0 {
		return 0
	}
	seen := map[string]bool{}
	for _, use := range uses {
		switch {
		case !p.checkRune(use, target):
		case seen[use.name]:
			p.report(use.pos, "rune '"+use.name+"' is repeated", "")
		case use.name == "Public" && seen["Internal"], use.name == "Internal" && seen["Public"]:
			p.report(use.pos, "a declaration cannot be both Public and Internal", "")
		case use.name == "Hint" && use.args[0] == "inline":
			flags = ast.Inline
		case use.name == "Hint" && use.args[0] == "noinline":
			flags = ast.NoInline
		}
		seen[use.name] = true
	}
	return flags
}

func (p *parser) checkRune(use runeUse, target runeTarget) bool {
	var names []string
	for _, rule := range runeRules() {
		names = append(names, rule.name)
		if rule.name != use.name {
			continue
		}
		problem := rule.problem(use.args, target)
		if problem != "" {
			p.report(use.pos, "rune '"+use.name+"' "+problem, "")
		}
		return problem == ""
	}
	p.report(use.pos, "unknown rune '"+use.name+"'", spell.Hint(use.name, names))
	return false
}

func (r runeRule) problem(args []string, target runeTarget) string {
	switch {
	case target < r.target:
		return "does not apply to " + [...]string{"a box or an enum", "an instance method"}[target]
	case len(args) != r.arity:
		return "takes " + [...]string{"no argument", "one argument"}[r.arity]
	case r.choices != nil && !slices.Contains(r.choices, args[0]):
		return "takes one of: " + strings.Join(r.choices, ", ")
	}
	return ""
}
