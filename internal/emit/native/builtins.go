package native

import (
	"math"
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// A shortcut is direct code for a built-in, on arguments of the given kinds.
// The format gets each argument in the rep of its kinds.
type shortcut struct {
	takes  []op.Kinds
	gives  rep
	format string
}

const (
	str    = op.Strings
	mapKey = op.Strings | op.Ints
)

func kinds(list ...op.Kinds) []op.Kinds { return list }

var shortcuts = map[string][]shortcut{
	"String.length":  {{kinds(str), integer, "%s.StrLen()"}},
	"String.isEmpty": {{kinds(str), boolean, "%s.StrLen() == 0"}},
	"String.substring": {
		{kinds(str, op.Ints, op.Ints), boxed, "%s.Substring(%s, %s)"},
		{kinds(str, op.Ints), boxed, "%s.Substring(%s, rt.MaxStringLength)"},
	},
	"String.charAt":     {{kinds(str, op.Ints), boxed, "%s.Substring(%s, support.Int(%[2]s)+1)"}},
	"String.charCodeAt": {{kinds(str, op.Ints), integer, "%s.ByteAt(%s)"}},
	"String.contains":   {{kinds(str, str), boolean, "rt.IndexOf(%s.Str(), %s.Str(), 0) >= 0"}},
	"String.indexOf": {
		{kinds(str, str), integer, "rt.IndexOf(%s.Str(), %s.Str(), 0)"},
		{kinds(str, str, op.Ints), integer, "rt.IndexOf(%s.Str(), %s.Str(), %s)"},
	},

	"new ArrayBox":     {{nil, array, "new(rt.Array)"}},
	"ArrayBox.length":  {{kinds(op.Arrays), integer, "%s.Len()"}},
	"ArrayBox.isEmpty": {{kinds(op.Arrays), boolean, "%s.Len() == 0"}},
	"ArrayBox.get":     {{kinds(op.Arrays, op.Ints), boxed, "%s.Get(%s)"}},
	"ArrayBox.pop":     {{kinds(op.Arrays), boxed, "%s.Pop()"}},
	"ArrayBox.set":     {{kinds(op.Arrays, op.Ints, op.AnyKind), noResult, "if !%s.TrySet(%s, %s) { %[1]s.Set(%s, %s) }"}},
	"ArrayBox.push":    {{kinds(op.Arrays, op.AnyKind), noResult, "if !%s.TryPush(%s) { %[1]s.Push(%s) }"}},

	"new MapBox":          {{nil, hashMap, "rt.NewMap()"}},
	"MapBox.size":         {{kinds(op.Maps), integer, "%s.Len()"}},
	"MapBox.get":          {{kinds(op.Maps, mapKey), boxed, "%s.Get(%s)"}},
	"MapBox.has":          {{kinds(op.Maps, mapKey), boolean, "%s.Has(%s)"}},
	"MapBox.set-quiet":    {{kinds(op.Maps, mapKey, op.AnyKind), noResult, "%s.Set(%s, %s)"}},
	"MapBox.delete-quiet": {{kinds(op.Maps, mapKey), noResult, "%s.Delete(%s)"}},

	"Integer.toFloat": {{kinds(op.Ints), float, "float64(support.Int(%s))"}},
	"Float.abs":       {{kinds(op.Floats), float, "math.Abs(%s)"}},
	"Math.sqrt":       {{kinds(op.Floats), float, "math.Sqrt(%s)"}},
	"Math.min":        {{kinds(op.Ints, op.Ints), integer, "min(support.Int(%s), %s)"}},
	"Math.max":        {{kinds(op.Ints, op.Ints), integer, "max(support.Int(%s), %s)"}},
	"print":           {{kinds(op.Scalars), noResult, "r.Print(%s)"}},
	"args":            {{nil, boxed, "r.Args()"}},
	"range-bound":     {{kinds(op.Ints), integer, "%s"}},
	"failed":          {{kinds(op.AnyKind), boolean, "%s.Failure() != nil"}},
}

// addShortcuts adds an arm for each shortcut of b, and reports whether b has any
// for that many arguments.
func addShortcuts(c *choice, b *rt.Builtin, args []expr) (found bool) {
	for _, s := range shortcuts[b.FullName()] {
		if len(s.takes) != len(args) {
			continue
		}
		conditions, operands := make([]string, len(args)), make([]any, len(args))
		for i, arg := range args {
			conditions[i], operands[i] = arg.is(s.takes[i]), arg.as(repOfKinds(s.takes[i]))
		}
		c.add(allOf(conditions...), exprf(s.gives, s.format, operands...))
		found = true
	}
	return found
}

func quieted(b *rt.Builtin, quiet bool) *rt.Builtin {
	if quiet && b.Quiet != nil {
		return b.Quiet
	}
	return b
}

func (p *program) builtin(name string, args []expr, quiet bool) choice {
	switch name {
	case "array":
		return just(exprf(array, "rt.NewArray(%s)", boxedList(args)))
	case "map":
		return just(exprf(hashMap, "r.MapOf(%s)", boxedList(args)))
	}
	var c choice
	b := quieted(rt.Lookup(name), quiet)
	if name == "String.indexOf" && len(args) == 2 {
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

// isCovered reports whether a shortcut takes all arguments that b would accept.
func isCovered(b *rt.Builtin, args []expr) bool {
	return slices.ContainsFunc(shortcuts[b.FullName()], func(s shortcut) bool {
		covers := len(s.takes) == len(args)
		for i := 0; covers && i < len(args); i++ {
			covers = args[i].typ.Keep(op.Kinds(b.Param(i).Accepts)).Only(s.takes[i])
		}
		return covers
	})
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

func (p *program) callBuiltin(b *rt.Builtin, args []expr) expr {
	if _, ok := p.builtins[b]; !ok {
		p.builtins[b] = identifier("builtin", len(p.builtins), b.FullName())
	}
	return exprf(boxed, "r.Call(%s, %s)", p.builtins[b], boxedList(args))
}

// index translates a[i], and with a third argument a[i] = v.
func index(args []expr) choice {
	onArray, onMap, general := "ArrayBox.get", "MapBox.get", exprf(boxed, "r.Index(%s)", boxedList(args))
	if len(args) == 3 {
		onArray, onMap, general = "ArrayBox.set", "MapBox.set-quiet", exprf(noResult, "r.SetIndex(%s)", boxedList(args))
	}
	var c choice
	addShortcuts(&c, rt.Lookup(onArray), args)
	addShortcuts(&c, rt.Lookup(onMap), args)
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
