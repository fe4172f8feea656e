package rt

import (
	"encoding/binary"
	"math"
	"slices"
)

// binaryFormat is one way of storing a number in a BufferBox.
type binaryFormat struct {
	name    string
	size    int
	accepts KindSet
	result  KindSet
	encode  func(Value) uint64
	decode  func(uint64) Value
}

func bufferMethods() section {
	list := []Builtin{{
		Name: "length", Aliases: aliases("size", "len"), Effects: Reads, Result: Ints,
		Doc: "The number of bytes.",
		Fn:  func(_ *Runtime, a []Value) Value { return Int(int64(len(*unwrap[[]byte](a[0])))) },
	}}
	fromInt := func(v Value) uint64 { return uint64(v.Int()) }
	toInt := func(bits uint64) Value { return Int(int64(bits)) }
	for _, format := range []binaryFormat{
		{"U8", 1, Ints, Ints, fromInt, toInt},
		{"U16", 2, Ints, Ints, fromInt, toInt},
		{"U32", 4, Ints, Ints, fromInt, toInt},
		{"U64", 8, Ints, Ints, fromInt, toInt},
		{
			"F32", 4, Numbers, Floats,
			func(v Value) uint64 { return uint64(math.Float32bits(float32(v.Number()))) },
			func(bits uint64) Value { return Float(float64(math.Float32frombits(uint32(bits)))) },
		},
		{
			"F64", 8, Numbers, Floats,
			func(v Value) uint64 { return math.Float64bits(v.Number()) },
			func(bits uint64) Value { return Float(math.Float64frombits(bits)) },
		},
	} {
		list = append(list, format.writer(), format.reader())
	}
	return section{
		title: "BufferBox",
		intro: "Bytes in little-endian order. A number that does not fit, or a read outside the buffer, is an error.",
		builtins: slices.Concat([]Builtin{{
			Name: "new BufferBox", Effects: Allocates, Result: Others,
			Doc: "An empty buffer.",
			Fn:  func(*Runtime, []Value) Value { return wrap(bufferBox, new([]byte)) },
		}}, methods("BufferBox", Others, list...)),
	}
}

func (f binaryFormat) writer() Builtin {
	return Builtin{
		Name: "write" + f.name, Params: params(param("v", f.accepts)), Effects: Fails | Reads | Writes, Result: Ints,
		Doc: "Appends `v`, and returns the new length.",
		Fn: func(r *Runtime, a []Value) Value {
			buffer, bits := unwrap[[]byte](a[0]), f.encode(a[1])
			if bits>>(8*f.size) != 0 {
				panic(Errorf("BufferBox.write%s: %s is out of range", f.name, r.Text(a[1])))
			}
			end := len(*buffer) + f.size
			if end > MaxStringLength {
				panic(Errorf("BufferBox: the limit is %d bytes", MaxStringLength))
			}
			*buffer = binary.LittleEndian.AppendUint64(*buffer, bits)[:end]
			return Int(int64(end))
		},
	}
}

func (f binaryFormat) reader() Builtin {
	return Builtin{
		Name: "read" + f.name, Params: params(param("offset", Ints)), Effects: Fails | Reads, Result: f.result,
		Doc: "The number at `offset`.",
		Fn: func(_ *Runtime, a []Value) Value {
			buffer, offset := *unwrap[[]byte](a[0]), a[1].Int()
			if offset < 0 || offset > int64(len(buffer)-f.size) {
				panic(Errorf("BufferBox.read%s: offset %d is out of range for %d bytes", f.name, offset, len(buffer)))
			}
			var word [8]byte
			copy(word[:f.size], buffer[offset:])
			return f.decode(binary.LittleEndian.Uint64(word[:]))
		},
	}
}
