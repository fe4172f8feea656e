package ast

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
)

func failf(c *irdefs.Checker, n *Node, format string, args ...any) {
	c.Failf(n.Pos, n.String(), format, args...)
}

// Started holds once one function does all that running the program means.
var Started = irdefs.NewInvariant("started",
	"the entry is a hidden function without parameters",
	func(c *irdefs.Checker, d *Decl) {
		if d == d.Module.Decls[0] && !d.Module.IsStarted() {
			failf(c, d.Root, "the module has no hidden entry without parameters")
		}
	})

// IsStarted reports whether [Started] holds.
func (m *Module) IsStarted() bool {
	entries := m.entries()
	return len(entries) == 1 && entries[0].Form != Method && entries[0].Has(Hidden) && arity(entries[0]) == 0
}

// BareFields holds once field initialisers have moved into functions.
var BareFields = irdefs.NewInvariant("bare-fields",
	"no field of a box has an initialiser",
	func(c *irdefs.Checker, d *Decl) {
		for _, member := range d.Root.Kids {
			if member.Form == FieldDecl && len(member.Kids) > 0 {
				failf(c, member, "the field has an initialiser")
			}
		}
	}).On(FieldDecl)

// PropertiesRead holds once a Field can be taken for a plain load.
var PropertiesRead = irdefs.NewInvariant("properties-read",
	"a name that is a property of some box is read with get-prop",
	func(c *irdefs.Checker, d *Decl) {
		v := irdefs.Scratch[verifier](c)
		if v.properties == nil {
			v.properties = d.Module.Properties()
		}
		if len(v.properties) == 0 {
			return
		}
		d.Root.EachFieldRead(func(n *Node) {
			if v.properties[n.Name] {
				failf(c, n, "%s is a property of some box", n.Name)
			}
		})
	}).On(Field)

// Properties returns the names that are properties of some box.
func (m *Module) Properties() map[string]bool {
	names := map[string]bool{}
	for _, d := range m.Decls {
		if d.Root == nil || d.Root.Form != Box && d.Root.Form != Class {
			continue
		}
		for _, member := range d.Root.Kids {
			if member != nil && (member.Form == Property || member.Form == Getter) {
				names[member.Name] = true
			}
		}
	}
	return names
}

// EachFieldRead calls visit on every Field below n that is not the target of an Assign.
func (n *Node) EachFieldRead(visit func(*Node)) {
	for i, kid := range n.Kids {
		if kid.Form == Field && (n.Form != Assign || i != 0) {
			visit(kid)
		}
		kid.EachFieldRead(visit)
	}
}

// FixedCaptures holds once a closure may copy the variables that it uses.
var FixedCaptures = irdefs.NewInvariant("fixed-captures",
	"a variable that a lambda captures is never assigned",
	func(c *irdefs.Checker, d *Decl) {
		shared := d.SharedVars()
		d.Root.Walk(func(n *Node) bool {
			if v := n.assignedVar(); v != nil && shared[v.Int] {
				failf(c, n, "a lambda captures %s", v)
			}
			return true
		})
	}).On(Lambda)

// assignedVar returns the Var that n assigns to, or nil.
func (n *Node) assignedVar() *Node {
	if (n.Form == Assign || n.Form == Update || n.Form == Set) && n.Target().Form == Var {
		return n.Target()
	}
	return nil
}

// SharedVars reports, by number, which variables are both assigned and
// captured by a lambda.
func (d *Decl) SharedVars() []bool {
	owner := make([]*Node, d.LastVar+1)
	assigned, captured := make([]bool, d.LastVar+1), make([]bool, d.LastVar+1)
	var visit func(n, function *Node)
	visit = func(n, function *Node) {
		switch v := n.assignedVar(); {
		case v != nil:
			assigned[v.Int] = true
		case n.Form == Lambda:
			function = n
		case n.Form == Var && owner[n.Int] == nil: // a binder comes before its uses
			owner[n.Int] = function
		case n.Form == Var && owner[n.Int] != function:
			captured[n.Int] = true
		}
		for _, kid := range n.Kids {
			visit(kid, function)
		}
	}
	visit(d.Root, d.Root)
	for v := range captured {
		captured[v] = captured[v] && assigned[v]
	}
	return captured
}

// ExplicitReturns holds once no function can run off its end.
var ExplicitReturns = irdefs.NewInvariant("explicit-returns",
	"the body of a func is a block that ends in a return",
	func(c *irdefs.Checker, d *Decl) {
		if d.Root.Form == Func && !d.Root.Last().EndsInReturn() {
			failf(c, d.Root, "the body does not end in a return")
		}
	})

// EndsInReturn reports whether n is a Block whose last statement is a Return.
func (n *Node) EndsInReturn() bool {
	return n.Form == Block && len(n.Kids) > 0 && n.Last().Form == Return
}

// KeptAlive holds once dropping a dead variable cannot be seen through a weak
// reference.
var KeptAlive = irdefs.NewInvariant("kept-alive",
	"a function that makes a weak reference keeps its variables alive",
	func(c *irdefs.Checker, d *Decl) {
		if irdefs.Scratch[verifier](c).weak && !d.Root.CallsBuiltin("keep") {
			failf(c, d.Root, "it calls the built-in `weak` and not `keep`")
		}
	})

// CallsBuiltin reports whether a call of one built-in occurs from n downwards.
func (n *Node) CallsBuiltin(name string) (found bool) {
	n.Each(Builtin, func(call *Node) { found = found || call.Name == name })
	return found
}

// BooleanConds holds once no construct but Truthy converts a value to a Bool.
var BooleanConds = irdefs.NewInvariant("boolean-conds",
	"each condition is a test, and each operand of a test or a logical operator is a Bool by its form",
	func(c *irdefs.Checker, d *Decl) { checkConds(c, d.Root) })

func checkConds(c *irdefs.Checker, n *Node) {
	switch n.Form {
	case If, Loop, Ternary:
		for i := 0; i+1 < len(n.Kids); i += 2 {
			if n.Kids[i].Form != Test {
				failf(c, n.Kids[i], "the condition is not a test")
			}
		}
	case Test, Not, And, Or, AnyOf, AllOf:
		if i := slices.IndexFunc(n.Kids, func(kid *Node) bool { return !kid.IsBool() }); i >= 0 {
			failf(c, n.Kids[i], "this operand of `%s` may not be a Bool", n.shape().Name)
		}
	}
	for _, kid := range n.Kids {
		if len(kid.Kids) > 0 {
			checkConds(c, kid)
		}
	}
}

// IsBool reports whether the form of n shows that its value is a Bool.
func (n *Node) IsBool() bool {
	switch n.Form {
	case Bool, Not, And, Or, Is, Truthy, Test, AnyOf, AllOf:
		return true
	case Ternary:
		for i := 1; i < len(n.Kids); i += 2 {
			if !n.Kids[i].IsBool() {
				return false
			}
		}
		return n.Last().IsBool()
	}
	return n.IsComparison()
}
