package hkc

import (
	"fmt"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// A Value is an argument or the result of a [Builtin]. The zero Value is null.
type Value struct{ v rt.Value }

// Int returns an Integer.
func Int(n int64) Value { return Value{rt.Int(n)} }

// Float returns a Float.
func Float(x float64) Value { return Value{rt.Float(x)} }

// Bool returns a Bool.
func Bool(b bool) Value { return Value{rt.Bool(b)} }

// String returns a String.
func String(s string) Value { return Value{rt.String(s)} }

// Kind returns the value's type.
func (v Value) Kind() builtin.Kind { return v.v.Kind() }

// Int returns an Integer's value, and panics for another kind.
func (v Value) Int() int64 { return v.as(builtin.Ints).Int() }

// Float returns a Float's or an Integer's value, and panics for another kind.
func (v Value) Float() float64 { return v.as(builtin.Numbers).Number() }

// Bool returns a Bool's value, and panics for another kind.
func (v Value) Bool() bool { return v.as(builtin.Bools).Bool() }

// String returns a String's text, or what print shows for another kind.
func (v Value) String() string { return driver.ScalarText(v.v) }

func (v Value) as(want builtin.Kinds) rt.Value {
	if !want.Has(v.Kind()) {
		panic(fmt.Sprintf("it reads %s as %s", v.Kind().Set(), want))
	}
	return v.v
}
