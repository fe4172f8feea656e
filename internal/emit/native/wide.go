package native

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// Go takes minutes over a call with 10,000 arguments, which a table in the
// source would become. So the constants of a wide instruction are written as
// data, and small functions fill in the other operands.
const (
	maxArguments = 32
	fillerSize   = 100
)

var literals = []builtin.ID{builtin.ArrayLiteral, builtin.MapLiteral}

func isWide(in *op.Instr) bool {
	variadic := in.Op == op.Concat || in.Op == op.Builtin && slices.Contains(literals, builtin.Lookup(in.Name).ID)
	return variadic && len(in.Args) > maxArguments
}

// wide translates an instruction for which isWide holds.
func (p *program) wide(in *op.Instr, args []expr) choice {
	var constants strings.Builder
	var stores []string
	for i, arg := range args {
		if arg.known.Kind == 0 {
			stores = append(stores, fmt.Sprintf("items[%d] = %s", i, arg))
		}
		fmt.Fprintf(&constants, "\t{%d, %d, %q},\n", operation.Value(arg.known).Kind(), arg.known.Int, arg.known.Text)
	}
	list := fmt.Sprint("table", p.tables.add(constants.String()))
	if stores != nil {
		var fillers []string
		for chunk := range slices.Chunk(stores, fillerSize) {
			fillers = append(fillers, "func(items []rt.Value) { "+strings.Join(chunk, "; ")+" }")
		}
		list = "support.Fill(" + list + ", " + strings.Join(fillers, ", ") + ")"
	}
	spread := []expr{{code: list + "...", rep: boxed}}
	if in.Op == op.Concat {
		return concat(spread)
	}
	return p.builtin(in.Name, spread, false)
}

func (p *program) writeTables() {
	for i := 1; i < len(p.tables.list); i++ {
		p.printf("var table%d = support.Table([]support.Const{\n%s})\n", i, p.tables.list[i])
	}
}
