package op

import "slices"

// A symbol says what the Name of an instruction refers to.
type symbol uint8

const (
	noName symbol = iota
	anyName
	funcName
	className
	globalName
	builtinName
)

// info is everything that is true of all instructions with one code.
type info struct {
	name    string
	args    int8 // how many operands, or at least how many if more is set
	more    bool
	symbol  symbol
	indexed bool
	takes   Kinds // what the operands must be proven to be; 0 for anything
	gives   Kinds
	effects Effects // at worst; [Func.Effects] knows better
}

var table = [NumCodes]info{
	Copy:   {name: "copy", args: 1, gives: AnyKind},
	Select: {name: "select", args: 3, gives: AnyKind},

	Add:     {name: "add", args: 2, gives: Numbers | Strings, effects: Calls},
	Sub:     {name: "sub", args: 2, gives: Numbers, effects: Fails},
	Mul:     {name: "mul", args: 2, gives: Numbers, effects: Fails},
	Div:     {name: "div", args: 2, gives: Numbers, effects: Fails},
	Mod:     {name: "mod", args: 2, gives: Numbers, effects: Fails},
	Shl:     {name: "shl", args: 2, gives: Ints, effects: Fails},
	Shr:     {name: "shr", args: 2, gives: Ints, effects: Fails},
	BitAnd:  {name: "bitand", args: 2, gives: Ints, effects: Fails},
	BitOr:   {name: "bitor", args: 2, gives: Ints, effects: Fails},
	BitXor:  {name: "bitxor", args: 2, gives: Ints, effects: Fails},
	Eq:      {name: "eq", args: 2, gives: Bools},
	Ne:      {name: "ne", args: 2, gives: Bools},
	Lt:      {name: "lt", args: 2, gives: Bools, effects: Fails},
	Le:      {name: "le", args: 2, gives: Bools, effects: Fails},
	Gt:      {name: "gt", args: 2, gives: Bools, effects: Fails},
	Ge:      {name: "ge", args: 2, gives: Bools, effects: Fails},
	Neg:     {name: "neg", args: 1, gives: Numbers, effects: Fails},
	BitNot:  {name: "bitnot", args: 1, gives: Ints, effects: Fails},
	Truthy:  {name: "truthy", args: 1, gives: Bools, effects: Fails},
	Is:      {name: "is", args: 1, symbol: anyName, gives: Bools},
	As:      {name: "as", args: 1, symbol: anyName, gives: AnyKind, effects: Fails},
	NonNull: {name: "nonnull", args: 1, symbol: anyName, gives: AnyKind, effects: Fails},

	Not: {name: "not", args: 1, takes: Bools, gives: Bools},
	And: {name: "and", args: 2, takes: Bools, gives: Bools},
	Or:  {name: "or", args: 2, takes: Bools, gives: Bools},

	IAdd:    {name: "iadd", args: 2, takes: Ints, gives: Ints},
	ISub:    {name: "isub", args: 2, takes: Ints, gives: Ints},
	IMul:    {name: "imul", args: 2, takes: Ints, gives: Ints},
	IDiv:    {name: "idiv", args: 2, takes: Ints, gives: Ints, effects: Fails},
	IMod:    {name: "imod", args: 2, takes: Ints, gives: Ints, effects: Fails},
	IShl:    {name: "ishl", args: 2, takes: Ints, gives: Ints},
	IShr:    {name: "ishr", args: 2, takes: Ints, gives: Ints},
	IAnd:    {name: "iand", args: 2, takes: Ints, gives: Ints},
	IOr:     {name: "ior", args: 2, takes: Ints, gives: Ints},
	IXor:    {name: "ixor", args: 2, takes: Ints, gives: Ints},
	IEq:     {name: "ieq", args: 2, takes: Ints, gives: Bools},
	INe:     {name: "ine", args: 2, takes: Ints, gives: Bools},
	ILt:     {name: "ilt", args: 2, takes: Ints, gives: Bools},
	ILe:     {name: "ile", args: 2, takes: Ints, gives: Bools},
	IGt:     {name: "igt", args: 2, takes: Ints, gives: Bools},
	IGe:     {name: "ige", args: 2, takes: Ints, gives: Bools},
	INeg:    {name: "ineg", args: 1, takes: Ints, gives: Ints},
	IIn:     {name: "iin", args: 2, takes: Ints, gives: Bools},
	ToFloat: {name: "tofloat", args: 1, takes: Ints, gives: Floats},

	FAdd: {name: "fadd", args: 2, takes: Floats, gives: Floats},
	FSub: {name: "fsub", args: 2, takes: Floats, gives: Floats},
	FMul: {name: "fmul", args: 2, takes: Floats, gives: Floats},
	FDiv: {name: "fdiv", args: 2, takes: Floats, gives: Floats, effects: Fails},
	FEq:  {name: "feq", args: 2, takes: Floats, gives: Bools},
	FNe:  {name: "fne", args: 2, takes: Floats, gives: Bools},
	FLt:  {name: "flt", args: 2, takes: Floats, gives: Bools},
	FLe:  {name: "fle", args: 2, takes: Floats, gives: Bools},
	FGt:  {name: "fgt", args: 2, takes: Floats, gives: Bools},
	FGe:  {name: "fge", args: 2, takes: Floats, gives: Bools},
	FNeg: {name: "fneg", args: 1, takes: Floats, gives: Floats},

	Concat: {name: "concat", args: 2, more: true, gives: Strings, effects: Calls},

	Alloc:    {name: "alloc", symbol: className, gives: Instances, effects: Allocates},
	Instance: {name: "instance", symbol: className, gives: Instances},
	Variant:  {name: "variant", more: true, symbol: className, gives: Variants, effects: Allocates},
	Payload:  {name: "payload", args: 1, indexed: true, gives: AnyKind, effects: Guarded},
	GetField: {name: "getfield", args: 1, symbol: anyName, gives: AnyKind, effects: Fails | Reads},
	GetProp:  {name: "getprop", args: 1, symbol: anyName, gives: AnyKind, effects: Calls},
	SetField: {name: "setfield", args: 2, symbol: anyName, gives: Nulls, effects: Fails | Writes},
	GetSlot:  {name: "getslot", args: 1, symbol: anyName, indexed: true, gives: AnyKind, effects: Reads},
	SetSlot:  {name: "setslot", args: 2, symbol: anyName, indexed: true, gives: Nulls, effects: Writes},
	Index:    {name: "index", args: 2, gives: AnyKind, effects: Calls},
	SetIndex: {name: "setindex", args: 3, gives: Nulls, effects: Calls},

	GetGlobal: {name: "getglobal", symbol: globalName, gives: AnyKind, effects: Reads},
	SetGlobal: {name: "setglobal", args: 1, symbol: globalName, gives: Nulls, effects: Writes},
	NewCell:   {name: "newcell", args: 1, gives: Cells, effects: Allocates},
	GetCell:   {name: "getcell", args: 1, gives: AnyKind, effects: Reads},
	SetCell:   {name: "setcell", args: 2, gives: Nulls, effects: Writes},
	Closure:   {name: "closure", more: true, symbol: funcName, gives: Funcs, effects: Allocates},
	Captured:  {name: "captured", args: 1, indexed: true, gives: AnyKind},

	Call:    {name: "call", more: true, symbol: funcName, gives: AnyKind, effects: Calls},
	Invoke:  {name: "invoke", args: 1, more: true, symbol: anyName, gives: AnyKind, effects: Calls},
	Apply:   {name: "apply", args: 1, more: true, gives: AnyKind, effects: Calls},
	Builtin: {name: "builtin", more: true, symbol: builtinName, gives: AnyKind, effects: Calls},
	Protect: {name: "protect", args: 1, gives: AnyKind, effects: Calls},
	Fail:    {name: "fail", symbol: anyName, effects: Fails},

	Load:  {name: "load", indexed: true, gives: AnyKind, effects: Reads},
	Store: {name: "store", args: 1, indexed: true, gives: Nulls, effects: Writes},
}

// Name returns how the text form spells a code.
func Name(code Code) string { return table[code].name }

// Forms returns the form names of an IR: the instructions, less those listed
// in without, and then its own control forms.
func Forms(without []Code, control ...string) []string {
	names := make([]string, NumCodes)
	for code := range NumCodes {
		if !slices.Contains(without, code) {
			names[code] = table[code].name
		}
	}
	return append(names, control...)
}
