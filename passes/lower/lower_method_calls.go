package lower

import (
	"encoding/binary"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerMethodCalls calls a box's method directly behind a test of its class. Where
// many classes have the method, it looks the function up in a table by class.
//
//	                                             %5:bool = eq %q.2, 0x700000000000000
//	%3, %4 = runtime invoke @area(instance)      branch %5, b1, b2
//	         %q.1, %q.2                     => b1:
//	                                             %6, %7 = call @Square.area %q.1, 0x700000000000000
var LowerMethodCalls = &registry.Pass{
	Name:    "lower-method-calls",
	Doc:     "call methods directly behind tests of the class, or through a table",
	From:    lir.IR,
	To:      lir.IR,
	Breaks:  anyForm(),
	Options: []registry.Option{methodClassTests},
	Run:     fastPaths(lowerMethodCall, op.Invoke),
}

// The processor predicts a chain of tests better than a call through a table. With four
// classes, the table took twice as long.
var methodClassTests = classTests(8)

func classTests(byDefault int) *registry.Setting[int] {
	return &registry.Setting[int]{Name: "class-tests", Doc: "the most classes that are tested in turn; more go through a table", Default: byDefault}
}

// A member is what the name in a site means for one class: a function or a slot.
type member struct {
	class *op.Class
	fn    *op.Func
	slot  int
}

// candidates returns the classes that the site's first operand may have and in which
// the site's name may mean something.
func (x *expansion) candidates() []*op.Class {
	if t := x.args[0].Type; !t.May(op.Instances) {
		return nil
	} else if c := x.Module.ClassOf(t); c != nil {
		return []*op.Class{c}
	}
	return x.Module.ClassesWith(x.site.Name)
}

func lowerMethodCall(x *expansion) {
	var methods []member
	for _, c := range x.candidates() {
		if fn, _ := x.Module.Resolve(c, x.site.Name, len(x.args)-1); fn != nil && !c.Variant {
			methods = append(methods, member{class: c, fn: fn})
		}
	}
	onlyMethods := len(builtin.MethodsNamed(x.site.Name)) == 0
	x.likely = !onlyMethods
	if len(methods) <= methodClassTests.Get(x.context) {
		for i, m := range methods {
			x.certain = onlyMethods && i == len(methods)-1
			x.arm(func() lir.Pair { return x.callMember(m) })
		}
		return
	}
	x.context.Remarkf(x.Pos, "%d classes have %s, so the call goes through a table", len(methods), x.site.Name)
	x.arm(func() lir.Pair {
		callee := x.lookUp(methods, func(m member) (int, bool) { return m.fn.Index, len(m.fn.Params) == len(x.args) })
		return x.Call(lir.Call, callee, x.args...)
	})
}

// callMember calls the function of a class, if the site's first operand has that class.
func (x *expansion) callMember(m member) lir.Pair {
	args := append([]lir.Pair{x.narrow(0, m.class.Type())}, x.args[1:]...)
	return x.As(x.Call(lir.Call, x.Function(m.fn), args...), x.Module.Signatures[m.fn.Index].Result)
}

// lookUp returns the number that entry gives for the class of the site's first operand.
// It leaves the arm if there is none.
func (x *expansion) lookUp(members []member, entry func(member) (int, bool)) lir.Value {
	const width = 4
	table := make([]byte, width*len(x.Module.Classes())) // one more than each number, or 0
	for _, m := range members {
		if n, ok := entry(m); ok {
			binary.LittleEndian.PutUint32(table[width*(m.class.ID-1):], uint32(n+1))
		}
	}
	class := x.classNumber()
	found := x.Load(lir.Bytes4, x.Intern(lir.Const{Kind: lir.TextConst, Text: string(table)}), x.Op(lir.Mul, class, x.Word(width)))
	x.when(x.Op(lir.Ne, found, lir.Zero))
	return x.Op(lir.Sub, found, x.Word(1))
}

// classNumber returns the place of the first operand's class among the module's. It leaves
// the arm if that operand is no instance.
func (x *expansion) classNumber() lir.Value {
	return x.Op(lir.And, x.narrow(0, op.Type{Kinds: op.Instances}).Payload, x.Word(lir.LowHalf))
}
