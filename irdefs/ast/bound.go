package ast

// The forms that only the Bound language has. The front end says what each name
// is bound to, and leaves the code in the shape in which it was written.
const (
	// Statements.
	Nowait      Form = endOfCore + iota // (nowait target value), which assigns a finished future
	NowaitLocal                         // (nowait-local binder value), which declares a variable for one
	Unreachable                         // (unreachable statement...), all that follows a Return in its block
	ForEach                             // (for-each binder collection block), as in `for x in items`

	// Handlers that choose by type, or that pass an error on.
	Try     // (try guarded clause...); an error that no clause fits goes on
	Clause  // (clause NAME binder handler); NAME is a box or an enum, or "" to fit every error
	Rethrow // (rethrow NAME value), a panic in the handler of a Clause whose binder is NAME

	// What an Apply calls when it is no function value.
	FunctionRef // (function-ref NAME), a top-level function
	MethodRef   // (method-ref NAME), a method of `me`, as in a bare `m(x)`
	StaticRef   // (static-ref NAME box-ref), as in `B.m(x)`
	BuiltinRef  // (builtin-ref NAME), such as "env.get" or "new MapBox"; the count is not yet checked
	Unbound     // (unbound NAME), nothing: the call fails with the message NAME

	// Operands.
	TypeRef    // (type-ref NAME), the string literal that ends a call of is, as, isType or asType
	NoInstance // (no-instance NAME object): the object, or the error NAME if it is an instance

	endOfForms
)

// TypeTest reports whether n is a call that ends in a [TypeRef], and if so
// whether it is a cast.
func (n *Node) TypeTest() (ok, cast bool) {
	if n.Form != Invoke && n.Form != Apply || n.Last() == nil || n.Last().Form != TypeRef {
		return false, false
	}
	if n.Form == Invoke {
		return n.Name == "is" || n.Name == "as", n.Name == "as"
	}
	callee := n.Callee()
	if callee == nil || callee.Form != BuiltinRef {
		return false, false
	}
	return callee.Name == "isType" || callee.Name == "asType", callee.Name == "asType"
}
