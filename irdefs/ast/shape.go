package ast

import "strings"

// A sort is a set of places where a node may stand.
type sort uint32

const (
	declaration sort = 1 << iota
	boxMember
	classMember
	variant
	field
	params
	binder
	statement
	expression
	block
	literal
	target   // of an Assign or Update
	variable // the target of a Set
	call     // the right side of a Pipe
	boxRef
	funcRef
	callee // of an Apply
	arm
	pattern
	clause

	value = expression | statement // what an expression is
)

var sortNames = map[sort]string{
	declaration: "a declaration", boxMember: "a member of a box", classMember: "a member of a class",
	variant: "a variant", field: "a field", params: "a parameter list", binder: "a variable to declare",
	statement: "a statement", expression: "an expression", block: "a block", literal: "a literal",
	target: "something to assign to", variable: "a variable", call: "a call", boxRef: "a box-ref",
	funcRef: "a func-ref", expression | callee: "an expression", arm: "an arm", pattern: "a pattern", clause: "a clause",
}

// A shape is the grammar of one form. The checker, the printer and the parser
// all follow from it.
type shape struct {
	name     string // of the form, as in the invariant "no-NAME"
	spelling string // in the text form, where that differs from name
	is       sort

	named, numbered bool // whether Node.Name and Node.Int mean anything
	flags           Flags
	scope           bool // whether the variables that its children declare end with it
	before          int  // how many children after a first binder are outside the binder's scope

	// The children are first, then repeat any number of times, then last.
	first, repeat []sort
	last          sort
	lastOptional  bool
}

const funcFlags = Entry | Inline | NoInline | Hidden | Static | Public

var (
	oneExpr   = []sort{expression}
	twoExprs  = []sort{expression, expression}
	guarded   = []sort{expression, block}
	signature = []sort{params, expression}
)

var shapes = [endOfForms]shape{
	Box:       {name: "box", is: declaration, named: true, flags: Static | Public, repeat: []sort{boxMember}},
	Enum:      {name: "enum", is: declaration, named: true, repeat: []sort{variant}},
	Function:  {name: "function", is: declaration, named: true, flags: funcFlags, scope: true, first: signature},
	Global:    {name: "global", is: declaration, named: true, first: oneExpr},
	Class:     {name: "class", is: declaration, named: true, flags: Static | Public, repeat: []sort{classMember}},
	Func:      {name: "func", is: declaration, named: true, flags: funcFlags, scope: true, first: signature},
	GlobalVar: {name: "global-var", is: declaration, named: true},

	Parent:     {name: "parent", is: boxMember, named: true},
	FieldDecl:  {name: "field", is: boxMember | classMember | field, named: true, flags: Public | Weak | Hidden, last: expression, lastOptional: true},
	Method:     {name: "method", is: boxMember, named: true, flags: funcFlags, scope: true, first: signature},
	Property:   {name: "property", is: boxMember, named: true, flags: Once | BirthOnce | Public | Inline | NoInline, first: oneExpr},
	StaticInit: {name: "static-init", is: boxMember, first: []sort{block}},
	Bind:       {name: "bind", is: boxMember | classMember, named: true, first: []sort{funcRef}},
	Getter:     {name: "getter", is: boxMember | classMember, named: true, flags: BirthOnce, first: []sort{funcRef}},
	Setup:      {name: "setup", is: boxMember, named: true, first: []sort{funcRef}},
	Ancestor:   {name: "ancestor", is: classMember, named: true},
	Variant:    {name: "variant", is: variant, named: true, repeat: []sort{field}},
	Params:     {name: "params", is: params, repeat: []sort{binder}},
	FuncRef:    {name: "func-ref", is: funcRef, named: true},

	Local:    {name: "local", is: statement, before: 1, first: []sort{binder, expression}},
	Assign:   {name: "assign", spelling: "=", is: statement, first: []sort{target, expression}},
	Update:   {name: "update", is: statement, named: true, first: []sort{target, expression}},
	If:       {name: "if", is: statement, first: guarded, repeat: guarded, last: block, lastOptional: true},
	Loop:     {name: "loop", is: statement, first: guarded},
	While:    {name: "while", is: statement, first: guarded},
	For:      {name: "for", is: statement, scope: true, before: 2, first: []sort{binder, expression, expression, block}},
	Break:    {name: "break", is: statement},
	Continue: {name: "continue", is: statement},
	Return:   {name: "return", is: statement, first: oneExpr},
	Fini:     {name: "fini", is: statement, first: []sort{block}},

	Int:    {name: "int", is: value | literal, numbered: true},
	Float:  {name: "float", is: value | literal, numbered: true},
	String: {name: "string", is: value | literal, named: true},
	Bool:   {name: "bool", is: value | literal, numbered: true},
	Null:   {name: "null", is: value | literal},

	Block:     {name: "block", is: value | block, scope: true, repeat: []sort{statement}},
	Seq:       {name: "seq", is: value, scope: true, repeat: []sort{statement}, last: expression},
	Name:      {name: "name", is: value | binder | target | variable, named: true},
	Var:       {name: "var", is: value | binder | target | variable, named: true, numbered: true},
	Me:        {name: "me", is: value | binder},
	GlobalRef: {name: "global-ref", is: value | target | variable, named: true},
	BoxRef:    {name: "box-ref", is: value | boxRef, named: true},
	Set:       {name: "set", is: value, first: []sort{variable, expression}},
	Unary:     {name: "unary", is: value, named: true, first: oneExpr},
	Not:       {name: "not", is: value, first: oneExpr},
	Binary:    {name: "binary", is: value, named: true, flags: Flipped, first: twoExprs},
	And:       {name: "and", spelling: "&&", is: value, first: twoExprs, repeat: oneExpr},
	Or:        {name: "or", spelling: "||", is: value, first: twoExprs, repeat: oneExpr},
	Ternary:   {name: "ternary", spelling: "?", is: value, first: twoExprs, repeat: twoExprs, last: expression},
	Coalesce:  {name: "coalesce", spelling: "??", is: value, first: twoExprs, repeat: oneExpr},
	Optional:  {name: "optional", spelling: "?.", is: value, first: twoExprs},
	Subject:   {name: "subject", is: value},
	Pipe:      {name: "pipe", spelling: "|>", is: value, first: []sort{expression, call}},
	Propagate: {name: "propagate", is: value, first: oneExpr},
	ArrayLit:  {name: "array", is: value, repeat: oneExpr},
	MapLit:    {name: "map", is: value, repeat: twoExprs},
	Index:     {name: "index", is: value | target, first: twoExprs},
	Field:     {name: "dot", spelling: ".", is: value | target, named: true, first: oneExpr},
	Is:        {name: "is", is: value, named: true, first: oneExpr},
	As:        {name: "as", is: value, named: true, first: oneExpr},

	Invoke:     {name: "invoke", is: value | call, named: true, first: oneExpr, repeat: oneExpr},
	Apply:      {name: "apply", is: value | call, first: []sort{expression | callee}, repeat: oneExpr},
	Call:       {name: "call", is: value | call, named: true, repeat: oneExpr},
	BoxCall:    {name: "box-call", is: value | call, named: true, first: []sort{boxRef}, repeat: oneExpr},
	FromCall:   {name: "from", is: value | call, named: true, first: []sort{boxRef}, repeat: oneExpr},
	Builtin:    {name: "builtin", is: value | call, named: true, repeat: oneExpr},
	Construct:  {name: "new", is: value | call, named: true, flags: Unborn, repeat: oneExpr},
	MakeCase:   {name: "make", is: value | call, named: true, repeat: oneExpr},
	Fail:       {name: "fail", is: value | call, named: true, repeat: oneExpr},
	MakeRecord: {name: "record", is: value, named: true, repeat: []sort{field}},
	Direct:     {name: "direct", is: value, named: true, repeat: oneExpr},

	Lambda:  {name: "fn", is: value, flags: Hidden, scope: true, first: signature},
	Catch:   {name: "catch", is: value, flags: Raw, scope: true, first: []sort{expression, binder, expression}},
	Cleanup: {name: "cleanup", is: value, first: guarded},

	Match:    {name: "match", is: value, first: oneExpr, repeat: []sort{arm}},
	Arm:      {name: "arm", is: arm, scope: true, first: []sort{pattern, expression, expression}},
	Literals: {name: "literals", is: pattern, first: []sort{literal}, repeat: []sort{literal}},
	Typed:    {name: "typed", is: pattern, named: true, last: binder, lastOptional: true},
	Case:     {name: "case", is: pattern, named: true, repeat: []sort{binder}},
	Wildcard: {name: "wildcard", is: pattern},

	Alloc:    {name: "alloc", is: value, named: true},
	Instance: {name: "instance", is: value, named: true},
	GetProp:  {name: "get-prop", is: value, named: true, first: oneExpr},
	Payload:  {name: "payload", is: value, numbered: true, first: oneExpr},
	Closure:  {name: "closure", is: value, named: true, repeat: oneExpr},
	Captured: {name: "captured", is: value, numbered: true, first: oneExpr},
	NewCell:  {name: "cell", is: value, first: oneExpr},
	CellGet:  {name: "cell-get", is: value, first: oneExpr},
	CellSet:  {name: "cell-set", is: value, first: twoExprs},
	Protect:  {name: "protect", is: value, first: oneExpr},

	Truthy: {name: "truthy", is: value, first: oneExpr},
	Test:   {name: "test", is: value, named: true, first: oneExpr},
	AnyOf:  {name: "any-of", is: value, first: twoExprs, repeat: oneExpr},
	AllOf:  {name: "all-of", is: value, first: twoExprs, repeat: oneExpr},

	Nowait:      {name: "nowait", is: statement, first: []sort{variable, expression}},
	NowaitLocal: {name: "nowait-local", is: statement, before: 1, first: []sort{binder, expression}},
	Unreachable: {name: "unreachable", is: value, scope: true, repeat: []sort{statement}},
	ForEach:     {name: "for-each", is: statement, scope: true, before: 1, first: []sort{binder, expression, block}},
	Try:         {name: "try", is: value, first: []sort{expression, clause}, repeat: []sort{clause}},
	Clause:      {name: "clause", is: clause, named: true, scope: true, first: []sort{binder, expression}},
	Rethrow:     {name: "rethrow", is: value, named: true, first: oneExpr},
	FunctionRef: {name: "function-ref", is: callee, named: true},
	MethodRef:   {name: "method-ref", is: callee, named: true},
	StaticRef:   {name: "static-ref", is: callee, named: true, first: []sort{boxRef}},
	BuiltinRef:  {name: "builtin-ref", is: callee, named: true},
	Unbound:     {name: "unbound", is: callee, named: true},
	TypeRef:     {name: "type-ref", is: expression, named: true},
	NoInstance:  {name: "no-instance", is: value, named: true, first: oneExpr},
}

// fit reports whether a node may have this many children, and if so whether
// the final one is s.last.
func (s *shape) fit(count int) (ok, hasLast bool) {
	rest := count - len(s.first)
	if s.last != 0 && s.repeats(rest-1) {
		return true, true
	}
	return (s.last == 0 || s.lastOptional) && s.repeats(rest), false
}

// repeats reports whether count children are a whole number of s.repeat, which
// has at most two elements.
func (s *shape) repeats(count int) bool {
	return count == 0 || count > 0 && len(s.repeat) > 0 && count&(len(s.repeat)-1) == 0
}

// sortOf returns the sort of a child other than s.last.
func (s *shape) sortOf(i int) sort {
	if i < len(s.first) {
		return s.first[i]
	}
	return s.repeat[(i-len(s.first))&(len(s.repeat)-1)]
}

func (s *shape) head() string {
	if s.spelling != "" {
		return s.spelling
	}
	return s.name
}

// IsNamedCallee reports whether n is what an Apply calls, and no function value.
func (n *Node) IsNamedCallee() bool { return shapes[n.Form].is == callee }

// IsLiteral reports whether n is an Int, Float, String, Bool or Null.
func (n *Node) IsLiteral() bool { return shapes[n.Form].is&literal != 0 }

// IsVariant reports whether n is a Variant, or the Class that stands for one.
func (n *Node) IsVariant() bool {
	return n.Form == Variant || n.Form == Class && strings.Contains(n.Name, "::")
}

// IsComparison reports whether n is a Binary that gives a Bool.
func (n *Node) IsComparison() bool { return n.Form == Binary && isComparison(n.Name) }

func isComparison(operator string) bool {
	switch operator {
	case "==", "!=", "<", "<=", ">", ">=":
		return true
	}
	return false
}

func isArithmetic(operator string) bool {
	switch operator {
	case "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>":
		return true
	}
	return false
}

func isBinary(operator string) bool { return isArithmetic(operator) || isComparison(operator) }

func isUnary(operator string) bool { return operator == "neg" || operator == "~" }
