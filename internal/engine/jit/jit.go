// Package jit runs machine code, beside Go's collector and scheduler.
//
// A function is lowered when it is first called, and encoded for each run, so its code can
// hold the addresses of that run's globals. Generated code has a stack of its own, which is
// a slice of values that Go allocated. Whenever it needs Go it switches back to the
// assembly function [run], which calls [dispatch] and switches in again.
//
// docs/machine-code.md says why this is safe, and what in Go it relies on.
package jit

import (
	"errors"
	"runtime"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

const (
	// Supported says that this package can run code on this system.
	Supported = (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64") &&
		(runtime.GOOS == "linux" || runtime.GOOS == "darwin" || runtime.GOOS == "windows")

	// Tested says that hkc's own tests run machine code on this system.
	Tested = Supported && runtime.GOOS == "linux"
)

// ErrRefused says that the system gives no executable memory. Nothing has run.
var ErrRefused = errors.New("this system does not let hkc run machine code")

// A Program is ready to run, any number of times and from several goroutines at once.
type Program struct {
	linkage *lir.Linkage
	lower   func(index int) (*lir.Func, error)
	classes []rt.Class
	target  *lir.Target

	// masks has a word for each function; see [encode.Context].
	masks []uint64
}

// New returns a program whose functions lower gives, for this processor and with the
// invariants of machine.Encodable checked. The code is trusted: it must come from source.
func New(linkage *lir.Linkage, lower func(index int) (*lir.Func, error)) *Program {
	p := &Program{
		linkage: linkage, lower: lower, classes: image.Classes(linkage.Decls, linkage.Open),
		target: lir.TargetNamed(runtime.GOARCH), masks: make([]uint64, len(linkage.Signatures)),
	}
	var classes []lir.Class
	for i := range linkage.Signatures {
		register := 0
		classes = linkage.Signatures[i].AppendParams(classes[:0])
		for _, class := range classes {
			if class == lir.Ref {
				p.masks[i] |= 1 << register
			}
			if class != lir.Float {
				register++
			}
		}
	}
	return p
}

// Prepare lowers a function before any run needs it. A fault is left for the run that does.
func (p *Program) Prepare(index int) { _, _ = p.lower(index) }

// Run runs the program, filling in config.Classes. It returns the exit code, and the
// program's error if one was not caught. Its own error is [ErrRefused] or that of lowering.
func (p *Program) Run(config library.Config) (code int, uncaught *rt.Error, err error) {
	config.Classes = p.classes
	r := library.New(config)
	m, err := p.Attach(r, make([]rt.Value, len(p.linkage.Globals())))
	if err != nil {
		return 1, nil, err
	}
	code, uncaught = r.Run(func() rt.Value { return m.Call(p.linkage.Signature(p.linkage.Entry).Index, 0, nil) })
	if err := m.Close(); err != nil {
		return 1, nil, err
	}
	return code, uncaught, nil
}
