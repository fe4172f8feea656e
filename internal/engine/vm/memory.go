package vm

import (
	"unsafe"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// This file holds all of the package's pointer arithmetic. It is sound because
// the compiler gives out only registers within the frame and jumps within the
// function, a call makes room for the callee's whole frame, and every pointer
// is stored as a pointer. It counts on [rt.Value] being a pointer and then a
// 64-bit payload, which a test pins.

// A reg is the distance of a register from the frame pointer, in bytes.
type reg int32

const (
	regSize = reg(unsafe.Sizeof(rt.Value{}))
	payload = regSize - 8 // where a value keeps its number
)

// An instr is one instruction. See [opcode] for what each makes of its fields.
type instr struct {
	op     opcode
	aux    uint8
	negate bool // a branch jumps if its test fails
	when   bool // the result of the mir condition for which a branch jumps

	a, b, c reg

	// Together these hold a constant k, and d and e alone a number n.
	ref  unsafe.Pointer
	d, e reg
}

func (in *instr) k() rt.Value     { return *(*rt.Value)(unsafe.Pointer(&in.ref)) }
func (in *instr) setK(k rt.Value) { *(*rt.Value)(unsafe.Pointer(&in.ref)) = k }
func (in *instr) n() int64        { return *(*int64)(unsafe.Pointer(&in.d)) }
func (in *instr) setN(n int64)    { *(*int64)(unsafe.Pointer(&in.d)) = n }
func (in *instr) x() float64      { return *(*float64)(unsafe.Pointer(&in.d)) }

func (in *instr) callee() *function   { return (*function)(in.ref) }
func (in *instr) selector() *selector { return (*selector)(in.ref) }
func (in *instr) site() *site         { return (*site)(in.ref) }
func (in *instr) table() *jumpTable   { return (*jumpTable)(in.ref) }
func (in *instr) global() *rt.Value   { return (*rt.Value)(in.ref) }

func refer[T instr | function | selector | site | jumpTable | rt.Value](in *instr, to *T) {
	in.ref = unsafe.Pointer(to)
}

func (in *instr) next() *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), unsafe.Sizeof(*in))) }

// jump returns the instruction before the target, as the machine steps after
// every instruction. A distance would be smaller, but adding it makes each jump
// two cycles slower, and jumps are what bounds a tight loop.
func (in *instr) jump() *instr { return (*instr)(in.ref) }

// index returns the place of in among the instructions that start at first.
func (in *instr) index(first *instr) int {
	return int((uintptr(unsafe.Pointer(in)) - uintptr(unsafe.Pointer(first))) / unsafe.Sizeof(*in))
}

// A frame points at register 0 of a call.
type frame struct{ p unsafe.Pointer }

func frameAt(first *rt.Value) frame { return frame{unsafe.Pointer(first)} }

// A header takes the place of one register before each frame.
type header struct {
	call *instr // in the caller
	fn   int32  // the callee
	back reg    // the distance from the caller's frame
}

func (f frame) header() *header      { return (*header)(unsafe.Add(f.p, -regSize)) }
func (f frame) shift(by reg) frame   { return frame{unsafe.Add(f.p, by)} }
func (f frame) address(r reg) uint64 { return uint64(uintptr(f.p)) + uint64(r) }

func (f frame) at(r reg) *rt.Value             { return (*rt.Value)(unsafe.Add(f.p, r)) }
func (f frame) get(r reg) rt.Value             { return *(*rt.Value)(unsafe.Add(f.p, r)) }
func (f frame) set(r reg, v rt.Value)          { *(*rt.Value)(unsafe.Add(f.p, r)) = v }
func (f frame) window(r reg, n int) []rt.Value { return unsafe.Slice(f.at(r), n) }

func (f frame) int(r reg) int64     { return (*rt.Value)(unsafe.Add(f.p, r)).Int() }
func (f frame) float(r reg) float64 { return *(*float64)(unsafe.Add(unsafe.Add(f.p, r), payload)) }
func (f frame) isInt(r reg) bool    { return (*rt.Value)(unsafe.Add(f.p, r)).IsInt() }
func (f frame) isFloat(r reg) bool  { return (*rt.Value)(unsafe.Add(f.p, r)).IsFloat() }

// words is the layout of a value.
type words struct {
	p unsafe.Pointer
	n uint64
}

// assign copies a value. It skips the pointer, and with it the collector's
// write barrier, if that is the same, as it is between numbers of one kind.
func assign(to, from unsafe.Pointer) {
	(*words)(to).n = (*words)(from).n
	if (*words)(to).p != (*words)(from).p {
		(*words)(to).p = (*words)(from).p
	}
}

// These instructions are here, and not in fastpath.go, as they need addresses.

func (in *instr) inc(f frame)      { *(*int64)(unsafe.Add(unsafe.Add(f.p, in.a), payload)) += in.n() }
func (in *instr) move(f frame)     { assign(unsafe.Add(f.p, in.a), unsafe.Add(f.p, in.b)) }
func (in *instr) constant(f frame) { assign(unsafe.Add(f.p, in.a), unsafe.Pointer(&in.ref)) }
func (in *instr) getSlot(f frame) {
	assign(unsafe.Add(f.p, in.a), unsafe.Add((*words)(unsafe.Add(f.p, in.b)).p, in.c))
}
func (in *instr) setSlot(f frame) {
	assign(unsafe.Add((*words)(unsafe.Add(f.p, in.a)).p, in.c), unsafe.Add(f.p, in.b))
}

// putInt stores an Integer without its tag, and reports whether the register
// has that tag already. If not, the caller must set it before anything reads it.
func (f frame) putInt(r reg, i int64) bool {
	*(*int64)(unsafe.Add(unsafe.Add(f.p, r), payload)) = i
	return (*rt.Value)(unsafe.Add(f.p, r)).IsInt()
}

// putFloat is like [frame.putInt].
func (f frame) putFloat(r reg, x float64) bool {
	*(*float64)(unsafe.Add(unsafe.Add(f.p, r), payload)) = x
	return (*rt.Value)(unsafe.Add(f.p, r)).IsFloat()
}

func (f frame) setInt(r reg, i int64)     { (*rt.Value)(unsafe.Add(f.p, r)).SetInt(i) }
func (f frame) setFloat(r reg, x float64) { (*rt.Value)(unsafe.Add(f.p, r)).SetFloat(x) }

// slots views an instance, an enum value, a closure or a cell as a frame.
func slots(v rt.Value) frame { return frame{unsafe.Pointer(v.Cell())} }
