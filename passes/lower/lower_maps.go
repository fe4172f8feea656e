package lower

import (
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerMaps makes empty maps in place.
var LowerMaps = &registry.Pass{
	Name:   "lower-maps",
	Doc:    "make maps in place",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run:    builtinPaths(map[builtin.ID]func(*expansion){builtin.NewMap: newMap, builtin.MapLiteral: newMap}),
}

func newMap(x *expansion) {
	if len(x.args) == 0 {
		m := x.Decided(op.Type{Kinds: op.Maps})
		m.Ref = x.Alloc(lir.Map, 1)
		x.otherwise(m)
	}
}
