package registry

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// A Config is the groups and pipelines of one TOML file, laid over those of the
// files before it. The zero Config is empty. It never changes, so goroutines
// may share it.
type Config struct {
	byDefault string
	groups    map[string]*group
	pipelines map[string]*pipeline

	// strayKeys waits for Plan, so that one run reports them with all else.
	strayKeys []error
}

type group struct {
	Doc    string   `toml:"doc"`
	Repeat *int     `toml:"repeat"`
	Passes []string `toml:"passes"`

	where  string // the file and the table, for messages
	hidden *group // the earlier group of this name, which this one may mention
}

type pipeline struct {
	Doc     string              `toml:"doc"`
	Extends string              `toml:"extends"`
	Passes  []string            `toml:"passes"`
	Replace map[string]string   `toml:"replace"`
	Without []string            `toml:"without"`
	Before  map[string][]string `toml:"before"`
	After   map[string][]string `toml:"after"`
	Options map[string]Options  `toml:"options"`

	where  string
	hidden *pipeline // the earlier pipeline of this name, which this one may extend
}

// With returns c with the TOML text of a file laid over it. A group or a
// pipeline in the text hides the one of that name in c from all but itself.
//
// The error is for text that is not TOML, or a value of the wrong type. All
// other faults are for [Registry.Plan] to report.
func (c *Config) With(file, text string) (*Config, error) {
	var top struct {
		Default  string               `toml:"default"`
		Group    map[string]*group    `toml:"group"`
		Pipeline map[string]*pipeline `toml:"pipeline"`
	}
	meta, err := toml.Decode(text, &top)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, fmt.Errorf("%s:%d:%d: %s", file, syntax.Position.Line, syntax.Position.Col, syntax.Message)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %s", file, strings.TrimPrefix(err.Error(), "toml: "))
	}
	if err := checkTables(file, meta); err != nil {
		return nil, err
	}

	next := &Config{c.byDefault, map[string]*group{}, map[string]*pipeline{}, slices.Clone(c.strayKeys)}
	maps.Copy(next.groups, c.groups)
	maps.Copy(next.pipelines, c.pipelines)
	if top.Default != "" {
		next.byDefault = top.Default
	}
	for name, g := range top.Group {
		g.where, g.hidden = file+": group "+name, c.groups[name]
		next.groups[name] = g
	}
	for name, p := range top.Pipeline {
		p.where, p.hidden = file+": pipeline "+name, c.pipelines[name]
		next.pipelines[name] = p
	}
	for _, key := range meta.Undecoded() {
		if err := strayKey(file, key); err != nil {
			next.strayKeys = append(next.strayKeys, err)
		}
	}
	return next, nil
}

// checkTables refuses a list or a plain value where a table belongs, which the
// decoder would pass over in silence.
func checkTables(file string, meta toml.MetaData) error {
	for _, key := range meta.Keys() {
		isTable := len(key) == 1 && (key[0] == "group" || key[0] == "pipeline")
		if key[0] == "pipeline" && len(key) > 2 {
			isTable = len(key) == 3 && slices.Contains([]string{"replace", "before", "after", "options"}, key[2]) ||
				len(key) == 4 && key[2] == "options"
		}
		if isTable && meta.Type(key...) != "Hash" {
			return fmt.Errorf("%s: %s must be a table, such as { name = ... }", file, key)
		}
	}
	return nil
}

// strayKey describes a key that nothing decoded. It returns nil for one below
// another stray key or inside an option's value.
func strayKey(file string, key toml.Key) error {
	switch {
	case key[0] != "group" && key[0] != "pipeline":
		return fmt.Errorf("%s: %w", file, unknown("key", key[0], []string{"default", "group", "pipeline"}))
	case len(key) < 3 || key[0] == "pipeline" && key[2] == "options":
		return nil
	case key[2] == "default":
		return fmt.Errorf(`%s: %s %s: the key "default" belongs at the top of the file, above every table`, file, key[0], key[1])
	case key[0] == "group":
		return fmt.Errorf("%s: group %s: %w", file, key[1], unknown("key", key[2], []string{"doc", "repeat", "passes"}))
	}
	known := []string{"doc", "extends", "passes", "replace", "without", "before", "after", "options"}
	return fmt.Errorf("%s: pipeline %s: %w", file, key[1], unknown("key", key[2], known))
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
