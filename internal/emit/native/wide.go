package native

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
)

// Go takes minutes over a call with 10,000 arguments, which a table in the
// source would become. So the constants of a wide site are written as
// data, and small functions fill in the other operands.
const (
	maxArguments = 32
	fillerSize   = 100
)

func isWide(site *lir.Site) bool { return len(site.Types) > maxArguments }

// table returns the operands of a site for which isWide holds, as a slice.
func (w *function) table(site *lir.Site, args []lir.Value) string {
	var constants strings.Builder
	var stores []string
	for i := range site.Types {
		c, ok := w.literal(args[2*i], args[2*i+1])
		if !ok {
			stores = append(stores, fmt.Sprintf("items[%d] = rt.FromHalves(%s, %s)", i, w.operand(args[2*i]), w.payload(args[2*i+1])))
		}
		fmt.Fprintf(&constants, "\t{%d, %d, %q},\n", operation.Value(c).Kind(), c.Int, c.Text)
	}
	table := fmt.Sprint("table", w.tables.add(constants.String()))
	if stores == nil {
		return table
	}
	var fillers []string
	for chunk := range slices.Chunk(stores, fillerSize) {
		fillers = append(fillers, "func(items []rt.Value) { "+strings.Join(chunk, "; ")+" }")
	}
	return "support.Fill(" + table + ", " + strings.Join(fillers, ", ") + ")"
}

// literal returns the constant of mir that two halves make, if they make one.
func (w *function) literal(ref, payload lir.Value) (op.Const, bool) {
	r, bits := w.f.Const(ref), w.f.Const(payload).Int
	switch length := bits & lir.LowHalf; {
	case payload.IsVar():
	case r.Kind == lir.NilConst:
		return op.Const{Kind: op.Nulls}, true
	case r.Kind == lir.TagConst:
		return op.Const{Kind: op.Kinds(r.Int), Int: bits}, true
	case r.Kind == lir.TextConst && length <= int64(len(r.Text)):
		return op.Const{Kind: op.Strings, Text: r.Text[:length]}, true
	}
	return op.Const{}, false
}

func (p *program) writeTables() {
	for i, constants := range p.tables.all {
		p.printf("var table%d = support.Table([]support.Const{\n%s})\n", i, constants)
	}
}
