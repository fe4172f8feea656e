// Package vm compiles mir to register bytecode, and runs it.
//
// # The machine
//
// All frames lie on one stack of values. A frame ends in a window, where the
// arguments of its calls are put, and the frame of the callee starts there:
//
//	| header | parameters | variables | header | window ...
//	         ^ fp                              ^ the callee's fp
//
// Instructions have one size, and hold their constants and inline caches. Most
// have a fast path for the likely case and nothing else: when its guard fails,
// the machine looks up the mir instruction that it came from, and does what the
// plain evaluator would do (general.go). The two thus agree by construction on
// everything that is rare.
//
// # The compiler
//
// A function is compiled when it is first called, and each run has its own
// copy, so bytecode can point straight at the run's globals and change its
// caches without a lock. The steps, each in a file of that name, are:
//
//	plan      drops copies, and moves conditions to where they are tested
//	live      finds where each variable is live
//	regalloc  coalesces PHIs with their inputs, and gives out registers
//	compile   selects instructions, with select, call, branch and moves
//	layout    straightens the jumps, and puts the blocks in a row
//	switch    puts a jump table before a chain of tests
//	fuse      makes superinstructions of common pairs
//
// The machine trusts the types that the mir states. Package interp does not.
package vm

import (
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/mir"
)

// A Program is ready to run, any number of times and from several goroutines
// at once.
type Program struct {
	module  *mir.Module
	classes []rt.Class
}

// Compile prepares a verified module, which must not change afterwards.
func Compile(m *mir.Module) *Program {
	return &Program{m, image.Classes(m.Decls, m.OpenClasses(m.Code))}
}

// Run runs the program, filling in config.Classes. It returns the exit code,
// and the error if one was not caught.
func (p *Program) Run(config library.Config) (int, *rt.Error) { return p.RunUnder(nil, config) }

// RunUnder is [Program.Run], with a tier that may take over calls. The module must have no slots.
func (p *Program) RunUnder(tier Tier, config library.Config) (int, *rt.Error) {
	m := newMachine(p, config)
	if m.tier = tier; tier != nil {
		tier.Attach(m.rt, m.globals)
	}
	entry := p.module.Signature(p.module.Entry).Index
	return m.rt.Run(func() rt.Value {
		result, err := m.try(func() rt.Value { return m.call(entry, nil) })
		if err != nil {
			panic(err)
		}
		return result
	})
}
