package rt

// A substring shares the bytes of its String, and so keeps all of them alive. A piece that is
// a tiny part of a long String is therefore copied, until so many have been cut from that one
// String that it seems to be in use as a whole, as the text of a lexer is.
type cuts struct {
	from      uintptr // the address of the long String that was last cut; it keeps nothing alive
	untilUsed int64   // how many more bytes are to be copied from it

	// usedLength is the length of the last String that was found in use. Compiled code tests
	// it, and needs no reference to do so.
	usedLength uint32
}

// A piece may keep a String alive that is 1<<PieceShift times as long, and PieceSlack more bytes.
const PieceShift, PieceSlack = 4, 1 << 10

// Shares reports whether a piece of the String s may share its bytes.
func (r *Runtime) Shares(s, piece Value) bool {
	return s.StrLen() <= piece.StrLen()<<PieceShift+PieceSlack || uint32(s.n) == r.cuts.usedLength
}

// Cut is [Value.Substring] for a result that the program may keep.
func (r *Runtime) Cut(s Value, from, to int64) Value {
	const leastCharge = 64 // for the call
	piece, c := s.Substring(from, to), &r.cuts
	if r.Shares(s, piece) {
		return piece
	}
	if c.from != uintptr(s.p) {
		c.from, c.untilUsed = uintptr(s.p), s.StrLen()>>PieceShift
	}
	if c.untilUsed -= max(piece.StrLen(), leastCharge); c.untilUsed < 0 {
		c.usedLength = uint32(s.n)
	}
	if piece.StrLen() <= 1 {
		return piece.CharAt(0)
	}
	copied, bytes := r.extend(String(""), piece.StrLen())
	copy(bytes, piece.Str())
	return copied
}

// CharAt returns byte i of a String as a String, which is empty if i is out of range. It
// keeps nothing alive.
func (v Value) CharAt(i int64) Value {
	if b := v.ByteAt(i); b >= 0 {
		return String(EveryByte[b : b+1])
	}
	return String("")
}

// EveryByte holds each byte at the position of its value.
const EveryByte = "" +
	"\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f" +
	"\x20\x21\x22\x23\x24\x25\x26\x27\x28\x29\x2a\x2b\x2c\x2d\x2e\x2f\x30\x31\x32\x33\x34\x35\x36\x37\x38\x39\x3a\x3b\x3c\x3d\x3e\x3f" +
	"\x40\x41\x42\x43\x44\x45\x46\x47\x48\x49\x4a\x4b\x4c\x4d\x4e\x4f\x50\x51\x52\x53\x54\x55\x56\x57\x58\x59\x5a\x5b\x5c\x5d\x5e\x5f" +
	"\x60\x61\x62\x63\x64\x65\x66\x67\x68\x69\x6a\x6b\x6c\x6d\x6e\x6f\x70\x71\x72\x73\x74\x75\x76\x77\x78\x79\x7a\x7b\x7c\x7d\x7e\x7f" +
	"\x80\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8a\x8b\x8c\x8d\x8e\x8f\x90\x91\x92\x93\x94\x95\x96\x97\x98\x99\x9a\x9b\x9c\x9d\x9e\x9f" +
	"\xa0\xa1\xa2\xa3\xa4\xa5\xa6\xa7\xa8\xa9\xaa\xab\xac\xad\xae\xaf\xb0\xb1\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc\xbd\xbe\xbf" +
	"\xc0\xc1\xc2\xc3\xc4\xc5\xc6\xc7\xc8\xc9\xca\xcb\xcc\xcd\xce\xcf\xd0\xd1\xd2\xd3\xd4\xd5\xd6\xd7\xd8\xd9\xda\xdb\xdc\xdd\xde\xdf" +
	"\xe0\xe1\xe2\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xea\xeb\xec\xed\xee\xef\xf0\xf1\xf2\xf3\xf4\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd\xfe\xff"
