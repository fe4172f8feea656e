package library

import (
	"math"
	"strconv"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// maxDecimals is the most digits after the point that toFixed and round take.
const maxDecimals = 100

var decimalFunctions = table{
	builtin.IntRound:         identity,
	builtin.IntRoundDigits:   roundTo(builtin.IntRoundDigits),
	builtin.FloatRoundDigits: roundTo(builtin.FloatRoundDigits),
	builtin.IntToFixed:       func(_ *Runtime, a []rt.Value) rt.Value { return rt.String(fixed(builtin.IntToFixed, a)) },
	builtin.FloatToFixed:     func(_ *Runtime, a []rt.Value) rt.Value { return rt.String(fixed(builtin.FloatToFixed, a)) },
}

func roundTo(id builtin.ID) Function {
	return func(_ *Runtime, a []rt.Value) rt.Value {
		rounded, _ := strconv.ParseFloat(fixed(id, a), 64) // it reads all that fixed writes
		return rt.Float(rounded)
	}
}

// fixed writes the exact value of a[0], rounded to a[1] digits after the point.
func fixed(id builtin.ID, a []rt.Value) string {
	if uint64(a[1].Int()) > maxDecimals {
		panic(rt.Errorf("%s: digits must be from 0 to %d, got %d", id.Builtin().ShownName(), maxDecimals, a[1].Int()))
	}
	x, digits := a[0].Number(), int(a[1].Int())
	switch {
	case a[0].IsInt() || x == 0: // zero loses its sign
		whole := "0"
		if x != 0 {
			whole = strconv.FormatInt(a[0].Int(), 10)
		}
		return strings.TrimSuffix(whole+"."+strings.Repeat("0", digits), ".")
	case math.IsNaN(x) || math.IsInf(x, 0):
		return rt.FormatFloat(x)
	case digits == 0:
		return strconv.FormatFloat(math.Round(x), 'f', 0, 64)
	case isOdd(math.Ldexp(x, digits+1)):
		// Go would round this half to even. Its digits end in 25 or 75, so going up carries nothing.
		text := strconv.AppendFloat(nil, x, 'f', digits+1, 64)
		text[len(text)-2]++
		return string(text[:len(text)-1])
	}
	return strconv.FormatFloat(x, 'f', digits, 64)
}

func isOdd(x float64) bool { return math.Abs(x) < 1<<53 && x == math.Trunc(x) && int64(x)&1 == 1 }
