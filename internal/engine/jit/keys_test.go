package jit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc"
)

// texts has Strings of each length that the fast paths tell apart, which differ in one byte.
const texts = `
function texts() {
  local all = ["", "0", "7", "-1", "07", "1,2", "12345678", "123456789012", "9223372036854775807"]
  local base = "abcdefghijklmnopqrs"
  for length in 1..base.length() {
    all.push(base.substring(0, length))
    for at in 0..length { all.push(base.substring(0, at) + "é".charAt(0) + base.substring(at + 1, length)) }
  }
  return all
}
`

func TestStringsCompareInPlace(t *testing.T) {
	assert.Equal(t, "0\n", mustRun(t, texts+`
local a = texts()
local b = texts()
local mixed = [a, 1]
for i in 0..b.length() { mixed.push(b[i]) }
local wrong = 0
for i in 0..a.length() {
  for j in 0..b.length() {
    if (a[i] == b[j]) != (i == j) || (a[i] != a[j]) == (i == j) || (mixed[i + 2] == mixed[j + 2]) != (i == j) { wrong += 1 }
  }
}
print(wrong)`, hkc.Options{}))
}

// Generated code and the runtime each compute the words of keys, and must agree. An array of
// the keys serves as the model.
func TestMapsAgreeWithAList(t *testing.T) {
	assert.Equal(t, "0\n", mustRun(t, texts+`
global seed = 1
function below(n) {
  seed = seed * 48271 % 2147483647
  return seed % n
}
local pool = texts()
local copies = texts()
local wrong = 0
for round in 0..600 {
  local m = round % 2 == 0 ? %{"abc" => 0, "abcdefghi" => 1} : %{"abcdefghi" => 1, "abc" => 0}
  local keys = ["abc", "abcdefghi"]
  local values = [0, 1]
  local range = round % 5 == 0 ? pool.length() : 3 + round % 40
  for step in 0..3 * range {
    local pick = below(range)
    local key = below(4) == 0 && round % 3 == 0 ? below(40) * (1 + round % 2 * 1000) - 1 : (step % 2 == 0 ? pool : copies)[pick]
    local at = keys.indexOf("" + key)
    if m.has(key) != (at >= 0) || m[key] != values[at] { wrong += 1 }
    if m.abcdefghi != values[keys.indexOf("abcdefghi")] || m.abcdefghij != values[keys.indexOf("abcdefghij")] { wrong += 1 }
    if below(12) == 0 {
      m.delete(key)
      keys.remove(at)
      values.remove(at)
    } else {
      m[key] = step
      if at < 0 { keys.push("" + key); values.push(step) } else { values[at] = step }
    }
  }
  if m.size() != keys.length() { wrong += 1 }
}
print(wrong)`, hkc.Options{}))
}
