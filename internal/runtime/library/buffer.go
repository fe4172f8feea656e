package library

import (
	"encoding/binary"
	"math"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

var bufferFunctions = table{
	builtin.NewBuffer:    func(*Runtime, []rt.Value) rt.Value { return rt.Wrap(rt.BufferBox, new([]byte)) },
	builtin.BufferLength: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Int(int64(len(*rt.Unwrap[[]byte](a[0])))) },

	builtin.BufferWriteU8:  unsigned("U8", 1).write,
	builtin.BufferReadU8:   unsigned("U8", 1).read,
	builtin.BufferWriteU16: unsigned("U16", 2).write,
	builtin.BufferReadU16:  unsigned("U16", 2).read,
	builtin.BufferWriteU32: unsigned("U32", 4).write,
	builtin.BufferReadU32:  unsigned("U32", 4).read,
	builtin.BufferWriteU64: unsigned("U64", 8).write,
	builtin.BufferReadU64:  unsigned("U64", 8).read,
	builtin.BufferWriteF32: float32Format.write,
	builtin.BufferReadF32:  float32Format.read,
	builtin.BufferWriteF64: float64Format.write,
	builtin.BufferReadF64:  float64Format.read,
}

// binaryFormat is one way of storing a number in a BufferBox.
type binaryFormat struct {
	name   string
	size   int
	encode func(rt.Value) (bits uint64, fits bool)
	decode func(bits uint64) (v rt.Value, fits bool)
}

func unsigned(name string, size int) binaryFormat {
	return binaryFormat{
		name, size,
		func(v rt.Value) (uint64, bool) { return uint64(v.Int()), v.Int() >= 0 && v.Int()>>(8*size) == 0 },
		func(bits uint64) (rt.Value, bool) { return rt.Int(int64(bits)), bits <= math.MaxInt64 },
	}
}

// Processors differ in the NaN that an operation gives, so every NaN is stored alike.
const (
	nan32 = 0x7fc00000
	nan64 = 0x7ff8000000000000
)

var float32Format = binaryFormat{
	"F32", 4,
	func(v rt.Value) (uint64, bool) {
		if math.IsNaN(v.Number()) {
			return nan32, true
		}
		f := float32(v.Number())
		return uint64(math.Float32bits(f)), math.IsInf(float64(f), 0) == math.IsInf(v.Number(), 0)
	},
	func(bits uint64) (rt.Value, bool) { return rt.Float(float64(math.Float32frombits(uint32(bits)))), true },
}

var float64Format = binaryFormat{
	"F64", 8,
	func(v rt.Value) (uint64, bool) {
		if math.IsNaN(v.Number()) {
			return nan64, true
		}
		return math.Float64bits(v.Number()), true
	},
	func(bits uint64) (rt.Value, bool) { return rt.Float(math.Float64frombits(bits)), true },
}

func (f binaryFormat) write(r *Runtime, a []rt.Value) rt.Value {
	bits, fits := f.encode(a[1])
	if !fits {
		panic(rt.Errorf("BufferBox.write%s: %s is out of range", f.name, r.Text(a[1])))
	}
	buffer := rt.Unwrap[[]byte](a[0])
	end := len(*buffer) + f.size
	if end > rt.MaxStringLength {
		panic(rt.Errorf("BufferBox: the limit is %d bytes", rt.MaxStringLength))
	}
	if cap(*buffer)-len(*buffer) < 8 {
		rt.CheckAlloc(end + end/4)
	}
	*buffer = binary.LittleEndian.AppendUint64(*buffer, bits)[:end]
	return rt.Int(int64(end))
}

func (f binaryFormat) read(_ *Runtime, a []rt.Value) rt.Value {
	buffer, offset := *rt.Unwrap[[]byte](a[0]), a[1].Int()
	if offset < 0 || offset > int64(len(buffer)-f.size) {
		panic(rt.Errorf("BufferBox.read%s: offset %d is out of range for %d bytes", f.name, offset, len(buffer)))
	}
	var word [8]byte
	copy(word[:f.size], buffer[offset:])
	bits := binary.LittleEndian.Uint64(word[:])
	v, fits := f.decode(bits)
	if !fits {
		panic(rt.Errorf("BufferBox.read%s: %d is beyond the Integers; read it as two U32", f.name, bits))
	}
	return v
}
