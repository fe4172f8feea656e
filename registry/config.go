package registry

import (
	"maps"
	"slices"
)

// A Config is the passes, groups and pipelines of one TOML file, laid over those of the
// files before it. The zero Config is empty. It never changes, so goroutines
// may share it.
type Config struct {
	byDefault string
	groups    map[string]*group
	pipelines map[string]*pipeline
	passes    []*declaration

	// unknownKeys are kept for Plan, which reports them with the other faults.
	unknownKeys []error
}

type group struct {
	Doc    string
	Repeat *int
	Passes []string

	where  string // the file and the table, for messages
	first  bool   // whether it is from the first file
	hidden *group // the earlier group of this name, which this one may mention
}

type pipeline struct {
	Doc     string
	Extends string
	Passes  []string
	Replace map[string]string
	Without []string
	Before  map[string][]string
	After   map[string][]string
	Options map[string]Options

	where  string
	first  bool
	hidden *pipeline // the earlier pipeline of this name, which this one may extend
}

// With returns c with the TOML text of a file laid over it. A group or a
// pipeline in the text hides the one of that name in c from all but itself.
//
// It reads the .rules files that passes name, relative to the directory of file.
// The error is for text that is not TOML, a value of the wrong type, or a file
// that cannot be read. [Registry.With] and [Registry.Plan] report other faults.
func (c *Config) With(file, text string) (*Config, error) {
	next := &Config{c.byDefault, map[string]*group{}, map[string]*pipeline{}, slices.Clone(c.passes), nil}
	maps.Copy(next.groups, c.groups)
	maps.Copy(next.pipelines, c.pipelines)

	d := &decoder{file: file, text: text}
	var byDefault string
	var passes, groups, pipelines map[string]table
	d.decode("", d.parse(), fields{"default": &byDefault, "pass": &passes, "group": &groups, "pipeline": &pipelines})
	if byDefault != "" {
		next.byDefault = byDefault
	}
	for _, name := range slices.Sorted(maps.Keys(passes)) {
		next.passes = append(next.passes, d.declare(name, passes[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		g := &group{where: file + ": group " + name, first: c.groups == nil, hidden: c.groups[name]}
		d.decode("group "+name, groups[name], fields{"doc": &g.Doc, "repeat": &g.Repeat, "passes": &g.Passes})
		next.groups[name] = g
	}
	for _, name := range slices.Sorted(maps.Keys(pipelines)) {
		p := &pipeline{where: file + ": pipeline " + name, first: c.groups == nil, hidden: c.pipelines[name]}
		d.decode("pipeline "+name, pipelines[name], fields{
			"doc": &p.Doc, "extends": &p.Extends, "passes": &p.Passes, "options": &p.Options,
			"replace": &p.Replace, "without": &p.Without, "before": &p.Before, "after": &p.After,
		})
		next.pipelines[name] = p
	}
	if d.err != nil {
		return nil, d.err
	}
	next.unknownKeys = slices.Concat(c.unknownKeys, d.unknownKeys)
	return next, nil
}

// Default returns the name of the pipeline to use when none is asked for.
func (c *Config) Default() string { return c.byDefault }

// Pipelines returns the names of the pipelines, sorted.
func (c *Config) Pipelines() []string { return slices.Sorted(maps.Keys(c.pipelines)) }

// Groups returns the names of the groups, sorted.
func (c *Config) Groups() []string { return slices.Sorted(maps.Keys(c.groups)) }

// Doc returns the description of a pipeline, which may be empty.
func (c *Config) Doc(pipeline string) string {
	if p := c.pipelines[pipeline]; p != nil {
		return p.Doc
	}
	return ""
}
