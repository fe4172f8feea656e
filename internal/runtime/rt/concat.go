package rt

import (
	"slices"
	"strconv"
	"unsafe"
	"weak"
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
//
// The uses of unsafe are sound because only extendLong sets the growable bit, and
// Substring clears it. So the header is always there, in the same allocation as p,
// and it is aligned, as Go aligns every allocation of that size.
type bufferHeader struct{ used, size uint32 }

// A short result has no header. It is cut from a block that it shares with its
// neighbours, which is small since any of them keeps all of it alive.
type shortStrings struct {
	block *[shortBlockSize]byte
	free  int // bytes at the end of block
}

// Putting text in front of a long String copies it to the middle of a buffer, with
// spare bytes on both sides. The Runtime remembers the latest such result, and
// surrounding that again writes into the spare bytes. This makes `s = x + s` in a
// loop linear, and a chain of toString methods that each wrap the next.
type surrounded struct {
	buffer           weak.Pointer[byte]
	size, start, end int
}

const (
	growable   = 1 << 55
	headerSize = int(unsafe.Sizeof(bufferHeader{}))

	maxShort       = 48
	shortBlockSize = 128

	// Below minSurrounded, copying a String costs less than a weak pointer.
	minSurrounded = 8 << 10
)

// extend returns a String that starts with the String s and is extra bytes
// longer, and those bytes, for the caller to fill in. extra must be positive.
func (r *Runtime) extend(s Value, extra int64) (Value, []byte) {
	if s.StrLen()+extra > maxShort {
		return r.extendLong(s, extra)
	}
	length, total, short := int(s.StrLen()), int(s.StrLen()+extra), &r.short
	start := shortBlockSize - short.free - length
	if start < 0 || int(extra) > short.free || s.p != unsafe.Pointer(&short.block[start]) {
		// s is not the latest string in the block, so it has to be copied.
		if total > short.free {
			short.block, short.free = new([shortBlockSize]byte), shortBlockSize
		}
		start = shortBlockSize - short.free
		copyShort(short.block[start:], s.Str())
	}
	short.free = shortBlockSize - start - total
	return Value{unsafe.Pointer(&short.block[start]), stringBits | uint64(total)}, short.block[start+length : start+total]
}

func (r *Runtime) extendLong(s Value, extra int64) (Value, []byte) {
	if s.StrLen()+extra > MaxStringLength {
		panic(StringTooLong())
	}
	length, total := int(s.StrLen()), int(s.StrLen()+extra)
	size := total + min(total/8, MaxStringLength-total)
	if s.n&growable != 0 {
		if h := (*bufferHeader)(unsafe.Add(s.p, -headerSize)); int(h.used) == length {
			if total <= int(h.size) {
				h.used = uint32(total)
				return Value{s.p, s.n + uint64(extra)}, unsafe.Slice((*byte)(unsafe.Add(s.p, length)), extra)
			}
			size = total + min(total, MaxStringLength-total)
		}
	} else if r.surrounded.bufferOf(s) != nil {
		result, bytes := r.surround(s, 0, int(extra))
		return result, bytes[length:]
	}
	buffer := Make[byte](headerSize+size, headerSize+size)
	bytes := buffer[headerSize:]
	*(*bufferHeader)(unsafe.Pointer(&buffer[0])) = bufferHeader{uint32(total), uint32(len(bytes))}
	copy(bytes, s.Str())
	return Value{unsafe.Pointer(&bytes[0]), stringBits | growable | uint64(total)}, bytes[length:total]
}

// bufferOf returns the whole buffer if s is the latest result, and otherwise nil.
func (latest *surrounded) bufferOf(s Value) []byte {
	if int(s.StrLen()) == latest.end-latest.start {
		if first := latest.buffer.Value(); first != nil && s.p == unsafe.Add(unsafe.Pointer(first), latest.start) {
			return unsafe.Slice(first, latest.size)
		}
	}
	return nil
}

// surround returns a String that holds the String s with so many bytes before and
// after it, and all its bytes, for the caller to fill in the new ones.
func (r *Runtime) surround(s Value, before, after int) (Value, []byte) {
	if int64(before)+s.StrLen()+int64(after) > MaxStringLength {
		panic(StringTooLong())
	}
	latest, total := &r.surrounded, before+int(s.StrLen())+after
	buffer := latest.bufferOf(s)
	if buffer == nil || before > latest.start || after > latest.size-latest.end {
		spare := total / 16 // on each side, until the String has shown that it grows
		if buffer != nil {
			spare = min(total, MaxStringLength-total) / 2
		}
		buffer = Make[byte](total+2*spare, total+2*spare)
		*latest = surrounded{weak.Make(&buffer[0]), len(buffer), spare + before, spare + total - after}
		copy(buffer[latest.start:], s.Str())
	}
	latest.start, latest.end = latest.start-before, latest.end+after
	return Value{unsafe.Pointer(&buffer[latest.start]), stringBits | uint64(total)}, buffer[latest.start:latest.end]
}

// copyShort is copy, without a call for the few bytes that most pieces have.
func copyShort(to []byte, from string) {
	if n := len(from); uint(n-1) < 3 {
		to[n-1], to[n/2], to[0] = from[n-1], from[n/2], from[0]
	} else {
		copy(to, from)
	}
}

// Append returns the String a followed by the String b.
func (r *Runtime) Append(a, b Value) Value {
	switch n := b.StrLen(); {
	case n == 0:
		return a
	case a.StrLen() == 0:
		return b
	case n >= minSurrounded:
		if result, ok := r.concatAround([]Value{a, b}, a.StrLen()+n); ok {
			return result
		}
	case n == 1 && a.n&growable != 0: // a loop that adds a byte at a time
		if h := (*bufferHeader)(unsafe.Add(a.p, -headerSize)); h.used == uint32(a.n) && h.used < h.size {
			*(*byte)(unsafe.Add(a.p, h.used)) = *(*byte)(b.p)
			h.used++
			return Value{a.p, a.n + 1}
		}
	}
	result, tail := r.extend(a, b.StrLen())
	copyShort(tail, b.Str())
	return result
}

// Concat joins the display texts of parts, converting them from left to right.
// It neither keeps nor changes parts, of which there is at least one.
func (r *Runtime) Concat(parts ...Value) Value {
	if len(parts) == 2 && parts[0].IsString() && parts[1].IsString() {
		return r.Append(parts[0], parts[1])
	}
	var total int64
	for _, part := range parts {
		switch {
		case part.IsInt():
			total += int64(decimalLength(part.Int()))
		case part.IsString():
			total += part.StrLen()
		default:
			return r.concatMixed(parts)
		}
	}
	head := String("")
	for len(parts) > 0 && head.StrLen() == 0 && !parts[0].IsInt() {
		head, parts = parts[0], parts[1:]
	}
	if total == head.StrLen() {
		return head
	}
	if total >= minSurrounded && 2*head.StrLen() < total {
		if result, ok := r.concatAround(append([]Value{head}, parts...), total); ok {
			return result
		}
	}
	result, tail := r.extend(head, total-head.StrLen())
	for _, part := range parts {
		tail = writeText(tail, part)
	}
	return result
}

// textLength returns the length of the display text of a String or an Integer.
func textLength(v Value) int {
	if v.IsInt() {
		return decimalLength(v.Int())
	}
	return int(v.StrLen())
}

// writeText puts the display text of a String or an Integer at the start of some bytes, and
// returns the rest of them.
func writeText(to []byte, v Value) []byte {
	n := textLength(v)
	if v.IsInt() {
		writeDecimal(to[:n], v.Int())
	} else {
		copyShort(to, v.Str())
	}
	return to[n:]
}

// concatAround joins Strings and Integers by surrounding a later part, if one holds most of the bytes.
func (r *Runtime) concatAround(parts []Value, total int64) (result Value, ok bool) {
	middle := slices.IndexFunc(parts, func(part Value) bool { return 2*int64(textLength(part)) > total })
	if middle <= 0 {
		return Value{}, false
	}
	var before int
	for _, part := range parts[:middle] {
		before += textLength(part)
	}
	result, bytes := r.surround(parts[middle], before, int(total-parts[middle].StrLen())-before)
	for i, part := range parts {
		if i == middle {
			bytes = bytes[part.StrLen():]
		} else {
			bytes = writeText(bytes, part)
		}
	}
	return result, true
}

func (r *Runtime) concatMixed(parts []Value) Value {
	head := String("")
	if parts[0].IsString() {
		head, parts = parts[0], parts[1:]
	}
	var space [96]byte
	pending := space[:0] // short pieces gather here, to be appended at once
	for _, part := range parts {
		if part.IsInt() {
			pending = strconv.AppendInt(pending, part.Int(), 10)
			continue
		}
		part = r.ToString(part)
		if len(part.Str()) <= cap(pending)-len(pending) {
			pending = append(pending, part.Str()...)
			continue
		}
		head = r.Append(r.appendBytes(head, pending), part)
		pending = pending[:0]
	}
	return r.appendBytes(head, pending)
}

func (r *Runtime) appendBytes(s Value, bytes []byte) Value {
	if len(bytes) == 0 {
		return s
	}
	result, tail := r.extend(s, int64(len(bytes)))
	copy(tail, bytes)
	return result
}
