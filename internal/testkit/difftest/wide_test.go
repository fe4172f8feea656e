package difftest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// Each shape has as many ways into one block as it has variables. # stands for the
// number of a variable.
var wideShapes = map[string]struct{ before, each, after string }{
	"continues": {"loop(i < 3) {\ni = i + 1\n", "v# = v# + i\nif v# % 997 == 996 { continue }\n", "}\n"},
	"breaks":    {"loop(i < 3) {\ni = i + 1\n", "v# = v# + i\nif v# == 900 { break }\n", "}\n"},
	"locals":    {"loop(i < 3) {\ni = i + 1\n", "local w# = v# + i\nif w# == 900 { continue }\nw# = w# + 1\nsum = sum + w#\n", "}\n"},
	"else-ifs":  {"", "if i + 700 == # { v# = 7 } else ", "{ }\n"},
}

func TestPHIsStayLinear(t *testing.T) {
	const count = 1000
	repeat := func(line string) string {
		var text strings.Builder
		for i := range count {
			text.WriteString(strings.ReplaceAll(line, "#", fmt.Sprint(i)))
		}
		return text.String()
	}
	c := compiler(t)
	for name, shape := range wideShapes {
		text := "function main(args) {\nlocal i = args.length()\nlocal sum = 0\n" + repeat("local v# = i + #\n") +
			shape.before + repeat(shape.each) + shape.after + repeat("sum = sum * 3 + v#\n") + "print(sum)\n}\n"
		want, err := Oracle(t.Context(), text)
		require.NoError(t, err)
		for _, pipeline := range c.Config.Pipelines() {
			most := 0
			measure := func(e *registry.Event) error {
				if m, ok := e.Program.(*mir.Module); ok {
					most = max(most, phiArguments(m))
				}
				return nil
			}
			route := InProcess(pipeline, plan(t, c, workbench.Choice{Pipeline: pipeline, Continue: true}), measure)
			assert.NoError(t, route.Check(t.Context(), text, want), "%s, %s", name, pipeline)
			assert.Less(t, most, count*count/10, "%s, %s", name, pipeline)
		}
	}
}

func phiArguments(m *mir.Module) (count int) {
	for _, f := range m.Funcs {
		for _, b := range f.Blocks {
			for _, e := range b.Edges() {
				count += len(e.Args)
			}
		}
	}
	return count
}

func TestSpilledVariablesAgree(t *testing.T) {
	var routes []Route
	for _, base := range []string{"canonical", "structured"} {
		c, err := compiler(t).With("spill.toml", fmt.Sprintf("[pipeline.spill]\nextends = %q\noptions.spill-variables.budget = 0", base))
		require.NoError(t, err)
		routes = append(routes, InProcess(base+" with every variable spilled", plan(t, c, workbench.Choice{Pipeline: "spill"})))
	}
	expectNoFind(t, *programs/4, always(routes...))
}
