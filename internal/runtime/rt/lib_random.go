package rt

import (
	"math/rand/v2"
	"slices"
)

func randomMethods() section {
	return section{
		title: "RandomBox",
		intro: "Not for secrets. One seed always gives one sequence.",
		builtins: slices.Concat([]Builtin{{
			Name: "new RandomBox", Effects: IO | Allocates, Result: Others,
			Doc: "A generator with a fresh seed.",
			Fn:  func(r *Runtime, _ []Value) Value { return wrap(randomBox, generator(r.host.Seed())) },
		}}, methods("RandomBox", Others, randomDraws()...)),
	}
}

func generator(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, hashPrime)) }

func randomDraws() []Builtin {
	return []Builtin{{
		Name: "seed", Params: params(param("n", Ints)), Effects: Writes, Result: Nulls,
		Doc: "Restarts the sequence from `n`.",
		Fn:  procedure(func(_ *Runtime, a []Value) { *unwrap[rand.Rand](a[0]) = *generator(uint64(a[1].Int())) }),
	}, {
		Name: "random", Effects: Reads | Writes, Result: Floats,
		Doc: "At least 0, and less than 1.",
		Fn:  func(_ *Runtime, a []Value) Value { return Float(unwrap[rand.Rand](a[0]).Float64()) },
	}, {
		Name: "randBool", Effects: Reads | Writes, Result: Bools,
		Doc: "True or false.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(unwrap[rand.Rand](a[0]).Uint64()&1 == 1) },
	}, {
		Name: "randInt", Params: params(param("low", Ints), param("high", Ints)), Effects: Fails | Reads | Writes, Result: Ints,
		Doc: "From `low` to `high`, both included.",
		Fn: func(_ *Runtime, a []Value) Value {
			source, low, high := unwrap[rand.Rand](a[0]), a[1].Int(), a[2].Int()
			if low > high {
				panic(Errorf("RandomBox.randInt: low (%d) is above high (%d)", low, high))
			}
			if count := uint64(high-low) + 1; count != 0 {
				return Int(low + int64(source.Uint64N(count)))
			}
			return Int(int64(source.Uint64()))
		},
	}, {
		Name: "choice", Params: params(param("items", Arrays)), Effects: Reads | Writes, Result: AnyKind,
		Doc: "One of the items; null if there are none.",
		Fn: func(_ *Runtime, a []Value) Value {
			items := a[1].Array()
			return items.Get(unwrap[rand.Rand](a[0]).Int64N(max(items.Len(), 1)))
		},
	}}
}
