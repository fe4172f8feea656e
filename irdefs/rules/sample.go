package rules

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	maxCombinations = 8192 // of edge values; beyond that they are drawn at random
	randomMatches   = 2000 // random samples to which the rule applies
	maxRandomTries  = 10 * randomMatches
	maxLiterals     = 8 // of one kind, to derive edge values from
)

// edgeValues returns the values of a kind where operations most often differ,
// the simplest first, so that a counter-example is easy to read.
func edgeValues(kind Kind) (edges []Const) {
	switch kind {
	case IntKind:
		for _, n := range [...]int64{
			0, 1, -1, 2, -2, 3, -3, 4, 7, 8, -8, 10, 31, 32, 33, 62, 63, 64, 65, -63, -64, 127, 128, 255, 256,
			math.MaxInt32, math.MaxInt32 + 1, math.MinInt32, math.MinInt32 - 1, math.MaxUint32, math.MaxUint32 + 1,
			1 << 53, 1<<53 + 1, -1<<53 - 1, 1 << 62, math.MaxInt64 - 1, math.MaxInt64, math.MinInt64 + 1, math.MinInt64,
		} {
			edges = append(edges, Int(n))
		}
	case FloatKind:
		for _, x := range [...]float64{
			0, 1, -1, 0.5, 1.5, -2.5, 2, 3, 0.1, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1),
			1 << 53, 1<<53 + 2, 1 << 63, -1 << 63, 1e-300, math.SmallestNonzeroFloat64, math.MaxFloat64, -math.MaxFloat64,
		} {
			edges = append(edges, Float(x))
		}
	case BoolKind:
		return []Const{Bool(false), Bool(true)}
	case StringKind:
		for _, s := range [...]string{"", "a", "b", "ab", "0", "1", "-1.5", " ", "A", "é", "\x00", "true", "null"} {
			edges = append(edges, String(s))
		}
	case NullKind:
		return []Const{{Kind: NullKind}}
	}
	return edges
}

// example returns a value of a type, for a message.
func (d *Dialect) example(t Type) string {
	for i, basic := range d.Types {
		if samples := slices.Concat(basic.Samples, edgeValues(basic.Kind)); t&(1<<i) != 0 && len(samples) > 0 {
			return samples[0].String()
		}
	}
	return d.typeText(t)
}

// nearLiterals returns the values that the constants of a rule make special:
// their neighbours, and what solves a simple equation between two of them.
func nearLiterals(kind Kind, literals []Const) (near []Const) {
	literals = slices.DeleteFunc(slices.Clone(literals), func(c Const) bool { return c.Kind != kind })
	near = slices.Clone(literals)
	literals = literals[:min(len(literals), maxLiterals)]
	for _, a := range literals {
		switch kind {
		case IntKind:
			near = append(near, Int(a.Int-1), Int(a.Int+1), Int(-a.Int), Int(^a.Int))
			for _, b := range literals {
				near = append(near, Int(a.Int+b.Int), Int(a.Int-b.Int), Int(a.Int*b.Int), Int(a.Int^b.Int))
				if b.Int != 0 {
					near = append(near, Int(a.Int/b.Int))
				}
			}
		case FloatKind:
			x := a.Float()
			near = append(near, Float(-x), Float(math.Nextafter(x, math.Inf(1))), Float(math.Nextafter(x, math.Inf(-1))))
			for _, b := range literals {
				near = append(near, Float(x+b.Float()), Float(x-b.Float()), Float(x*b.Float()), Float(x/b.Float()))
			}
		case StringKind:
			near = append(near, String(a.Text+"a"), String(a.Text[:len(a.Text)/2]))
		}
	}
	return near
}

// A pool is the values to try for one basic type.
type pool struct {
	edges  []Const
	random Kind // of random values, if the type has them
}

// A sampler chooses values for the free variables of a rule. It is seeded, so a
// rule gets the same verdict every time.
type sampler struct {
	pools  [][]pool // by variable
	random *rand.Rand
	used   int // how many samples the rule applied to
}

func newSampler(d *Dialect, rule *instance) *sampler {
	s := &sampler{pools: make([][]pool, len(rule.variables)), random: rand.New(rand.NewPCG(1, 2))}
	for i, basic := range d.Types {
		p := pool{edges: basic.Samples}
		if p.edges == nil {
			p = pool{edgeValues(basic.Kind), basic.Kind}
		}
		for _, c := range nearLiterals(basic.Kind, rule.literals) {
			if !slices.Contains(p.edges, c) && (basic.Samples == nil || slices.Contains(rule.literals, c)) {
				p.edges = append(slices.Clip(p.edges), c)
			}
		}
		for j, v := range rule.variables {
			if v.free && v.t&(1<<i) != 0 && len(p.edges) > 0 && (!v.constant || basic.Kind != ObjectKind) {
				s.pools[j] = append(s.pools[j], p)
			}
		}
	}
	return s
}

// all yields each combination of edge values if there are few enough, and then
// random samples. The slice is reused.
func (s *sampler) all(yield func([]Const) bool) {
	edges, combinations, finite := make([][]Const, len(s.pools)), 1, true
	for i, pools := range s.pools {
		for _, p := range pools {
			edges[i] = append(edges[i], p.edges...)
			finite = finite && (p.random == 0 || p.random == BoolKind || p.random == NullKind)
		}
		combinations = min(combinations*max(len(edges[i]), 1), maxCombinations+1)
	}
	values, wanted := make([]Const, len(s.pools)), randomMatches
	if combinations > maxCombinations {
		combinations, finite, wanted = 0, false, wanted+maxCombinations
	}
	for n := range combinations {
		for i, choices := range edges {
			if len(choices) > 0 {
				values[i], n = choices[n%len(choices)], n/len(choices)
			}
		}
		if !yield(values) {
			return
		}
	}
	s.used = 0
	for try := 0; !finite && try < maxRandomTries && s.used < wanted; try++ {
		for i, pools := range s.pools {
			if len(pools) > 0 {
				values[i] = s.draw(pools[s.random.IntN(len(pools))], values[:i], try)
			}
		}
		if !yield(values) {
			return
		}
	}
}

// draw returns an edge value, a random one, or one that is close to an earlier
// value of the sample. Early tries keep to the simplest edge values.
func (s *sampler) draw(p pool, earlier []Const, try int) Const {
	r := s.random
	edge := p.edges[r.IntN(min(len(p.edges), 3+try/16))]
	if try < 256 || r.IntN(2) == 0 {
		return edge
	}
	if len(earlier) > 0 && r.IntN(4) == 0 {
		if c := earlier[r.IntN(len(earlier))]; c.Kind == IntKind && p.random == IntKind {
			return Int([...]int64{c.Int, c.Int + 1, c.Int - 1, -c.Int, ^c.Int, 64 - c.Int}[r.IntN(6)])
		} else if c.Kind == p.random && c.Kind != 0 {
			return c
		}
	}
	switch bits := r.Uint64(); p.random {
	case IntKind:
		return Int([...]int64{r.Int64N(200) - 70, 1<<r.IntN(64) - r.Int64N(2), int64(bits) >> r.IntN(64), int64(bits)}[r.IntN(4)])
	case FloatKind:
		return Float([...]float64{float64(r.IntN(200) - 70), r.NormFloat64() * 100, math.Float64frombits(bits)}[r.IntN(3)])
	case StringKind:
		return String(edge.Text + string(rune(' '+bits%95)))
	}
	return edge
}
