package machine

import (
	"cmp"
	"runtime"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// ChooseTarget says which processor the passes that follow work for. Every instruction of
// lir is one of each processor too, so nothing else changes.
//
//	func @f() gives(int) {   =>   func @f() gives(int) on amd64 {
var ChooseTarget = &registry.Pass{
	Name:        "choose-target",
	Doc:         "name the processor that the following passes work for",
	From:        lir.IR,
	To:          lir.Machine,
	Establishes: []*irdefs.Invariant{lir.Unallocated, lir.FlagsFresh},
	Options:     []registry.Option{processor},
	Run: registry.Lower(func(c *registry.Context, m *lir.Module) *lir.Module {
		m.Target = cmp.Or(lir.TargetNamed(processor.Get(c)), lir.TargetNamed(runtime.GOARCH), lir.AMD64)
		return m
	}),
}

var processor = &registry.Setting[string]{
	Name: "processor", Doc: "amd64 or arm64; otherwise the one that hkc runs on", Default: "host",
}
