package test

import (
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

const (
	// chooser is the variable of the environment that tells a run which test it is for.
	chooser = "HKC_TEST_NUMBER"

	// A test that has passed ends in an error with this message and no position, since a test
	// that calls exit could imitate any other end.
	passed = "passed"
)

// A Case is a test of the entry file.
type Case struct {
	Name string // such as test_add, or Stack.test_pop
	At   source.Position

	code, box *ast.Node // the function or the method, and the box of a method
}

// find returns the tests of a module's entry file, in the order of the source.
func find(m *ast.Module) (cases []Case) {
	add := func(name string, code, box *ast.Node) {
		if at := m.Files.Position(code.Pos); strings.HasPrefix(code.Name, "test_") && at.File == m.Files.Files()[0] {
			cases = append(cases, Case{rt.DisplayName(name), at, code, box})
		}
	}
	for _, d := range m.Decls {
		if d.Root.Form == ast.Function {
			add(d.Root.Name, d.Root, nil)
		}
		for _, member := range d.Root.Kids {
			if member.Form == ast.Method {
				add(d.Root.Name+"."+member.Name, member, d.Root)
			}
		}
	}
	return cases
}

// addHarness replaces the entry of a module in Bound with one that runs the file's top-level
// statements, and then the test that the environment names. A main does not run.
func addHarness(m *ast.Module, cases []Case) {
	var steps []*ast.Node
	for _, d := range m.Decls {
		if d.Root.Has(ast.Entry) && rt.DisplayName(d.Root.Name) != "main" && !callsNothing(d.Root) {
			steps = append(steps, call(ast.FunctionRef, d.Root.Name, source.NoPos))
		}
		d.Root.Flags &^= ast.Entry
		for _, member := range d.Root.Kids {
			member.Flags &^= ast.Entry
		}
	}
	number := ast.Named(ast.Invoke, source.NoPos, "toInteger", call(ast.BuiltinRef, "env.get", source.NoPos, text(chooser)))
	steps = append(steps, choose(m, cases, 0, number), call(ast.BuiltinRef, "panic", source.NoPos, text(passed)))
	m.Add(hidden(ast.New(ast.Params, source.NoPos), ast.New(ast.Seq, source.NoPos, steps...)).With(ast.Entry))
}

// callsNothing recognises the entry that only complains of several imported mains.
func callsNothing(entry *ast.Node) bool {
	return entry.Body().Form == ast.Apply && entry.Body().Callee().Form == ast.Unbound
}

// choose returns a call of the case that has a number. It searches through functions that are
// not inlined, so a run compiles only the few on the way to its own test.
func choose(m *ast.Module, cases []Case, first int, number *ast.Node) *ast.Node {
	n := func() *ast.Node { return ast.Named(ast.Name, source.NoPos, "n") }
	body := cases[0].run
	if half := len(cases) / 2; half > 0 {
		body = func() *ast.Node {
			below := ast.Named(ast.Binary, source.NoPos, "<", n(), ast.Numbered(ast.Int, source.NoPos, first+half))
			return ast.New(ast.Ternary, source.NoPos, below, choose(m, cases[:half], first, n()), choose(m, cases[half:], first+half, n()))
		}
	}
	chooses := m.Add(hidden(ast.New(ast.Params, source.NoPos, n()), body()).With(ast.NoInline))
	return call(ast.FunctionRef, chooses.Root.Name, source.NoPos, number)
}

// run returns the code that calls a test, and fails if that returns false.
func (c Case) run() *ast.Node {
	fail := func(message string) *ast.Node { return call(ast.BuiltinRef, "panic", c.code.Pos, text(message)) }
	var test *ast.Node
	switch {
	case c.code.Arity() > 0:
		return fail("a test takes no parameters")
	case c.box == nil:
		test = call(ast.FunctionRef, c.code.Name, source.NoPos)
	case c.box.Has(ast.Static) || c.code.Has(ast.Static):
		test = call(ast.StaticRef, c.code.Name, source.NoPos)
		test.Callee().Kids = []*ast.Node{ast.Named(ast.BoxRef, source.NoPos, c.box.Name)}
	default:
		test = ast.Named(ast.Invoke, source.NoPos, c.code.Name, ast.Named(ast.Construct, source.NoPos, c.box.Name))
	}
	isFalse := ast.Named(ast.Binary, source.NoPos, "==", test, ast.NewBool(source.NoPos, false))
	return ast.New(ast.Ternary, source.NoPos, isFalse, fail("the test returned false"), ast.New(ast.Null, source.NoPos))
}

func hidden(params, body *ast.Node) *ast.Node {
	return ast.Named(ast.Function, source.NoPos, "<test>", params, body).With(ast.Hidden)
}

func call(callee ast.Form, name string, pos source.Pos, args ...*ast.Node) *ast.Node {
	return ast.New(ast.Apply, pos, append([]*ast.Node{ast.Named(callee, pos, name)}, args...)...)
}

func text(s string) *ast.Node { return ast.Named(ast.String, source.NoPos, s) }
