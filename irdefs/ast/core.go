package ast

// The forms that passes introduce on the way to Core.
const (
	// Declarations.
	Class     Form = endOfSurface + iota // (class NAME member...) of Ancestor, FieldDecl, Bind and Getter; "E::V" is a variant
	Func                                 // (func NAME params block), whose params include the receiver or closure
	GlobalVar                            // (global-var NAME), which starts as null

	// Members of a box once its code has been lifted out, and of a class.
	Bind   // (bind NAME func-ref), a method
	Getter // (getter NAME func-ref), a property
	Setup  // (setup NAME func-ref), of a box only; NAME is [SetupFields] or [SetupStatic]

	// Ancestor is (ancestor NAME), of a class only. The methods that the class
	// doesn't bind are looked for in its ancestors, in order.
	Ancestor

	// Expressions.
	Var      // x.3, variable number Int of its declaration
	FuncRef  // (func-ref NAME), which only names a Func
	Direct   // (direct NAME argument...), a call of a Func with exactly its parameters
	Alloc    // (alloc NAME), an instance whose fields are all null
	Instance // (instance NAME), the implicit instance of a box, initialised or not
	GetProp  // (get-prop NAME object), a Field read that may run a getter
	Payload  // (payload INT operand), a field of a value known to be of a variant that has it
	Closure  // (closure NAME captured...), of a Func whose first parameter is the closure
	Captured // (captured INT closure)
	NewCell  // (cell value), which holds a variable that closures share
	CellGet  // (cell-get cell)
	CellSet  // (cell-set cell value), whose value is null
	Protect  // (protect function): its result, or a failure for the built-in "failed" to detect

	// Conditions.
	Truthy // (truthy operand), the operand's truth as a Bool
	Test   // (test NAME operand), a condition that gives a Bool; NAME is "simple" or "complex"
	AnyOf  // (any-of operand operand...), of Bools, with every operand evaluated
	AllOf  // (all-of operand operand...), likewise

	endOfCore
)

// The kinds of [Setup].
const (
	SetupFields = "fields" // runs the field initialisers of a new instance
	SetupStatic = "static" // runs a static block on the implicit instance
)

// The kinds of [Test].
const (
	Simple  = "simple"  // a constant, a variable, or one comparison of those
	Complex = "complex" // anything else
)
