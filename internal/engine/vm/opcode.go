package vm

type opcode uint8

// The instructions. The letters are the fields of [instr]; k is its constant,
// and n that constant as an Integer. A branch jumps to ref if its test differs
// from negate. Those that start with I are for proven Integers, and those that start
// with F and have no constant for proven Floats; the others have guards.
const (
	opGeneral opcode = iota // a = what the mir instruction gives
	opMove                  // a = b
	opConst                 // a = k
	opSelect                // a = c if b, else d

	opIAdd  // a = b + c
	opIAddK // a = b + n
	opInc   // a += n
	opISub  // a = b - c
	opIMul  // a = b * c
	opIMulK // a = b * n

	opFAdd    // a = b + c
	opFAddK   // a = b + k
	opFSub    // a = b - c
	opFMul    // a = b * c
	opFMulK   // a = b * k
	opFDiv    // a = b / c
	opToFloat // a = b as a Float
	opSqrt    // a = Math.sqrt(b)

	opAdd      // a = b + c
	opAddK     // a = b + n
	opSub      // a = b - c
	opMul      // a = b * c
	opMulK     // a = b * n
	opDiv      // a = b / c
	opDivK     // a = b / the divisor c, whose reciprocal is n >> aux
	opMod      // a = b % c
	opModK     // a = b % the divisor c, likewise
	opShl      // a = b << c
	opShlK     // a = b << n
	opShr      // a = b >> c
	opShrK     // a = b >> n
	opAnd      // a = b & c
	opAndK     // a = b & n
	opOr       // a = b | c
	opXor      // a = b ^ c
	opNeg      // a = -b
	opCompare  // a = whether b is to c as one of the outcomes in aux
	opCompareK // a = whether b is to n as one of the outcomes in aux

	opJump
	opIfIEq     // a == b
	opIfILt     // a < b
	opIfIWithin // a is from the number b to b + n; also tests a Bool
	opIfIIn     // bit a of n is set
	opIfFLt     // a < b
	opIfFLe     // a <= b
	opIfFLtK    // a < n, read as a Float
	opIfFGtK    // a > n, likewise
	opIfEq      // a == b
	opIfEqK     // a == n
	opIfEqBool  // a == the Bool n
	opIfEqText  // a == text e, whose first byte is b and whose length is d
	opIfNull    // a == null
	opIfNil     // a == null, where a is no weak reference
	opIfLt      // a < b
	opIfLe      // a <= b
	opIfLtK     // a < n
	opIfLtByte  // the rank of the String a < n
	opIfTruthy  // a
	opIfIs      // a has the tag n, or is of one of the kinds b
	opIfGeneral

	// These jump by the table at ref, or if a is of another kind go on.
	opSwitch      // on the Integer a
	opSwitchByte  // on the first byte of the String a
	opSwitchClass // on the class of a

	opNonNull   // fails if b is null
	opGetSlot   // a = slot c of b
	opSetSlot   // slot c of a = b
	opGetField  // a = a field of b, which is slot c if b has the tag n
	opSetField  // a field of a = b, likewise
	opGetGlobal // a = the variable at ref
	opSetGlobal // the variable at ref = b
	opAlloc     // a = a new instance of class c
	opNewCell   // a = a new cell that holds b

	// These put their operands, which ref lists, in the window at b.
	opConcat  // a = the texts, joined
	opBuiltin // a = the result of a built-in
	opVariant // a = a new value of class c
	opClosure // a = a new closure of function c

	// These copy as many of c, d and e as their name says to the window at b,
	// where the rest of the arguments are already. The result goes to a.
	opCall3 // calls the function at ref
	opCall2
	opCall1
	opCall0
	opInvoke3 // calls the method that the selector at ref finds
	opInvoke2
	opInvoke1
	opApply3 // calls a closure
	opApply2
	opApply1

	// These have the operands of an invoke, and fall back on being one.
	opLength   // a = c.length()
	opGet      // a = c.get(d)
	opGetAt    // a = c.get(the number d)
	opGetKey   // a = c.get(the String in the selector)
	opSet      // c.set(d, e)
	opPush     // c.push(d)
	opPop      // a = c.pop()
	opHas      // a = c.has(d)
	opSubtext  // a = c.substring(d, e)
	opByteAt   // a = c.charCodeAt(d)
	opCharAt   // a = c.charAt(d)
	opIndexOf  // a = c.indexOf(d)
	opIndexOf2 // a = c.indexOf(d, e)

	opProtect // a = the result of a closure on its arguments, or its failure
	opRet     // returns b
	opRetK    // returns k
	opPoll    // fails if the run has been cancelled
	opHalt    // returns to Go

	numOpcodes // the rest are fused pairs
)

// branches reports whether the instruction may jump.
func (o opcode) branches() bool { return opJump <= o && o <= opIfGeneral }

// opcodes holds the name of each instruction, and the operands that a listing
// shows. [function.operandText] gives the meaning of each character.
var opcodes = [numOpcodes]struct{ name, operands string }{
	opGeneral: {"general", "a?"}, opMove: {"move", "ab"}, opConst: {"const", "ak"}, opSelect: {"select", "abcd"},

	opIAdd: {"iadd", "abc"}, opIAddK: {"iadd.k", "abn"}, opInc: {"inc", "an"}, opISub: {"isub", "abc"},
	opIMul: {"imul", "abc"}, opIMulK: {"imul.k", "abn"},

	opFAdd: {"fadd", "abc"}, opFAddK: {"fadd.k", "abk"}, opFSub: {"fsub", "abc"},
	opFMul: {"fmul", "abc"}, opFMulK: {"fmul.k", "abk"}, opFDiv: {"fdiv", "abc"},
	opToFloat: {"tofloat", "ab"}, opSqrt: {"sqrt", "ab"},

	opAdd: {"add", "abc"}, opAddK: {"add.k", "abn"}, opSub: {"sub", "abc"}, opMul: {"mul", "abc"}, opMulK: {"mul.k", "abn"},
	opDiv: {"div", "abc"}, opDivK: {"div.k", "ab#"}, opMod: {"mod", "abc"}, opModK: {"mod.k", "ab#"},
	opShl: {"shl", "abc"}, opShlK: {"shl.k", "abn"}, opShr: {"shr", "abc"}, opShrK: {"shr.k", "abn"},
	opAnd: {"and", "abc"}, opAndK: {"and.k", "abn"}, opOr: {"or", "abc"}, opXor: {"xor", "abc"}, opNeg: {"neg", "ab"},
	opCompare: {"compare", "ab~c"}, opCompareK: {"compare.k", "ab~n"},

	opJump:  {"jump", ">"},
	opIfIEq: {"if.ieq", "ab>"}, opIfILt: {"if.ilt", "ab>"}, opIfIWithin: {"if.within", "a.>"},
	opIfIIn: {"if.iin", "an>"},
	opIfFLt: {"if.flt", "ab>"}, opIfFLe: {"if.fle", "ab>"}, opIfFLtK: {"if.flt.k", "ax>"}, opIfFGtK: {"if.fgt.k", "ax>"},
	opIfEq: {"if.eq", "ab>"}, opIfEqK: {"if.eq.k", "an>"}, opIfEqBool: {"if.eq.bool", "an>"}, opIfEqText: {"if.eq.text", "*>"}, opIfNull: {"if.null", "a>"}, opIfNil: {"if.nil", "a>"},
	opIfLt: {"if.lt", "ab>"}, opIfLe: {"if.le", "ab>"}, opIfLtK: {"if.lt.k", "an>"},
	opIfLtByte: {"if.lt.byte", "an>"},
	opIfTruthy: {"if.truthy", "a>"}, opIfIs: {"if.is", "as>"}, opIfGeneral: {"if.general", "?>"},

	opSwitch: {"switch", "a"}, opSwitchByte: {"switch.byte", "a"}, opSwitchClass: {"switch.class", "a"},

	opNonNull: {"nonnull", "b"},
	opGetSlot: {"getslot", "ab@"}, opSetSlot: {"setslot", "a@b"}, opGetField: {"getfield", "abs"}, opSetField: {"setfield", "asb"},
	opGetGlobal: {"getglobal", "as"}, opSetGlobal: {"setglobal", "sb"}, opAlloc: {"alloc", "as"}, opNewCell: {"newcell", "ab"},

	opConcat: {"concat", "a*"}, opBuiltin: {"builtin", "as*"}, opVariant: {"variant", "as*"}, opClosure: {"closure", "as*"},

	opCall3: {"call", "ascde"}, opCall2: {"call", "ascd"}, opCall1: {"call", "asc"}, opCall0: {"call", "as"},
	opInvoke3: {"invoke", "ascde"}, opInvoke2: {"invoke", "ascd"}, opInvoke1: {"invoke", "asc"},
	opApply3: {"apply", "acde"}, opApply2: {"apply", "acd"}, opApply1: {"apply", "ac"},

	opLength: {"length", "ac"}, opGet: {"get", "acd"}, opGetAt: {"get.at", "ac!"}, opGetKey: {"get.key", "ac!"}, opSet: {"set", "cde"}, opPush: {"push", "cd"}, opPop: {"pop", "ac"},
	opHas: {"has", "acd"}, opSubtext: {"substring", "acde"}, opByteAt: {"byteat", "acd"}, opCharAt: {"charat", "acd"},
	opIndexOf: {"indexof", "acd"}, opIndexOf2: {"indexof", "acde"},

	opProtect: {"protect", "a*"}, opRet: {"ret", "b"}, opRetK: {"ret.k", "k"}, opPoll: {"poll", ""}, opHalt: {"halt", ""},
}
