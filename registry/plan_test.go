package registry_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/go-multierror"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/registry"
)

const mine = "default = 'mine'\n[pipeline.mine]\nextends = 'full'\n"

var expansions = map[string]struct{ toml, want string }{
	"default":         {"", "lower-a lower-b pair-c truncate descend tidy-low"},
	"replace":         {mine + `replace = { lower-b = "erase-b" }`, "lower-a erase-b pair-c truncate descend tidy-low"},
	"without a group": {mine + `without = ["@shrink", "tidy-low"]`, "lower-a lower-b truncate descend"},
	"before and after": {
		mine + "before.lower-a = ['raise-c']\nafter.truncate = ['@shrink']",
		"raise-c lower-a lower-b pair-c truncate pair-c descend tidy-low",
	},
	"move": {
		mine + "without = ['truncate']\nbefore.'@lower' = ['truncate']", "truncate lower-a lower-b pair-c descend tidy-low",
	},
	"extend the hidden pipeline": {"[pipeline.full]\nextends = 'full'\nwithout = ['pair-c']", "lower-a lower-b truncate descend tidy-low"},
	"extend the hidden group": {
		"[group.lower]\npasses = ['raise-c', '@lower']", "raise-c lower-a lower-b pair-c truncate descend tidy-low",
	},
	"mark and carriage returns": {
		"\ufeff" + strings.ReplaceAll(mine, "\n", "\r\n") + "\twithout = ['pair-c'] # 日本語", "lower-a lower-b truncate descend tidy-low",
	},
}

func TestPlanExpands(t *testing.T) {
	for name, tc := range expansions {
		t.Run(name, func(t *testing.T) {
			p, err := plan(t, tc.toml, registry.Request{})
			require.NoError(t, err)
			assert.Equal(t, tc.want, names(p))
			assert.Same(t, low, p.To)
		})
	}
}

var faults = map[string]struct{ toml, want string }{
	"unknown pipeline":  {"default = 'ful'", `unknown pipeline "ful"; did you mean "full"?`},
	"unknown parent":    {"[pipeline.full]\nextends = 'nothing'", `pipeline full: extends unknown pipeline "nothing"`},
	"unknown pass":      {mine + "replace.lower-b = 'erase-bb'", `pipeline mine: unknown pass "erase-bb"; did you mean "erase-b"?`},
	"unknown group":     {mine + "replace.'@lower' = '@lowre'", `unknown group "@lowre"; did you mean "@lower"?`},
	"group without @":   {mine + "replace.'@lower' = 'shrink'\nbefore.descend = ['@lower']", `did you mean "@shrink"?`},
	"unknown key":       {mine + "withuot = ['pair-c']", `user.toml:4: pipeline mine: unknown key "withuot"; did you mean "without"?`},
	"unknown table":     {"[pipelines.x]\npasses = []", `user.toml:1: unknown key "pipelines"; did you mean "pipeline"?`},
	"key's case":        {mine + "without = []\nWithout = ['lower-a']", `user.toml:5: pipeline mine: unknown key "Without"; did you mean "without"?`},
	"dotted key's case": {mine + "\nOPTIONS.truncate.width = 1", `user.toml:5: pipeline mine: unknown key "OPTIONS"; did you mean "options"?`},
	"inline key's case": {"\ngroup.x = { Repeat = 'x' }", `user.toml:2: group x: unknown key "Repeat"`},
	"table's case":      {"\n[Pipeline.full]\npasses = []", `user.toml:2: unknown key "Pipeline"; did you mean "pipeline"?`},
	"default's case":    {"Default = 'nothing'", `user.toml:1: unknown key "Default"; did you mean "default"?`},
	"late default":      {"[group.x]\ndefault = 'x'", `belongs at the top of the file`},
	"unknown option":    {mine + "options.truncate.widht = 1", `pass truncate: unknown option "widht"; did you mean "width"?`},
	"option's type":     {mine + "options.truncate.width = '1'", `option truncate.width takes an integer, not "1"`},
	"idle option":       {mine + "options.erase-b = {}", `options names "erase-b", which is not in the pipeline`},
	"idle without":      {mine + "without = ['pairc']", `without names "pairc", which is not in the pipeline; did you mean "pair-c"?`},
	"idle replace":      {mine + "replace.erase-b = 'lower-b'", `replace names "erase-b"`},
	"idle before":       {mine + "before.erase-b = []", `before names "erase-b"`},
	"idle after":        {mine + "after.erase-b = []", `after names "erase-b"`},
	"contradiction":     {mine + "replace.pair-c = 'pair-c'\nwithout = ['pair-c']", "in both replace and without"},
	"both bodies":       {mine + "passes = []", `has both "passes" and "extends"`},
	"no body":           {"[pipeline.full]", `needs "passes" or "extends"`},
	"no rounds":         {"[group.shrink]\nrepeat = 0", "repeat must be at least 1"},
	"group cycle":       {"[group.shrink]\npasses = ['@x']\n[group.x]\npasses = ['@shrink']", "cycle: @shrink -> @x -> @shrink"},
	"pipeline cycle":    {"[pipeline.full]\nextends = 'x'\n[pipeline.x]\nextends = 'full'", "cycle: x -> full -> x"},
	"huge repeat":       {"[group.shrink]\nrepeat = 9223372036854775807\npasses = ['pair-c']", "limit of 10000 steps"},
	"doubling groups":   {doubling(60), "limit of 10000 steps"},
	"wrong IR":          {mine + "without = ['descend']", "tidy-low takes low, but gets high: descend turns high into low"},
	"unmet":             {mine + "without = ['lower-a']", "user.toml: pipeline mine: lower-b requires no-a: run lower-a before it"},
	"two remedies":      {mine + "without = ['lower-b']", "descend requires no-b: run lower-b or erase-b before it"},
	"broken":            {mine + "after.truncate = ['raise-c']", "descend requires no-a, which raise-c breaks: run lower-a between them"},
	"second round": {
		"[group.shrink]\nrepeat = 2\npasses = ['lower-b', 'raise-c']\n[pipeline.full]\npasses = ['lower-a', '@shrink']",
		"in the second round of @shrink, lower-b requires no-a, which raise-c breaks",
	},
}

func doubling(levels int) string {
	text := "[group.shrink]\npasses = ['@g1']\n"
	for i := 1; i < levels; i++ {
		text += fmt.Sprintf("[group.g%d]\npasses = ['@g%d', '@g%[2]d']\n", i, i+1)
	}
	return text + fmt.Sprintf("[group.g%d]\n", levels)
}

func TestOneMistakeIsOneFault(t *testing.T) {
	for name, tc := range faults {
		t.Run(name, func(t *testing.T) {
			_, err := plan(t, tc.toml, registry.Request{})
			var all *multierror.Error
			require.ErrorAs(t, err, &all)
			assert.Len(t, all.Errors, 1)
			assert.ErrorContains(t, err, tc.want)
		})
	}
}

func TestFaultsComeTogether(t *testing.T) {
	_, err := plan(t, mine+"dock = ''\nwithout = ['lower-a']\nafter.truncate = ['zzz']\noptions.truncate.x = 1", registry.Request{})
	assert.EqualError(t, err, `user.toml:4: pipeline mine: unknown key "dock"; did you mean "doc"?
user.toml: pipeline mine: unknown pass "zzz"
user.toml: pipeline mine: pass truncate: unknown option "x"
user.toml: pipeline mine: lower-b requires no-a: run lower-a before it`)
}

func TestMalformedTOML(t *testing.T) {
	for toml, want := range map[string]string{
		"\n[pipeline\n":                         "user.toml:",
		mine + "without = 'pair-c'":             "pipeline.mine.without",
		mine + "replace = ['a', 'b']":           "pipeline.mine.replace must be a table",
		mine + "options.truncate = 3":           "pipeline.mine.options.truncate must be a table",
		"pipeline = 'full'":                     "pipeline must be a table",
		"[[pipeline]]\npasses = ['a']":          "pipeline must be a table",
		"x = " + strings.Repeat("[", 3_000_000): "user.toml:1:105: nested more than 100 levels deep",
		"[group]\nx = ['a']":                    "group.x",
		"[pipeline.x]\n[pipeline.x]\n ":         "user.toml:2:",
	} {
		_, err := plan(t, toml, registry.Request{})
		assert.ErrorContains(t, err, want, toml)
	}
}

func TestOptionsAreInherited(t *testing.T) {
	p, err := plan(t, mine+"options.truncate.width = 2\n[pipeline.child]\nextends = 'mine'", registry.Request{Pipeline: "child"})
	require.NoError(t, err)
	assert.Equal(t, registry.Options{"width": 2}, p.Steps[3].Options)
}

func TestPlanStopsAtTheIRWanted(t *testing.T) {
	p, err := plan(t, "", registry.Request{To: high, Truncate: true})
	require.NoError(t, err)
	assert.Equal(t, "lower-a lower-b pair-c truncate", names(p))

	_, err = plan(t, "", registry.Request{To: high})
	assert.EqualError(t, err, "built-in: pipeline full: must end in high, but goes on to low, so descend and tidy-low would have no effect")

	_, err = plan(t, "", registry.Request{Passes: []string{"@lower"}, To: low})
	assert.EqualError(t, err, "pass list: ends in high and never gives low: descend turns high into low")
}

func TestOpenInputMustSupplyWhatNoPassDoes(t *testing.T) {
	p, err := plan(t, "", registry.Request{Passes: []string{"erase-b", "descend"}, Open: true})
	require.NoError(t, err)
	assert.Equal(t, high.No(a), p.Assumes)

	_, err = plan(t, "", registry.Request{Passes: []string{"raise-c", "lower-b"}, Open: true})
	assert.ErrorContains(t, err, "which raise-c breaks")

	p, err = plan(t, "", registry.Request{From: low.Full("Low"), Open: true})
	require.NoError(t, err)
	assert.Equal(t, "tidy-low", names(p))
}

func TestRegistration(t *testing.T) {
	body := replacing("a", "b", 1)
	_, err := registry.New(
		toyPasses[0], toyPasses[0], nil,
		&registry.Pass{Name: "Two Words"},
		&registry.Pass{Name: "nowhere", Run: body},
		&registry.Pass{Name: "idle", From: high, To: high},
		&registry.Pass{Name: "across", From: high, To: low, Run: body},
	)
	var all *multierror.Error
	require.ErrorAs(t, err, &all)
	assert.Len(t, all.Errors, 6)

	reg, err := registry.New(toyPasses...)
	require.NoError(t, err)
	inv, err := reg.Invariant(high, "short")
	require.NoError(t, err)
	assert.Same(t, short, inv)
	_, err = reg.Invariant(low, "short")
	assert.Error(t, err)
}

// FuzzPlan holds the plan checker to its promise: any text gives a plan or an
// error, and a plan that it accepts runs without a fault.
func FuzzPlan(f *testing.F) {
	for _, tc := range expansions {
		f.Add(tc.toml)
	}
	for _, tc := range faults {
		f.Add(tc.toml)
	}
	f.Fuzz(func(t *testing.T, toml string) {
		p, err := plan(t, toml, registry.Request{})
		if err != nil {
			require.NotEmpty(t, err.Error())
			return
		}
		inForce := p.Assumes
		_, err = registry.Runner{Observers: []registry.Observer{func(e *registry.Event) error {
			if e.Pass != nil {
				require.Subset(t, registry.InvariantNames(inForce), registry.InvariantNames(e.Pass.Requires))
			}
			inForce = e.InForce
			return nil
		}}}.Run(t.Context(), p, program("abc", "ccab"))
		require.NoError(t, err)
	})
}
