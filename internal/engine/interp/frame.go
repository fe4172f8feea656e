package interp

import (
	"fmt"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// A frame is a call in progress.
type frame struct {
	*machine
	f      *op.Func
	values []rt.Value // by variable
	slots  map[int32]rt.Value
	pos    source.Pos
	instr  *op.Instr  // the one being run, if any
	args   []rt.Value // room for operands
	size   int        // its share of [machine.vars]

	// instrText stands in for instr in an IR with instructions of its own.
	instrText func() string
}

// reserve counts the frame's variables, before they are allocated.
func (fr *frame) reserve(vars int) {
	if fr.vars+vars > maxVars {
		fr.pop()
		panic(rt.StackOverflow())
	}
	fr.size, fr.vars = vars, fr.vars+vars
}

// tick counts one step.
func (fr *frame) tick() {
	if fr.steps++; fr.maxSteps > 0 && fr.steps > fr.maxSteps {
		panic(rt.StepLimit())
	}
	fr.rt.Poll()
}

func (fr *frame) get(v op.Value) rt.Value {
	if v.IsVar() {
		return fr.values[v]
	}
	return operation.Value(fr.f.Const(v))
}

// getAll returns the values of operands, which are valid until its next call.
func (fr *frame) getAll(operands []op.Value) []rt.Value {
	fr.args = fr.args[:0]
	for _, v := range operands {
		fr.args = append(fr.args, fr.get(v))
	}
	return fr.args
}

func (fr *frame) set(v op.Value, value rt.Value) {
	if stated := fr.f.TypeOf(v); !operation.TypeOf(value).Within(stated) {
		fr.expect(fr.f.ValueText(v), value, stated)
	}
	fr.values[v] = value
}

// expect tests a value against the type that the IR states for it.
func (fr *frame) expect(what string, value rt.Value, stated op.Type) {
	if got := operation.TypeOf(value); !got.Within(stated) {
		fr.faultf("%s is stated to be %s, but is %s", what, fr.decls.TypeText(stated), fr.decls.TypeText(got))
	}
}

func (fr *frame) bind(params []op.Value, values []rt.Value) {
	for i, param := range params {
		fr.set(param, values[i])
	}
}

// transfer hands arguments to parameters, all at the same moment.
func (fr *frame) transfer(params, args []op.Value) {
	fr.tick()
	fr.bind(params[:len(args)], fr.getAll(args))
}

// execute runs instructions.
func (fr *frame) execute(instrs ...op.Instr) {
	for i := range instrs {
		in := &instrs[i]
		fr.instr, fr.pos = in, in.Pos
		fr.tick()
		if result := fr.evaluate(in, fr.getAll(in.Args)); in.Dst != op.None {
			fr.set(in.Dst, result)
		}
	}
	fr.instr = nil
}

// faultf ends the run with a [Fault].
func (fr *frame) faultf(format string, args ...any) {
	fr.fault = &Fault{Func: fr.f.Name, Pos: fr.pos, Message: fmt.Sprintf(format, args...)}
	if fr.instr != nil {
		fr.fault.Instr = fr.f.InstrText(fr.instr)
	} else if fr.instrText != nil {
		fr.fault.Instr = fr.instrText()
	}
	panic(&rt.Error{Message: fr.fault.Error(), Fatal: true})
}
