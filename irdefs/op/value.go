package op

import "math"

// A Value is an operand: a variable of a function if positive, a constant if
// negative. Equal constants of one function are equal Values.
type Value int32

// Constants are encoded in ^v. An even number is a small Integer; an odd one
// is null, false, true or an entry of the function's pool.
const (
	None  Value = 0
	Null  Value = ^Value(1)
	False Value = ^Value(3)
	True  Value = ^Value(5)

	firstPooled = 3
	smallBias   = 1 << 29
)

// IsVar reports whether v is a variable.
func (v Value) IsVar() bool { return v > 0 }

// IsConst reports whether v is a constant.
func (v Value) IsConst() bool { return v < 0 }

// BoolValue returns [True] or [False].
func BoolValue(b bool) Value {
	if b {
		return True
	}
	return False
}

// A Const is the content of a constant.
type Const struct {
	Kind Kinds  // Nulls, Ints, Floats, Bools or Strings
	Int  int64  // an Integer, 1 for true, or the bits of a Float
	Text string // a String
}

// Float returns the content of a Float.
func (c Const) Float() float64 { return math.Float64frombits(uint64(c.Int)) }

// Int returns the constant n.
func (f *Func) Int(n int64) Value { return f.Intern(Const{Kind: Ints, Int: n}) }

// Float returns the constant x.
func (f *Func) Float(x float64) Value {
	return f.Intern(Const{Kind: Floats, Int: int64(math.Float64bits(x))})
}

// Str returns the constant s.
func (f *Func) Str(s string) Value { return f.Intern(Const{Kind: Strings, Text: s}) }

// Intern returns the constant with the given content.
func (f *Func) Intern(c Const) Value {
	switch {
	case c.Kind == Nulls:
		return Null
	case c.Kind == Bools:
		return BoolValue(c.Int != 0)
	case c.Kind == Ints && -smallBias <= c.Int && c.Int < smallBias:
		return ^Value((c.Int + smallBias) << 1)
	}
	v, ok := f.interned[c]
	if !ok {
		if f.interned == nil {
			f.interned = map[Const]Value{}
		}
		v = ^Value((len(f.pool)+firstPooled)<<1 | 1)
		f.pool, f.interned[c] = append(f.pool, c), v
	}
	return v
}

// Const returns the content of v. For a variable its Kind is 0.
func (f *Func) Const(v Value) Const {
	switch {
	case v >= 0:
		return Const{}
	case ^v&1 == 0:
		return Const{Kind: Ints, Int: int64(^v>>1) - smallBias}
	case v == Null:
		return Const{Kind: Nulls}
	case v == False:
		return Const{Kind: Bools}
	case v == True:
		return Const{Kind: Bools, Int: 1}
	}
	return f.pool[^v>>1-firstPooled]
}

// IntOf returns the content of v if it is an Integer constant.
func (f *Func) IntOf(v Value) (int64, bool) {
	c := f.Const(v)
	return c.Int, c.Kind == Ints
}

// has reports whether v is a variable or a constant of f.
func (f *Func) has(v Value) bool {
	if v >= 0 {
		return v != None && int(v) < len(f.types)
	}
	return f.hasConst(v)
}

func (f *Func) hasConst(v Value) bool { return ^v&1 == 0 || int(^v>>1) < len(f.pool)+firstPooled }

// A Renaming maps variables to the values that replace them. It is indexed by
// variable; None, or no entry, means that the variable stays.
type Renaming []Value

// Of follows the renaming from v to its end.
func (r Renaming) Of(v Value) Value {
	end := v
	for end > 0 && int(end) < len(r) && r[end] != None {
		end = r[end]
	}
	for v != end {
		v, r[v] = r[v], end
	}
	return end
}

// Apply renames each of the values in place.
func (r Renaming) Apply(values []Value) {
	for i, v := range values {
		values[i] = r.Of(v)
	}
}
