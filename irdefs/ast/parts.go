package ast

// The children of a node, by their role. Each accessor is for the forms that its
// comment lists.

// Last returns the last child of n.
func (n *Node) Last() *Node { return n.Kids[len(n.Kids)-1] }

// SetLast replaces the last child of n, such as its Body or Value.
func (n *Node) SetLast(kid *Node) { n.Kids[len(n.Kids)-1] = kid }

// ParamList returns the Params node of a Function, Method, Func or Lambda.
func (n *Node) ParamList() *Node { return n.Kids[0] }

// Params returns the binders in the [Node.ParamList].
func (n *Node) Params() []*Node { return n.ParamList().Kids }

// Arity returns the number of [Node.Params].
func (n *Node) Arity() int { return len(n.Params()) }

// Body returns the code of a function of any form, or of a Property, StaticInit,
// Loop, While, For, ForEach or Fini.
func (n *Node) Body() *Node { return n.Last() }

// Value returns the value of a Local, an assignment of any form, a Return, a
// Global, an Arm, or a FieldDecl that has one.
func (n *Node) Value() *Node { return n.Last() }

// Binder returns the variable that a Local, NowaitLocal, For, ForEach, Catch or
// Clause declares.
func (n *Node) Binder() *Node {
	if n.Form == Catch {
		return n.Kids[1]
	}
	return n.Kids[0]
}

// Target returns what an Assign, Update, Set, Nowait or CellSet stores to.
func (n *Node) Target() *Node { return n.Kids[0] }

// Cond returns the condition of a Loop or While.
func (n *Node) Cond() *Node { return n.Kids[0] }

// Bounds returns the start and the end of a For.
func (n *Node) Bounds() (start, end *Node) { return n.Kids[1], n.Kids[2] }

// Collection returns what a ForEach runs over.
func (n *Node) Collection() *Node { return n.Kids[1] }

// Operand returns the only child of a form such as Not, Unary, Is or Test.
func (n *Node) Operand() *Node { return n.Kids[0] }

// Left returns the first child of a Binary, Pipe or Optional.
func (n *Node) Left() *Node { return n.Kids[0] }

// Right returns the second child of a Binary, Pipe or Optional.
func (n *Node) Right() *Node { return n.Kids[1] }

// Object returns what a Field, GetProp, Index or NoInstance is about.
func (n *Node) Object() *Node { return n.Kids[0] }

// Receiver returns the receiver of an Invoke, or the BoxRef of a BoxCall,
// FromCall or StaticRef.
func (n *Node) Receiver() *Node { return n.Kids[0] }

// Callee returns what an Apply calls.
func (n *Node) Callee() *Node { return n.Kids[0] }

// HasReceiver reports whether a call has a Receiver or a Callee before its Args.
func (n *Node) HasReceiver() bool {
	return n.Form == Invoke || n.Form == Apply || n.Form == BoxCall || n.Form == FromCall
}

// Args returns the arguments of a call of any form.
func (n *Node) Args() []*Node {
	if n.HasReceiver() {
		return n.Kids[1:]
	}
	return n.Kids
}

// Guarded returns the code that a Catch, Try or Cleanup guards.
func (n *Node) Guarded() *Node { return n.Kids[0] }

// Clauses returns the clauses of a Try.
func (n *Node) Clauses() []*Node { return n.Kids[1:] }

// Handler returns the handler of a Catch, Clause or Cleanup.
func (n *Node) Handler() *Node { return n.Last() }

// Matched returns the subject of a Match.
func (n *Node) Matched() *Node { return n.Kids[0] }

// Arms returns the arms of a Match.
func (n *Node) Arms() []*Node { return n.Kids[1:] }

// Pattern returns the pattern of an Arm.
func (n *Node) Pattern() *Node { return n.Kids[0] }

// Guard returns the guard of an Arm.
func (n *Node) Guard() *Node { return n.Kids[1] }

// FuncRef returns the FuncRef of a Bind, Getter or Setup.
func (n *Node) FuncRef() *Node { return n.Kids[0] }

// Split returns the first operand of a chain such as a Coalesce, and the rest.
func (n *Node) Split() (first *Node, rest []*Node) { return n.Kids[0], n.Kids[1:] }
