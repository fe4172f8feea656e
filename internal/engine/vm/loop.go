package vm

import "math"

// run executes the instructions after pc up to a halt, and returns its frame.
//
// A case holds an instruction's fast path, and goes to one of the labels at the
// end for the rest. A number is stored without its tag, which the register
// nearly always has already. A fused pair either falls through to its second
// half, or repeats it.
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
			pc.move(fp)
			// Go takes the registers at the loop's end from the first way there. If that
			// is this plain one, the other cases need no fix-up, and save a jump. This and
			// the missing bounds check, at opHalt, are worth 12% on the benchmarks.
			continue
		case opConst:
			pc.constant(fp)
		case opSelect:
			pc.pick(fp)

		case opIAdd:
			if !pc.iadd(fp) {
				goto tagInt
			}
		case opIAddK:
			if !pc.iaddK(fp) {
				goto tagInt
			}
		case opInc:
			pc.inc(fp)
		case opISub:
			if !pc.isub(fp) {
				goto tagInt
			}
		case opIMul:
			if !pc.imul(fp) {
				goto tagInt
			}
		case opIMulK:
			if !pc.imulK(fp) {
				goto tagInt
			}

		case opFAdd:
			if !pc.fadd(fp) {
				goto tagFloat
			}
		case opFAddK:
			if !fp.isFloat(pc.b) {
				goto mixed
			}
			if !fp.putFloat(pc.a, fp.float(pc.b)+pc.x()) {
				goto tagFloat
			}
		case opFSub:
			if !pc.fsub(fp) {
				goto tagFloat
			}
		case opFMul:
			if !pc.fmul(fp) {
				goto tagFloat
			}
		case opFMulK:
			if !fp.isFloat(pc.b) {
				goto mixed
			}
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

		case opGetThenAdd:
			if !pc.indexes(fp) {
				goto get
			}
			if v := pc.item(fp); v.IsInt() {
				if !fp.putInt(pc.a, v.Int()) {
					goto tagInt
				}
			} else {
				fp.set(pc.a, v)
			}
			pc = pc.next()
			fallthrough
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
				goto mixed
			}
			if !pc.iaddK(fp) {
				goto tagInt
			}
		case opMulK:
			if !fp.isInt(pc.b) {
				goto mixed
			}
			if !pc.imulK(fp) {
				goto tagInt
			}
		case opDivK:
			if !fp.isInt(pc.b) {
				goto mixed
			}
			if !fp.putInt(pc.a, pc.quotient(fp.int(pc.b))) {
				goto tagInt
			}
		case opModK:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, pc.remainder(fp.int(pc.b))) {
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
			if !fp.ints(pc.b, pc.c) {
				goto general
			}
			fp.set(pc.a, pc.compare(fp.int(pc.b), fp.int(pc.c)))
		case opCompareK:
			if !fp.isInt(pc.b) {
				goto general
			}
			fp.set(pc.a, pc.compare(fp.int(pc.b), pc.n()))

		case opJump:
			pc = pc.jump()
		case opIfIEq:
			pc = pc.branch(fp.int(pc.a) == fp.int(pc.b))
		case opIfILt:
			pc = pc.ifILt(fp)
		case opIfIWithin:
			pc = pc.ifIWithin(fp)
		case opIfNil:
			pc = pc.ifNil(fp)
		case opIfIIn:
			pc = pc.ifIIn(fp)
		case opIfFLt:
			pc = pc.branch(fp.float(pc.a) < fp.float(pc.b))
		case opIfFLe:
			pc = pc.branch(fp.float(pc.a) <= fp.float(pc.b))
		case opIfFLtK:
			if !fp.isFloat(pc.a) {
				goto general
			}
			pc = pc.branch(fp.float(pc.a) < pc.x())
		case opIfFGtK:
			if !fp.isFloat(pc.a) {
				goto general
			}
			pc = pc.branch(fp.float(pc.a) > pc.x())
		case opIfEq:
			if fp.ints(pc.a, pc.b) {
				pc = pc.branch(fp.int(pc.a) == fp.int(pc.b))
			} else {
				pc, fp = m.equal(pc, fp)
			}
		case opGetThenIfEqK:
			if !pc.indexes(fp) {
				goto get
			}
			if v := pc.item(fp); v.IsInt() {
				if !fp.putInt(pc.a, v.Int()) {
					goto tagInt
				}
			} else {
				fp.set(pc.a, v)
			}
			pc = pc.next()
			fallthrough
		case opIfEqK:
			if fp.isInt(pc.a) {
				pc = pc.branch(fp.int(pc.a) == pc.n())
			} else if fp.isFloat(pc.a) {
				goto general
			} else {
				pc = pc.branch(false)
			}
		case opIfEqBool:
			pc = pc.branch(fp.get(pc.a).IsBool() && fp.int(pc.a) == pc.n())
		case opIfEqText:
			if s := fp.get(pc.a); s.StrLen() != int64(pc.d) || !s.IsString() || s.ByteAt(0) != int64(pc.b) {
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
		case opGetThenIfLt:
			if !pc.indexes(fp) {
				goto get
			}
			if v := pc.item(fp); v.IsInt() {
				if !fp.putInt(pc.a, v.Int()) {
					goto tagInt
				}
			} else {
				fp.set(pc.a, v)
			}
			pc = pc.next()
			fallthrough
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
		case opIfLtByte:
			if !fp.get(pc.a).IsString() {
				goto general
			}
			pc = pc.branch(rank(fp.get(pc.a)) < pc.n())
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

		case opSwitch:
			if fp.isInt(pc.a) {
				pc = pc.table().target(fp.int(pc.a))
			}
		case opSwitchByte:
			if v := fp.get(pc.a); v.IsString() {
				pc = pc.table().target(v.ByteAt(0))
			}
		case opSwitchClass:
			if v := fp.get(pc.a); isClassed(v) {
				pc = pc.table().target(int64(v.ClassID()))
			}

		case opNonNull:
			if fp.get(pc.b).IsNull() {
				goto general
			}
		case opGetSlot:
			pc.getSlot(fp)
		case opSetSlot:
			pc.setSlot(fp)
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
		case opNewCell:
			pc, fp = m.newCell(pc, fp)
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
				if callee = m.funcs.Get(v.FuncIndex()); callee != nil {
					goto call
				}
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
			if !pc.indexes(fp) {
				goto get
			}
			if v := pc.item(fp); v.IsInt() {
				if !fp.putInt(pc.a, v.Int()) {
					goto tagInt
				}
			} else {
				fp.set(pc.a, v)
			}
		case opGetAt:
			if !fp.get(pc.c).IsArray() {
				goto method
			}
			fp.set(pc.a, fp.get(pc.c).Array().Get(int64(pc.d)))
		case opGetKey:
			if v := fp.get(pc.c); v.IsMap() {
				if found := v.Map().AtHome(pc.selector().word); found != nil {
					fp.set(pc.a, *found)
					break
				}
			}
			pc, fp = m.getKey(pc, fp)
		case opConstThenSet:
			pc.constant(fp)
			pc = pc.next()
			fallthrough
		case opSet:
			if v := fp.get(pc.c); !v.IsArray() || !fp.isInt(pc.d) || !v.Array().TrySet(fp.int(pc.d), fp.get(pc.e)) {
				pc, fp = m.set(pc, fp)
			}
		case opConstThenPush:
			pc.constant(fp)
			pc = pc.next()
			fallthrough
		case opPush:
			if v := fp.get(pc.c); !v.IsArray() || !v.Array().TryPush(fp.get(pc.d)) {
				pc, fp = m.push(pc, fp)
			}
		case opPop:
			pc, fp = m.pop(pc, fp)
		case opHas:
			pc, fp = m.has(pc, fp)
		case opIAddKThenSubtext:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			pc = pc.next()
			fallthrough
		case opSubtext:
			if !fp.get(pc.c).IsString() || !fp.ints(pc.d, pc.e) {
				goto method
			}
			piece := fp.get(pc.c).Substring(fp.int(pc.d), fp.int(pc.e))
			if !m.rt.Shares(fp.get(pc.c), piece) {
				goto method
			}
			fp.set(pc.a, piece)
		case opCharAt:
			if !fp.get(pc.c).IsString() || !fp.isInt(pc.d) {
				goto method
			}
			fp.set(pc.a, fp.get(pc.c).CharAt(fp.int(pc.d)))
		case opByteAt:
			if !pc.indexesText(fp) {
				goto method
			}
			if !fp.putInt(pc.a, fp.get(pc.c).ByteAt(fp.int(pc.d))) {
				goto tagInt
			}
		case opIndexOf, opIndexOf2:
			pc, fp = m.indexOf(pc, fp)

		case opProtect:
			pc, fp = m.protect(pc, fp)
		case opRet:
			pc, fp = m.leave(fp, fp.get(pc.b))
		case opRetK:
			pc, fp = m.leave(fp, pc.k())

		case opIncThenIfILt:
			pc.inc(fp)
			pc = pc.next().ifILt(fp)
		case opIncThenIfIWithin:
			pc.inc(fp)
			pc = pc.next().ifIWithin(fp)
		case opIncThenInc:
			pc.inc(fp)
			pc = pc.next()
			pc.inc(fp)
		case opIAddKThenIfIWithin:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			pc = pc.next().ifIWithin(fp)
		case opIAddKThenIfILt:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			pc = pc.next().ifILt(fp)
		case opIAddKThenIAddK:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			if pc = pc.next(); !pc.iaddK(fp) {
				goto tagInt
			}
		case opIAddKThenIAdd:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			if pc = pc.next(); !pc.iadd(fp) {
				goto tagInt
			}
		case opIAddKThenGet:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			if pc = pc.next(); !pc.indexes(fp) {
				goto get
			}
			if v := pc.item(fp); v.IsInt() {
				if !fp.putInt(pc.a, v.Int()) {
					goto tagInt
				}
			} else {
				fp.set(pc.a, v)
			}
		case opIAddKThenByteAt:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			if pc = pc.next(); !pc.indexesText(fp) {
				goto method
			}
			if !fp.putInt(pc.a, fp.get(pc.c).ByteAt(fp.int(pc.d))) {
				goto tagInt
			}
		case opIAddKThenCall1:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			pc = pc.next()
			fp.set(pc.b, fp.get(pc.c))
			callee = pc.callee()
			goto call
		case opIAddKThenSetSlot:
			if !pc.iaddK(fp) {
				goto tagInt
			}
			pc = pc.next()
			pc.setSlot(fp)
		case opIAddThenIAdd:
			if !pc.iadd(fp) {
				goto tagInt
			}
			if pc = pc.next(); !pc.iadd(fp) {
				goto tagInt
			}
		case opIAddThenIfILt:
			if !pc.iadd(fp) {
				goto tagInt
			}
			pc = pc.next().ifILt(fp)
		case opIAddThenModK:
			if !pc.iadd(fp) {
				goto tagInt
			}
			if pc = pc.next(); !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, pc.remainder(fp.int(pc.b))) {
				goto tagInt
			}
		case opIAddThenRet:
			if !pc.iadd(fp) {
				goto tagInt
			}
			pc = pc.next()
			pc, fp = m.leave(fp, fp.get(pc.b))
		case opIMulThenIAdd:
			if !pc.imul(fp) {
				goto tagInt
			}
			if pc = pc.next(); !pc.iadd(fp) {
				goto tagInt
			}
		case opIMulKThenIAdd:
			if !pc.imulK(fp) {
				goto tagInt
			}
			if pc = pc.next(); !pc.iadd(fp) {
				goto tagInt
			}
		case opIMulKThenIAddK:
			if !pc.imulK(fp) {
				goto tagInt
			}
			if pc = pc.next(); !pc.iaddK(fp) {
				goto tagInt
			}
		case opModKThenIfIWithin:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, pc.remainder(fp.int(pc.b))) {
				goto tagInt
			}
			pc = pc.next().ifIWithin(fp)
		case opModKThenIAdd:
			if !fp.isInt(pc.b) {
				goto general
			}
			if !fp.putInt(pc.a, pc.remainder(fp.int(pc.b))) {
				goto tagInt
			}
			if pc = pc.next(); !pc.iadd(fp) {
				goto tagInt
			}
		case opFMulThenFAdd:
			x := float64(fp.float(pc.b) * fp.float(pc.c))
			if !fp.putFloat(pc.a, x) {
				goto tagFloat
			}
			if pc = pc.next(); !fp.putFloat(pc.a, x+fp.float(pc.c)) {
				goto tagFloat
			}
		case opFMulThenFSub:
			x := float64(fp.float(pc.b) * fp.float(pc.c))
			if !fp.putFloat(pc.a, x) {
				goto tagFloat
			}
			if pc = pc.next(); !fp.putFloat(pc.a, fp.float(pc.b)-x) {
				goto tagFloat
			}
		case opFMulThenFMul:
			if !pc.fmul(fp) {
				goto tagFloat
			}
			if pc = pc.next(); !pc.fmul(fp) {
				goto tagFloat
			}
		case opFAddThenFAdd:
			x := fp.float(pc.b) + fp.float(pc.c)
			if !fp.putFloat(pc.a, x) {
				goto tagFloat
			}
			if pc = pc.next(); !fp.putFloat(pc.a, x+fp.float(pc.c)) {
				goto tagFloat
			}
		case opFAddThenFMul:
			x := fp.float(pc.b) + fp.float(pc.c)
			if !fp.putFloat(pc.a, x) {
				goto tagFloat
			}
			if pc = pc.next(); !fp.putFloat(pc.a, x*fp.float(pc.c)) {
				goto tagFloat
			}
		case opFSubThenFAdd:
			x := fp.float(pc.b) - fp.float(pc.c)
			if !fp.putFloat(pc.a, x) {
				goto tagFloat
			}
			if pc = pc.next(); !fp.putFloat(pc.a, x+fp.float(pc.c)) {
				goto tagFloat
			}
		case opFSubThenFMul:
			x := fp.float(pc.b) - fp.float(pc.c)
			if !fp.putFloat(pc.a, x) {
				goto tagFloat
			}
			if pc = pc.next(); !fp.putFloat(pc.a, x*fp.float(pc.c)) {
				goto tagFloat
			}
		case opConstThenConst:
			pc.constant(fp)
			pc = pc.next()
			pc.constant(fp)
		case opConstThenJump:
			pc.constant(fp)
			pc = pc.next().jump()
		case opConstThenSetSlot:
			pc.constant(fp)
			pc = pc.next()
			pc.setSlot(fp)
		case opConstThenCall2:
			pc.constant(fp)
			pc = pc.next()
			fp.set(pc.b+regSize, fp.get(pc.d))
			fp.set(pc.b, fp.get(pc.c))
			callee = pc.callee()
			goto call
		case opMoveThenMove:
			pc.move(fp)
			pc = pc.next()
			pc.move(fp)
		case opMoveThenJump:
			pc.move(fp)
			pc = pc.next().jump()
		case opMoveThenIfILt:
			pc.move(fp)
			pc = pc.next().ifILt(fp)
		case opGetSlotThenGetSlot:
			pc.getSlot(fp)
			pc = pc.next()
			pc.getSlot(fp)
		case opGetSlotThenIAddK:
			pc.getSlot(fp)
			if pc = pc.next(); !pc.iaddK(fp) {
				goto tagInt
			}
		case opGetSlotThenIAdd:
			pc.getSlot(fp)
			if pc = pc.next(); !pc.iadd(fp) {
				goto tagInt
			}
		case opGetSlotThenIfNil:
			pc.getSlot(fp)
			pc = pc.next().ifNil(fp)
		case opGetSlotThenFMul:
			pc.getSlot(fp)
			if pc = pc.next(); !pc.fmul(fp) {
				goto tagFloat
			}
		case opGetSlotThenFSub:
			pc.getSlot(fp)
			if pc = pc.next(); !pc.fsub(fp) {
				goto tagFloat
			}
		case opSetSlotThenSetSlot:
			pc.setSlot(fp)
			pc = pc.next()
			pc.setSlot(fp)
		case opSetSlotThenGetSlot:
			pc.setSlot(fp)
			pc = pc.next()
			pc.getSlot(fp)
		case opNonNullThenGetSlot:
			if fp.get(pc.b).IsNull() {
				goto general
			}
			pc = pc.next()
			pc.getSlot(fp)
		case opGetThenGet:
			if !pc.indexes(fp) {
				goto get
			}
			if v := pc.item(fp); v.IsInt() {
				if !fp.putInt(pc.a, v.Int()) {
					goto tagInt
				}
			} else {
				fp.set(pc.a, v)
			}
			if pc = pc.next(); !pc.indexes(fp) {
				goto get
			}
			if v := pc.item(fp); v.IsInt() {
				if !fp.putInt(pc.a, v.Int()) {
					goto tagInt
				}
			} else {
				fp.set(pc.a, v)
			}
		case opGetThenAddK:
			if !pc.indexes(fp) {
				goto get
			}
			if v := pc.item(fp); v.IsInt() {
				if !fp.putInt(pc.a, v.Int()) {
					goto tagInt
				}
			} else {
				fp.set(pc.a, v)
			}
			if pc = pc.next(); !fp.isInt(pc.b) {
				goto general
			}
			if !pc.iaddK(fp) {
				goto tagInt
			}
		case opLengthThenIfILt:
			if v := fp.get(pc.c); v.IsArray() {
				fp.setInt(pc.a, v.Array().Len())
			} else if v.IsString() {
				fp.setInt(pc.a, v.StrLen())
			} else {
				goto method
			}
			pc = pc.next().ifILt(fp)
		case opByteAtThenIfIWithin:
			if !pc.indexesText(fp) {
				goto method
			}
			if !fp.putInt(pc.a, fp.get(pc.c).ByteAt(fp.int(pc.d))) {
				goto tagInt
			}
			pc = pc.next().ifIWithin(fp)
		case opByteAtThenIfIIn:
			if !pc.indexesText(fp) {
				goto method
			}
			if !fp.putInt(pc.a, fp.get(pc.c).ByteAt(fp.int(pc.d))) {
				goto tagInt
			}
			pc = pc.next().ifIIn(fp)
		case opCompareThenSelect:
			if !fp.ints(pc.b, pc.c) {
				goto general
			}
			fp.set(pc.a, pc.compare(fp.int(pc.b), fp.int(pc.c)))
			pc = pc.next()
			pc.pick(fp)
		case opCompareKThenSelect:
			if !fp.isInt(pc.b) {
				goto general
			}
			fp.set(pc.a, pc.compare(fp.int(pc.b), pc.n()))
			pc = pc.next()
			pc.pick(fp)

		case opPoll:
			pc, fp = m.poll(pc, fp)
		case opGeneral, opIfGeneral:
			goto general
		case opHalt, math.MaxUint8: // with both ends of its range named, the opcode needs no bounds check
			return fp
		default:
			goto general
		}
		continue

	call:
		if m.spare == 0 || fp.address(pc.b)+uint64(callee.size) > m.limit {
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
	mixed:
		pc, fp = m.mixed(pc, fp)
		continue
	get:
		pc, fp = m.get(pc, fp)
		continue
	method:
		pc, fp = m.method(pc, fp)
		continue
	general:
		pc, fp = m.general(pc, fp)
	}
}
