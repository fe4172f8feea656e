package jit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc"
)

const descend = `
@rune Hint(noinline)
function down(n, path) { return n == 0 ? path.length() : down(n - 1, path) + 1 }
`

func TestCallsNestToTheLimit(t *testing.T) {
	assert.Equal(t, "199992\n", asOnTheVM(t, descend+`print(down(199990, [1, 2]))`))
}

func TestOverflowIsAsOnTheVM(t *testing.T) {
	got := asOnTheVM(t, descend+`try { print(down(201000, [])) } catch (e) { print("caught") }`)
	assert.Contains(t, got, "Stack overflow: more than 200000 nested calls")
	assert.NotContains(t, got, "caught\n")
}

func TestRecursionThroughTheRuntimeOverflowsCleanly(t *testing.T) {
	got := mustRun(t, `box Echo { toString() { return "" + me } }
print(new Echo())`, hkc.Options{})
	assert.Contains(t, got, "Stack overflow: more than 200000 nested calls")
}

func TestArgumentsBeyondTheRegistersSurviveCollections(t *testing.T) {
	var params, args, sum []string
	for i := range 14 {
		params = append(params, fmt.Sprintf("a%d, x%[1]d, n%[1]d", i))
		args = append(args, fmt.Sprintf("[n + %d], n * 0.5, n", i))
		sum = append(sum, fmt.Sprintf("a%d[0] + x%[1]d + n%[1]d", i))
	}
	collectOften(t)
	got := asOnTheVM(t, fmt.Sprintf(`
@rune Hint(noinline)
function wide(depth, %s) {
  local below = depth == 0 ? 0 : start(depth - 1)
  return below + %s
}
function start(n) { return wide(n, %s) }
print(start(2000))`, strings.Join(params, ", "), strings.Join(sum, " + "), strings.Join(args, ", ")))
	assert.Equal(t, "70217091\n", got)
}

// The target is in a frame that has returned, in a dead word of one that has not, and in
// the context as a result.
func TestDeadReferencesDoNotKeepATargetAlive(t *testing.T) {
	collectOften(t)
	assert.Equal(t, "true\n", mustRun(t, `
@rune Hint(noinline)
function make(depth) {
  if depth > 0 { return make(depth - 1) ?? 0 }
  local target = [1]
  local w = weak target
  print("" + w.weak_to_strong() == "[1]")
  return w
}
local w = make(50)
local chain = null
while w.weak_to_strong() != null { for i in 0..100000 { chain = [i] } }`, hkc.Options{}))
}
