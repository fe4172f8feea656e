package library

import (
	"math/rand/v2"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

var randomFunctions = table{
	builtin.NewRandom: func(r *Runtime, _ []rt.Value) rt.Value {
		return rt.Wrap(rt.RandomBox, newGenerator(r.config.Host.Seed()))
	},
	builtin.RandomSeed:  procedure(func(_ *Runtime, a []rt.Value) { *generatorOf(a[0]) = *newGenerator(uint64(a[1].Int())) }),
	builtin.RandomFloat: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Float(generatorOf(a[0]).Float64()) },
	builtin.RandomBool:  func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(generatorOf(a[0]).Uint64()&1 == 1) },
	builtin.RandomInt: func(_ *Runtime, a []rt.Value) rt.Value {
		low, high := a[1].Int(), a[2].Int()
		if low > high {
			panic(rt.Errorf("RandomBox.randInt: low (%d) is above high (%d)", low, high))
		}
		if count := uint64(high-low) + 1; count != 0 {
			return rt.Int(low + int64(generatorOf(a[0]).Uint64N(count)))
		}
		return rt.Int(int64(generatorOf(a[0]).Uint64()))
	},
	builtin.RandomChoice: func(_ *Runtime, a []rt.Value) rt.Value {
		items := a[1].Array()
		if items.Len() == 0 {
			panic(rt.NewError("RandomBox.choice: the array is empty"))
		}
		return items.Get(generatorOf(a[0]).Int64N(items.Len()))
	},
}

func newGenerator(seed uint64) *rand.Rand {
	const stream = 0x9e3779b97f4a7c15 // changing it changes the sequence of every seed
	return rand.New(rand.NewPCG(seed, stream))
}

func generatorOf(v rt.Value) *rand.Rand { return rt.Unwrap[rand.Rand](v) }
