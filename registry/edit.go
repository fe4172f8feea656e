package registry

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// edit applies replace, without, before and after. All four speak of the steps
// as they were, so their order doesn't matter, and a pass can be moved by
// naming it in both without and after. A name that the steps lack is looked for
// in the implied groups. The edits for one occurrence go inside those for all.
func (p *planner) edit(def *pipeline, steps []Step) []Step {
	if len(def.Replace)+len(def.Without)+len(def.Before)+len(def.After) == 0 {
		return steps
	}
	var listed []string
	eachStep(steps, func(s *Step) { listed = append(listed, p.nameOf(*s)) })
	present := p.namesIn(steps)
	for i, g := range p.implied {
		p.implied[i].steps = p.applyEdits(def, g.steps, listed)
	}
	p.requirePresent(def, "replace", slices.Sorted(maps.Keys(def.Replace)), present)
	p.requirePresent(def, "without", def.Without, present)
	p.requirePresent(def, "before", slices.Sorted(maps.Keys(def.Before)), present)
	p.requirePresent(def, "after", slices.Sorted(maps.Keys(def.After)), present)
	for _, name := range def.Without {
		if _, ok := def.Replace[name]; ok {
			p.faultf(def.where, "%q is in both replace and without", name)
		}
	}
	return p.applyEdits(def, steps, nil)
}

// applyEdits makes the edits of def, but for those of the unnumbered names to spare.
func (p *planner) applyEdits(def *pipeline, steps []Step, spare []string) []Step {
	var edited []Step
	for _, s := range steps {
		all, one := p.nameOf(s), p.occurrenceOf(s)
		if slices.Contains(spare, all) {
			all = one
		}
		before, after := def.Before[one], def.After[one]
		if all != one {
			before, after = slices.Concat(def.Before[all], before), slices.Concat(after, def.After[all])
		}
		edited = append(edited, p.expandList(def.where, before, nil)...)
		decides := all
		if _, ok := def.Replace[one]; ok || slices.Contains(def.Without, one) {
			decides = one
		}
		if other, ok := def.Replace[decides]; ok {
			edited = append(edited, p.expandList(def.where, []string{other}, nil)...)
		} else if !slices.Contains(def.Without, decides) {
			s.Steps = p.applyEdits(def, s.Steps, spare)
			edited = append(edited, s)
		}
		edited = append(edited, p.expandList(def.where, after, nil)...)
	}
	return edited
}

func (p *planner) requirePresent(def *pipeline, key string, names, present []string) {
	for _, name := range names {
		if slices.Contains(present, name) || p.gaps || p.expanded > MaxPlanSize {
			continue
		}
		hint, plain := "", Unnumbered(name)
		if slices.Contains(present, plain) {
			last := 1
			for slices.Contains(present, numbered(plain, last+1)) {
				last++
			}
			hint = fmt.Sprintf("; the last is %q", numbered(plain, last))
		} else if p.byName[plain] == nil {
			hint = suggestion(plain, present)
		}
		p.faultf(def.where, "%s names %q, which is not in the pipeline%s", key, name, hint)
	}
}

// nameOf returns what the file that is being read calls a step.
func (p *planner) nameOf(s Step) string {
	if s.Pass == nil {
		return "@" + s.Group
	}
	if old := strings.TrimPrefix(s.Pass.Name, displacedPrefix); p.inFirst && p.displaced[old] == s.Pass {
		return old
	}
	return s.Pass.Name
}

// occurrenceOf is [planner.nameOf] with the number of the step.
func (p *planner) occurrenceOf(s Step) string { return numbered(p.nameOf(s), max(s.Occurrence, 1)) }

// namesIn numbers a pipeline and the implied groups, and returns all that their steps may be called.
func (p *planner) namesIn(steps []Step) (names []string) {
	p.number(steps)
	for _, g := range p.implied {
		eachStep(g.steps, func(s *Step) { names = append(names, p.nameOf(*s)) })
	}
	p.eachInOrder(steps, func(s *Step) { names = append(names, p.nameOf(*s), p.occurrenceOf(*s)) })
	return names
}

// setOptions lays the options of def over those that it inherits. Those of one occurrence
// are kept in its step, so they stay with it through later edits.
func (p *planner) setOptions(def *pipeline, steps []Step, options map[string]Options) {
	if len(def.Options) == 0 {
		return
	}
	names := slices.Sorted(maps.Keys(def.Options))
	present := slices.DeleteFunc(p.namesIn(steps), func(name string) bool { return name[0] == '@' })
	p.requirePresent(def, "options", names, present)
	for _, name := range names { // a pass sorts before its occurrences
		pass := p.byName[Unnumbered(name)]
		if pass == nil {
			continue
		}
		values := Options{}
		for _, key := range slices.Sorted(maps.Keys(def.Options[name])) {
			values[key] = p.optionValue(def.where, pass, key, def.Options[name][key])
		}
		if name == pass.Name {
			options[name] = overlay(options[name], values)
		}
		p.eachInOrder(steps, func(s *Step) {
			if s.Is(name) {
				s.Options = overlay(s.Options, values)
			}
		})
	}
}

// optionValue checks a TOML value against the declaration of an option.
func (p *planner) optionValue(where string, pass *Pass, key string, value any) any {
	if n, ok := value.(int64); ok {
		value = int(n)
	}
	var known []string
	for _, option := range pass.Options {
		name, _, byDefault := option.Declaration()
		if name == key {
			if want := kindOf(byDefault); kindOf(value) != want {
				p.faultf(where, "option %s.%s takes %s, not %#v", pass.Name, key, want, value)
			}
			return value
		}
		known = append(known, name)
	}
	p.faultf(where, "pass %s: %v", pass.Name, unknown("option", key, known))
	return nil
}

func kindOf(value any) string {
	switch value.(type) {
	case int:
		return "an integer"
	case bool:
		return "true or false"
	case string:
		return "a string"
	}
	return ""
}
