package vm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// chainProgram prints, for each input, the first of the tests that it passes.
func chainProgram(tests []string, inputs []sample, typed bool) string {
	typ := "any"
	if typed {
		typ = "int"
	}
	text := prelude + "func @first(%x:" + typ + ") {\n"
	for i, test := range tests {
		text += fmt.Sprintf("b%d:\n%%t%[1]d = %s\nbranch %%t%[1]d, hit%[1]d, b%[3]d\nhit%[1]d:\nret %[1]d\n", i, test, i+1)
	}
	text += fmt.Sprintf("b%d:\nret -1\n}\nfunc @main() {\nb0:\n", len(tests))
	for i, s := range inputs {
		if !strings.Contains(s.text, "@") {
			s.text = "copy " + s.text
		}
		text += fmt.Sprintf("%%x%d = %s\n%%r%[1]d = call @first %%x%[1]d\nbuiltin @print %%r%[1]d\n", i, s.text)
	}
	return text + "ret 0\n}\n"
}

func TestChainsOfTests(t *testing.T) {
	each := func(prefix, list, suffix string) (tests []string) {
		for item := range strings.FieldsSeq(list) {
			tests = append(tests, prefix+item+suffix)
		}
		return tests
	}
	for _, c := range []struct {
		tests  []string
		typed  bool
		listed string // the switch that the chain gets, if any
	}{
		{each("ieq %x, ", "7 -1 2 7 1 30 -9 12", ""), true, "switch"},
		{each("eq %x, ", "7 -1 2 7 1 30 -9 12", ""), false, "switch"},
		{each("eq %x, ", `"ac" "1" "" "a" "ab" "x" "yy" "1"`, ""), false, "switch.byte"},
		{each("is @", "E E E E E E Plain Box", " %x"), false, "switch.class"},
		{each("ieq %x, ", "7 -1 2", ""), true, ""},
		{each("ieq %x, ", "7 -1 2 3 4 5 6 2147483647", ""), true, ""},
		{each("eq %x, ", `7 -1 3 4 "a" 2 1 5 6`, ""), false, ""},
	} {
		inputs := ints
		if !c.typed {
			inputs = append(append(samples("", `"ad"`, `"b"`), texts...), everything...)
		}
		text := chainProgram(c.tests, inputs, c.typed)
		assert.Len(t, run(t, text).lines, len(inputs))
		listing := Compile(parse(t, text)).Listing()
		if c.listed == "" {
			assert.NotContains(t, listing, "switch", c.tests)
		} else {
			assert.Contains(t, listing, " "+c.listed+" ", c.tests)
		}
	}
}
