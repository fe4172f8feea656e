package rt

import (
	"strconv"
	"unsafe"
)

// A long result of + lives in a buffer with room to grow:
//
//	| used | size | bytes in use ... | spare ... |
//	              ^ p
//
// A String with the growable bit starts at the first byte of such a buffer. If
// its length equals used, nothing lies after it, and appending writes into the
// spare bytes. Bytes in use never change, so older strings in the same buffer
// stay as they were. This makes `s = s + x` in a loop linear, wherever s lives.
type bufferHeader struct{ used, size uint32 }

const (
	growable   = 1 << 55
	headerSize = int(unsafe.Sizeof(bufferHeader{}))

	// Shorter strings get no header: copying them costs less than it would.
	minGrowable = 48
)

// extend returns a String that starts with the String s and is extra bytes
// longer, and those bytes, for the caller to fill in. extra must be positive.
func extend(s Value, extra int) (Value, []byte) {
	length := int(uint32(s.n))
	if extra > MaxStringLength-length {
		panic(stringTooLong())
	}
	total := length + extra
	size := total + total/8
	if s.n&growable != 0 {
		if h := (*bufferHeader)(unsafe.Add(s.p, -headerSize)); int(h.used) == length {
			if total <= int(h.size) {
				h.used = uint32(total)
				return Value{s.p, s.n + uint64(extra)}, unsafe.Slice((*byte)(unsafe.Add(s.p, length)), extra)
			}
			size = total + min(total, MaxStringLength-total)
		}
	}
	if total < minGrowable {
		bytes := make([]byte, total)
		copy(bytes, s.Str())
		return Value{unsafe.Pointer(&bytes[0]), stringBits | uint64(total)}, bytes[length:]
	}
	buffer := make([]byte, (headerSize+size+15)&^15)
	bytes := buffer[headerSize:]
	*(*bufferHeader)(unsafe.Pointer(&buffer[0])) = bufferHeader{uint32(total), uint32(len(bytes))}
	copy(bytes, s.Str())
	return Value{unsafe.Pointer(&bytes[0]), stringBits | growable | uint64(total)}, bytes[length:total]
}

// Append returns the String a followed by the String b.
func (r *Runtime) Append(a, b Value) Value {
	if b.StrLen() == 0 {
		return a
	}
	if a.StrLen() == 0 {
		return b
	}
	result, tail := extend(a, len(b.Str()))
	copy(tail, b.Str())
	return result
}

// Concat joins the display texts of parts, converting them from left to right.
// It neither keeps nor changes parts.
func (r *Runtime) Concat(parts ...Value) Value {
	if len(parts) == 0 {
		return String("")
	}
	head := r.ToString(parts[0])
	var space [96]byte
	pending := space[:0] // short pieces gather here, to be appended at once
	for _, part := range parts[1:] {
		if part.IsInt() {
			pending = strconv.AppendInt(pending, part.Int(), 10)
			continue
		}
		part = r.ToString(part)
		if len(part.Str()) <= cap(pending)-len(pending) {
			pending = append(pending, part.Str()...)
			continue
		}
		head = r.Append(appendBytes(head, pending), part)
		pending = pending[:0]
	}
	return appendBytes(head, pending)
}

func appendBytes(s Value, bytes []byte) Value {
	if len(bytes) == 0 {
		return s
	}
	result, tail := extend(s, len(bytes))
	copy(tail, bytes)
	return result
}
