package support

import (
	"math"
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// A Const is a constant in a form that Go compiles to plain data.
type Const struct {
	Kind rt.Kind
	Bits int64
	Text string
}

// Table returns the values of constants.
func Table(constants []Const) []rt.Value {
	values := make([]rt.Value, len(constants))
	for i, c := range constants {
		switch c.Kind {
		case rt.KindInt:
			values[i] = rt.Int(c.Bits)
		case rt.KindFloat:
			values[i] = rt.Float(math.Float64frombits(uint64(c.Bits)))
		case rt.KindBool:
			values[i] = rt.Bool(c.Bits != 0)
		case rt.KindString:
			values[i] = rt.String(c.Text)
		}
	}
	return values
}

// Fill returns a copy of a table, which each filler has written to.
//
//go:noinline
func Fill(table []rt.Value, fillers ...func([]rt.Value)) []rt.Value {
	items := slices.Clone(table)
	for _, fill := range fillers {
		fill(items)
	}
	return items
}
