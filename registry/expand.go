package registry

import (
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/util/spell"
)

// expandList turns names of passes and @groups into steps. Within is the group
// that lists them, if one does.
func (p *planner) expandList(where string, names []string, within *group) []Step {
	steps := make([]Step, 0, len(names))
	for _, name := range names {
		if p.expanded++; p.expanded > MaxPlanSize {
			return nil
		}
		if groupName, ok := strings.CutPrefix(name, "@"); ok {
			steps = append(steps, p.expandGroup(where, groupName, within))
		} else if pass := p.displaced[name]; pass != nil && p.inFirst {
			steps = append(steps, Step{Pass: pass})
		} else if pass := p.byName[name]; pass != nil {
			steps = append(steps, Step{Pass: pass})
		} else {
			steps = append(steps, p.guess(where, "pass", name, within)...)
		}
	}
	return steps
}

// guess reports an unknown name, and carries on with the nearest one so that a
// typing mistake is not also reported as a missing pass.
func (p *planner) guess(where, kind, name string, within *group) []Step {
	known := passNames(p.passes)
	for _, group := range p.config.Groups() {
		known = append(known, "@"+group)
	}
	p.faultf(where, "%v", unknown(kind, name, known))
	if near := spell.Nearest(name, known); near != "" {
		return p.expandList(where, []string{near}, within)
	}
	p.gaps = p.gaps || kind == "group"
	return nil
}

func (p *planner) expandGroup(where, name string, within *group) Step {
	step := Step{Group: name, Repeat: 1}
	g := p.config.groups[name]
	for earlier := g; earlier != nil; earlier = earlier.hidden {
		if earlier == within && within.hidden != nil {
			g = within.hidden
		}
	}
	if g == nil {
		step.Steps = p.guess(where, "group", "@"+name, within)
		return step
	}
	if !p.enter(g.where, "@"+name) {
		return step
	}
	defer p.leave(g.where)
	defer p.readFrom(g.first)()

	if g.Repeat != nil {
		if *g.Repeat < 1 {
			p.faultf(g.where, "repeat must be at least 1, not %d", *g.Repeat)
		}
		step.Repeat = min(max(*g.Repeat, 1), MaxPlanSize+1)
	}
	step.Steps = p.expandList(g.where, g.Passes, g)
	return step
}

// readFrom says which file names come from, until its result is called.
func (p *planner) readFrom(first bool) (restore func()) {
	outer := p.inFirst
	p.inFirst = first
	return func() { p.inFirst = outer }
}

// enter starts on a group or a pipeline, unless that would close a cycle.
func (p *planner) enter(where, name string) bool {
	if p.entered[where] {
		cycle := p.path[slices.Index(p.path, name):]
		p.faultf(where, "cycle: %s -> %s", strings.Join(cycle, " -> "), name)
		p.gaps = true
		return false
	}
	p.entered[where] = true
	p.path = append(p.path, name)
	return true
}

func (p *planner) leave(where string) {
	delete(p.entered, where)
	p.path = p.path[:len(p.path)-1]
}

// expandPipeline returns the steps of a pipeline, and their options by pass.
func (p *planner) expandPipeline(def *pipeline) ([]Step, map[string]Options) {
	defer p.readFrom(def.first)()
	var steps []Step
	options := map[string]Options{}
	if def.Extends == "" {
		if def.Passes == nil {
			p.faultf(def.where, `needs "passes" or "extends"`)
			p.gaps = true
		}
		steps = p.expandList(def.where, def.Passes, nil)
	} else {
		if def.Passes != nil {
			p.faultf(def.where, `has both "passes" and "extends"; add to a pipeline with "before" or "after"`)
		}
		if parent := p.parent(def); parent != nil && p.enter(parent.where, def.Extends) {
			steps, options = p.expandPipeline(parent)
			p.leave(parent.where)
		}
	}
	steps = p.edit(def, steps)
	p.setOptions(def, steps, options)
	return steps, options
}

// parent returns the pipeline that def extends, or nil after a fault.
func (p *planner) parent(def *pipeline) *pipeline {
	parent := p.config.pipelines[def.Extends]
	for earlier := parent; earlier != nil; earlier = earlier.hidden {
		if earlier == def && def.hidden != nil {
			parent = def.hidden
		}
	}
	if p.expanded++; p.expanded > MaxPlanSize {
		return nil
	}
	if parent == nil {
		p.faultf(def.where, "extends %v", unknown("pipeline", def.Extends, p.config.Pipelines()))
		p.gaps = true
	}
	return parent
}

// edit applies replace, without, before and after. All four speak of the steps
// as they were, so their order doesn't matter, and a pass can be moved by
// naming it in both without and after. A name that the steps lack is looked for
// in the implied groups.
func (p *planner) edit(def *pipeline, steps []Step) []Step {
	if len(def.Replace)+len(def.Without)+len(def.Before)+len(def.After) == 0 {
		return steps
	}
	listed := p.stepNames(nil, steps)
	present := slices.Clip(listed)
	for i, g := range p.implied {
		present = p.stepNames(present, g.steps)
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

// applyEdits makes the edits of def, but for those of the names to spare.
func (p *planner) applyEdits(def *pipeline, steps []Step, spare []string) []Step {
	var edited []Step
	for _, s := range steps {
		name := p.nameOf(s)
		if slices.Contains(spare, name) {
			s.Steps = p.applyEdits(def, s.Steps, spare)
			edited = append(edited, s)
			continue
		}
		edited = append(edited, p.expandList(def.where, def.Before[name], nil)...)
		if other, ok := def.Replace[name]; ok {
			edited = append(edited, p.expandList(def.where, []string{other}, nil)...)
		} else if !slices.Contains(def.Without, name) {
			s.Steps = p.applyEdits(def, s.Steps, spare)
			edited = append(edited, s)
		}
		edited = append(edited, p.expandList(def.where, def.After[name], nil)...)
	}
	return edited
}

func (p *planner) requirePresent(def *pipeline, key string, names, present []string) {
	for _, name := range names {
		if slices.Contains(present, name) || p.gaps || p.expanded > MaxPlanSize {
			continue
		}
		hint := ""
		if p.byName[name] == nil {
			hint = suggestion(name, present)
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

func (p *planner) stepNames(names []string, steps []Step) []string {
	for _, s := range steps {
		names = p.stepNames(append(names, p.nameOf(s)), s.Steps)
	}
	return names
}

// setOptions lays the options of def over those that it inherits.
func (p *planner) setOptions(def *pipeline, steps []Step, options map[string]Options) {
	if len(def.Options) == 0 {
		return
	}
	names := slices.Sorted(maps.Keys(def.Options))
	present := appendPasses(nil, steps)
	for _, g := range p.implied {
		present = appendPasses(present, g.steps)
	}
	p.requirePresent(def, "options", names, passNames(present))
	for _, name := range names {
		pass := p.byName[name]
		if pass == nil {
			continue
		}
		if options[name] == nil {
			options[name] = Options{}
		}
		for _, key := range slices.Sorted(maps.Keys(def.Options[name])) {
			options[name][key] = p.optionValue(def.where, pass, key, def.Options[name][key])
		}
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
