package vm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// snippets are instructions for @pair to run two at a time. In each, $ is the
// result, and I, X and V are the latest Integer, Float and value of any type.
// The parameters %k and %l are read nowhere else, so their registers are reused.
var snippets = []string{
	"$:int = iadd I, 3", "$:int = iadd %k, 1", "$:int = iadd %l, 1", "$:int = iadd I, %j", "$:int = imul I, %j",
	"$:int = imul I, 5", "$:int = mod I, 3", "$ = mod V, 3", "$:float = fadd X, %y", "$:float = fsub %y, X", "$:float = fmul %y, X",
	"$ = add V, %v", "$ = add V, 2", "$ = index %array, I", "$ = invoke @get %v, I", "$ = invoke @length %v",
	"$:int = invoke @length %array", "$:int = invoke @charCodeAt %text, I", "$ = invoke @substring %text, %j, I",
	"$:int = getslot @x #1 %box", "$ = getslot @y #0 %box", "$ = call @id I", "$ = call @echo I, 4", "$ = load #0",
	"setslot @x #1 %box, I", "setslot @y #0 %box, 6", "setindex %array, %j, 9", "invoke @push %array, 8",
	"nonnull @none %v", "store #1 I", "store #1 2", "ret I",
	"$:bool = ilt I, %j\n$_:int = select $, I, %j", "$:bool = lt V, 2\n$_:int = select $, I, %j",
	"test ilt I, %j", "test ieq I, 1", "test iin I, 6", "test eq V, null", "test eq V, 5", "test lt V, %v",
}

// pairFunction returns a function that runs two snippets, and gives all that they
// may have changed.
func pairFunction(name string, two ...string) string {
	body, results := "", "%i, %j, %x, %y, %v, %array, %text"
	latest := []string{"I", "%i", "X", "%x", "V", "%v"}
	for n, snippet := range two {
		result := fmt.Sprintf("%%r%d", n)
		snippet = strings.NewReplacer(append(latest, "$", result)...).Replace(snippet)
		if test, ok := strings.CutPrefix(snippet, "test "); ok {
			snippet = fmt.Sprintf("%s = %s\nbranch %[1]s, b%[3]d, b%d\nb%[3]d:\nret \"yes\"\nb%[4]d:", result, test, 2*n+1, 2*n+2)
		} else if strings.HasPrefix(snippet, result) {
			latest[5], results = result, results+", "+result
			switch {
			case strings.Contains(snippet, "select"):
				results += "_"
			case strings.Contains(snippet, ":int"):
				latest[1] = result
			case strings.Contains(snippet, ":float"):
				latest[3] = result
			}
		}
		if body += snippet + "\n"; strings.HasPrefix(snippet, "ret") {
			break
		} else if n == len(two)-1 {
			body += "%slot = getslot @x #1 %box\n%all = builtin @array %slot, " + results + "\nret %all\n"
		}
	}
	return fmt.Sprintf("func @%s(%%i:int, %%j:int, %%k:int, %%l:int, %%x:float, %%y:float, %%v, %%array, %%text, %%box:@Box) {\nb0:\n%s}\n", name, body)
}

// pairCaller calls a pair twice, as a first run leaves the fast path to tag its
// registers.
const pairCaller = `func @call#(%me) {
b0:
  %v = captured #0 %me
  %array = captured #1 %me
  %text = captured #2 %me
  %box:@Box = call @newBox
  %first = call @pair# 1, 2, 3, 4, 1.5, 0.25, %v, %array, %text, %box
  %second = call @pair# -2, 0, 5, 6, 2.5, 0.75, %v, %array, %text, %box
  %third = call @pair# 0, 1, 5, 6, 2.5, 0.75, %v, %array, %text, %box
  %all = concat %first, %second, %third
  ret %all
}
`

func pairsProgram() string {
	var funcs, main strings.Builder
	n := 0
	for _, first := range snippets {
		for _, second := range snippets {
			funcs.WriteString(pairFunction(fmt.Sprint("pair", n), first, second))
			funcs.WriteString(strings.NewReplacer("call#", fmt.Sprint("call", n), "pair#", fmt.Sprint("pair", n)).Replace(pairCaller))
			for i, captured := range []string{`5, %a, "\x01\x02c"`, `"s", "t", %a`, `null, %m, null`} {
				text := fmt.Sprintf("%%a = builtin @array 5, 1, 2\n%%m = builtin @map \"1\", 7\n%%f = closure @call%d %s\ncall @try %q, %%f\n", n, captured, first+"; "+second)
				id := fmt.Sprint(n, "_", i)
				main.WriteString(strings.NewReplacer("%a ", "%a"+id+" ", "%a,", "%a"+id+",", "%a\n", "%a"+id+"\n", "%m", "%m"+id, "%f", "%f"+id).Replace(text))
			}
			n++
		}
	}
	return prelude + funcs.String() + "func @main() {\nb0:\n" + main.String() + "ret 0\n}\n"
}

func TestPairsAgreeWithTheEvaluator(t *testing.T) {
	text := pairsProgram()
	assert.Nil(t, run(t, text).err)

	seen := map[opcode]bool{}
	programs := []string{text}
	for seed := range uint64(50) {
		programs = append(programs, randomFunction(seed))
	}
	for _, program := range programs {
		for _, fn := range compiled(t, program) {
			for _, in := range fn.code {
				seen[in.op] = true
			}
		}
	}
	for first := range numOpcodes {
		for second, fused := range fusions[first] {
			assert.True(t, fused == opGeneral || seen[fused], "no test has %s and then %s", opcodes[first].name, opcodes[second].name)
		}
	}
}
