// Package fmath has the elementary functions of Hakorune's Math.
//
// Go's own differ between processors: some are assembly, and in the rest the
// compiler may fuse a product and a sum. These use only IEEE operations that are
// rounded one at a time, so they give the same bits everywhere and a result that
// was folded on one machine holds on another. Every product goes through [mul].
//
// Each function reduces its argument with a table, sums a short Taylor series,
// and carries the leading terms as a [pair]. The error is below 0.55 of a unit in
// the last place (below 1 for a subnormal result), so a result that a Float can
// hold exactly, such as Pow(10, 22) or Log10(1000), is exact.
package fmath

// mul returns a*b. The conversion forbids Go to fuse it with an addition.
func mul(a, b float64) float64 { return float64(a * b) }

// A pair is the unrounded sum hi+lo, which holds about twice the bits of a float64.
type pair struct{ hi, lo float64 }

func (p pair) round() float64 { return p.hi + p.lo }

func (p pair) neg() pair { return pair{-p.hi, -p.lo} }

// sum returns a+b exactly (Knuth's two-sum).
func sum(a, b float64) pair {
	s := a + b
	v := s - a
	return pair{s, (a - (s - v)) + (b - v)}
}

// split returns the upper and lower 26 bits of a.
func split(a float64) (hi, lo float64) {
	scaled := mul(a, 1<<27+1)
	hi = scaled - (scaled - a)
	return hi, a - hi
}

// product returns a*b exactly (Dekker's product), for factors far from overflow.
func product(a, b float64) pair {
	a1, a2 := split(a)
	b1, b2 := split(b)
	p := mul(a, b)
	return pair{p, mul(a1, b1) - p + mul(a1, b2) + mul(a2, b1) + mul(a2, b2)}
}

func (p pair) plus(q pair) pair {
	s := sum(p.hi, q.hi)
	return sum(s.hi, s.lo+(p.lo+q.lo))
}

func (p pair) times(q pair) pair {
	r := product(p.hi, q.hi)
	return pair{r.hi, r.lo + (mul(p.hi, q.lo) + mul(p.lo, q.hi))}
}

func (p pair) over(q pair) pair {
	hi := p.hi / q.hi
	back := product(hi, q.hi)
	return pair{hi, (p.hi - back.hi - back.lo + p.lo - mul(hi, q.lo)) / q.hi}
}

// series returns a + b*x + c*x² + d*x³.
func series(x, a, b, c, d float64) float64 { return a + mul(x, b+mul(x, c+mul(x, d))) }

// nearest rounds x, which is less than 2^51 in size, to a whole number.
func nearest(x float64) float64 { return x + 3<<51 - 3<<51 }
