package operation

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// Value returns the run-time value of a constant.
func Value(c op.Const) rt.Value {
	switch c.Kind {
	case op.Ints:
		return rt.Int(c.Int)
	case op.Floats:
		return rt.Float(c.Float())
	case op.Bools:
		return rt.Bool(c.Int != 0)
	case op.Strings:
		return rt.String(c.Text)
	}
	return rt.Null()
}

// Const undoes [Value]. It reports false for a value that no constant can hold.
func Const(v rt.Value) (op.Const, bool) {
	c := op.Const{Kind: v.Kind().Set()}
	switch c.Kind {
	case op.Ints, op.Floats, op.Bools:
		c.Int = v.Int()
	case op.Strings:
		c.Text = v.Str()
	}
	return c, c.Kind&op.Scalars != 0
}

// TypeOf returns the narrowest type that holds v.
func TypeOf(v rt.Value) op.Type {
	t := op.Type{Kinds: v.Kind().Set()}
	if t.May(op.Classed) {
		t.Class = int32(v.ClassID()) + 1
	}
	return t
}
