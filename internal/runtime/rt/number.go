package rt

import (
	"cmp"
	"math"
)

// IsNumber reports whether v is an Integer or a Float.
func (v Value) IsNumber() bool { return v.IsInt() || v.IsFloat() }

// Number returns an Integer or Float as a float64.
func (v Value) Number() float64 {
	if v.IsInt() {
		return float64(v.Int())
	}
	return v.Float()
}

// ToInteger cuts f toward zero. It fails for NaN, and beyond the Integers.
func ToInteger(f float64) int64 {
	if !fitsInteger(f) {
		panic(Errorf("cannot convert %s to an Integer", FormatFloat(f)))
	}
	return int64(f)
}

func fitsInteger(f float64) bool { return -1<<63 <= f && f < 1<<63 }

// compareNumbers orders two numbers, neither of them NaN, by their exact values.
func compareNumbers(a, b Value) int {
	switch {
	case a.IsInt() && b.IsInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.IsInt():
		return compareMixed(a.Int(), b.Float())
	case b.IsInt():
		return -compareMixed(b.Int(), a.Float())
	}
	return cmp.Compare(a.Float(), b.Float())
}

// compareMixed does not convert i to a Float, which would round it.
func compareMixed(i int64, f float64) int {
	if !fitsInteger(f) {
		return cmp.Compare(0, f)
	}
	return cmp.Or(cmp.Compare(i, int64(f)), cmp.Compare(math.Trunc(f), f))
}

func sameNumber(i int64, f float64) bool { return float64(i) == f && compareMixed(i, f) == 0 }
