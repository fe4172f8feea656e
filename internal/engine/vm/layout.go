package vm

import (
	"slices"

	"github.com/hkc/hkc/irdefs/op"
)

// maxCopied is the most steps that are copied in place of a jump to them.
const maxCopied = 2

func (b *block) tests() bool { return b.target != nil }

// layout gives the function its code.
func (c *compiler) layout() {
	blocks := c.skipEmptyBlocks()
	switches := c.addSwitches(blocks)
	code := append(make([]instr, 0, len(c.steps)+2*len(blocks)), instr{op: opHalt}) // the machine starts after it
	origins := append(make([]*op.Instr, 0, cap(code)), nil)
	targets := make([]*block, 0, len(blocks)) // of each branch in turn
	add := func(steps ...step) {
		for _, s := range steps {
			code, origins = append(code, s.instr), append(origins, s.origin)
		}
	}
	for i, b := range blocks {
		var following *block
		if i+1 < len(blocks) {
			following = blocks[i+1]
		}
		b.address = len(code)
		add(c.steps[b.from:b.to]...)
		end := b
		if n := b.next; !b.tests() && n != nil && n != following && n.to-n.from <= maxCopied && (n.tests() || n.next == nil) {
			end = n
			add(c.steps[n.from:n.to]...)
		}
		next := end.next
		if test, target := end.test, end.target; end.tests() {
			// If neither way falls through, the one that leads back is the likelier.
			if target == following || next != following && next.place <= b.place && target.place > b.place {
				test.invert()
				target, next = next, target
			}
			add(test)
			targets = append(targets, target)
		}
		if next != nil && next != following {
			add(step{instr: instr{op: opJump}})
			targets = append(targets, next)
		}
	}
	for i := range code {
		if code[i].op.branches() {
			refer(&code[i], &code[targets[0].address-1])
			targets = targets[1:]
		}
	}
	for _, plan := range switches {
		plan.fill(code)
	}
	c.fn.code, c.fn.origins, c.fn.entry = code, origins, &code[0]
}

// skipEmptyBlocks leads jumps past the blocks that only jump, and returns the
// blocks that can then be reached.
func (c *compiler) skipEmptyBlocks() []*block {
	for _, b := range slices.Backward(c.blocks) {
		if b.forward = b; b.from == b.to && !b.tests() {
			if b.forward = b.next; b.next.place > b.place {
				b.forward = b.next.forward
			}
		}
	}
	work := []*block{c.blocks[0]}
	for len(work) > 0 {
		b := work[len(work)-1]
		if work = work[:len(work)-1]; b.reached {
			continue
		}
		b.reached = true
		for _, edge := range [...]**block{&b.target, &b.next} {
			if *edge != nil {
				*edge = (*edge).forward
				work = append(work, *edge)
			}
		}
	}
	return slices.DeleteFunc(c.blocks, func(b *block) bool { return !b.reached })
}
