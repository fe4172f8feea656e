package jit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/passes/machine"
)

var (
	edgeWords = []int64{
		0, 1, -1, 2, 3, 63, 64, 127, 128, -128, -129, 4095, 4096, -4095, -4096, 0xffff, 1 << 16, math.MaxInt32, math.MinInt32,
		1 << 31, math.MaxUint32, 1 << 32, 0x0700_0000_0000_0003, -0x1234_0000_5678, math.MaxInt64, math.MinInt64,
	}
	edgeFloats = []float64{0, math.Copysign(0, -1), 1, -1.5, 2.5, 1e18, -1e300, math.Inf(1), math.NaN()}
)

// A trial is a function that runs one operation, with each operand and the result in a
// random location that the operation can take.
type trial struct {
	lir.Builder
	*rand.Rand
	target *lir.Target
	taken  lir.Registers
}

func (t *trial) bits(c lir.Class) int64 {
	switch c {
	case lir.Float:
		return int64(math.Float64bits(edgeFloats[t.IntN(len(edgeFloats))]))
	case lir.Bool:
		return t.Int64N(2)
	}
	return edgeWords[t.IntN(len(edgeWords))]
}

func (t *trial) register(among lir.Registers) lir.Location {
	for {
		if r := t.IntN(64); among.Has(r) {
			return lir.At(lir.Register, r)
		}
	}
}

func (t *trial) move(v lir.Value, from, to lir.Location) {
	t.Emit(lir.Instr{Op: lir.Move, Args: []lir.Value{v}, At: &lir.Placement{Dst: to, Args: []lir.Location{from}}})
}

// place puts operand i where the instruction will find it.
func (t *trial) place(in *lir.Instr, i int) {
	v := in.Args[i]
	class := t.ClassOf(v)
	switch choice := t.IntN(3); {
	case in.NeedsRegister(i) || choice == 0:
		in.At.Args[i] = t.register(t.target.For(class) &^ t.taken &^ t.target.Dividing &^ t.target.Shifting)
		t.taken |= 1 << in.At.Args[i].Index()
	case choice == 1:
		in.At.Args[i] = lir.StackWord(lir.Spill, t.Frame.Spill-1-i, class)
	default:
		return
	}
	// A copy makes it a variable, as an allocator would have it.
	in.Args[i] = t.NewVar(class)
	first := t.register(t.target.For(class) &^ t.taken)
	t.Emit(lir.Instr{Op: lir.Copy, Dst: in.Args[i], Args: []lir.Value{v}, At: &lir.Placement{Dst: first, Args: []lir.Location{0}}})
	t.move(in.Args[i], first, in.At.Args[i])
}

// result returns a register for a result: half the time that of an operand.
func (t *trial) result(c lir.Class) lir.Location {
	if shared := t.taken & t.target.For(c); shared != 0 && t.IntN(2) == 0 {
		return t.register(shared)
	}
	return t.register(t.target.For(c))
}

func (t *trial) build(code lir.Code, operands [3]int64) {
	info := lir.Describe(code)
	t.Start(t.NewBlock())
	in := lir.Instr{Op: code, Dst: t.NewVar(info.Gives), At: &lir.Placement{Args: make([]lir.Location, len(info.Takes))}}
	for i, class := range info.Takes {
		if in.Args = append(in.Args, t.Number(class, operands[i])); code != lir.AddShl || i < 2 {
			t.place(&in, i)
		}
	}
	if lir.SetsFlags(code) && t.IntN(2) == 0 { // the flags choose between two Floats or two words
		in.Dst = t.NewVar(lir.Flags)
		t.Emit(in)
		class := []lir.Class{lir.Word, lir.Float}[t.IntN(2)]
		in = lir.Instr{Op: lir.Select, Dst: t.NewVar(class), Args: []lir.Value{in.Dst, t.Number(class, 1), t.Number(class, 0)}}
		in.At, t.taken = &lir.Placement{Args: make([]lir.Location, 3)}, 0
		for i := 1; i < 3; i++ {
			in.At.Args[i] = t.register(t.target.For(class) &^ t.taken)
			t.taken |= 1 << in.At.Args[i].Index()
			t.move(in.Args[i], 0, in.At.Args[i])
		}
	}
	in.At.Dst = t.result(t.ClassOf(in.Dst))
	t.Emit(in)
	word, returned := t.NewVar(lir.Word), t.target.Result(lir.Word)
	convert := map[lir.Class]lir.Code{lir.Word: lir.Copy, lir.Float: lir.Bits, lir.Bool: lir.Widen}[t.ClassOf(in.Dst)]
	t.Emit(lir.Instr{Op: convert, Dst: word, Args: []lir.Value{in.Dst}, At: &lir.Placement{Dst: returned, Args: []lir.Location{in.At.Dst}}})
	t.End(lir.Instr{Op: lir.Ret, Args: []lir.Value{word}, At: &lir.Placement{Args: []lir.Location{returned}}})
}

// The table's Compute is what the folder, the rules and the evaluator go by.
func TestEachOperationComputesAsTheTableSays(t *testing.T) {
	needMachineCode(t)
	target, random := lir.TargetNamed(runtime.GOARCH), rand.New(rand.NewPCG(1, 2))
	decls := op.NewDecls(&source.Set{})
	signature := lir.Signature{Func: &op.Func{Decls: decls, Name: "trial"}, Result: op.Type{Kinds: op.Ints}}
	module := &lir.Module{Linkage: lir.NewLinkage(decls, []lir.Signature{signature}, nil), Target: target}
	m, err := jit.New(module.Linkage, nil).Attach(library.New(library.Config{}), nil)
	require.NoError(t, err)
	defer m.Close()

	for form := range lir.Machine.Forms {
		code := lir.Code(form)
		info := lir.Describe(code)
		for round := 0; info.Compute != nil && round < 300; round++ {
			f := &lir.Func{Module: module, Source: signature.Func, Frame: &lir.Frame{Spill: []int{3, 40, 3000}[round%3]}}
			trial := &trial{Builder: lir.Builder{Func: f}, Rand: random, target: target}
			var operands [3]int64
			for i, class := range info.Takes {
				operands[i] = trial.bits(class)
			}
			if code == lir.AddShl {
				operands[2] &= 63
			}
			want, defined := info.Compute(operands[0], operands[1], operands[2])
			if !defined {
				continue
			}
			trial.build(code, operands)
			module.Funcs = []*lir.Func{f}
			require.NoError(t, irdefs.Check(module, machine.Encodable()...))
			got := m.Call(m.Add(func() (*lir.Func, error) { return f, nil }), 0, nil).Int()
			isNaN := func(bits int64) bool {
				return info.Gives == lir.Float && math.IsNaN(math.Float64frombits(uint64(bits)))
			}
			if got != want && (!isNaN(got) || !isNaN(want)) {
				require.Fail(t, fmt.Sprintf("got %#x, want %#x", got, want), irdefs.FuncText(f))
			}
		}
	}
}
