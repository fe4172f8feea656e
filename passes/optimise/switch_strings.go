package optimise

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// SwitchStrings puts a test of one byte, or of the length, in front of a long chain of comparisons
// with String constants, as `match` and `else if` make them. It takes whichever tells most of the
// constants apart. The back ends turn those tests of an Integer into a jump through a table.
//
//	  %2 = eq %s.1, "add"             %9 = builtin @String.charCodeAt %s.1, 0
//	  branch %2, b1, b2               %10 = ieq %9, 97
//	b2:                        =>     branch %10, b8, b9
//	  %3 = eq %s.1, "sub"           b8:
//	...                               %2 = eq %s.1, "add"
var SwitchStrings = &registry.Pass{
	Name:    "switch-strings",
	Doc:     "choose among many String constants by one byte or the length first",
	From:    mir.IR,
	To:      mir.IR,
	Options: []registry.Option{leastCases},
	Run:     registry.EachFunc(switchStrings).On(op.Eq),
}

var leastCases = &registry.Setting[int]{Name: "min-cases", Default: 6, Doc: "the fewest constants in a chain that is changed"}

// A stringCase is one comparison of a chain.
type stringCase struct {
	text string
	test op.Instr
	hit  mir.Edge
}

type chainFinder struct {
	f            *mir.Func
	defs         mir.Defs
	uses, blocks []int32
}

func switchStrings(c *registry.Context, f *mir.Func) (changed bool) {
	least, count := max(leastCases.Get(c), 2), 0
	for in := range f.Instrs() {
		if comparesText(f, in) {
			count++
		}
	}
	if count < least {
		return false
	}
	finder, preds := chainFinder{f, f.Defs(), f.UseCounts(), f.DefBlocks()}, f.PredCounts()
	chained := make([]bool, len(f.Blocks))
	for id := range chained {
		head := f.Blocks[id]
		if chained[id] {
			continue
		}
		chained[id] = true
		cases, _ := finder.casesOf(head)
		if cases == nil {
			continue
		}
		otherwise := head.Succs[1]
		for b := otherwise.To; preds[b.ID] == 1 && len(b.Phis) == 0 && !chained[b.ID]; b = otherwise.To {
			more, instrs := finder.casesOf(b)
			if more == nil || instrs != len(b.Instrs) || more[0].test.Args[0] != cases[0].test.Args[0] {
				break
			}
			chained[b.ID], cases, otherwise = true, append(cases, more...), b.Succs[1]
		}
		if len(cases) < least || f.Decls.Class(stringName) != nil {
			continue
		}
		at, buckets := bestKey(cases)
		if len(buckets) < least/2+1 {
			c.Remarkf(head.Pos, "%d Strings are compared in turn: no one byte tells them apart", len(cases))
			continue
		}
		c.Remarkf(head.Pos, "%d Strings are divided into %d groups", len(cases), len(buckets))
		endInBuckets(f, head, cases[0].test, at, buckets, otherwise)
		changed = true
	}
	if changed {
		f.Tidy()
	}
	return changed
}

const stringName = "String"

func comparesText(f *mir.Func, in *op.Instr) bool {
	return in.Op == op.Eq && in.Args[0].IsVar() && f.Const(in.Args[1]).Kind == op.Strings
}

// casesOf returns the comparisons of one variable, any of which takes the first edge of b, and
// how many instructions of b they are made of. Those have no other use.
func (c chainFinder) casesOf(b *mir.Block) (cases []stringCase, instrs int) {
	if b.Kind != mir.Branch {
		return nil, 0
	}
	for work := []op.Value{b.Arg}; len(work) > 0; {
		in := c.defs.Of(work[len(work)-1])
		switch work = work[:len(work)-1]; {
		case in == nil || c.uses[in.Dst] != 1:
			return nil, 0
		case in.Op == op.Or:
			work = append(work, in.Args...)
		case comparesText(c.f, in) && (cases == nil || in.Args[0] == cases[0].test.Args[0]):
			cases = append(cases, stringCase{c.f.Const(in.Args[1]).Text, *in, b.Succs[0]})
		default:
			return nil, 0
		}
		if int(c.blocks[in.Dst]) == b.ID {
			instrs++
		}
	}
	return cases, instrs
}

// byLength stands for the length among the places of bytes.
const byLength = -1

// bestKey returns the place of the byte that leaves the fewest comparisons, and the cases by its value.
func bestKey(cases []stringCase) (at int, buckets map[int64][]stringCase) {
	const lastPlace = 15
	fewest := 0
	for place := byLength; place <= lastPlace; place++ {
		divided, comparisons := map[int64][]stringCase{}, 0
		for _, c := range cases {
			key := int64(-1) // as charCodeAt gives out of range
			if place == byLength {
				key = int64(len(c.text))
			} else if place < len(c.text) {
				key = int64(c.text[place])
			}
			divided[key] = append(divided[key], c)
			comparisons += len(divided[key])
		}
		if buckets == nil || comparisons < fewest {
			at, buckets, fewest = place, divided, comparisons
		}
	}
	return at, buckets
}

// endInBuckets replaces the branch of head. It leaves the old comparisons for dce.
func endInBuckets(f *mir.Func, head *mir.Block, first op.Instr, at int, buckets map[int64][]stringCase, otherwise mir.Edge) {
	subject := first.Args[0]
	add := func(b *mir.Block, in op.Instr) op.Value {
		in.Pos = first.Pos
		b.Instrs = append(b.Instrs, f.Define(in))
		return b.Instrs[len(b.Instrs)-1].Dst
	}
	branch := func(b *mir.Block, test op.Instr, yes, no mir.Edge) {
		yes.Args, no.Args = slices.Clone(yes.Args), slices.Clone(no.Args)
		f.EndInBranch(b, add(b, test), yes, no)
	}
	newBlock := func() mir.Edge { return mir.Edge{To: f.Append(&mir.Block{Pos: head.Pos})} }
	orElse := func(isLast bool) mir.Edge {
		if isLast {
			return otherwise
		}
		return newBlock()
	}

	b := head
	if !f.TypeOf(subject).Only(op.Strings) {
		isText := newBlock()
		branch(b, op.Instr{Op: op.Is, Name: stringName, Args: []op.Value{subject}}, isText, otherwise)
		b = isText.To
		subject = add(b, op.Instr{Op: op.Copy, Args: []op.Value{subject}})
		f.Narrow(subject, op.Type{Kinds: op.Strings})
	}
	read := op.Instr{Op: op.Builtin, Name: builtin.StringLength.Name(), Args: []op.Value{subject}}
	if at != byLength {
		read.Name, read.Args = builtin.StringCharCodeAt.Name(), append(read.Args, f.Int(int64(at)))
	}
	key, keys := add(b, read), slices.Sorted(maps.Keys(buckets))
	for i, n := range keys {
		bucket, next := newBlock(), orElse(i == len(keys)-1)
		branch(b, op.Instr{Op: op.IEq, Args: []op.Value{key, f.Int(n)}}, bucket, next)
		for j, c := range buckets[n] {
			miss := orElse(j == len(buckets[n])-1)
			branch(bucket.To, op.Instr{Op: op.Eq, Args: []op.Value{subject, c.test.Args[1]}}, c.hit, miss)
			bucket = miss
		}
		b = next.To
	}
}
