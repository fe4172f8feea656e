package fmath

import "math"

const (
	expSteps = 32 // powersOfTwo[j] is 2^(j/expSteps)
	logSteps = 64 // logarithms[j] is the logarithm of (logFirst+j)/logSteps
	logFirst = 48

	// ln2Hi has so few bits that its product with an exponent is exact.
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi

	// Beyond maxLog, in either direction, e^x is infinite or zero.
	maxLog = 750
)

// Exp returns e^x.
func Exp(x float64) float64 { return exp(pair{x, 0}) }

// exp writes x as n/expSteps * ln 2 + r, with r small.
func exp(x pair) float64 {
	switch {
	case math.IsNaN(x.hi):
		return x.hi
	case x.hi > maxLog:
		return math.Inf(1)
	case x.hi < -maxLog:
		return 0
	}
	n := nearest(mul(x.hi, expSteps/math.Ln2))
	r := x.hi - mul(n, ln2Hi/expSteps) + (x.lo - mul(n, ln2Lo/expSteps))
	rest := series(r, 1./2, 1./6, 1./24, 1./120+mul(r, 1./720+mul(r, 1./5040)))
	power := powersOfTwo[int(n)&(expSteps-1)]
	y := power.hi + (power.lo + mul(power.hi, r+mul(mul(r, r), rest)))
	k := int(n) >> 5 // n/expSteps, rounded down
	if k < -1000 || k > 1000 {
		return math.Ldexp(y, k)
	}
	return mul(y, math.Float64frombits(uint64(1023+k)<<52))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !isOrdinary(x) {
		return specialLog(x)
	}
	return log(x).round()
}

// Log10 returns the logarithm of x to base 10.
func Log10(x float64) float64 {
	if !isOrdinary(x) {
		return specialLog(x)
	}
	return log(x).times(log10OfE).round()
}

// isOrdinary reports whether x is positive and finite.
func isOrdinary(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func specialLog(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	}
	return x
}

// log writes x as 2^k * m, with m near the table's c. Then log(m/c) is
// 2s + 2s³/3 + ..., where s is (m-c)/(m+c).
func log(x float64) pair {
	m, k := math.Frexp(x)
	if m < float64(logFirst)/logSteps {
		m, k = m+m, k-1
	}
	j := nearest(mul(m, logSteps))
	c := mul(j, 1./logSteps)
	s := pair{m - c, 0}.over(sum(m, c))
	s2 := mul(s.hi, s.hi)
	rest := mul(mul(s.hi, s2), series(s2, 2./3, 2./5, 2./7, 2./9))
	whole := pair{mul(float64(k), ln2Hi), mul(float64(k), ln2Lo)}
	return whole.plus(logarithms[int(j)-logFirst]).plus(pair{s.hi + s.hi, s.lo + s.lo + rest})
}

// Pow returns x^y, with the special cases of IEEE 754.
func Pow(x, y float64) float64 {
	switch size := math.Abs(x); {
	case y == 2:
		return mul(x, x)
	case !isOrdinary(size) || !isOrdinary(math.Abs(y)) || x == 1:
		return math.Pow(x, y) // these cases involve no arithmetic
	case x > 0:
		return power(x, y)
	case y != math.Trunc(y):
		return math.NaN()
	case math.Abs(y) < 1<<53 && int64(y)&1 != 0:
		return -power(size, y)
	default:
		return power(size, y)
	}
}

func power(x, y float64) float64 {
	l := log(x)
	if rough := mul(l.hi, y); rough == 0 || math.Abs(rough) > maxLog {
		return Exp(rough) // y may be too large for an exact product
	}
	return exp(l.times(pair{y, 0}))
}
