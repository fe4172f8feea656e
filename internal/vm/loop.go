package vm

import "math"

// run executes the instructions after pc up to a halt, and returns its frame.
//
// Two rules keep it fast. Nothing is live across a call: whatever leaves the
// loop takes pc and fp and hands them back, so Go holds both in registers and
// never spills them. And the function stays under the 5,000 nodes beyond which
// Go all but stops inlining into it; a test checks that.
func (m *machine) run(pc *instr, fp frame) frame {
	for pc = pc.next(); ; pc = pc.next() {
		var callee *function
		switch pc.op {
		case opMove:
			fp.set(pc.a, fp.get(pc.b))
		case opConst:
			fp.set(pc.a, pc.k())
		case opSelect:
			fp.set(pc.a, fp.get(pc.d^(pc.c^pc.d)&-reg(fp.int(pc.b))))

		case opIAdd:
			if !fp.putInt(pc.a, fp.int(pc.b)+fp.int(pc.c)) {
				goto tagInt
			}
		case opIAddK:
			if !fp.putInt(pc.a, fp.int(pc.b)+pc.n()) {
				goto tagInt
			}
		case opISub:
			if !fp.putInt(pc.a, fp.int(pc.b)-fp.int(pc.c)) {
				goto tagInt
			}
		case opIMul:
			if !fp.putInt(pc.a, fp.int(pc.b)*fp.int(pc.c)) {
				goto tagInt
			}
		case opIMulK:
			if !fp.putInt(pc.a, fp.int(pc.b)*pc.n()) {
				goto tagInt
			}

		case opFAdd:
			if !fp.putFloat(pc.a, fp.float(pc.b)+fp.float(pc.c)) {
				goto tagFloat
			}
		case opFAddK:
			if !fp.putFloat(pc.a, fp.float(pc.b)+pc.x()) {
				goto tagFloat
			}
		case opFSub:
			if !fp.putFloat(pc.a, fp.float(pc.b)-fp.float(pc.c)) {
				goto tagFloat
			}
		case opFMul:
			if !fp.putFloat(pc.a, fp.float(pc.b)*fp.float(pc.c)) {
				goto tagFloat
			}
		case opFMulK:
			if !fp.putFloat(pc.a, fp.float(pc.b)*pc.x()) {
				goto tagFloat
			}
		case opFDiv:
			if fp.float(pc.c) == 0 {
				goto general
			}
			if !fp.putFloat(pc.a, fp.float(pc.b)/fp.float(pc.c)) {
				goto tagFloat
			}
		case opToFloat:
			if !fp.putFloat(pc.a, float64(fp.int(pc.b))) {
				goto tagFloat
			}
		case opSqrt:
			if !fp.isFloat(pc.b) {
				goto general
			}
			if !fp.putFloat(pc.a, math.Sqrt(fp.float(pc.b))) {
				goto tagFloat
			}

		case opAdd:
			if fp.ints(pc.b, pc.c) {
				if !fp.putInt(pc.a, fp.int(pc.b)+fp.int(pc.c)) {
					goto tagInt
				}
			} else if fp.floats(pc.b, pc.c) {
				if !fp.putFloat(pc.a, fp.float(pc.b)+fp.float(pc.c)) {
					goto tagFloat
				}
			} else {
				goto binary
			}
		case opSub:
			if fp.ints(pc.b, pc.c) {
				if !fp.putInt(pc.a, fp.int(pc.b)-fp.int(pc.c)) {
					goto tagInt
				}
			} else if fp.floats(pc.b, pc.c) {
				if !fp.putFloat(pc.a, fp.float(pc.b)-fp.float(pc.c)) {
					goto tagFloat
				}
			} else {
				goto binary
			}
		case opMul:
			if fp.ints(pc.b, pc.c) {
				if !fp.putInt(pc.a, fp.int(pc.b)*fp.int(pc.c)) {
					goto tagInt
				}
			} else if fp.floats(pc.b, pc.c) {
				if !fp.putFloat(pc.a, fp.float(pc.b)*fp.float(pc.c)) {
					goto tagFloat
				}
			} else {
				goto binary
			}
		case opDiv:
			if fp.ints(pc.b, pc.c) && fp.int(pc.c) > 0 {
				if !fp.putInt(pc.a, fp.int(pc.b)/fp.int(pc.c)) {
					goto tagInt
				}
			} else if fp.floats(pc.b, pc.c) && fp.float(pc.c) != 0 {
				if !fp.putFloat(pc.a, fp.float(pc.b)/fp.float(pc.c)) {
					goto tagFloat
				}
			} else {
				goto binary
			}
		case opMod:
			if !fp.ints(pc.b, pc.c) || fp.int(pc.c) <= 0 {
				goto binary
			}
			if !fp.putInt(pc.a, fp.int(pc.b)%fp.int(pc.c)) {
				goto tagInt
			}
		case opAddK:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)+pc.n()) {
				goto tagInt
			}
		case opMulK:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)*pc.n()) {
				goto tagInt
			}
		case opDivK:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, pc.quotient(fp.int(pc.b))) {
				goto tagInt
			}
		case opModK:
			if !fp.isInt(pc.b) {
				goto general
			}
			x := fp.int(pc.b)
			if !fp.putInt(pc.a, x-pc.quotient(x)*int64(pc.c)) {
				goto tagInt
			}
		case opShl:
			if !fp.ints(pc.b, pc.c) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)<<(fp.int(pc.c)&63)) {
				goto tagInt
			}
		case opShlK:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)<<(pc.n()&63)) {
				goto tagInt
			}
		case opShr:
			if !fp.ints(pc.b, pc.c) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)>>(fp.int(pc.c)&63)) {
				goto tagInt
			}
		case opShrK:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)>>(pc.n()&63)) {
				goto tagInt
			}
		case opAnd:
			if !fp.ints(pc.b, pc.c) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)&fp.int(pc.c)) {
				goto tagInt
			}
		case opAndK:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)&pc.n()) {
				goto tagInt
			}
		case opOr:
			if !fp.ints(pc.b, pc.c) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)|fp.int(pc.c)) {
				goto tagInt
			}
		case opXor:
			if !fp.ints(pc.b, pc.c) {
				goto general
			}
			if !fp.putInt(pc.a, fp.int(pc.b)^fp.int(pc.c)) {
				goto tagInt
			}
		case opNeg:
			if fp.isInt(pc.b) {
				if !fp.putInt(pc.a, -fp.int(pc.b)) {
					goto tagInt
				}
			} else if fp.isFloat(pc.b) {
				if !fp.putFloat(pc.a, -fp.float(pc.b)) {
					goto tagFloat
				}
			} else {
				goto general
			}
		case opCompare:
			fp.set(pc.a, pc.compare(fp.int(pc.b), fp.int(pc.c)))
		case opCompareK:
			fp.set(pc.a, pc.compare(fp.int(pc.b), pc.n()))

		case opJump:
			pc = pc.jump()
		case opIfIEq:
			pc = pc.jumpIf(fp.int(pc.a) == fp.int(pc.b))
		case opIfINe:
			pc = pc.jumpIf(fp.int(pc.a) != fp.int(pc.b))
		case opIfILt:
			pc = pc.jumpIf(fp.int(pc.a) < fp.int(pc.b))
		case opIfILe:
			pc = pc.jumpIf(fp.int(pc.a) <= fp.int(pc.b))
		case opIfIEqK:
			pc = pc.jumpIf(fp.int(pc.a) == pc.n())
		case opIfINeK:
			pc = pc.jumpIf(fp.int(pc.a) != pc.n())
		case opIfILtK:
			pc = pc.jumpIf(fp.int(pc.a) < pc.n())
		case opIfIGeK:
			pc = pc.jumpIf(fp.int(pc.a) >= pc.n())
		case opIfIIn:
			pc = pc.branch(uint64(pc.n())>>uint64(fp.int(pc.a))&1 != 0)
		case opIfFLt:
			pc = pc.branch(fp.float(pc.a) < fp.float(pc.b))
		case opIfFLe:
			pc = pc.branch(fp.float(pc.a) <= fp.float(pc.b))
		case opIfFLtK:
			pc = pc.branch(fp.float(pc.a) < pc.x())
		case opIfFGtK:
			pc = pc.branch(fp.float(pc.a) > pc.x())
		case opIfEq:
			if fp.ints(pc.a, pc.b) {
				pc = pc.branch(fp.int(pc.a) == fp.int(pc.b))
			} else {
				pc, fp = m.equal(pc, fp)
			}
		case opIfEqK:
			if fp.get(pc.a) == pc.k() {
				pc = pc.branch(true)
			} else if fp.isFloat(pc.a) {
				goto general
			} else {
				pc = pc.branch(false)
			}
		case opIfEqText:
			if s := fp.get(pc.a); s.StrLen() != pc.k().StrLen() || !s.IsString() || s.ByteAt(0) != int64(pc.b) {
				pc = pc.branch(false)
			} else if s.StrLen() <= 1 {
				pc = pc.branch(true)
			} else {
				pc, fp = m.equalText(pc, fp)
			}
		case opIfNull:
			if v := fp.get(pc.a); v.IsNull() {
				pc = pc.branch(true)
			} else if isOther(v) {
				goto general
			} else {
				pc = pc.branch(false)
			}
		case opIfLt:
			if fp.ints(pc.a, pc.b) {
				pc = pc.branch(fp.int(pc.a) < fp.int(pc.b))
			} else if fp.floats(pc.a, pc.b) {
				pc = pc.branch(fp.float(pc.a) < fp.float(pc.b))
			} else {
				pc, fp = m.order(pc, fp)
			}
		case opIfLe:
			if fp.ints(pc.a, pc.b) {
				pc = pc.branch(fp.int(pc.a) <= fp.int(pc.b))
			} else if fp.floats(pc.a, pc.b) {
				pc = pc.branch(fp.float(pc.a) <= fp.float(pc.b))
			} else {
				pc, fp = m.order(pc, fp)
			}
		case opIfLtK:
			if !fp.isInt(pc.a) {
				goto general
			}
			pc = pc.branch(fp.int(pc.a) < pc.n())
		case opIfTruthy:
			if !fp.get(pc.a).IsBool() && !fp.isInt(pc.a) {
				goto general
			}
			pc = pc.branch(fp.int(pc.a) != 0)
		case opIfIs:
			if v := fp.get(pc.a); pc.holds(v) {
				pc = pc.branch(true)
			} else if isOther(v) {
				goto general
			} else {
				pc = pc.branch(pc.b>>v.Kind()&1 != 0)
			}

		case opNonNull:
			if fp.get(pc.b).IsNull() {
				goto general
			}
		case opGetSlot:
			fp.set(pc.a, slots(fp.get(pc.b)).get(pc.c))
		case opSetSlot:
			slots(fp.get(pc.a)).set(pc.c, fp.get(pc.b))
		case opGetField:
			if v := fp.get(pc.b); pc.holds(v) {
				fp.set(pc.a, slots(v).get(pc.c))
			} else {
				pc, fp = m.getField(pc, fp)
			}
		case opSetField:
			if v := fp.get(pc.a); pc.holds(v) {
				slots(v).set(pc.c, fp.get(pc.b))
			} else {
				pc, fp = m.setField(pc, fp)
			}
		case opGetGlobal:
			fp.set(pc.a, *pc.global())
		case opSetGlobal:
			*pc.global() = fp.get(pc.b)
		case opAlloc:
			pc, fp = m.alloc(pc, fp)
		case opConcat:
			pc, fp = m.concat(pc, fp)
		case opBuiltin:
			pc, fp = m.builtin(pc, fp)
		case opVariant:
			pc, fp = m.variant(pc, fp)
		case opClosure:
			pc, fp = m.closure(pc, fp)

		case opCall3:
			fp.set(pc.b+2*regSize, fp.get(pc.e))
			fallthrough
		case opCall2:
			fp.set(pc.b+regSize, fp.get(pc.d))
			fallthrough
		case opCall1:
			fp.set(pc.b, fp.get(pc.c))
			fallthrough
		case opCall0:
			callee = pc.callee()
			goto call
		case opInvoke3:
			fp.set(pc.b+2*regSize, fp.get(pc.e))
			fallthrough
		case opInvoke2:
			fp.set(pc.b+regSize, fp.get(pc.d))
			fallthrough
		case opInvoke1:
			v := fp.get(pc.c)
			fp.set(pc.b, v)
			if e := pc.selector().entry(v.Tag()); e.tag == v.Tag() {
				callee = e.fn
				goto call
			}
			pc, fp = m.invoke(pc, fp)
		case opApply3:
			fp.set(pc.b+2*regSize, fp.get(pc.e))
			fallthrough
		case opApply2:
			fp.set(pc.b+regSize, fp.get(pc.d))
			fallthrough
		case opApply1:
			v := fp.get(pc.c)
			fp.set(pc.b, v)
			if v.IsFunc() && v.Arity() == pc.selector().args {
				callee = &m.funcs[v.FuncIndex()]
				goto call
			}
			pc, fp = m.apply(pc, fp)

		case opLength:
			if v := fp.get(pc.c); v.IsString() {
				if !fp.putInt(pc.a, v.StrLen()) {
					goto tagInt
				}
			} else if v.IsArray() {
				if !fp.putInt(pc.a, v.Array().Len()) {
					goto tagInt
				}
			} else if v.IsMap() {
				if !fp.putInt(pc.a, v.Map().Len()) {
					goto tagInt
				}
			} else {
				goto method
			}
		case opGet:
			if v := fp.get(pc.c); v.IsArray() && fp.isInt(pc.d) {
				fp.set(pc.a, v.Array().Get(fp.int(pc.d)))
			} else {
				pc, fp = m.get(pc, fp)
			}
		case opSet:
			if v := fp.get(pc.c); !v.IsArray() || !fp.isInt(pc.d) || !v.Array().TrySet(fp.int(pc.d), fp.get(pc.e)) {
				pc, fp = m.set(pc, fp)
			}
		case opPush:
			if v := fp.get(pc.c); !v.IsArray() || !v.Array().TryPush(fp.get(pc.d)) {
				pc, fp = m.push(pc, fp)
			}
		case opPop:
			pc, fp = m.pop(pc, fp)
		case opHas:
			pc, fp = m.has(pc, fp)
		case opSubtext:
			if !fp.get(pc.c).IsString() || !fp.ints(pc.d, pc.e) {
				goto method
			}
			fp.set(pc.a, fp.get(pc.c).Substring(fp.int(pc.d), fp.int(pc.e)))
		case opCharAt:
			if !fp.get(pc.c).IsString() || !fp.isInt(pc.d) {
				goto method
			}
			fp.set(pc.a, fp.get(pc.c).Substring(fp.int(pc.d), fp.int(pc.d)+1))
		case opByteAt:
			if !fp.get(pc.c).IsString() || !fp.isInt(pc.d) {
				goto method
			}
			if !fp.putInt(pc.a, fp.get(pc.c).ByteAt(fp.int(pc.d))) {
				goto tagInt
			}
		case opIndexOf, opIndexOf2:
			pc, fp = m.indexOf(pc, fp)

		case opRet:
			pc, fp = m.leave(fp, fp.get(pc.b))
		case opRetK:
			pc, fp = m.leave(fp, pc.k())
		case opPoll:
			pc, fp = m.poll(pc, fp)
		case opGeneral:
			goto general
		case opHalt, 255:
			return fp
		default:
			goto general
		}
		continue

	call:
		if m.spare == 0 || fp.address(pc.b)+uintptr(callee.size) > m.limit {
			pc, fp = m.enter(pc, fp, callee, pc.b)
			continue
		}
		m.spare--
		fp = fp.shift(pc.b)
		*fp.header() = header{pc, callee.index, pc.b}
		pc = callee.entry
		continue
	tagInt:
		fp.setInt(pc.a, fp.int(pc.a))
		continue
	tagFloat:
		fp.setFloat(pc.a, fp.float(pc.a))
		continue
	binary:
		pc, fp = m.binary(pc, fp)
		continue
	method:
		pc, fp = m.method(pc, fp)
		continue
	general:
		pc, fp = m.general(pc, fp)
	}
}
