package lower

import (
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerClosureCalls calls the function that a closure's payload names, once a test of
// the same payload has shown that it takes the arguments.
//
//	                                      %5:word = shr %f.2, 32
//	%3, %4 = runtime apply(func)          %6:bool = eq %5, 150994944
//	         %f.1, %f.2              =>   branch %6, b1, b2
//	                                    b1:
//	                                      %7:word = and %f.2, 4294967295
//	                                      %8, %9 = call %7, %f.1, %f.2
var LowerClosureCalls = &registry.Pass{
	Name:   "lower-closure-calls",
	Doc:    "call closures directly behind a test of their arity",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run: fastPaths(func(x *expansion) {
		if x.args[0].Type.May(op.Funcs) {
			x.arm(func() lir.Pair { return x.Call(lir.Call, closureCallee(&x.Builder, x.args, x.when), x.args...) })
		}
	}, op.Apply),
}

// closureCallee returns the function of args[0], after calling need with the conditions
// under which that is a closure with a parameter for each of args.
func closureCallee(b *lir.Builder, args []lir.Pair, need func(lir.Value)) lir.Value {
	const arityShift = 32
	closure := args[0]
	b.PayloadTests(closure, arityShift, lir.KindBits(op.Funcs)|int64(len(args)-1)<<arityShift, need)
	payload := b.Convert(closure.Payload, lir.Word)
	if n, ok := b.WordOf(payload); ok && closure.Type.Kinds == op.Funcs && int(n>>arityShift&(1<<24-1)) == len(args)-1 {
		if index := int(n & lir.LowHalf); index < len(b.Module.Signatures) {
			return b.Function(b.Module.Signatures[index].Func)
		}
	}
	return b.Op(lir.And, payload, b.Word(lir.LowHalf))
}
