package lower

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerArrays makes arrays, and reads and writes their items, in place. An array keeps
// its items unboxed or boxed, so there is an arm for each form that an item can have.
//
//	                                               %5:word = load array.boxed-count %a.1, 0
//	%3, %4 = runtime builtin @ArrayBox.get         %6:bool = below %i.2, %5
//	         (array, int):@Node|null ...      =>   branch %6, b1, b2
//	                                             b1:
//	                                               %7:ref = load array.items %a.1, 0
//	                                               %8:ref = load value.ref %7, %i.2
var LowerArrays = &registry.Pass{
	Name:   "lower-arrays",
	Doc:    "make arrays, and read and write their items, in place",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run: surveyedPaths(map[builtin.ID]func(*expansion){
		builtin.NewArray: newArray, builtin.ArrayLiteral: newArray, builtin.SpareArray: spareArray, builtin.Recycle: recycleArray,
		builtin.ArrayGet: getItem, builtin.ArraySet: setItem, builtin.ArrayPush: pushItem, builtin.ArrayPop: popItem,
		builtin.ArrayLength: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return scalar(&x.Builder, x.count(args[0])) }, op.Arrays)
		},
		builtin.ArrayIsEmpty: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return boolean(x.Op(lir.Eq, x.count(args[0]), lir.Zero)) }, op.Arrays)
		},
	}),
}

// unboxable is the kinds of item that an array may keep unboxed.
const unboxable = op.Numbers | op.Bools

// A form is one of the two ways in which an array keeps its items.
type form struct {
	count, capacity lir.Field
	shape           lir.Shape
}

var (
	unboxed = form{lir.ArrayUnboxedCount, lir.ArrayUnboxedCapacity, lir.UnboxedArray}
	boxed   = form{lir.ArrayBoxedCount, lir.ArrayBoxedCapacity, lir.Array}
)

// byForm adds an arm for each form that can hold an item of a type. All but the likelier
// one are out of the way, and so is whatever follows.
func (x *expansion) byForm(item op.Type, body func(form) lir.Pair) {
	forms := []form{boxed, unboxed}
	if !item.May(unboxable) {
		forms = forms[:1]
	} else if item.Only(unboxable | op.Nulls) {
		forms = []form{unboxed, boxed}
	}
	for _, f := range forms {
		x.arm(func() lir.Pair { return body(f) })
		x.rarely()
	}
}

func (x *expansion) header(field lir.Field, object lir.Pair) lir.Value {
	return x.part(field, object.Ref)
}

// part returns a field that takes no index.
func (x *expansion) part(field lir.Field, object lir.Value) lir.Value {
	return x.Load(field, object, lir.Zero)
}

func (x *expansion) count(array lir.Pair) lir.Value {
	return x.Op(lir.Add, x.header(unboxed.count, array), x.header(boxed.count, array))
}

// item returns an item that is in range, as the site's result.
func (x *expansion) item(f form, array lir.Pair, i lir.Value) lir.Pair {
	t := x.site.Result
	if f == boxed {
		return x.LoadPair(x.header(lir.ArrayItems, array), i, t)
	}
	p := x.Decided(t.Keep(unboxable))
	if p.Ref == lir.None {
		p.Ref = x.header(lir.ArrayTag, array)
	}
	class := lir.Word
	if p.Ref == lir.FloatTag {
		class = lir.Float
	}
	p.Payload = x.LoadAs(class, lir.Unboxed, x.header(lir.ArrayItems, array), i)
	return p
}

// put writes an item at a place that is in range, if the form can hold it.
func (x *expansion) put(f form, array lir.Pair, i lir.Value, item lir.Pair) {
	if f == boxed {
		x.StorePair(x.header(lir.ArrayItems, array), i, item)
		return
	}
	x.when(x.Op(lir.Same, x.header(lir.ArrayTag, array), item.Ref))
	x.Store(lir.Unboxed, x.header(lir.ArrayItems, array), i, item.Payload)
}

func getItem(x *expansion) {
	args := x.checked(op.Arrays, op.Ints)
	if args == nil {
		return
	}
	x.byForm(x.site.Result, func(f form) lir.Pair {
		x.when(x.Op(lir.Below, args[1].Payload, x.header(f.count, args[0])))
		return x.item(f, args[0], args[1].Payload)
	})
	x.otherwise(null(&x.Builder))
}

func setItem(x *expansion) {
	args := x.checked(op.Arrays, op.Ints, op.AnyKind)
	if args == nil {
		return
	}
	x.byForm(args[2].Type, func(f form) lir.Pair {
		x.when(x.Op(lir.Below, args[1].Payload, x.header(f.count, args[0])))
		x.put(f, args[0], args[1].Payload, args[2])
		return null(&x.Builder)
	})
}

func pushItem(x *expansion) {
	args := x.checked(op.Arrays, op.AnyKind)
	if args == nil {
		return
	}
	x.byForm(args[1].Type, func(f form) lir.Pair {
		count := x.header(f.count, args[0])
		x.when(x.Op(lir.Lt, count, x.header(f.capacity, args[0])))
		x.put(f, args[0], count, args[1])
		x.Store(f.count, args[0].Ref, lir.Zero, x.Op(lir.Add, count, x.Word(1)))
		return null(&x.Builder)
	})
}

func popItem(x *expansion) {
	args := x.checked(op.Arrays)
	if args == nil {
		return
	}
	x.byForm(x.site.Result, func(f form) lir.Pair {
		count := x.header(f.count, args[0])
		x.when(x.Op(lir.Ne, count, lir.Zero))
		last := x.Op(lir.Sub, count, x.Word(1))
		item := x.item(f, args[0], last)
		if x.Store(f.count, args[0].Ref, lir.Zero, last); f == boxed {
			x.put(f, args[0], last, null(&x.Builder)) // or it would keep the item alive
		}
		return item
	})
	x.otherwise(null(&x.Builder))
}

// usualRoom is how many items an array or a map starts with room for, if more will come.
const usualRoom = 4

func newArray(x *expansion) { x.newArray(x.args) }

func spareArray(x *expansion) {
	if x.takeSpare(lir.RunSpareArray) {
		x.newArray(nil)
	}
}

// spareNumber returns the last operand, if that is a constant number of a spare.
func (x *expansion) spareNumber() (lir.Value, bool) {
	number := x.args[len(x.args)-1].Payload
	n, ok := x.WordOf(number)
	return number, ok && uint64(n) < rt.NumSpares
}

// takeSpare adds an arm for when there is a spare container, and reports whether it did.
func (x *expansion) takeSpare(field lir.Field) bool {
	number, ok := x.spareNumber()
	if ok {
		x.arm(func() lir.Pair {
			spare := x.Decided(x.site.Result)
			spare.Ref = x.Load(field, x.run(), number)
			x.when(x.Op(lir.Differ, spare.Ref, lir.Nil))
			x.Store(field, x.run(), number, lir.Nil)
			return spare
		})
	}
	return ok
}

// run returns the state of the run.
func (x *expansion) run() lir.Value { return x.Intern(lir.Const{Kind: lir.RunConst}) }

// recycleArray empties an array that is unboxed, or has few items to clear.
func recycleArray(x *expansion) {
	array := x.args[0]
	number, ok := x.spareNumber()
	if !ok || !array.Type.Only(op.Arrays) {
		return
	}
	for _, f := range []form{unboxed, boxed} {
		x.arm(func() lir.Pair {
			x.when(x.Op(lir.BelowEq, x.Op(lir.Sub, x.header(f.capacity, array), x.Word(usualRoom)), x.Word(rt.MaxSpareCapacity-usualRoom)))
			if f == boxed {
				x.when(x.Op(lir.Le, x.header(f.count, array), x.Word(usualRoom)))
				for i := range int64(usualRoom) {
					x.put(f, array, x.Word(i), null(&x.Builder))
				}
			}
			x.Store(f.count, array.Ref, lir.Zero, lir.Zero)
			x.Store(lir.RunSpareArray, x.run(), number, array.Ref)
			return null(&x.Builder)
		})
	}
	x.likely = true
}

// newArray gives an array room for its items, and for a few more if the function may add some.
// It is unboxed if those seem to be all of one kind.
func (x *expansion) newArray(items []lir.Pair) {
	use := x.usage()
	if len(items) > rt.MaxRoom {
		return
	}
	room, kinds := len(items), use.added
	if use.additions > 0 || use.passed && room == 0 {
		room = min(max(room+int(use.additions), usualRoom), rt.MaxRoom)
	}
	for _, item := range items {
		kinds |= item.Type.Kinds
	}
	f, tag := boxed, lir.None
	if kind := kinds &^ op.Nulls; kind == op.Ints || kind == op.Floats || kind == op.Bools {
		f, tag = unboxed, x.Decided(op.Type{Kinds: kind}).Ref
	}
	for _, item := range items {
		if item.Ref == lir.Nil {
			f = boxed
		}
	}
	x.arm(func() lir.Pair {
		for i := 0; f == unboxed && i < len(items); i++ {
			x.when(x.Op(lir.Same, items[i].Ref, tag))
		}
		array := x.Decided(op.Type{Kinds: op.Arrays})
		if array.Ref = x.Alloc(f.shape, room); f == unboxed {
			x.Store(lir.ArrayTag, array.Ref, lir.Zero, tag)
		}
		if len(items) == 0 {
			return array
		}
		first := x.header(lir.ArrayItems, array)
		for i, item := range items {
			if f == boxed {
				x.StorePair(first, x.Word(int64(i)), item)
			} else {
				x.Store(lir.Unboxed, first, x.Word(int64(i)), item.Payload)
			}
		}
		x.Store(f.count, array.Ref, lir.Zero, x.Word(int64(len(items))))
		return array
	})
}
