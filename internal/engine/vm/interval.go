package vm

import (
	"math"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// An interval is the claim that the Integer x is from low to high, or the
// opposite. Every comparison with a constant is one, and so is
// `c >= 48 && c <= 57`.
type interval struct {
	x         op.Value
	low, high int64
	outside   bool
}

// rangeTest returns the one instruction that tests a condition, if that is an
// interval.
func (c *compiler) rangeTest(in *op.Instr) (instr, bool) {
	i, ok := c.interval(in)
	if in.Op == op.And || in.Op == op.Or {
		i, ok = c.bothSides(in)
	}
	if ok && i.low == math.MinInt64 {
		i = i.flip()
	}
	if !ok || i.low > i.high || int64(reg(i.low)) != i.low {
		return instr{}, false
	}
	return withN(instr{op: opIfIWithin, negate: i.outside, a: c.use(i.x, 0), b: reg(i.low)}, i.high-i.low), true
}

func (c *compiler) interval(in *op.Instr) (interval, bool) {
	if in == nil || !op.IsComparison(in.Op) || !c.all(in.Args, op.Ints) {
		return interval{}, false
	}
	operator, x, y := comparison(in)
	k := c.constant(y)
	i := interval{c.resolve(x), k.Int, k.Int, operator == rt.OpNe || operator == rt.OpLt || operator == rt.OpGt}
	switch operator {
	case rt.OpLt, rt.OpGe:
		i.high = math.MaxInt64
	case rt.OpGt, rt.OpLe:
		i.low = math.MinInt64
	}
	return i, k.Kind == op.Ints && math.MinInt64 < k.Int && k.Int < math.MaxInt64
}

// flip says the same of a half-line by naming the other half.
func (i interval) flip() interval {
	switch {
	case i.low == math.MinInt64 && i.high < math.MaxInt64:
		return interval{i.x, i.high + 1, math.MaxInt64, !i.outside}
	case i.high == math.MaxInt64 && i.low > math.MinInt64:
		return interval{i.x, math.MinInt64, i.low - 1, !i.outside}
	}
	return i
}

// bothSides combines `inside && inside`, or `outside || outside`.
func (c *compiler) bothSides(in *op.Instr) (interval, bool) {
	both := interval{op.None, math.MinInt64, math.MaxInt64, in.Op == op.Or}
	for _, v := range in.Args {
		side, ok := c.interval(c.deferred[max(c.resolve(v), op.None)])
		if side.outside != both.outside {
			side = side.flip()
		}
		if !ok || side.outside != both.outside || both.x != op.None && both.x != side.x {
			return interval{}, false
		}
		both = interval{side.x, max(both.low, side.low), min(both.high, side.high), both.outside}
	}
	return both, true
}
