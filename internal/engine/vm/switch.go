package vm

import (
	"cmp"
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// A chain of tests of one register, as match and else-if make them, gets a
// switch in front that jumps by a table. The chain stays, for the values that
// the switch doesn't know.

// A jumpTable says where to go for each key, in the way of [instr.jump].
type jumpTable struct {
	low       int64
	targets   []*instr
	otherwise *instr
}

// A tablePlan is a jumpTable that waits for its blocks to get addresses.
type tablePlan struct {
	table     *jumpTable
	code      opcode
	arms      []arm
	otherwise *block
}

// An arm is one test of a chain.
type arm struct {
	key       int64
	test, hit *block
}

const (
	// With five arms a table was a quarter slower than the chain: the processor
	// guesses its way past a test, but must wait for an entry.
	fewestArms = 8

	maxSpread = 32 // entries of a table for each arm, enough for a few characters
)

// arm returns the block as part of a chain: which switch could lead it, and
// where it goes on a miss. The code is opGeneral if its test is of no such kind.
func (b *block) arm() (code opcode, a arm, miss *block) {
	test := &b.test
	if a.test, a.hit, miss = b, b.target, b.next; test.negate {
		a.hit, miss = miss, a.hit
	}
	switch {
	case test.op == opIfIWithin && test.n() == 0:
		code, a.key = opSwitch, int64(test.b)
	case test.op == opIfEqK && int64(reg(test.n())) == test.n():
		code, a.key = opSwitch, test.n()
	case test.op == opIfEqText:
		code, a.key = opSwitchByte, int64(test.b)
	case test.op == opIfIs && rt.Tag(test.n()) != noTag:
		code, a.key = opSwitchClass, int64(uint32(test.n()))
	}
	return code, a, miss
}

// addSwitches puts a switch before each chain that is long and dense enough.
func (c *compiler) addSwitches(blocks []*block) (plans []tablePlan) {
	for _, head := range blocks {
		plan := chainFrom(head)
		if len(plan.arms) < fewestArms {
			continue
		}
		byKey := func(a, b arm) int { return cmp.Compare(a.key, b.key) }
		low, high := slices.MinFunc(plan.arms, byKey).key, slices.MaxFunc(plan.arms, byKey).key
		if high-low >= maxSpread*int64(len(plan.arms)) {
			continue
		}
		plan.table = &jumpTable{low: low, targets: make([]*instr, high-low+1)}
		in := instr{op: plan.code, a: head.test.a}
		refer(&in, plan.table)
		from := len(c.steps)
		c.steps = append(append(c.steps, c.steps[head.from:head.to]...), step{instr: in})
		head.from, head.to = from, len(c.steps)
		plans = append(plans, plan)
	}
	return plans
}

// chainFrom follows the misses from a block, and marks the blocks that it takes.
func chainFrom(head *block) (plan tablePlan) {
	plan.code, _, _ = head.arm()
	for b := head; plan.code != opGeneral && !b.chained && (b == head || b.from == b.to); {
		code, a, miss := b.arm()
		if code != plan.code || b.test.a != head.test.a {
			break
		}
		b.chained, plan.arms, plan.otherwise = true, append(plan.arms, a), miss
		b = miss
	}
	return plan
}

// fill goes backwards, so that of two arms with one key the first wins.
func (p *tablePlan) fill(code []instr) {
	t := p.table
	t.otherwise = &code[p.otherwise.address-1]
	for i := range t.targets {
		t.targets[i] = t.otherwise
	}
	for _, a := range slices.Backward(p.arms) {
		address := a.hit.address
		if p.code == opSwitchByte { // the rest of the text is still to be compared
			address = a.test.address + a.test.to - a.test.from
		}
		t.targets[a.key-t.low] = &code[address-1]
	}
}
