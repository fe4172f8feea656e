package vm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The tests here run every instruction on awkward operands, in each form that
// changes the choice of bytecode, and compare with the plain evaluator.

// A sample is a constant, or an instruction that makes an object.
type sample struct{ text, typ string }

func samples(typ string, texts ...string) (list []sample) {
	for _, text := range texts {
		list = append(list, sample{text, typ})
	}
	return list
}

var (
	ints    = samples("int", "0", "1", "-1", "2", "7", "-9", "64", "2147483647", "9223372036854775807", "-9223372036854775808")
	floats  = samples("float", "0.0", "-0.0", "1.0", "-2.5", "NaN")
	bools   = samples("bool", "true", "false")
	texts   = samples("string", `""`, `"a"`, `"ab"`, `"ac"`, `"1"`)
	objects = []sample{
		{"null", "null"}, {"builtin @array 5, 6", "array"}, {`builtin @array "a", 1.5`, "array"},
		{`builtin @map "a", 1, "x", 2`, "map"}, {"call @newBox", "@Box"}, {"alloc @Plain", "@Plain"},
		{`variant @"E::V" 3`, `@"E::V"`}, {"closure @echo", "func"}, {"builtin @future 1", "other"},
	}
	mixed      = slices.Concat(ints[:3], ints[8:], floats[2:], bools[:1], texts[:4], objects[:1], objects[4:5])
	everything = slices.Concat(ints[:4], floats[2:], bools, texts[:3], objects)
	receivers  = slices.Concat(texts[2:3], objects[:6])
	arguments  = slices.Concat(ints[:4], texts[1:2], floats[2:3])
)

const prelude = `entry @main
class @Box {
  slot @y
  slot @x
  method @get @echo
  method @set @echo3
  method @length @echo
  method @push @echo
  getter @p @newBox1
}
class @Plain {
  slot @x
}
class @"E::V" variant {
  slot @x
}
func @id(%x) {
b0:
  ret %x
}
func @echo(%me, %x) {
b0:
  %r = concat "echo ", %x
  ret %r
}
func @echo3(%me, %x, %y) {
b0:
  %r = concat %x, "/", %y
  builtin @print %r
  ret %r
}
func @newBox() {
b0:
  %b:@Box = alloc @Box
  setslot @x #1 %b, 8
  ret %b
}
func @newBox1(%me) {
b0:
  %b = call @newBox
  ret %b
}
func @try(%label, %f) {
b0:
  %r = protect %f
  %m = builtin @failure-message %r
  %line = concat %label, " => ", %r, " ", %m
  builtin @print %line
  ret null
}
`

// A family is instructions that take the same lists of operands.
type family struct {
	instrs   string
	typed    bool // the operands' types must be stated
	operands [][]sample
}

func families() []family {
	const order = "lt|le|gt|ge|lt flipped|"
	return []family{
		{order + "eq|ne|add|sub|mul|div|mod", false, [][]sample{mixed, mixed}},
		{order + "eq|ne|add|sub|mul|div|mod|shl|shr|bitand|bitor|bitxor", false, [][]sample{ints, ints}},
		{order + "eq|ne", false, [][]sample{texts, texts}},
		{"add|sub|mul|div|lt|gt", false, [][]sample{floats, floats}},
		{"add|sub|sub|sub|mul|div|mod", false, [][]sample{floats, ints}},
		{"add|sub|mul|div|mod", false, [][]sample{ints, floats}},
		{"shl|shr|bitand|bitor|bitxor", false, [][]sample{arguments, arguments}},
		{"ilt|ile|igt|ige|ieq|ine|iin|iadd|isub|imul|idiv|imod|ishl|ishr|iand|ior|ixor", true, [][]sample{ints, ints}},
		{"flt|fle|fgt|fge|feq|fne|fadd|fsub|fmul|fdiv", true, [][]sample{floats, floats}},
		{"ineg|tofloat", true, [][]sample{ints}},
		{"fneg", true, [][]sample{floats}},
		{"not", true, [][]sample{bools}},
		{"and|or", true, [][]sample{bools, bools}},
		{"select", true, [][]sample{bools, arguments, arguments}},
		{"eq|concat", false, [][]sample{everything, objects}},
		{`neg|bitnot|truthy|copy|newcell|apply|protect|nonnull @no|is @Box|is @E|is @String|is @Future|as @Integer|getfield @x|` +
			`getprop @x|getprop @p|invoke @length|invoke @pop|invoke @toString|builtin @Math.sqrt|builtin @String.length|` +
			`builtin @ArrayBox.length|builtin @ArrayBox.pop|builtin @str`, false, [][]sample{everything}},
		{`index|apply|setfield @x|setfield @z|invoke @get|invoke @has|invoke @push|invoke @charAt|invoke @charCodeAt|` +
			`invoke @indexOf|invoke @substring|builtin @ArrayBox.get|builtin @MapBox.get|builtin @ArrayBox.push|` +
			`builtin @String.charCodeAt`, false, [][]sample{receivers, arguments}},
		{`setindex|apply|invoke @set|invoke @substring|invoke @indexOf|builtin @MapBox.set-quiet|builtin @ArrayBox.set|` +
			`builtin @String.substring`, false, [][]sample{receivers, arguments, arguments[1:5]}},
	}
}

func tuples(lists [][]sample) [][]sample {
	if len(lists) == 0 {
		return [][]sample{nil}
	}
	var all [][]sample
	for _, rest := range tuples(lists[1:]) {
		for _, first := range lists[0] {
			all = append(all, append([]sample{first}, rest...))
		}
	}
	return all
}

// instrCase returns the body of a function that runs one instruction.
func instrCase(random *rand.Rand, instr string, typed bool, operands []sample) string {
	body, args := "b0:\n", make([]string, len(operands))
	for i, s := range operands {
		if args[i] = s.text; strings.Contains(s.text, "@") {
			body, args[i] = body+fmt.Sprintf("%%o%d = %s\n", i, s.text), fmt.Sprintf("%%o%d", i)
		}
		if form := random.IntN(3); form > 0 || typed && args[i] != s.text {
			typ := "any"
			if form == 1 || typed {
				typ = s.typ
			}
			body, args[i] = body+fmt.Sprintf("%%a%d:%s = call @id %s\n", i, typ, args[i]), fmt.Sprintf("%%a%d", i)
		}
	}
	instr += " " + strings.Join(args, ", ") + "\n"
	name, _, _ := strings.Cut(instr, " ")
	tests := slices.Contains(strings.Fields("lt le gt ge eq ne ilt ile igt ige ieq ine iin flt fle fgt fge feq fne not and or truthy is"), name)
	switch use := random.IntN(4); {
	case tests && use == 0:
		return body + "%r = " + instr + "branch %r, b1, b2\nb1:\nret 1\nb2:\nret 0\n"
	case tests && use == 1:
		return body + "%r = " + instr + "branch %r, b2, b1\nb1:\nret 0\nb2:\nret 1\n"
	case tests && use == 2:
		return body + "%r = " + instr + "%s = select %r, " + args[0] + ", 5\nret %s\n"
	case use < 2:
		return body + instr + "ret " + args[0] + "\n"
	}
	return body + "%r = " + instr + "ret %r\n"
}

func (f family) program(random *rand.Rand) string {
	var funcs, main strings.Builder
	n := 0
	for instr := range strings.SplitSeq(f.instrs, "|") {
		for _, operands := range tuples(f.operands) {
			body := instrCase(random, instr, f.typed, operands)
			fmt.Fprintf(&funcs, "func @case%d(%%me) {\n%s}\n", n, body)
			fmt.Fprintf(&main, "%%f%d = closure @case%d\ncall @try %q, %%f%d\n", n, n, strings.ReplaceAll(body, "\n", "; "), n)
			n++
		}
	}
	return prelude + funcs.String() + "func @main() {\nb0:\n" + main.String() + "ret 0\n}\n"
}

func TestInstructionsAgreeWithTheEvaluator(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range families() {
		result := run(t, f.program(random))
		assert.Nil(t, result.err, f.instrs)
		assert.GreaterOrEqual(t, len(result.lines), len(tuples(f.operands)), f.instrs)
	}
}
