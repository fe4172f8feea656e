package main

import (
	"errors"

	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/tree"
)

// source is the language that people write. Its text form is its syntax.
var source = tree.Declare(tree.Spec{Name: "source", Doc: "the program as it is written", Ops: ops, Grammar: `
	Program = (program scope vertical Stmt*)
	Block   = (do scope vertical Stmt*)
	Stmt    = Block | (let Binder Expr ^) | (set Var Expr) | (print Expr)
	        | (if Expr Block Block?) | (while Expr Block) | (for scope Binder Expr Expr ^ Block)
	Expr    = Atom | (neg Expr) | (not Expr)
	        | (+ Expr Expr) | (- Expr Expr) | (* Expr Expr) | (/ Expr Expr) | (< Expr Expr) | (= Expr Expr)
	Atom    = Var | (int INT)
	Binder, Var = (name NAME)`})

// core has one kind of loop, and no declarations.
var core = source.Derive(tree.Spec{Name: "core", Doc: "structured code over unique names", Grammar: `
	- let while for neg not Binder
	+ Stmt = (loop vertical Stmt*) | (break)`})

// flat is three-address code.
var flat = core.Derive(tree.Spec{Name: "flat", Doc: "one operation a line, with labels and jumps", Grammar: `
	- do if loop break
	+ Stmt = (print Atom) | (label NAME) | (goto NAME) | (unless NAME Atom)
	+ Expr = (+ Atom Atom) | (- Atom Atom) | (* Atom Atom) | (/ Atom Atom) | (< Atom Atom) | (= Atom Atom)`})

// ops says what the operators compute, for the evaluator and for the check of rules.
var ops = map[string]tree.Op{
	"+": tree.IntOp(true, func(a, b int64) int64 { return a + b }),
	"-": tree.IntOp(false, func(a, b int64) int64 { return a - b }),
	"*": tree.IntOp(true, func(a, b int64) int64 { return a * b }),
	"<": tree.IntOp(false, func(a, b int64) int64 { return rules.Bool(a < b).Int }),
	"=": tree.IntOp(true, func(a, b int64) int64 { return rules.Bool(a == b).Int }),
	"/": {Eval: func(x []rules.Const) (rules.Const, error) {
		if x[1].Int == 0 {
			return rules.Const{}, errors.New("division by zero")
		}
		return rules.Int(x[0].Int / x[1].Int), nil
	}},
	"neg": {Total: true, Eval: func(x []rules.Const) (rules.Const, error) { return rules.Int(-x[0].Int), nil }},
	"not": {Total: true, Eval: func(x []rules.Const) (rules.Const, error) { return rules.Int(rules.Bool(x[0].Int == 0).Int), nil }},
}
