package rt

import "math/bits"

// These write an Integer straight into the String that shows it. Going through strconv and
// a second copy takes twice as long.

var powersOfTen = [...]uint64{
	0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// decimalLength returns the length of the display text of n.
func decimalLength(n int64) int {
	const log10Of2, scale = 1233, 12
	sign := n >> 63
	magnitude := uint64(n ^ sign - sign)
	digits := bits.Len64(magnitude) * log10Of2 >> scale // or one more
	if magnitude >= powersOfTen[digits] {
		digits++
	}
	return digits - int(sign)
}

// writeDecimal fills [decimalLength] bytes with the display text of n.
func writeDecimal(to []byte, n int64) {
	magnitude := uint64(n)
	if n < 0 {
		to[0], to, magnitude = '-', to[1:], -magnitude
	}
	for i := len(to) - 1; i >= 0; i-- {
		to[i], magnitude = '0'+byte(magnitude%10), magnitude/10
	}
}

// decimalBlocks makes the texts of many Integers with few allocations. Each block is small,
// since any text in it keeps all of it alive.
type decimalBlocks struct{ free []byte }

func (d *decimalBlocks) text(n int64) Value {
	length := decimalLength(n)
	if length > len(d.free) {
		d.free = make([]byte, shortBlockSize)
	}
	text := d.free[:length]
	writeDecimal(text, n)
	d.free = d.free[length:]
	return stringOf(text)
}
