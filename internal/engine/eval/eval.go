// Package eval runs a syntax tree directly. It shares only package rt with the
// compiler, so it is the oracle that the passes are compared with, and it is
// written to be plainly right rather than fast.
//
// It runs every form, of Bound, Surface and Core, in any mixture, so the tree can
// be run after each pass. A run-time error is a panic with an [rt.Error]; break,
// continue and return set a mark in the frame that every form heeds.
package eval

import (
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// A machine is the state of one run.
type machine struct {
	*library.Runtime
	module *ast.Module

	globals   map[string]*rt.Value
	classes   map[string]*class // of the boxes and the variants
	functions []function        // by the numbers that rt calls them by
	numbers   map[*ast.Node]int // of the functions

	scopes
	frames   []*frame
	operands []rt.Value // of the operations in hand
	nesting  int        // of eval

	steps, stepLimit int64
}

// Run runs a well-formed module, which it does not change, and returns the exit
// code and any uncaught error. A step is the evaluation of one node; a maxSteps
// of 0 sets no limit.
func Run(module *ast.Module, config library.Config, maxSteps int64) (code int, err *rt.Error, steps int64) {
	m := newMachine(module, config)
	if maxSteps > 0 {
		m.stepLimit = maxSteps + 1
	}
	code, err = m.Run(func() rt.Value {
		v, err := m.try(m.start)
		if err != nil {
			panic(err)
		}
		return v
	})
	return code, err, m.steps
}

func newMachine(module *ast.Module, config library.Config) *machine {
	m := &machine{
		module: module, scopes: scopes{latest: map[identifier]int{}},
		globals: map[string]*rt.Value{}, classes: map[string]*class{}, numbers: map[*ast.Node]int{},
	}
	config.Classes = m.declareClasses(module.Decls)
	m.Runtime = library.New(config)
	m.Engine = m.call
	return m
}

func (m *machine) initialiseGlobals(decls []*ast.Decl) {
	for _, d := range decls {
		if d.Root.Form == ast.Global || d.Root.Form == ast.GlobalVar {
			m.globals[d.Root.Name] = new(rt.Value)
		}
	}
	for _, d := range decls {
		if d.Root.Form == ast.Global {
			*m.globals[d.Root.Name] = m.enter("<globals>", false, rt.Null()).finish(d.Root.Value())
		}
	}
}

// start initialises the globals, and calls the entry.
func (m *machine) start() rt.Value {
	m.initialiseGlobals(m.module.Decls)
	for _, d := range m.module.Decls {
		if d.Root.Has(ast.Entry) {
			return m.callEntry(m.number(d.Root, d.Root.Name), nil)
		}
		for _, member := range d.Root.Kids {
			if member.Has(ast.Entry) {
				return m.callEntry(m.numbers[member], []rt.Value{m.entryReceiver(m.classes[d.Root.Name])})
			}
		}
	}
	return rt.Null()
}

func (m *machine) entryReceiver(c *class) rt.Value {
	if c.node.Has(ast.Static) {
		return m.implicitInstance(c)
	}
	return m.initialise(c, m.New(c.id))
}

// callEntry passes the program's arguments, and null for any further parameter.
func (m *machine) callEntry(fn int, receiver []rt.Value) rt.Value {
	args := make([]rt.Value, m.functions[fn].node.Arity())
	if len(args) > 0 {
		args[0] = m.Args()
	}
	return m.call(fn, append(receiver, args...))
}
