package spectest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A declaration is the model of a type: two are the same type only if they are
// the same declaration. The file of a built-in type is -1.
type declaration struct {
	file   int
	name   string
	isEnum bool
}

// A world is some files that declare types with clashing names.
type world struct {
	declared [][]declaration // by file
	imports  [][]int
}

var clashingNames = []string{"Item", "Token", "MapBox", "String"}

func randomWorld(r *rand.Rand) world {
	files := 2 + r.IntN(3)
	w := world{make([][]declaration, files), make([][]int, files)}
	for file := range files {
		for _, name := range clashingNames {
			if r.IntN(2) == 0 {
				w.declared[file] = append(w.declared[file], declaration{file, name, r.IntN(3) == 0})
			}
		}
		for other := range files {
			if other != file && r.IntN(3) == 0 {
				w.imports[file] = append(w.imports[file], other)
			}
		}
	}
	return w
}

// meanings returns what a name may mean in a file. It is ambiguous if there are several.
func (w world) meanings(file int, name string) []declaration {
	among := func(files ...int) (found []declaration) {
		for _, f := range files {
			for _, d := range w.declared[f] {
				if d.name == name {
					found = append(found, d)
				}
			}
		}
		return found
	}
	var builtIn []declaration
	if name == "MapBox" || name == "String" {
		builtIn = []declaration{{file: -1, name: name}}
	}
	everyFile := []int{0, 1, 2, 3}[:len(w.declared)]
	for _, found := range [][]declaration{among(file), among(w.imports[file]...), builtIn, among(everyFile...)} {
		if found != nil {
			return found
		}
	}
	return nil
}

// testCase returns a program in which each file tests a value of each type
// against each name that it can use, with the output that the model gives.
func (w world) testCase() *testCase {
	c := &testCase{entry: "main.hako"}
	types, values := []declaration{{file: -1, name: "MapBox"}, {file: -1, name: "String"}}, []string{"%{}", `"s"`}
	var main, calls strings.Builder
	texts := make([]string, len(w.declared))
	for file, declared := range w.declared {
		fmt.Fprintf(&main, "using \"f%d.hako\"\n", file)
		for _, other := range w.imports[file] {
			texts[file] += fmt.Sprintf("using \"f%d.hako\"\n", other)
		}
		for _, d := range declared {
			text := "box %[1]s { }\nfunction make%[1]s%[2]d() { return new %[1]s() }\n"
			if d.isEnum {
				text = "enum %[1]s { Of%[1]s(Integer) }\nfunction make%[1]s%[2]d() { return %[1]s::Of%[1]s(%[2]d) }\n"
			}
			texts[file] += fmt.Sprintf(text, d.name, file)
			types, values = append(types, d), append(values, fmt.Sprintf("make%s%d()", d.name, file))
		}
	}
	for file := range w.declared {
		for _, name := range clashingNames {
			meant := w.meanings(file, name)
			if len(meant) > 1 {
				continue
			}
			tests := []string{
				`x.is("T")`, `isType(x, "T")`, `(x |> isType("T"))`, `((x.as("T") == x) catch { false })`,
				`match x { T(y) => true, _ => false }`,
			}
			if len(meant) == 1 && meant[0].isEnum && meant[0].file == file {
				tests = append(tests, `x.is("T::OfT")`, fmt.Sprintf(`match x { OfT(n) => n == %d, _ => false }`, file))
			}
			body := strings.NewReplacer("Type", "Type", "T", name).Replace(strings.Join(tests, ", "))
			texts[file] += fmt.Sprintf("function test%s%d(x) { return [%s] }\n", name, file, body)
			for i, of := range types {
				// Read from the array, the value's type is unknown to the optimiser.
				fmt.Fprintf(&calls, "print(test%s%d(%s))\n", name, file, []string{values[i], fmt.Sprintf("all[%d]", i)}[(i+file)%2])
				c.stdout += "[" + strings.Join(slices.Repeat([]string{fmt.Sprint(slices.Contains(meant, of))}, len(tests)), ", ") + "]\n"
			}
		}
		c.files = append(c.files, txtar.File{Name: fmt.Sprintf("f%d.hako", file), Data: []byte(texts[file])})
	}
	fmt.Fprintf(&main, "local all = [%s]\n%s", strings.Join(values, ", "), &calls)
	c.files = append(c.files, txtar.File{Name: c.entry, Data: []byte(main.String())})
	return c
}

func TestTypeIdentityAgainstModel(t *testing.T) {
	for seed := range uint64(25) {
		t.Run(fmt.Sprint("seed ", seed), randomWorld(rand.New(rand.NewPCG(seed, 0))).testCase().run)
	}
}
