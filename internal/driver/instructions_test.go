package driver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/workbench"
)

const declarations = `global @g
class @Box {
  slot @x
  method @get @first
}
class @"E::V" variant {
  slot @x
}
func @main() {
b0:
  %box:@Box = alloc @Box
  %array:array = builtin @array 5
  %cell:cell = newcell 6
  %closure:func = closure @first 7
  %thunk:func = closure @nothing
  BODY
  builtin @print %r
  ret null
}
func @first(%me, %x) {
b0:
  ret %x
}
func @nothing(%me) {
b0:
  ret 8
}
`

// uses holds a use of each instruction whose row of the table doesn't say enough
// to write one.
var uses = map[op.Code]string{
	op.Select: "%r = select false, 1, 2", op.Is: "%r = is @Integer 1", op.As: "%r = as @Integer 1", op.NonNull: "%r = nonnull @null 1",
	op.Alloc: "%r = alloc @Box", op.Instance: "%r = instance @Box", op.Variant: `%r = variant @"E::V" 1`,
	op.Payload:  "%v = variant @\"E::V\" 1\n%r = payload #0 %v",
	op.GetField: "%r = getfield @x %box", op.GetProp: "%r = getprop @x %box", op.SetField: "%r = setfield @x %box, 1",
	op.GetSlot: "%r = getslot @x #0 %box", op.SetSlot: "%r = setslot @x #0 %box, 1",
	op.Index: "%r = index %array, 0", op.SetIndex: "%r = setindex %array, 0, 1",
	op.GetGlobal: "%r = getglobal @g", op.SetGlobal: "%r = setglobal @g 1",
	op.NewCell: "%c = newcell 1\n%r = getcell %c", op.GetCell: "%r = getcell %cell", op.SetCell: "%r = setcell %cell, 1",
	op.Closure: "%c = closure @nothing\n%r = apply %c", op.Captured: "%r = captured #0 %closure",
	op.Call: "%r = call @first 1, 2", op.Invoke: "%r = invoke @get %box, 3", op.Apply: "%r = apply %closure, 4",
	op.Builtin: `%r = builtin @String.length "abc"`, op.Protect: "%r = protect %thunk", op.Fail: "%r = fail @oops",
	op.Load: "%r = load #0", op.Store: "%r = store #0 1",
}

// unexported lists what MIR JSON is known to have no form for.
var unexported = []op.Code{op.Variant, op.Payload, op.Protect}

func useOf(code op.Code) string {
	operands := map[op.Kinds][]string{op.Floats: {"7.5", "2.0"}, op.Bools: {"true", "false"}}[op.InfoOf(code).Takes]
	if operands == nil {
		operands = []string{"7", "2", "3"}
	}
	if use, ok := uses[code]; ok {
		return use
	}
	return "%r = " + op.Name(code) + " " + strings.Join(operands[:op.InfoOf(code).Args], ", ")
}

// A new instruction fails here until every backend and every emitter has it.
func TestEveryEngineHasEveryInstruction(t *testing.T) {
	pipelines, err := textfile.Read("../../pipelines.toml")
	require.NoError(t, err)
	compiler, err := driver.New(pipelines)
	require.NoError(t, err)
	for code := range op.NumCodes {
		t.Run(op.Name(code), func(t *testing.T) {
			job, err := compiler.Job("use.mir", workbench.Choice{Passes: []string{}})
			require.NoError(t, err)
			job.Text = strings.Replace(declarations, "BODY", useOf(code), 1)
			unit, err := job.Compile(t.Context())
			require.NoError(t, err)
			require.Contains(t, irdefs.Text(unit.Program), "= "+op.Name(code)+" ")

			run := func(engine driver.Engine) string {
				var out strings.Builder
				result, err := engine(t.Context(), unit, driver.Process{Host: host.New(nil, &out, &out)})
				require.NoError(t, err)
				require.Equal(t, code == op.Fail, result.Error != nil, "%v", result.Error)
				return out.String()
			}
			want := run(driver.Evaluate)
			for _, backend := range driver.Backends() {
				if backend.Input == mir.IR {
					require.Equal(t, want, run(backend.Engine), backend.Name)
				}
			}
			for _, emitter := range driver.Emitters() {
				if emitter.Input == mir.IR && emitter.Emit != nil && (emitter.Name != "mir-json" || !slices.Contains(unexported, code)) {
					_, err := emitter.Emit(t.Context(), unit)
					require.NoError(t, err, emitter.Name)
				}
			}
		})
	}
}
