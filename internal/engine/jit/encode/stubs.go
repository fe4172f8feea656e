package encode

import "github.com/hkc/hkc/irdefs/lir"

// The sites of the stubs. Those of functions follow.
const (
	Finished = iota // the function that Go called has returned
	Missing         // the function whose index is in the callee register has no code yet

	StubSites
)

// Stubs is the code that every run needs, and the offset of each part.
type Stubs struct {
	Bytes []byte

	Resume, Exit int

	// Start calls the function whose index, and whose arguments, Go has put in
	// [Context.Words]. That call returns to Started.
	Start, Started int

	// Missing stands in for each function that has no code yet.
	Missing int
}

// NewStubs returns the stubs for a processor.
func NewStubs(t *lir.Target) Stubs {
	var s Stubs
	a := &assembler{}
	processor := isaFor(t, a)
	passed := append([]int{t.Callee}, t.Arguments...)
	for i := range lir.FloatArguments {
		passed = append(passed, lir.FirstFloat+i)
	}
	restore := func() {
		for _, r := range passed {
			processor.move(reg(r), savedRegister(r, lir.Word))
		}
	}
	// A register that may or may not hold a reference is saved as one only if a mask says so.
	spare := reg((t.General &^ registersOf(passed)).First())
	saveIfRef := func(r int, bit int64) {
		skip := a.newLabel()
		processor.branch(processor.compare(lir.NoBits, spare, imm(bit)), skip)
		processor.move(savedRegister(r, lir.Ref), reg(r))
		a.bind(skip)
	}

	s.Exit = len(a.bytes)
	processor.switchToGo()

	processor.align(loopAlignment)
	s.Resume = len(a.bytes)
	processor.switchFromGo()
	processor.move(reg(t.Result(lir.Ref).Index()), resultRef)
	processor.move(reg(t.Result(lir.Word).Index()), resultWord)
	processor.ret()

	s.Start = len(a.bytes)
	restore()
	processor.throughTable(true)
	s.Started = len(a.bytes)
	processor.move(spare, returnsRef)
	saveIfRef(t.Result(lir.Ref).Index(), 1)
	for _, class := range []lir.Class{lir.Word, lir.Float} {
		processor.move(savedRegister(t.Result(class).Index(), class), reg(t.Result(class).Index()))
	}
	processor.exit(Finished)

	s.Missing = len(a.bytes)
	processor.enter(1)
	for _, r := range passed {
		processor.move(savedRegister(r, lir.Word), reg(r))
	}
	processor.move(spare, masks)
	processor.load(lir.Unboxed.Describe(), spare, spare, reg(t.Callee))
	for i, r := range t.Arguments {
		saveIfRef(r, 1<<i)
	}
	processor.exit(Missing)
	restore()
	processor.leave(1)
	processor.throughTable(false)

	a.finish(processor)
	s.Bytes = a.bytes
	return s
}

func registersOf(list []int) (set lir.Registers) {
	for _, r := range list {
		set |= 1 << r
	}
	return set
}
