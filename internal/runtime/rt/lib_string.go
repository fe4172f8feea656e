package rt

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func stringMethods() section {
	return section{
		title: "String",
		intro: "Strings are immutable. Lengths and positions count UTF-8 bytes. A position that is not an Integer counts as 0.",
		builtins: slices.Concat(
			methods("String", Strings, stringPieces()...),
			methods("String", Strings, stringSearches()...),
			methods("String", Strings, stringConversions()...),
		),
	}
}

func stringPieces() []Builtin {
	return []Builtin{{
		Name: "length", Aliases: aliases("size", "len"), Result: Ints,
		Doc: "The number of bytes.",
		Fn:  func(_ *Runtime, a []Value) Value { return Int(a[0].StrLen()) },
	}, {
		Name: "isEmpty", Result: Bools,
		Doc: "Whether the length is 0.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(a[0].StrLen() == 0) },
	}, {
		Name: "substring", Params: params(anything("from"), optional(anything("to"))), Result: Strings,
		Doc: "The bytes from `from` up to `to` or the end. Both bounds are clamped.",
		Fn: func(_ *Runtime, a []Value) Value {
			return a[0].Substring(IntOrZero(a[1]), IntOrZero(argument(a, 2, Int(MaxStringLength))))
		},
	}, {
		Name: "charAt", Params: params(anything("i")), Result: Strings,
		Doc: "The byte at `i` as a String; `\"\"` out of range.",
		Fn:  func(_ *Runtime, a []Value) Value { return a[0].Substring(IntOrZero(a[1]), IntOrZero(a[1])+1) },
	}, {
		Name: "charCodeAt", Params: params(anything("i")), Result: Ints,
		Doc: "The byte at `i`; -1 out of range.",
		Fn:  func(_ *Runtime, a []Value) Value { return Int(a[0].ByteAt(IntOrZero(a[1]))) },
	}, {
		Name: "concat", Params: params(text("x")), Result: Strings,
		Doc: "The string followed by `x`.",
		Fn:  func(r *Runtime, a []Value) Value { return r.Append(a[0], a[1]) },
	}, {
		Name: "trim", Result: Strings,
		Doc: "The string without Unicode white space at either end.",
		Fn:  func(_ *Runtime, a []Value) Value { return String(strings.TrimSpace(a[0].Str())) },
	}, {
		Name: "split", Params: params(text("separator")), Effects: Allocates, Result: Arrays,
		Doc: "The pieces between separators, empty ones too. An empty separator gives the characters.",
		Fn: func(_ *Runtime, a []Value) Value {
			return stringArray(strings.SplitN(a[0].Str(), a[1].Str(), min(len(a[0].Str()), MaxArrayLength)+1))
		},
	}}
}

func stringSearches() []Builtin {
	return []Builtin{{
		Name: "indexOf", Aliases: aliases("find"), Params: params(text("t"), optional(anything("from"))), Result: Ints,
		Doc: "The first position of `t` at or after `from`, or -1.",
		Fn: func(_ *Runtime, a []Value) Value {
			return Int(IndexOf(a[0].Str(), a[1].Str(), IntOrZero(argument(a, 2, Null()))))
		},
	}, {
		Name: "lastIndexOf", Params: params(text("t"), optional(anything("from"))), Result: Ints,
		Doc: "The last position of `t` at or before `from`, or -1.",
		Fn: func(_ *Runtime, a []Value) Value {
			from := min(max(IntOrZero(argument(a, 2, Int(MaxStringLength))), 0), a[0].StrLen())
			return Int(int64(strings.LastIndex(a[0].Substring(0, from+a[1].StrLen()).Str(), a[1].Str())))
		},
	}, {
		Name: "contains", Params: params(text("t")), Result: Bools,
		Doc: "Whether `t` occurs in the string.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(strings.Contains(a[0].Str(), a[1].Str())) },
	}, {
		Name: "startsWith", Params: params(text("t")), Result: Bools,
		Doc: "Whether the string starts with `t`.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(strings.HasPrefix(a[0].Str(), a[1].Str())) },
	}, {
		Name: "endsWith", Params: params(text("t")), Result: Bools,
		Doc: "Whether the string ends with `t`.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(strings.HasSuffix(a[0].Str(), a[1].Str())) },
	}, {
		Name: "replace", Params: params(text("old"), text("new")), Effects: Fails, Result: Strings,
		Doc: "The string with every `old` replaced. An empty `old` matches around each character.",
		Fn: func(_ *Runtime, a []Value) Value {
			s, old := a[0].Str(), a[1].Str()
			if growth := a[2].StrLen() - a[1].StrLen(); a[0].StrLen()+growth*int64(strings.Count(s, old)) > MaxStringLength {
				panic(stringTooLong())
			}
			return String(strings.ReplaceAll(s, old, a[2].Str()))
		},
	}}
}

func stringConversions() []Builtin {
	return []Builtin{{
		Name: "toUpperCase", Aliases: aliases("toUpper"), Result: Strings,
		Doc: "The string in upper case, character by character.",
		Fn:  func(_ *Runtime, a []Value) Value { return String(mapCase(a[0].Str(), unicode.ToUpper)) },
	}, {
		Name: "toLowerCase", Aliases: aliases("toLower"), Result: Strings,
		Doc: "The string in lower case, character by character.",
		Fn:  func(_ *Runtime, a []Value) Value { return String(mapCase(a[0].Str(), unicode.ToLower)) },
	}, {
		Name: "toInteger", Result: Ints,
		Doc: "The decimal Integer that the trimmed string spells, or 0.",
		Fn: func(_ *Runtime, a []Value) Value {
			n, err := strconv.ParseInt(strings.TrimSpace(a[0].Str()), 10, 64)
			if err != nil {
				return Int(0)
			}
			return Int(n)
		},
	}, {
		Name: "toFloat", Result: Floats,
		Doc: "The decimal number that the trimmed string spells, or 0.0.",
		Fn: func(_ *Runtime, a []Value) Value {
			s := strings.TrimSpace(a[0].Str())
			f, err := strconv.ParseFloat(s, 64)
			if err != nil || strings.Trim(s, "+-.0123456789eE") != "" { // Go also reads "inf" and hexadecimal
				return Float(0)
			}
			return Float(f)
		},
	}}
}

// IndexOf returns the first position of t in s at or after from, or -1.
func IndexOf(s, t string, from int64) int64 {
	from = max(from, 0)
	if from > int64(len(s)) {
		return -1
	}
	if i := strings.Index(s[from:], t); i >= 0 {
		return from + int64(i)
	}
	return -1
}

// mapCase is strings.Map, except that it keeps bytes that are not valid UTF-8.
func mapCase(s string, convert func(rune) rune) string {
	out := make([]byte, 0, len(s))
	for len(s) > 0 {
		c, size := utf8.DecodeRuneInString(s)
		if c == utf8.RuneError {
			out = append(out, s[:size]...)
		} else {
			out = utf8.AppendRune(out, convert(c))
		}
		s = s[size:]
	}
	return string(out)
}
