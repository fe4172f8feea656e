package ast

import (
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/tree"
)

// grammar gives the tree its text form, the checker its test of shapes, and every walk
// its rules of scope.
var grammar = tree.Declare(tree.Spec{
	Name:    "ast",
	Doc:     "the syntax tree, from Bound through Surface and Core to Lowered",
	Grammar: flagNames + strings.Join(productions[:], "\n") + inclusions,
	Always:  []*irdefs.Invariant{WellShaped, UniqueNames, Scoped, Resolved, ExitsEnclosed},
	Wrap:    newModule,
})

// flagNames spells each flag, by bit.
const flagNames = "flags :static :public :weak :once :birth-once :entry :inline :noinline :hidden :flipped :unborn :raw\n"

// productions is in the order of the forms' numbers, which the grammar therefore gives them too.
var productions = [endOfForms]string{
	Box:       "Declaration = (box NAME :static :public vertical BoxMember*)",
	Enum:      "Declaration = (enum NAME vertical Variant*)",
	Function:  "Declaration = (function NAME :entry :inline :noinline :hidden :static :public scope ParameterList Expression)",
	Global:    "Declaration = (global NAME Expression)",
	Class:     "Declaration = (class NAME :static :public vertical ClassMember*)",
	Func:      "Declaration = (func NAME :entry :inline :noinline :hidden :static :public scope ParameterList Expression)",
	GlobalVar: "Declaration = (global-var NAME)",

	Parent:     "BoxMember = (parent NAME)",
	FieldDecl:  "BoxMember, ClassMember, Field = (field NAME :public :weak :hidden Expression?)",
	Method:     "BoxMember = (method NAME :entry :inline :noinline :hidden :static :public scope ParameterList Expression)",
	Property:   "BoxMember = (property NAME :once :birth-once :public :inline :noinline Expression)",
	StaticInit: "BoxMember = (static-init Block)",
	Bind:       "BoxMember, ClassMember = (bind NAME FuncRef)",
	Getter:     "BoxMember, ClassMember = (getter NAME :birth-once FuncRef)",
	Setup:      "BoxMember = (setup NAME FuncRef)",
	Ancestor:   "ClassMember = (ancestor NAME)",
	Variant:    "Variant = (variant NAME Field*)",
	Params:     "ParameterList = (params Binder*)",
	FuncRef:    "FuncRef = (func-ref NAME)",

	Local:    "Statement = (local Binder Expression ^)",
	Assign:   "Statement = (assign:= Target Expression)",
	Update:   "Statement = (update NAME Target Expression)",
	If:       "Statement = (if [Expression Block]+ Block?)",
	Loop:     "Statement = (loop Expression Block)",
	While:    "Statement = (while Expression Block)",
	For:      "Statement = (for scope Binder Expression Expression ^ Block)",
	Break:    "Statement = (break)",
	Continue: "Statement = (continue)",
	Return:   "Statement = (return Expression)",
	Fini:     "Statement = (fini Block)",

	Int:    "Literal = (int INT)",
	Float:  "Literal = (float INT)",
	String: "Literal = (string NAME)",
	Bool:   "Literal = (bool INT)",
	Null:   "Literal = (null)",

	Block:     "Block = (block scope vertical Statement*)",
	Seq:       "Value = (seq scope vertical Statement* Expression)",
	Name:      "Binder, Variable = (name NAME)",
	Var:       "Binder, Variable = (var NAME INT)",
	Me:        "Value, Binder = (me)",
	GlobalRef: "Variable = (global-ref NAME)",
	BoxRef:    "BoxRef = (box-ref NAME)",
	Set:       "Value = (set Variable Expression)",
	Unary:     "Value = (unary {neg ~} Expression)",
	Not:       "Value = (not Expression)",
	Binary:    "Value = (binary {+ - * / % & | ^ << >> == != < <= > >=} :flipped Expression Expression)",
	And:       "Value = (and:&& Expression Expression+)",
	Or:        "Value = (or:|| Expression Expression+)",
	Ternary:   "Value = (ternary:? [Expression Expression]+ Expression)",
	Coalesce:  "Value = (coalesce:?? Expression Expression+)",
	Optional:  "Value = (optional:?. Expression Expression)",
	Subject:   "Value = (subject)",
	Pipe:      "Value = (pipe:|> Expression Call)",
	Propagate: "Value = (propagate Expression)",
	ArrayLit:  "Value = (array Expression*)",
	MapLit:    "Value = (map [Expression Expression]*)",
	Index:     "Value, Target = (index Expression Expression)",
	Field:     "Value, Target = (dot:. NAME Expression)",
	Is:        "Value = (is NAME Expression)",
	As:        "Value = (as NAME Expression)",

	Invoke:     "Call = (invoke NAME Expression+)",
	Apply:      "Call = (apply Callee Expression*)",
	Call:       "Call = (call NAME Expression*)",
	BoxCall:    "Call = (box-call NAME BoxRef Expression*)",
	FromCall:   "Call = (from NAME BoxRef Expression*)",
	Builtin:    "Call = (builtin NAME Expression*)",
	Construct:  "Call = (new NAME :unborn Expression*)",
	MakeCase:   "Call = (make NAME Expression*)",
	Fail:       "Call = (fail NAME Expression*)",
	MakeRecord: "Value = (record NAME Field*)",
	Direct:     "Value = (direct NAME Expression*)",

	Lambda:  "Value = (fn :hidden scope ParameterList Expression)",
	Catch:   "Value = (catch :raw scope Expression Binder Expression)",
	Cleanup: "Value = (cleanup Expression Block)",

	Match:    "Value = (match Expression Arm*)",
	Arm:      "Arm = (arm scope own-line Pattern Expression Expression)",
	Literals: "Pattern = (literals Literal+)",
	Typed:    "Pattern = (typed NAME Binder?)",
	Case:     "Pattern = (case NAME Binder*)",
	Wildcard: "Pattern = (wildcard)",

	Alloc:    "Value = (alloc NAME)",
	Instance: "Value = (instance NAME)",
	GetProp:  "Value = (get-prop NAME Expression)",
	Payload:  "Value = (payload INT Expression)",
	Closure:  "Value = (closure NAME Expression*)",
	Captured: "Value = (captured INT Expression)",
	NewCell:  "Value = (cell Expression)",
	CellGet:  "Value = (cell-get Expression)",
	CellSet:  "Value = (cell-set Expression Expression)",
	Protect:  "Value = (protect Expression)",

	Truthy: "Value = (truthy Expression)",
	Test:   "Value = (test NAME Expression)",
	AnyOf:  "Value = (any-of Expression Expression+)",
	AllOf:  "Value = (all-of Expression Expression+)",

	Nowait:      "Statement = (nowait Variable Expression)",
	NowaitLocal: "Statement = (nowait-local Binder Expression ^)",
	Unreachable: "Value = (unreachable scope vertical Statement*)",
	ForEach:     "Statement = (for-each scope Binder Expression ^ Block)",
	Try:         "Value = (try Expression Clause+)",
	Clause:      "Clause = (clause NAME scope own-line Binder Expression)",
	Rethrow:     "Value = (rethrow NAME Expression)",
	FunctionRef: "NamedCallee = (function-ref NAME)",
	MethodRef:   "NamedCallee = (method-ref NAME)",
	StaticRef:   "NamedCallee = (static-ref NAME BoxRef)",
	BuiltinRef:  "NamedCallee = (builtin-ref NAME)",
	Unbound:     "NamedCallee = (unbound NAME)",
	TypeRef:     "Expression = (type-ref NAME)",
	NoInstance:  "Value = (no-instance NAME Expression)",
}

// inclusions relates the sorts. A Value is an expression that may also be a statement.
const inclusions = `
	Value      = Literal | Variable | Call | Block | BoxRef
	Statement  = Value
	Expression = Value
	Target     = Variable
	Callee     = Expression | NamedCallee`

// The sorts that code asks about.
var (
	declaration = grammar.Sort("Declaration")
	binder      = grammar.Sort("Binder")
	literal     = grammar.Sort("Literal")
	namedCallee = grammar.Sort("NamedCallee")
)

func (n *Node) shape() *tree.Shape { return grammar.Shape(n.Form) }

// IsNamedCallee reports whether n is what an Apply calls, and no function value.
func (n *Node) IsNamedCallee() bool { return n.shape().Is(namedCallee) }

// IsLiteral reports whether n is an Int, Float, String, Bool or Null.
func (n *Node) IsLiteral() bool { return n.shape().Is(literal) }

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
	return grammar.Shape(Binary).HasOperator(operator) && !isComparison(operator)
}
