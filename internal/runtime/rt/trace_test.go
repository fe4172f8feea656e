package rt

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRender(t *testing.T) {
	err := NewError("boom")
	err.Trace.Add([]Frame{{"helper", false, 0}, {"inner", true, 1}, {"outer", true, 2}, {"A#2.f", false, 3}}...)
	for range 100 {
		err.Trace.Add(Frame{"even", false, 4}, Frame{"odd", false, 5})
	}
	err.Trace.Add(Frame{"main", false, 6})
	locate := func(pos int32) Location { return Location{"p.hako", int(pos), 7, "  | source"} }
	assert.Equal(t, `p.hako:1:7: error: boom
  | source
  at A.f (p.hako:1:7)
  at even (p.hako:4:7)
  at odd (p.hako:5:7)
  ... the 2 calls above repeat 99 more times
  at main (p.hako:6:7)
`, err.Render(locate, false))
	assert.Contains(t, err.Render(locate, true), "\x1b[1;31merror:")

	err.Trace = Trace{}
	for pos := range int32(1000) {
		err.Trace.Add(Frame{"f", false, pos + 1})
	}
	assert.Contains(t, err.Render(locate, false), "(p.hako:30:7)\n  ... 940 more calls\n  at f (p.hako:971:7)")
	assert.Less(t, len(err.Trace.lines)+len(err.Trace.pending), 250, "a trace is folded as it grows")
}
