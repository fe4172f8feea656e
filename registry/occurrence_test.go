package registry_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

const thrice = `
default = "child"
[pipeline.parent]
passes = ["truncate", "@shrink", "truncate", "@shrink", "truncate"]
options.truncate.width = 8
options."truncate#3".width = 3
[pipeline.child]
extends = "parent"
`

func TestEditsOfOneOccurrence(t *testing.T) {
	for edit, want := range map[string]string{
		``:                         "truncate#1 @shrink#1 truncate#2 @shrink#2 truncate#3",
		`without = ["truncate#2"]`: "truncate#1 @shrink#1 @shrink#2 truncate#2",
		`without = ["@shrink#1"]`:  "truncate#1 truncate#2 @shrink truncate#3",
		`without = ["pair-c#2"]`:   "truncate#1 @shrink#1 truncate#2 truncate#3",
		"without = ['truncate']\nreplace = { 'truncate#2' = 'erase-b' }":                         "@shrink#1 erase-b @shrink#2",
		"without = ['truncate']\nafter = { '@shrink' = ['raise-c'], '@shrink#2' = ['erase-b'] }": "@shrink#1 raise-c#1 @shrink#2 erase-b raise-c#2",
	} {
		p, err := plan(t, thrice+edit, registry.Request{})
		require.NoError(t, err, edit)
		var got []string
		for _, step := range p.Steps {
			got = append(got, step.Name())
		}
		assert.Equal(t, want, strings.Join(got, " "), edit)
	}
	_, err := plan(t, thrice+`without = ["truncate#4"]`, registry.Request{})
	assert.ErrorContains(t, err, `"truncate#4", which is not in the pipeline; the last is "truncate#3"`)
}

func TestOptionsOfOneOccurrence(t *testing.T) {
	for edit, want := range map[string]string{
		``:                               "bbb\n", // although the pass has seen the word as it is
		`without = ["truncate#1"]`:       "bbb\n",
		`without = ["truncate#3"]`:       "bbbbbb\n",
		`options.truncate.width = 5`:     "bbbbb\n",
		`options."truncate#1".width = 2`: "bb\n",
	} {
		p, err := plan(t, thrice+edit, registry.Request{})
		require.NoError(t, err, edit)
		out, err := registry.Runner{}.Run(t.Context(), p, program("bbbbbb"))
		require.NoError(t, err)
		assert.Equal(t, want, irdefs.Text(out), edit)
	}
}

func TestUnsettledGroupGetsARemark(t *testing.T) {
	for text, want := range map[string][]string{
		"ccccc":  nil,
		"cccccc": {"@shrink did not settle in 5 rounds: in the last, pair-c still changed the program"},
	} {
		var got []string
		_, err := registry.Runner{Remarks: true, Observers: []registry.Observer{func(e *registry.Event) error {
			for _, remark := range e.Remarks {
				if remark.Group != nil {
					got = append(got, remark.Message)
				}
			}
			return nil
		}}}.Run(t.Context(), mustPlan(t, []string{"@shrink"}), program(text))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}
