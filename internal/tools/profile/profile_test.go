package profile

import (
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/source"
)

const text = "function down(n) {\n  return down(n - 1)\n}\ndown(9)\n"

func TestAHiddenFrameLendsItsLineToItsCaller(t *testing.T) {
	files := &source.Set{}
	file := files.Add("p.hako", text)
	at := func(part string) int32 { return int32(file.Pos(strings.Index(text, part))) }
	r := Start(files)
	for range 2 {
		r.Record([]rt.Frame{{Func: "try", Hidden: true, Pos: at("return")}, {Func: "down", Pos: at("function")}, {Func: "<script>", Pos: at("down(9)")}})
	}
	r.Record(nil)
	stacks := r.Stop().Stacks
	require.Len(t, stacks, 1)
	assert.Equal(t, int64(2), stacks[0].Samples)
	assert.Equal(t, []Call{{"down", file, 2, "  return down(n - 1)"}, {"<script>", file, 4, "down(9)"}}, stacks[0].Calls)
}

func recursive() Profile {
	file := &source.File{Name: "p.hako"}
	down, script := Call{"down", file, 2, "  return down(n - 1)"}, Call{"<script>", file, 4, "down(9)"}
	return Profile{Duration: 4 * time.Millisecond, Stacks: []Stack{
		{[]Call{down, down, script}, 3, 3 * time.Millisecond}, {[]Call{script}, 1, time.Millisecond},
	}}
}

func TestSummaryCountsRecursionOnce(t *testing.T) {
	assert.Equal(t, `Profile: 4ms, 4 samples

  self   total  function
 75.0%   75.0%  down (p.hako)
 25.0%  100.0%  <script> (p.hako)

  self   total  line
 75.0%   75.0%  p.hako:2  return down(n - 1)
 25.0%  100.0%  p.hako:4  down(9)
`, recursive().Summary())
}

func TestPprofReadsTheFile(t *testing.T) {
	file, err := recursive().Pprof()
	require.NoError(t, err)
	read, err := profile.ParseData(file)
	require.NoError(t, err)
	require.Len(t, read.Sample, 2)
	assert.Equal(t, []int64{3, 3e6}, read.Sample[0].Value)
	require.Len(t, read.Sample[0].Location, 3)
	leaf := read.Sample[0].Location[0].Line[0]
	assert.Equal(t, []string{"down", "p.hako"}, []string{leaf.Function.Name, leaf.Function.Filename})
	assert.Equal(t, int64(2), leaf.Line)
}
