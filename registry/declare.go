package registry

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/hashicorp/go-multierror"

	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/rules"
)

// A declaration is a [pass.NAME] table.
type declaration struct {
	name, doc, ir, example string
	source                 rules.Source
	where                  string // the file and the table, for messages
}

// declare decodes a [pass.NAME] table, and reads the file that it may name.
func (d *decoder) declare(name string, t table) *declaration {
	p := &declaration{name: name, where: d.file + ": pass " + name, source: rules.Source{File: d.file}}
	d.decode("pass "+name, t, fields{"doc": &p.doc, "ir": &p.ir, "example": &p.example, "rules": &p.source.Text})
	text := p.source.Text
	if text == "" || d.err != nil {
		return p
	}
	if strings.Contains(text, "=>") || !strings.EqualFold(filepath.Ext(text), ".rules") {
		p.source.Line, p.source.OneLine = d.stringStart(t["rules"])
		return p
	}
	if p.source.File = filepath.FromSlash(text); !filepath.IsAbs(p.source.File) {
		p.source.File = filepath.Join(filepath.Dir(d.file), p.source.File)
	}
	var err error
	if p.source.Text, err = textfile.Read(p.source.File); err != nil {
		d.err = fmt.Errorf("%s:%d: pass %s: %w", d.file, d.line(t["rules"]), name, err)
	}
	return p
}

// stringStart returns the line on which the content of a string starts, and
// whether the string is written on that line alone.
func (d *decoder) stringStart(value toml.Primitive) (line int, oneLine bool) {
	text := strings.TrimPrefix(d.text, "\uFEFF")
	start := min(d.position(value).Start, len(text))
	if key, value, _ := strings.Cut(text[start:], "="); strings.Trim(key, " \t\"'") == "rules" {
		// In an inline table, the position is that of the key.
		value = strings.TrimLeft(value, " \t")
		if start = len(text) - len(value); strings.HasPrefix(value, `"""`) || strings.HasPrefix(value, `'''`) {
			start += len(`"""`)
		}
	}
	before, content := text[:start], text[start:]
	if line = 1 + strings.Count(before, "\n"); strings.HasPrefix(strings.TrimPrefix(content, "\r"), "\n") {
		line++ // TOML drops a line break that follows the opening quotes
	}
	return line, !strings.HasSuffix(before, `"""`) && !strings.HasSuffix(before, `'''`)
}

// With returns r with the passes that a configuration declares, whose rules it
// checks. The error is a [multierror.Error] of every fault found.
func (r *Registry) With(config *Config) (*Registry, error) {
	next := r
	var faults *multierror.Error
	for _, d := range config.passes {
		if known := r.byName[d.name]; known != nil && known.Declared() && known.Run.rules.declared == d {
			continue
		}
		if next == r {
			next = &Registry{passes: slices.Clone(r.passes), byName: maps.Clone(r.byName), displaced: r.displaced}
		}
		if pass, errs := next.load(d); errs != nil {
			faults = multierror.Append(faults, errs...)
		} else {
			next.passes, next.byName[d.name] = append(next.passes, pass), pass
		}
	}
	if faults != nil {
		// A misspelt key may be the cause.
		faults = multierror.Append(multierror.Append(nil, config.unknownKeys...), faults)
		faults.ErrorFormat = oneALine
		return nil, faults
	}
	return next, nil
}

func (r *Registry) load(d *declaration) (*Pass, []error) {
	faultf := func(format string, args ...any) (*Pass, []error) {
		return nil, []error{fmt.Errorf("%s: %w", d.where, fmt.Errorf(format, args...))}
	}
	if r.byName[d.name] != nil {
		return faultf("another pass has this name; choose a new one, and use `replace` in the pipeline")
	}
	target, err := r.ruleTarget(d.ir)
	if err != nil {
		return faultf("%w", err)
	}
	set, faults := rules.Load(target.Dialect(), d.source)
	if all, ok := faults.(interface{ Unwrap() []error }); ok {
		return nil, all.Unwrap()
	}
	if len(set.Rules()) == 0 {
		return faultf(`has no rules; write them inline, as in rules = "(imul x 8) => (ishl x 3)", or name a .rules file`)
	}
	roots, made := set.Opcodes()
	pass := &Pass{
		Name: d.name, Doc: cmp.Or(d.doc, "apply the rules of "+filepath.Base(d.source.File)), Example: d.example,
		From: target.IR, To: target.IR, Breaks: target.IR.No(slices.Concat(forms(made), target.Makes)...),
		Run: target.body(&ruleBody{target, func() *rules.Set { return set }, d}).On(forms(roots)...),
	}
	if problem := r.checkDeclaration(pass); problem != "" {
		return faultf("%s", problem)
	}
	return pass, nil
}

func forms(opcodes []int) []irdefs.Form {
	list := make([]irdefs.Form, len(opcodes))
	for i, code := range opcodes {
		list[i] = irdefs.Form(code)
	}
	return list
}

// ruleTarget returns the target for an IR. The default is that of the first
// registered pass that is made of rules.
func (r *Registry) ruleTarget(ir string) (*RuleTarget, error) {
	var known []string
	for target := range r.ruleTargets {
		if ir == "" || ir == target.IR.Name {
			return target, nil
		} else if !slices.Contains(known, target.IR.Name) {
			known = append(known, target.IR.Name)
		}
	}
	if known == nil {
		return nil, errors.New("no IR of this compiler takes rules")
	}
	return nil, fmt.Errorf("rules apply to %s, not to %q", list(known, "or"), ir)
}

// ruleTargets yields the targets that passes use, and then those that their IRs offer.
func (r *Registry) ruleTargets(yield func(*RuleTarget) bool) {
	for _, p := range r.passes {
		if b := p.Run.rules; b != nil && !yield(b.target) {
			return
		}
	}
	for _, p := range r.passes {
		for _, ir := range []*irdefs.IR{p.From, p.To} {
			if ir.Rules != nil && !yield(RulesFor(ir)) {
				return
			}
		}
	}
}
