// Package desugar holds the passes that take the syntax tree from [ast.Bound]
// through [ast.Surface] to [ast.Core], one construct at a time.
//
// A pass gives its result the position of the node that it replaces. Calls that
// stand for no line of the source are at [source.NoPos], which keeps their
// frames out of stack traces.
package desugar

import "github.com/hkc/hkc/registry"

// Passes returns the passes of this package.
func Passes() []*registry.Pass {
	return []*registry.Pass{
		DropAfterReturn, LowerNowait, ExpandArrayMethods, LowerForEach, LowerTypedCatch, LowerTypeTests, ClassifyCalls, GuardUnknownFields,
		BuildEntry, LiftMethods, LiftProperties, LiftInitialisers, LowerGlobals, LiftFunctions, ResolveNames,
		LowerWhile, LowerFor, LowerCompoundAssign, LowerSet, LowerCoalesce, LowerOptional, LowerPipe, LowerPropagate,
		LowerCollections, LowerRecords, LowerMatch, LowerEnums,
		LowerCalls, LowerBoxCalls, LowerFromCalls, LowerNew, LowerStaticInit, LowerPropertyReads,
		LayoutFields, FlattenDelegation,
		LowerFini, LowerHandlers, BoxCaptured, ConvertClosures, ExplicitReturn, KeepAlive,
	}
}
