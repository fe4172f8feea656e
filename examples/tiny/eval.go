package main

import (
	"context"
	"fmt"

	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/tree"
	"github.com/hkc/hkc/workbench"
)

// A machine evaluates any of the three IRs.
type machine struct {
	workbench.Process
	workbench.Result
	binders map[*node]*node
	values  map[variable]int64
}

type variable struct {
	name   string
	binder *node // nil after source
}

func evaluate(_ context.Context, unit *workbench.Unit, p workbench.Process) (workbench.Result, error) {
	m, program := &machine{Process: p}, unit.Program.(*tree.Program)
	for _, f := range program.Funcs {
		m.binders, m.values = program.Grammar.Binders(f.Root), map[variable]int64{}
		m.run(f.Root)
	}
	return m.Result, nil
}

// run runs a statement. It returns the label that it jumps to, "break", "stop", or else "".
func (m *machine) run(n *node) (jump string) {
	if m.Steps++; m.Steps == m.MaxSteps {
		m.Failure = &workbench.Failure{Message: "too many steps", OutOfSteps: true}
	}
	switch name := flat.Name(n); name {
	case "let", "set":
		m.values[m.variable(n.Kids[0])] = m.eval(n.Kids[1])
	case "print":
		if value := m.eval(n.Kids[0]); m.Failure == nil {
			fmt.Fprintln(m.Stdout, value)
		}
	case "if":
		if arm := 2 - rules.Bool(m.eval(n.Kids[0]) != 0).Int; int(arm) < len(n.Kids) {
			jump = m.run(n.Kids[arm])
		}
	case "while":
		for jump == "" && m.eval(n.Kids[0]) != 0 {
			jump = m.run(n.Kids[1])
		}
	case "for":
		for i, end := m.eval(n.Kids[1]), m.eval(n.Kids[2]); jump == "" && i < end; i++ {
			m.values[m.variable(n.Kids[0])] = i
			jump = m.run(n.Kids[3])
		}
	case "loop":
		for body := (&node{Form: core.Form("do"), Kids: n.Kids}); m.run(body) == ""; {
		}
	case "break":
		jump = name
	case "goto", "unless":
		if name == "goto" || m.eval(n.Kids[0]) == 0 {
			jump = n.Name
		}
	case "program", "do":
		for i := 0; i < len(n.Kids) && jump == "" && m.Failure == nil; i++ {
			jump = m.run(n.Kids[i])
			for j := 0; j < len(n.Kids) && jump != ""; j++ {
				if flat.Name(n.Kids[j]) == "label" && n.Kids[j].Name == jump {
					i, jump = j, ""
				}
			}
		}
	}
	if m.Failure != nil {
		return "stop"
	}
	return jump
}

func (m *machine) variable(n *node) variable { return variable{n.Name, m.binders[n]} }

func (m *machine) eval(n *node) int64 {
	if n.Kids == nil {
		return n.Int + m.values[m.variable(n)] // one of the two is zero
	}
	var args []rules.Const
	for _, kid := range n.Kids {
		args = append(args, rules.Int(m.eval(kid)))
	}
	value, err := ops[flat.Name(n)].Eval(args)
	if err != nil && m.Failure == nil {
		m.Failure = &workbench.Failure{Message: err.Error(), Pos: n.Pos}
	}
	return value.Int
}
