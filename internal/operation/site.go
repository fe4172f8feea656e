package operation

import (
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
)

// Bind returns what the runtime does for a site of lir. It trusts the site's types, and
// looks up once what [Apply] would look up each time.
func Bind(site *lir.Site) library.Function {
	switch site.Op {
	case op.Builtin:
		return bindBuiltin(builtin.Lookup(site.Name), site.Types)
	case op.Invoke:
		cache := &library.MethodCache{Name: site.Name}
		return func(r *library.Runtime, a []rt.Value) rt.Value { return cache.Call(r, a...) }
	case op.Apply:
		return func(r *library.Runtime, a []rt.Value) rt.Value { return r.Apply(a...) }
	case op.Concat:
		return func(r *library.Runtime, a []rt.Value) rt.Value { return r.Concat(a...) }
	case op.Add:
		return func(r *library.Runtime, a []rt.Value) rt.Value { return r.Add(a[0], a[1]) }
	case op.Eq, op.Ne:
		equal := site.Op == op.Eq
		return func(_ *library.Runtime, a []rt.Value) rt.Value { return rt.Bool(rt.Equal(a[0], a[1]) == equal) }
	}
	if operator, ok := Operator(site.Op); ok && op.IsComparison(site.Op) {
		flipped := site.Int == op.Flipped
		return func(r *library.Runtime, a []rt.Value) rt.Value {
			return rt.Bool(r.Compare(operator, a[0], a[1], flipped))
		}
	}
	in := &op.Instr{Op: site.Op, Int: site.Int, Name: site.Name}
	return func(r *library.Runtime, a []rt.Value) rt.Value { return Apply(r, in, a) }
}

// bindBuiltin tests only the operands that may need converting.
func bindBuiltin(b *builtin.Builtin, types []op.Type) library.Function {
	if b.IsExtern() {
		return func(r *library.Runtime, a []rt.Value) rt.Value { return r.Call(b, a...) }
	}
	type doubt struct {
		operand int
		direct  op.Kinds
	}
	var doubts []doubt
	for i, t := range types {
		if direct := b.Param(i).Direct; !t.Only(direct) {
			doubts = append(doubts, doubt{i, direct})
		}
	}
	unchecked := library.FunctionOf(b.ID)
	if doubts == nil {
		return unchecked
	}
	return func(r *library.Runtime, a []rt.Value) rt.Value {
		for _, d := range doubts {
			if !d.direct.Has(a[d.operand].Kind()) {
				return r.Call(b, a...)
			}
		}
		return unchecked(r, a)
	}
}

// Failure returns the error of a site that is expected to fail, or nil if it doesn't. Those
// that programs raise on purpose cost no panic.
func Failure(r *library.Runtime, site *lir.Site, a []rt.Value) *rt.Error {
	if site.Op == op.Builtin {
		switch id := builtin.Lookup(site.Name).ID; {
		case id == builtin.Rethrow:
			return a[0].Failure()
		case id == builtin.Panic && len(a) == 1:
			if err := r.Raise(a[0]); err != nil {
				return err
			}
		}
	}
	_, err := rt.Try(func() rt.Value { return Bind(site)(r, a) })
	return err
}
