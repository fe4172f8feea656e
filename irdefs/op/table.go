package op

// The instructions. NAME is [Instr.Name] and #N is [Instr.Int].
const (
	Copy   Code = iota // copy a; where Dst has a narrower type than a, it states what control flow has proven
	Select             // select bool, a, b

	// The operators of the language, on values of any type.
	Add
	Sub
	Mul
	Div
	Mod
	Shl
	Shr
	BitAnd
	BitOr
	BitXor
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Neg
	BitNot
	Truthy
	Is      // is NAME a
	As      // as NAME a
	NonNull // nonnull NAME a: a, or if that is null the run-time error with the message NAME

	// On Bools. Both operands are already computed.
	Not
	And
	Or

	// On proven Integers.
	IAdd
	ISub
	IMul
	IDiv
	IMod
	IShl
	IShr
	IAnd
	IOr
	IXor
	IEq
	INe
	ILt
	ILe
	IGt
	IGe
	INeg
	IIn // iin a, mask: whether 0 <= a < 64 and bit a of mask is set
	ToFloat

	// On proven Floats.
	FAdd
	FSub
	FMul
	FDiv
	FEq
	FNe
	FLt
	FLe
	FGt
	FGe
	FNeg

	Concat // concat a, b...: the display texts, joined

	// Objects.
	Alloc    // alloc NAME: an instance whose fields are null
	Instance // instance NAME: the implicit instance of a box
	Variant  // variant NAME payload...
	Payload  // payload #N a, where a is known to be of a variant with that field
	GetField // getfield NAME object, where no box has a property NAME
	GetProp  // getprop NAME object, which may run a getter
	SetField // setfield NAME object, value
	GetSlot  // getslot NAME #N object, whose class is proven to keep NAME in slot N
	SetSlot  // setslot NAME #N object, value
	Index    // index object, key
	SetIndex // setindex object, key, value

	// Variables that outlive a call.
	GetGlobal // getglobal NAME
	SetGlobal // setglobal NAME value
	NewCell   // newcell value
	GetCell   // getcell cell
	SetCell   // setcell cell, value
	Closure   // closure NAME captured...
	Captured  // captured #N closure

	// Calls.
	Call    // call NAME argument..., one for each parameter
	Invoke  // invoke NAME receiver, argument...
	Apply   // apply function, argument...
	Builtin // builtin NAME argument...; a method's receiver comes first
	Protect // protect function, argument...: its result, or the failure that ended it
	Fail    // fail NAME: the run-time error with that message

	// Variable slots, which start as null. Only mir has them.
	Load  // load #N
	Store // store #N value

	// NumCodes is where each IR starts to number its control forms.
	NumCodes
)

const nonNull = AnyKind &^ Nulls

// table holds all that is true of each instruction. A new one that computes with
// its operands needs a code and a row here, and a case each in
// internal/operation and internal/emit/mirjson. Tests run every row.
var table = [NumCodes]Info{
	Copy:   {Name: "copy", Args: 1, Gives: AnyKind, Flow: Passes, when: narrowing},
	Select: {Name: "select", Args: 3, Gives: AnyKind, Flow: Chooses},

	Add:     {Name: "add", Sign: "+", Args: 2, Gives: Numbers | Strings, Flow: Promotes, effects: Calls, when: adding, cost: slow},
	Sub:     {Name: "sub", Sign: "-", Args: 2, Gives: Numbers, Flow: Promotes, effects: Fails, safe: Numbers},
	Mul:     {Name: "mul", Sign: "*", Args: 2, Gives: Numbers, Flow: Promotes, effects: Fails, safe: Numbers},
	Div:     {Name: "div", Sign: "/", Args: 2, Gives: Numbers, Flow: Promotes, effects: Fails, when: dividing, cost: slow},
	Mod:     {Name: "mod", Sign: "%", Args: 2, Gives: Numbers, Flow: Promotes, effects: Fails, when: dividing, cost: slow},
	Shl:     {Name: "shl", Sign: "<<", Args: 2, Gives: Ints, effects: Fails, safe: Ints},
	Shr:     {Name: "shr", Sign: ">>", Args: 2, Gives: Ints, effects: Fails, safe: Ints},
	BitAnd:  {Name: "bitand", Sign: "&", Args: 2, Gives: Ints, effects: Fails, safe: Ints},
	BitOr:   {Name: "bitor", Sign: "|", Args: 2, Gives: Ints, effects: Fails, safe: Ints},
	BitXor:  {Name: "bitxor", Sign: "^", Args: 2, Gives: Ints, effects: Fails, safe: Ints},
	Eq:      {Name: "eq", Sign: "==", Args: 2, Gives: Bools, effects: Volatile, when: equating, cost: byLength, mirror: Eq, opposite: Ne},
	Ne:      {Name: "ne", Sign: "!=", Args: 2, Gives: Bools, effects: Volatile, when: equating, cost: byLength, mirror: Ne, opposite: Eq},
	Lt:      {Name: "lt", Sign: "<", Args: 2, Gives: Bools, effects: Fails, when: ordering, cost: byLength},
	Le:      {Name: "le", Sign: "<=", Args: 2, Gives: Bools, effects: Fails, when: ordering, cost: byLength},
	Gt:      {Name: "gt", Sign: ">", Args: 2, Gives: Bools, effects: Fails, when: ordering, cost: byLength},
	Ge:      {Name: "ge", Sign: ">=", Args: 2, Gives: Bools, effects: Fails, when: ordering, cost: byLength},
	Neg:     {Name: "neg", Args: 1, Gives: Numbers, Flow: Promotes, effects: Fails, safe: Numbers},
	BitNot:  {Name: "bitnot", Args: 1, Gives: Ints, effects: Fails, safe: Ints},
	Truthy:  {Name: "truthy", Args: 1, Gives: Bools, effects: Fails, safe: Numbers | Bools | Strings},
	Is:      {Name: "is", Args: 1, symbol: typeName, Gives: Bools},
	As:      {Name: "as", Args: 1, symbol: typeName, Gives: AnyKind, Flow: Passes, effects: Fails},
	NonNull: {Name: "nonnull", Args: 1, symbol: anyName, Gives: AnyKind, Flow: Passes, effects: Fails, safe: nonNull},

	Not: {Name: "not", Args: 1, Takes: Bools, Gives: Bools},
	And: {Name: "and", Args: 2, Takes: Bools, Gives: Bools, mirror: And},
	Or:  {Name: "or", Args: 2, Takes: Bools, Gives: Bools, mirror: Or},

	IAdd:    {Name: "iadd", Args: 2, Takes: Ints, Gives: Ints, generic: Add, mirror: IAdd},
	ISub:    {Name: "isub", Args: 2, Takes: Ints, Gives: Ints, generic: Sub},
	IMul:    {Name: "imul", Args: 2, Takes: Ints, Gives: Ints, generic: Mul, mirror: IMul},
	IDiv:    {Name: "idiv", Args: 2, Takes: Ints, Gives: Ints, generic: Div, effects: Fails, when: dividing, cost: slow},
	IMod:    {Name: "imod", Args: 2, Takes: Ints, Gives: Ints, generic: Mod, effects: Fails, when: dividing, cost: slow},
	IShl:    {Name: "ishl", Args: 2, Takes: Ints, Gives: Ints, generic: Shl},
	IShr:    {Name: "ishr", Args: 2, Takes: Ints, Gives: Ints, generic: Shr},
	IAnd:    {Name: "iand", Args: 2, Takes: Ints, Gives: Ints, generic: BitAnd, mirror: IAnd},
	IOr:     {Name: "ior", Args: 2, Takes: Ints, Gives: Ints, generic: BitOr, mirror: IOr},
	IXor:    {Name: "ixor", Args: 2, Takes: Ints, Gives: Ints, generic: BitXor, mirror: IXor},
	IEq:     {Name: "ieq", Args: 2, Takes: Ints, Gives: Bools, generic: Eq, mirror: IEq, opposite: INe},
	INe:     {Name: "ine", Args: 2, Takes: Ints, Gives: Bools, generic: Ne, mirror: INe, opposite: IEq},
	ILt:     {Name: "ilt", Args: 2, Takes: Ints, Gives: Bools, generic: Lt, mirror: IGt, opposite: IGe},
	ILe:     {Name: "ile", Args: 2, Takes: Ints, Gives: Bools, generic: Le, mirror: IGe, opposite: IGt},
	IGt:     {Name: "igt", Args: 2, Takes: Ints, Gives: Bools, generic: Gt, mirror: ILt, opposite: ILe},
	IGe:     {Name: "ige", Args: 2, Takes: Ints, Gives: Bools, generic: Ge, mirror: ILe, opposite: ILt},
	INeg:    {Name: "ineg", Args: 1, Takes: Ints, Gives: Ints, generic: Neg},
	IIn:     {Name: "iin", Args: 2, Takes: Ints, Gives: Bools},
	ToFloat: {Name: "tofloat", Args: 1, Takes: Ints, Gives: Floats},

	// An ordering of Floats has no opposite, because both are false for NaN.
	FAdd: {Name: "fadd", Args: 2, Takes: Floats, Gives: Floats, generic: Add, mirror: FAdd},
	FSub: {Name: "fsub", Args: 2, Takes: Floats, Gives: Floats, generic: Sub},
	FMul: {Name: "fmul", Args: 2, Takes: Floats, Gives: Floats, generic: Mul, mirror: FMul},
	FDiv: {Name: "fdiv", Args: 2, Takes: Floats, Gives: Floats, generic: Div, effects: Fails, when: dividing, cost: slow},
	FEq:  {Name: "feq", Args: 2, Takes: Floats, Gives: Bools, generic: Eq, mirror: FEq, opposite: FNe},
	FNe:  {Name: "fne", Args: 2, Takes: Floats, Gives: Bools, generic: Ne, mirror: FNe, opposite: FEq},
	FLt:  {Name: "flt", Args: 2, Takes: Floats, Gives: Bools, generic: Lt, mirror: FGt},
	FLe:  {Name: "fle", Args: 2, Takes: Floats, Gives: Bools, generic: Le, mirror: FGe},
	FGt:  {Name: "fgt", Args: 2, Takes: Floats, Gives: Bools, generic: Gt, mirror: FLt},
	FGe:  {Name: "fge", Args: 2, Takes: Floats, Gives: Bools, generic: Ge, mirror: FLe},
	FNeg: {Name: "fneg", Args: 1, Takes: Floats, Gives: Floats, generic: Neg},

	Concat: {Name: "concat", Args: 2, More: true, Gives: Strings, effects: Calls, when: displaying, cost: slow},

	Alloc:    {Name: "alloc", symbol: className, Gives: Instances, Flow: Builds, effects: Allocates},
	Instance: {Name: "instance", symbol: className, Gives: Instances, Flow: Builds},
	Variant:  {Name: "variant", More: true, symbol: className, Gives: Variants, Flow: Builds, effects: Allocates},
	Payload:  {Name: "payload", Args: 1, Indexed: true, Gives: AnyKind, Flow: Loads, effects: Guarded},
	GetField: {Name: "getfield", Args: 1, symbol: anyName, Gives: AnyKind, Flow: Loads, effects: Fails | Reads, safe: nonNull, place: fieldOrKey},
	GetProp:  {Name: "getprop", Args: 1, symbol: anyName, Gives: AnyKind, Flow: Loads, effects: Calls},
	SetField: {Name: "setfield", Args: 2, symbol: anyName, Gives: Nulls, Flow: Stores, effects: Fails | Writes, place: fieldOrKey},
	GetSlot:  {Name: "getslot", Args: 1, symbol: slotName, Indexed: true, Gives: AnyKind, Flow: Loads, effects: Reads, place: fieldPlace},
	SetSlot:  {Name: "setslot", Args: 2, symbol: slotName, Indexed: true, Gives: Nulls, Flow: Stores, effects: Writes, place: fieldPlace, load: GetSlot},
	Index:    {Name: "index", Args: 2, Gives: AnyKind, Flow: Loads, effects: Fails | Reads, when: keying, place: receiverItems},
	SetIndex: {Name: "setindex", Args: 3, Gives: Nulls, Flow: Stores, effects: Fails | Reads | Writes, when: keying, place: receiverItems},

	GetGlobal: {Name: "getglobal", symbol: globalName, Gives: AnyKind, Flow: Loads, effects: Reads, place: globalPlace},
	SetGlobal: {Name: "setglobal", Args: 1, symbol: globalName, Gives: Nulls, Flow: Stores, effects: Writes, place: globalPlace, load: GetGlobal},
	NewCell:   {Name: "newcell", Args: 1, Gives: Cells, Flow: Builds, effects: Allocates},
	GetCell:   {Name: "getcell", Args: 1, Gives: AnyKind, Flow: Loads, effects: Reads, place: cellPlace},
	SetCell:   {Name: "setcell", Args: 2, Gives: Nulls, Flow: Stores, effects: Writes, place: cellPlace, load: GetCell},
	Closure:   {Name: "closure", More: true, symbol: funcName, Gives: Funcs, Flow: Builds, effects: Allocates},
	Captured:  {Name: "captured", Args: 1, Indexed: true, Gives: AnyKind, Flow: Loads},

	Call:    {Name: "call", More: true, symbol: funcName, Gives: AnyKind, Flow: Transfers, effects: Calls},
	Invoke:  {Name: "invoke", Args: 1, More: true, symbol: anyName, Gives: AnyKind, Flow: Transfers, effects: Calls},
	Apply:   {Name: "apply", Args: 1, More: true, Gives: AnyKind, Flow: Transfers, effects: Calls},
	Builtin: {Name: "builtin", More: true, symbol: builtinName, Gives: AnyKind, Flow: Transfers, effects: Calls, when: declared, cost: asDeclared, place: receiverItems},
	Protect: {Name: "protect", Args: 1, More: true, Gives: AnyKind, Flow: Transfers, effects: Calls},
	Fail:    {Name: "fail", symbol: anyName, effects: Fails},

	Load:  {Name: "load", Indexed: true, Gives: AnyKind, Flow: Loads, effects: Reads},
	Store: {Name: "store", Args: 1, Indexed: true, Gives: Nulls, Flow: Stores, effects: Writes},
}
