package optimise

import (
	"math/bits"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// MergeCompares turns a flat chain of tests of one Integer against constants
// that lie close together into one test of a bit mask.
//
//	%2 = ieq %c.1, 32
//	%3 = ieq %c.1, 9
//	%4 = or %2, %3      =>   %4 = iin %c.1, 4294967808
var MergeCompares = &registry.Pass{
	Name: "merge-compares",
	Doc:  "test an Integer against several nearby constants with one bit mask",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(mergeCompares).On(op.Or),
}

// A membership is the test whether subject is low plus the number of a set bit.
// Bit 0 is always set.
type membership struct {
	subject op.Value
	low     int64
	mask    uint64
}

func (m membership) union(n membership) (membership, bool) {
	if m.low > n.low {
		m, n = n, m
	}
	shift := uint64(n.low - m.low)
	m.mask |= n.mask << shift
	return m, m.subject == n.subject && m.subject.IsVar() && shift <= uint64(bits.LeadingZeros64(n.mask))
}

func mergeCompares(_ *registry.Context, f *mir.Func) bool {
	var defs mir.Defs
	var merged map[op.Value]membership
	testOf := func(v op.Value) membership {
		if test := defs.By(op.IEq, v); test != nil && test.Args[1].IsConst() {
			return membership{test.Args[0], f.Const(test.Args[1]).Int, 1}
		}
		return merged[v]
	}
	return f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
		if in.Op != op.Or {
			return false
		}
		if defs == nil {
			defs, merged = f.Defs(), map[op.Value]membership{}
		}
		m, ok := testOf(in.Args[0]).union(testOf(in.Args[1]))
		if !ok {
			return false
		}
		merged[in.Dst] = m
		if uint64(m.low) <= uint64(bits.LeadingZeros64(m.mask)) {
			in.Become(op.IIn, m.subject, f.Int(int64(m.mask<<m.low)))
		} else {
			in.Become(op.IIn, e.Insert(op.Instr{Op: op.ISub, Args: []op.Value{m.subject, f.Int(m.low)}}), f.Int(int64(m.mask)))
		}
		return true
	})
}
