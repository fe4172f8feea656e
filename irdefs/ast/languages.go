package ast

import "github.com/hkc/hkc/irdefs"

// IR describes the syntax tree.
var IR = grammar.IR

// Bound is the language that the front end produces: the program as it was
// written, with each name bound. The passes that lead to Surface run ahead of
// every pipeline.
var Bound = Surface.Derive("Bound",
	irdefs.Plus(Nowait, NowaitLocal, Unreachable, ForEach, Try, Clause, Rethrow),
	irdefs.Plus(FunctionRef, MethodRef, StaticRef, BuiltinRef, Unbound, TypeRef, NoInstance),
)

// Surface is the language that a pipeline starts from.
var Surface = IR.Language("Surface", irdefs.Plus(surfaceForms()...))

func surfaceForms() []Form {
	forms := make([]Form, endOfSurface)
	for i := range forms {
		forms[i] = Form(i)
	}
	return forms
}

// Core is Surface without its sugar: flat functions over numbered variables.
var Core = Surface.Derive("Core",
	irdefs.Minus(Box, Enum, Function, Global, Parent, Method, Property, StaticInit, Variant),
	irdefs.Plus(Class, Func, GlobalVar, Ancestor, Bind, Getter, FuncRef),

	irdefs.Minus(Name, Me, BoxRef, Call, BoxCall, FromCall, Construct),
	irdefs.Plus(Var, Instance, Direct, Alloc, GetProp),

	irdefs.Minus(While, For, Update, Set, Coalesce, Optional, Subject, Pipe, Propagate, ArrayLit, MapLit),

	irdefs.Minus(MakeRecord, Match, Arm, Literals, Typed, Case, Wildcard),
	irdefs.Plus(Payload),

	irdefs.Minus(Lambda, Fini, Catch, Cleanup),
	irdefs.Plus(Closure, Captured, NewCell, CellGet, CellSet, Protect),

	irdefs.Holds(Started, PropertiesRead, ExplicitReturns, KeptAlive),
)

// Lowered is Core with explicit conditions and no short-circuit operator.
var Lowered = Core.Derive("Lowered",
	irdefs.Minus(And, Or),
	irdefs.Plus(Truthy, Test, AnyOf, AllOf),
	irdefs.Holds(BooleanConds),
)
