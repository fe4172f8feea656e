package fmath

import (
	"math"
	"math/bits"
)

// sines[j] and cosines[j] are those of j/angleSteps, up to π/4.
const angleSteps = 64

// Below tiny, the sine and tangent of x round to x.
const tiny = 0x1p-27

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if math.Abs(x) < tiny {
		return x
	}
	return sine(reduce(x)).round()
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	quarters, r := reduce(x)
	return sine(quarters+1, r).round()
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if math.Abs(x) < tiny {
		return x
	}
	quarters, r := reduce(x)
	sin, cos := sine(quarters, r), sine(quarters+1, r)
	return sum(sin.hi, sin.lo).over(sum(cos.hi, cos.lo)).round()
}

// sine returns the sine of quarters*π/2 + r, where r is at most π/4 in size.
//
// It writes the angle as a + t, with a from the tables and t small. Then the
// result is sin a * cos t + cos a * sin t.
func sine(quarters int, r pair) pair {
	if math.IsNaN(r.hi) {
		return r
	}
	j := nearest(mul(r.hi, angleSteps))
	t := sum(r.hi-mul(j, 1./angleSteps), r.lo)
	sin, cos := sines[int(math.Abs(j))], cosines[int(math.Abs(j))]
	if j < 0 {
		sin = sin.neg()
	}
	if quarters&1 != 0 {
		sin, cos = cos, sin.neg()
	}
	if quarters&2 != 0 {
		sin, cos = sin.neg(), cos.neg()
	}
	t2 := mul(t.hi, t.hi)
	t.lo += mul(mul(t.hi, t2), -1./6+mul(t2, 1./120-mul(t2, 1./5040))) // t is now its own sine
	sin.lo += mul(mul(sin.hi, t2), -1./2+mul(t2, 1./24-mul(t2, 1./720)))
	step := cos.times(t)
	y := sum(sin.hi, step.hi)
	return pair{y.hi, y.lo + (sin.lo + step.lo)}
}

// π/2 in three parts. The first two have 33 bits, so that their products with a
// small count are exact.
const (
	halfPi1 = 0x1.921fb544p0
	halfPi2 = 0x1.0b4611a6p-34
	halfPi3 = math.Pi/2 - halfPi1 - halfPi2
)

// reduce writes x as quarters*π/2 + r, modulo whole turns.
func reduce(x float64) (quarters int, r pair) {
	if math.Abs(x) < 1<<20 {
		n := nearest(mul(x, 2/math.Pi))
		r = sum(x-mul(n, halfPi1), -mul(n, halfPi2))
		if r.lo -= mul(n, halfPi3); n == 0 || math.Abs(r.hi) > 0x1p-30 { // else too many bits have cancelled
			return int(n), r
		}
	}
	return reduceExactly(x)
}

// reduceExactly uses the method of Payne and Hanek: it multiplies x, which is
// above π/4 in size, by those 192 bits of 2/π that matter at its exponent.
func reduceExactly(x float64) (quarters int, r pair) {
	size := math.Abs(x)
	if !isOrdinary(size) {
		return 0, pair{math.NaN(), 0}
	}
	// size is mantissa * 2^exponent. The window starts with the bit that is worth two quarters.
	raw := math.Float64bits(size)
	mantissa, exponent := raw&(1<<52-1)|1<<52, int(raw>>52)-1075
	first := uint(exponent + 62)
	window := func(i uint) uint64 {
		return twoOverPi[first/64+i]<<(first%64) | twoOverPi[first/64+i+1]>>(64-first%64)
	}
	over2, low := bits.Mul64(mantissa, window(2))
	over1, middle := bits.Mul64(mantissa, window(1))
	middle, carry := bits.Add64(middle, over2, 0)
	high := mantissa*window(0) + over1 + carry

	// The top two bits count quarters, and the rest is a signed fraction of one.
	quarters = int((high + 1<<61) >> 62)
	high, middle = high<<2|middle>>62, middle<<2|low>>62
	const rest = 1<<43 - 1
	fraction := sum(mul(float64(int64(high)>>22), 0x1p-42), mul(float64(int64(high<<42>>21|middle>>43)), 0x1p-85))
	fraction.lo += mul(float64(int64(middle&rest)), 0x1p-128)
	if r = fraction.times(halfPi); x < 0 {
		return -quarters, r.neg()
	}
	return quarters, r
}
