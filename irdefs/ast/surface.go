package ast

// The forms of the Surface language, as the text form writes them. NAME is
// [Node.Name]; the words in lower case are the children. A binder is a Name or
// a Var node that declares a variable.
const (
	// Declarations.
	Box      Form = iota // (box NAME member...), perhaps Static
	Enum                 // (enum NAME variant...)
	Function             // (function NAME params body); a script is the Entry function "<script>"
	Global               // (global NAME value), initialised in order before the entry runs

	// Members. The value of a body is the result of the call.
	Parent     // (parent NAME), a box that this one delegates to
	FieldDecl  // (field NAME [initialiser]), perhaps Public or Weak
	Method     // (method NAME params body); birth, pack and init may occur once for each arity
	Property   // (property NAME body), perhaps Once or BirthOnce
	StaticInit // (static-init block)
	Variant    // (variant NAME field...); NAME is "E::V", and tuple fields are "0", "1", ...
	Params     // (params binder...), without `me`

	// Statements. An expression may stand where a statement does.
	Local    // (local binder value)
	Assign   // (= target value); the target is a Name, Var, GlobalRef, Field or Index
	Update   // (update NAME target value), as in `t += e`; NAME is "+", "-", "*" or "/"
	If       // (if condition block [condition block]... [block])
	Loop     // (loop condition block)
	While    // (while condition block)
	For      // (for binder start end block)
	Break    // (break)
	Continue // (continue)
	Return   // (return value)
	Fini     // (fini block), run when the enclosing Block or Seq is left

	// Literals.
	Int    // 1
	Float  // 1.5
	String // "text"
	Bool   // true
	Null   // null

	// Expressions.
	Block      // (block statement...), a scope whose value is null
	Seq        // (seq statement... value), a scope with a value
	Name       // x, a parameter or local variable
	Me         // (me)
	GlobalRef  // (global-ref NAME)
	BoxRef     // (box-ref NAME), the implicit instance of a box, initialised on first use
	Set        // (set target value), as in `(x = e)`; the target is a Name, Var or GlobalRef
	Unary      // (NAME operand); NAME is "neg" or "~"
	Not        // (not operand)
	Binary     // (NAME left right), for arithmetic, bit operators and comparisons
	And        // (&& operand operand...)
	Or         // (|| operand operand...)
	Ternary    // (? condition value [condition value]... value)
	Coalesce   // (?? operand operand...)
	Optional   // (?. subject rest): null if the subject is, else rest, in which Subject stands for it
	Subject    // (subject), of the innermost Optional whose rest this is in
	Pipe       // (|> value call): the call, with the value put before its other arguments
	Propagate  // (propagate operand), as in `e?`
	ArrayLit   // (array item...)
	MapLit     // (map [key value]...)
	Index      // (index object key)
	Field      // (. NAME object)
	Is         // (is NAME operand); NAME is a type as written, or a box, enum or variant of the module
	As         // (as NAME operand)
	Invoke     // (invoke NAME receiver argument...), looked up when it runs
	Apply      // (apply function argument...), a call of a function value
	Call       // (call NAME argument...), of a top-level function; the count is not yet checked
	BoxCall    // (box-call NAME box-ref argument...), as in `B.m(x)`
	FromCall   // (from NAME box-ref argument...), as in `from P.m(x)`; the box-ref only names P
	Builtin    // (builtin NAME argument...), of the runtime, such as "print" or "new MapBox"; the count fits
	Construct  // (new NAME argument...), of a box of the module
	MakeCase   // (make NAME argument...), a variant with its whole payload in declared order
	MakeRecord // (record NAME field...), a variant whose fields are given in any order
	Fail       // (fail NAME operand...): evaluates the operands, then fails with the message NAME
	Lambda     // (fn params body)
	Catch      // (catch guarded binder handler)
	Cleanup    // (cleanup guarded block)
	Match      // (match subject arm...); a Wildcard arm, if there is one, comes last

	// The parts of a match.
	Arm      // (arm pattern guard value); the guard is `true` where none was written
	Literals // (literals literal...)
	Typed    // (typed NAME [binder])
	Case     // (case NAME binder...), a variant with a binder for each field, in declared order
	Wildcard // (wildcard)

	endOfSurface
)
