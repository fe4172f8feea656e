package native

import (
	"math"
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// shortcuts holds direct code for the typed variants of the built-ins, in the order
// of [builtin.Builtin.Typed]. A format gets each argument in the rep of its kinds.
var shortcuts = [builtin.Count][]string{
	builtin.StringLength:     {"%s.StrLen()"},
	builtin.StringIsEmpty:    {"%s.StrLen() == 0"},
	builtin.StringSubstring:  {"%s.Substring(%s, %s)", "%s.Substring(%s, rt.MaxStringLength)"},
	builtin.StringCharAt:     {"%s.Substring(%s, support.Int(%[2]s)+1)"},
	builtin.StringCharCodeAt: {"%s.ByteAt(%s)"},
	builtin.StringContains:   {"rt.IndexOf(%s.Str(), %s.Str(), 0) >= 0"},
	builtin.StringIndexOf:    {"rt.IndexOf(%s.Str(), %s.Str(), 0)", "rt.IndexOf(%s.Str(), %s.Str(), %s)"},

	builtin.NewArray:     {"new(rt.Array)"},
	builtin.ArrayLength:  {"%s.Len()"},
	builtin.ArrayIsEmpty: {"%s.Len() == 0"},
	builtin.ArrayGet:     {"%s.Get(%s)"},
	builtin.ArrayPop:     {"%s.Pop()"},
	builtin.ArraySet:     {"if !%s.TrySet(%s, %s) { %[1]s.Set(%s, %s) }"},
	builtin.ArrayPush:    {"if !%s.TryPush(%s) { %[1]s.Push(%s) }"},

	builtin.NewMap:         {"rt.NewMap()"},
	builtin.MapSize:        {"%s.Len()"},
	builtin.MapGet:         {"%s.Get(%s)"},
	builtin.MapHas:         {"%s.Has(%s)"},
	builtin.MapSetQuiet:    {"%s.Set(%s, %s)"},
	builtin.MapDeleteQuiet: {"%s.Delete(%s)"},

	builtin.IntToFloat: {"float64(support.Int(%s))"},
	builtin.FloatAbs:   {"math.Abs(%s)"},
	builtin.MathSqrt:   {"math.Sqrt(%s)"},
	builtin.MathAbs:    {"max(support.Int(%s), -support.Int(%[1]s))", "math.Abs(%s)"},
	builtin.MathMin:    {"min(support.Int(%s), %s)", "min(support.Float(%s), %s)"},
	builtin.MathMax:    {"max(support.Int(%s), %s)", "max(support.Float(%s), %s)"},
	builtin.Print:      {"r.Print(%s)"},
	builtin.RangeBound: {"%s"},
	builtin.Failed:     {"%s.Failure() != nil"},
}

// addShortcuts adds an arm for each typed variant of b, and reports whether b has
// any for that many arguments.
func addShortcuts(c *choice, b *builtin.Builtin, args []expr) (found bool) {
	for variant, s := range b.Typed {
		if len(s.Takes) != len(args) {
			continue
		}
		conditions, operands := make([]string, len(args)), make([]any, len(args))
		for i, arg := range args {
			conditions[i], operands[i] = arg.is(s.Takes[i]), arg.as(repOfKinds(s.Takes[i]))
		}
		gives := repOfKinds(s.Gives)
		if s.Gives == op.Nulls {
			gives = noResult
		}
		c.add(allOf(conditions...), exprf(gives, shortcuts[b.ID][variant], operands...))
		found = true
	}
	return found
}

func quieted(b *builtin.Builtin, quiet bool) *builtin.Builtin {
	if quiet && b.Quiet != builtin.None {
		return b.Quiet.Builtin()
	}
	return b
}

func (p *program) builtin(name string, args []expr, quiet bool) choice {
	var c choice
	b := quieted(builtin.Lookup(name), quiet)
	switch {
	case b.ID == builtin.ArrayLiteral:
		return just(exprf(array, "rt.NewArray(%s)", boxedList(args)))
	case b.ID == builtin.MapLiteral:
		return just(exprf(hashMap, "r.MapOf(%s)", boxedList(args)))
	case b.ID == builtin.StringIndexOf && len(args) == 2:
		p.addByteSearch(&c, args[0], args[1])
	}
	switch addShortcuts(&c, b, args); {
	case c.isComplete():
	case isCovered(b, args):
		c.finish(p.callBuiltin(b, args), true)
	default:
		c.addReentrant(always, p.callBuiltin(b, args))
	}
	return c
}

// isCovered reports whether a typed variant takes all arguments that b would accept.
func isCovered(b *builtin.Builtin, args []expr) bool {
	accepted := make([]op.Kinds, len(args))
	for i, arg := range args {
		accepted[i] = arg.typ.Kinds & b.Param(i).Accepts
	}
	return slices.ContainsFunc(b.Typed, func(s builtin.Signature) bool { return s.Covers(accepted...) })
}

// addByteSearch looks up in a table where one byte is in a literal. This is how
// programs classify characters: "0123456789".indexOf(ch).
func (p *program) addByteSearch(c *choice, literal, sought expr) {
	text := literal.known.Text
	if text == "" || len(text) > math.MaxUint8 {
		return
	}
	var table [256]byte // 1 + the first position
	for i := len(text) - 1; i >= 0; i-- {
		table[text[i]] = byte(i + 1)
	}
	c.add(allOf(sought.is(op.Strings), sought.String()+".StrLen() == 1"),
		exprf(integer, "int64(positions%d[%s.Str()[0]]) - 1", p.byteTables.add(string(table[:])), sought))
}

func (p *program) callBuiltin(b *builtin.Builtin, args []expr) expr {
	if _, ok := p.builtins[b]; !ok {
		p.builtins[b] = identifier("builtin", len(p.builtins), b.FullName())
	}
	return exprf(boxed, "r.Call(%s, %s)", p.builtins[b], boxedList(args))
}

// index translates a[i], and with a third argument a[i] = v.
func index(args []expr) choice {
	onArray, onMap, general := builtin.ArrayGet, builtin.MapGet, exprf(boxed, "r.Index(%s)", boxedList(args))
	if len(args) == 3 {
		onArray, onMap, general = builtin.ArraySet, builtin.MapSetQuiet, exprf(noResult, "r.SetIndex(%s)", boxedList(args))
	}
	var c choice
	addShortcuts(&c, onArray.Builtin(), args)
	addShortcuts(&c, onMap.Builtin(), args)
	c.addReentrant(always, general)
	return c
}

// arrayItem reads an item of the given type, which says where the array may keep it.
func arrayItem(a, i expr, item op.Type) expr {
	switch unboxed := item.Kinds & (op.Ints | op.Floats | op.Bools); unboxed {
	case 0:
		return exprf(boxed, "%s.GetBoxed(%s)", a.as(array), i.as(integer))
	case op.Ints, op.Floats, op.Bools:
		return exprf(boxed, "%s.GetLike(%s, %s)", a.as(array), i.as(integer), constant(op.Const{Kind: unboxed}))
	}
	return exprf(boxed, "%s.Get(%s)", a.as(array), i.as(integer))
}
