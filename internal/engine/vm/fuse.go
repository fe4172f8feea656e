package vm

import "slices"

// Going from one instruction to the next costs as much as a simple instruction
// does, so the commonest pairs have opcodes of their own. They were chosen by
// counting pairs over the benchmarks and the self-hosted compiler. Without
// them the benchmarks take 30% longer.
//
// Fusing changes only the opcode of the first instruction. The second stays
// where it is, so a jump may still lead to it, a failure still finds its
// position, and if the first leaves its fast path the machine simply steps on.
const (
	opIAddKThenIfIWithin = numOpcodes + iota
	opIAddKThenIfILt
	opIAddKThenIAddK
	opIAddKThenIAdd
	opIAddKThenGet
	opIAddKThenSubtext
	opIAddKThenByteAt
	opIAddKThenCall1
	opIAddKThenSetSlot
	opIAddThenIAdd
	opIAddThenIfILt
	opIAddThenModK
	opIAddThenRet
	opIncThenIfILt
	opIncThenIfIWithin
	opIncThenInc
	opIMulThenIAdd
	opIMulKThenIAdd
	opIMulKThenIAddK
	opModKThenIfIWithin
	opModKThenIAdd
	opFMulThenFAdd
	opFMulThenFSub
	opFMulThenFMul
	opFAddThenFAdd
	opFAddThenFMul
	opFSubThenFAdd
	opFSubThenFMul
	opConstThenConst
	opConstThenJump
	opConstThenSetSlot
	opConstThenSet
	opConstThenPush
	opConstThenCall2
	opMoveThenMove
	opMoveThenJump
	opMoveThenIfILt
	opGetSlotThenGetSlot
	opGetSlotThenIAddK
	opGetSlotThenIAdd
	opGetSlotThenIfNil
	opGetSlotThenFMul
	opGetSlotThenFSub
	opSetSlotThenSetSlot
	opSetSlotThenGetSlot
	opNonNullThenGetSlot
	opGetThenGet
	opGetThenIfLt
	opGetThenIfEqK
	opGetThenAdd
	opGetThenAddK
	opLengthThenIfILt
	opByteAtThenIfIWithin
	opByteAtThenIfIIn
	opCompareThenSelect
	opCompareKThenSelect
)

// fusions holds the fused opcode by first and second instruction.
var fusions = [numOpcodes][numOpcodes]opcode{
	opIAddK: {
		opIfIWithin: opIAddKThenIfIWithin, opIfILt: opIAddKThenIfILt, opIAddK: opIAddKThenIAddK,
		opIAdd: opIAddKThenIAdd, opGet: opIAddKThenGet, opSubtext: opIAddKThenSubtext,
		opByteAt: opIAddKThenByteAt, opCall1: opIAddKThenCall1, opSetSlot: opIAddKThenSetSlot,
	},
	opIAdd: {
		opIAdd: opIAddThenIAdd, opIfILt: opIAddThenIfILt,
		opModK: opIAddThenModK, opRet: opIAddThenRet,
	},
	opInc:   {opIfILt: opIncThenIfILt, opIfIWithin: opIncThenIfIWithin, opInc: opIncThenInc},
	opIMul:  {opIAdd: opIMulThenIAdd},
	opIMulK: {opIAdd: opIMulKThenIAdd, opIAddK: opIMulKThenIAddK},
	opModK:  {opIfIWithin: opModKThenIfIWithin, opIAdd: opModKThenIAdd},
	opFMul:  {opFAdd: opFMulThenFAdd, opFSub: opFMulThenFSub, opFMul: opFMulThenFMul},
	opFAdd:  {opFAdd: opFAddThenFAdd, opFMul: opFAddThenFMul},
	opFSub:  {opFAdd: opFSubThenFAdd, opFMul: opFSubThenFMul},
	opConst: {
		opConst: opConstThenConst, opJump: opConstThenJump, opSetSlot: opConstThenSetSlot,
		opSet: opConstThenSet, opPush: opConstThenPush, opCall2: opConstThenCall2,
	},
	opMove: {opMove: opMoveThenMove, opJump: opMoveThenJump, opIfILt: opMoveThenIfILt},
	opGetSlot: {
		opGetSlot: opGetSlotThenGetSlot, opIAddK: opGetSlotThenIAddK, opIAdd: opGetSlotThenIAdd,
		opIfNil: opGetSlotThenIfNil, opFMul: opGetSlotThenFMul, opFSub: opGetSlotThenFSub,
	},
	opSetSlot: {opSetSlot: opSetSlotThenSetSlot, opGetSlot: opSetSlotThenGetSlot},
	opNonNull: {opGetSlot: opNonNullThenGetSlot},
	opGet: {
		opGet: opGetThenGet, opIfLt: opGetThenIfLt, opIfEqK: opGetThenIfEqK,
		opAdd: opGetThenAdd, opAddK: opGetThenAddK,
	},
	opLength:   {opIfILt: opLengthThenIfILt},
	opByteAt:   {opIfIWithin: opByteAtThenIfIWithin, opIfIIn: opByteAtThenIfIIn},
	opCompare:  {opSelect: opCompareThenSelect},
	opCompareK: {opSelect: opCompareKThenSelect},
}

func fuse(code []instr) {
	for i := range code[1:] {
		if fused := fusions[code[i].op][code[i+1].op]; fused != opGeneral && chain(fused, &code[i], &code[i+1]) {
			code[i].op = fused
		}
	}
}

// chain reports whether two instructions suit their fused opcode. Most pairs of
// Float instructions hand the first result on in a processor register, as the
// way through memory takes three times as long as the arithmetic.
func chain(fused opcode, first, second *instr) bool {
	switch fused {
	case opFMulThenFSub:
		return second.c == first.a
	case opFMulThenFAdd, opFAddThenFAdd, opFAddThenFMul, opFSubThenFAdd, opFSubThenFMul:
		if second.c == first.a {
			second.b, second.c = second.c, second.b
		}
		return second.b == first.a
	}
	return true
}

// first undoes fusing.
func (o opcode) first() opcode {
	for first := range numOpcodes {
		if o >= numOpcodes && slices.Contains(fusions[first][:], o) {
			return first
		}
	}
	return o
}
