package vm

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/internal/util/sparse"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// Sizes of the stack, in registers.
const (
	firstStack = 1 << 10
	maxStack   = rt.MaxStackBytes / int(regSize)
	headroom   = 1 << 6 // how far the limit runs ahead of need
)

// The stack is swept each time the program has allocated about sweepBytes. An
// allocation counts as smallObject bytes, plus the size of its content.
const (
	sweepBytes  = 256 << 10
	smallObject = 64
)

// callsPerStack is how many nested calls from Go may share one of Go's stacks.
const callsPerStack = 1 << 10

// A machine is the state of one run.
type machine struct {
	// Where the run is. The dispatch loop keeps these to itself, and anything
	// that may fail or call the runtime writes them back first.
	pc *instr
	fp frame

	spare      int    // how many more calls may nest
	limit      uint64 // the stack is clear from here on; a call that would pass it goes through enter
	untilSweep int64  // in bytes
	bridges    int    // calls from Go in progress

	rt        *library.Runtime
	tier      Tier // or nil
	module    *mir.Module
	stack     []rt.Value
	funcs     sparse.Table[*function] // by index, and last a bridge; nil until the run needs one
	globals   []rt.Value
	texts     []string // the constant ones
	textIndex map[string]reg
	selectors map[selectorKey]*selector
	bridge    [2]instr // what a function called from Go returns to
	compiler  compiler

	sampleDue atomic.Int64
	polledAt  source.Pos // while a sample is taken
}

// A function is a function of the program as one run holds it.
type function struct {
	entry  *instr // the one before the first
	size   reg    // of the whole frame; until it is compiled, more than any stack
	index  int32
	window reg

	source    *mir.Func
	code      []instr
	origins   []*op.Instr // by instruction, for those that can fail or fall back
	locations []location  // by variable
}

func newMachine(p *Program, config library.Config) *machine {
	config.Classes = p.classes
	m := &machine{
		spare: rt.MaxDepth, untilSweep: sweepBytes, rt: library.New(config), module: p.module,
		stack: make([]rt.Value, firstStack), funcs: sparse.New[*function](len(p.module.Funcs) + 1),
		globals: make([]rt.Value, len(p.module.Globals())), selectors: map[selectorKey]*selector{},
		bridge: [2]instr{{op: opCall0}, {op: opHalt}},
	}
	m.rt.Engine, m.textIndex = m.call, map[string]reg{}
	*m.funcs.At(int(m.bridgeIndex())) = &function{}
	m.pc, m.fp = &m.bridge[0], frameAt(&m.stack[1])
	m.fp.header().fn = m.bridgeIndex()
	if config.Sampler != nil {
		config.Sampler.Attach(&m.sampleDue, m.appendCalls)
	}
	return m
}

// function returns the function with an index. A short run of a large program, such as one test
// of many, pays only for those that it meets.
func (m *machine) function(index int) *function {
	fn := m.funcs.At(index)
	if *fn == nil {
		*fn = &function{size: math.MaxInt32, index: int32(index), source: m.module.Funcs[index]}
	}
	return *fn
}

func (m *machine) bridgeIndex() int32 { return int32(len(m.module.Funcs)) }

// intern returns the place of a constant in texts. Equal constants thus share
// their bytes, and most comparisons of map keys need not read them.
func (m *machine) intern(text string) reg {
	index, ok := m.textIndex[text]
	if !ok {
		index = reg(len(m.texts))
		m.texts, m.textIndex[text] = append(m.texts, text), index
	}
	return index
}

// current returns the function that is running.
func (m *machine) current() *function { return m.funcs.Get(int(m.fp.header().fn)) }

// origin returns the mir instruction that is running.
func (m *machine) origin() *op.Instr {
	fn := m.current()
	return fn.origins[m.pc.index(fn.entry)]
}

// offset returns the place in the stack of a register of the current frame.
func (m *machine) offset(r reg) int {
	return int((m.fp.address(r) - frameAt(&m.stack[0]).address(0)) / uint64(regSize))
}

// call runs a function for Go code. It puts a bridge on the stack: a frame of
// one register, for the result, whose code halts the dispatch loop.
func (m *machine) call(index int, args []rt.Value) rt.Value {
	if m.bridges%callsPerStack == callsPerStack-1 {
		return m.callOnNewStack(index, slices.Clone(args))
	}
	const window = 2 * regSize
	pc, back := m.pc, m.current().size+regSize
	m.reserve(back + window + reg(len(args)+1)*regSize)
	m.pc, m.fp = &m.bridge[0], m.fp.shift(back)
	*m.fp.header() = header{pc, m.bridgeIndex(), back}
	copy(m.fp.window(window, len(args)), args)
	m.bridges++
	fp := m.run(m.enter(m.pc, m.fp, m.function(index), window))
	m.pc, m.fp = pc, fp.shift(-back)
	m.bridges--
	return fp.get(0)
}

func (m *machine) callOnNewStack(index int, args []rt.Value) rt.Value {
	m.bridges++
	result := rt.OnNewStack(func() rt.Value { return m.call(index, args) })
	m.bridges--
	return result
}

// enter starts a call whose arguments are in the window. The dispatch loop does
// the same by itself if the callee is compiled and there is room.
func (m *machine) enter(pc *instr, fp frame, fn *function, window reg) (*instr, frame) {
	m.pc, m.fp = pc, fp
	if m.spare == 0 {
		panic(rt.StackOverflow())
	}
	if fn.code == nil {
		m.compiler.compile(m, fn)
	}
	m.reserve(window + fn.size)
	m.spare--
	fp = m.fp.shift(window)
	*fp.header() = header{pc, fn.index, window}
	return fn.entry, fp
}

// reserve makes room for size bytes from the frame pointer, which it may move.
func (m *machine) reserve(size reg) {
	if m.fp.address(size) <= m.limit {
		return
	}
	need := m.offset(size)
	if need > maxStack {
		panic(rt.StackTooLarge())
	}
	if need > len(m.stack) {
		length := min(max(2*len(m.stack), need), maxStack)
		rt.CheckAlloc(length * int(regSize))
		at, grown := m.offset(0), make([]rt.Value, length)
		copy(grown, m.stack)
		m.stack, m.fp = grown, frameAt(&grown[at])
	}
	m.limit = frameAt(&m.stack[0]).address(reg(min(need+headroom, len(m.stack))) * regSize)
}

// allocated accounts for a value that the runtime has just made or enlarged, and
// now and then sweeps the stack.
func (m *machine) allocated(v rt.Value) {
	m.untilSweep -= smallObject
	switch {
	case v.IsString():
		m.untilSweep -= v.StrLen()
	case v.IsArray():
		m.untilSweep -= 8 * v.Array().Len()
	}
	if m.untilSweep < 0 {
		m.sweep()
	}
}

// sweep clears what finished calls have left on the stack, so that it doesn't
// keep their garbage alive. Returning would be slower if it did this itself.
// The limit comes down to the current frame, so a second sweep has nothing to
// clear unless there has been a call.
func (m *machine) sweep() {
	m.untilSweep = sweepBytes
	top := m.offset(m.current().size)
	if used := m.offset(0) + int(m.limit-m.fp.address(0))/int(regSize); top < used {
		clear(m.stack[top:used])
		m.limit = m.fp.address(m.current().size)
	}
}

// try runs f, and moves the frames that an error has left into its trace.
func (m *machine) try(f func() rt.Value) (rt.Value, *rt.Error) {
	base, spare, bridges := m.offset(0), m.spare, m.bridges
	result, err := rt.Try(f)
	if err == nil {
		return result, nil
	}
	var frames []rt.Frame
	for m.spare, m.bridges = spare, bridges; m.offset(0) > base; {
		if f := m.current().source; f != nil {
			pos := f.Pos
			if in := m.origin(); in != nil {
				pos = in.Pos
			}
			frames = image.Frames(frames[:0], f.Func, pos)
			err.Trace.Add(frames...)
		}
		h := m.fp.header()
		m.pc, m.fp = h.call, m.fp.shift(-h.back)
	}
	return result, err
}
