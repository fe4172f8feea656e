// Package recipe writes a run of passes as a configuration.
package recipe

import (
	"maps"
	"slices"

	"github.com/BurntSushi/toml"

	"github.com/hkc/hkc/registry"
)

// Steps is a straight run of passes with their options, such as the part of
// a pipeline that shows a fault.
type Steps []registry.Step

// Names returns the names of the passes. The result is never nil.
func (r Steps) Names() []string {
	names := make([]string, len(r))
	for i, step := range r {
		names[i] = step.Pass.Name
	}
	return names
}

// Options returns the options that the recipe sets: by pass, or by occurrence where those differ.
func (r Steps) Options() map[string]registry.Options {
	options, seen := map[string]registry.Options{}, map[*registry.Pass]int{}
	for _, step := range r {
		if seen[step.Pass]++; len(step.Options) == 0 {
			continue
		}
		step.Occurrence = 0
		if slices.ContainsFunc(r, func(s registry.Step) bool { return s.Pass == step.Pass && !maps.Equal(s.Options, step.Options) }) {
			step.Occurrence = seen[step.Pass]
		}
		options[step.Name()] = step.Options
	}
	return options
}

// NeedsConfig reports whether the names of the passes don't say all: some pass
// has options, or is declared in TOML and is not among the built-in ones.
func (r Steps) NeedsConfig(builtin []*registry.Pass) bool {
	return slices.ContainsFunc(r, func(s registry.Step) bool { return len(s.Options) > 0 || isUsers(s.Pass, builtin) })
}

func isUsers(p *registry.Pass, builtin []*registry.Pass) bool {
	return p.Declared() && !slices.Contains(builtin, p)
}

// TOML returns a configuration whose default pipeline is the recipe.
func (r Steps) TOML(builtin []*registry.Pass) (string, error) {
	type pipeline struct {
		Passes  []string                    `toml:"passes"`
		Options map[string]registry.Options `toml:"options,omitempty"`
	}
	type pass struct {
		Doc   string `toml:"doc"`
		IR    string `toml:"ir"`
		Rules string `toml:"rules"`
	}
	declared := map[string]pass{}
	for _, step := range r {
		if p := step.Pass; isUsers(p, builtin) {
			declared[p.Name] = pass{p.Doc, p.From.Name, p.Rules().String()}
		}
	}
	text, err := toml.Marshal(struct {
		Default  string              `toml:"default"`
		Pass     map[string]pass     `toml:"pass,omitempty"`
		Pipeline map[string]pipeline `toml:"pipeline"`
	}{"recipe", declared, map[string]pipeline{"recipe": {r.Names(), r.Options()}}})
	return string(text), err
}
