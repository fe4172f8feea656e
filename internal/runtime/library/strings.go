package library

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

var stringFunctions = table{
	builtin.StringLength:  func(_ *Runtime, a []rt.Value) rt.Value { return rt.Int(a[0].StrLen()) },
	builtin.StringIsEmpty: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(a[0].StrLen() == 0) },
	builtin.StringSubstring: func(r *Runtime, a []rt.Value) rt.Value {
		return r.Cut(a[0], a[1].Int(), argument(a, 2, rt.Int(rt.MaxStringLength)).Int())
	},
	builtin.StringCharAt:     func(_ *Runtime, a []rt.Value) rt.Value { return a[0].CharAt(a[1].Int()) },
	builtin.StringCharCodeAt: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Int(a[0].ByteAt(a[1].Int())) },
	builtin.StringConcat:     func(r *Runtime, a []rt.Value) rt.Value { return r.Append(a[0], a[1]) },
	builtin.StringTrim:       func(_ *Runtime, a []rt.Value) rt.Value { return rt.String(strings.TrimSpace(a[0].Str())) },
	builtin.StringSplit:      func(_ *Runtime, a []rt.Value) rt.Value { return split(a[0].Str(), a[1].Str()).Value() },

	builtin.StringIndexOf: func(_ *Runtime, a []rt.Value) rt.Value {
		return rt.Int(rt.IndexOf(a[0].Str(), a[1].Str(), argument(a, 2, rt.Int(0)).Int()))
	},
	builtin.StringLastIndexOf: func(_ *Runtime, a []rt.Value) rt.Value {
		from := min(argument(a, 2, rt.Int(rt.MaxStringLength)).Int(), a[0].StrLen())
		if from < 0 {
			return rt.Int(-1)
		}
		return rt.Int(int64(strings.LastIndex(a[0].Substring(0, from+a[1].StrLen()).Str(), a[1].Str())))
	},
	builtin.StringContains:   func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(strings.Contains(a[0].Str(), a[1].Str())) },
	builtin.StringStartsWith: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(strings.HasPrefix(a[0].Str(), a[1].Str())) },
	builtin.StringEndsWith:   func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(strings.HasSuffix(a[0].Str(), a[1].Str())) },
	builtin.StringReplace: func(_ *Runtime, a []rt.Value) rt.Value {
		s, old := a[0].Str(), a[1].Str()
		length := a[0].StrLen() + (a[2].StrLen()-a[1].StrLen())*int64(strings.Count(s, old))
		if length > rt.MaxStringLength {
			panic(rt.StringTooLong())
		}
		rt.CheckAlloc(int(length))
		return rt.String(strings.ReplaceAll(s, old, a[2].Str()))
	},

	builtin.StringToUpper:         func(_ *Runtime, a []rt.Value) rt.Value { return mapCase(a[0].Str(), unicode.ToUpper) },
	builtin.StringToLower:         func(_ *Runtime, a []rt.Value) rt.Value { return mapCase(a[0].Str(), unicode.ToLower) },
	builtin.StringToIntegerOrNull: func(_ *Runtime, a []rt.Value) rt.Value { return parseInteger(a[0].Str()) },
	builtin.StringToFloatOrNull:   func(_ *Runtime, a []rt.Value) rt.Value { return parseFloat(a[0].Str()) },
	builtin.StringToInteger:       strict(parseInteger, "an Integer", builtin.StringToIntegerOrNull),
	builtin.StringToFloat:         strict(parseFloat, "a Float", builtin.StringToFloatOrNull),
}

// split counts the pieces first, so that it allocates nothing but the result.
func split(s, separator string) *rt.Array {
	count := strings.Count(s, separator) + 1
	if separator == "" {
		count -= 2 // Count finds it before each character, and at the end
	}
	return rt.ArrayOf(count, func(int) rt.Value {
		var piece string
		if separator == "" {
			_, size := utf8.DecodeRuneInString(s)
			piece, s = s[:size], s[size:]
		} else {
			piece, s, _ = strings.Cut(s, separator)
		}
		return rt.String(piece)
	})
}

// mapCase is strings.Map, except that it keeps bytes that are not valid UTF-8.
func mapCase(s string, convert func(rune) rune) rt.Value {
	rt.CheckAlloc(2 * len(s))
	out := make([]byte, 0, len(s))
	first := byte('A') // of the ASCII letters that change
	if convert('a') != 'a' {
		first = 'a'
	}
	for len(s) > 0 {
		if c := s[0]; c < utf8.RuneSelf {
			if c-first <= 'z'-'a' {
				c ^= 'a' ^ 'A'
			}
			out, s = append(out, c), s[1:]
			continue
		}
		c, size := utf8.DecodeRuneInString(s)
		if c == utf8.RuneError {
			out = append(out, s[:size]...)
		} else {
			out = utf8.AppendRune(out, convert(c))
		}
		s = s[size:]
	}
	if len(out) > rt.MaxStringLength {
		panic(rt.StringTooLong())
	}
	return rt.String(string(out))
}

// parseInteger returns the Integer that s spells, or null.
func parseInteger(s string) rt.Value {
	if n, ok := rt.SpelledInt(s); ok {
		return rt.Int(n)
	}
	n, err := strconv.ParseInt(strings.TrimSpace(s), 10, 64)
	if err != nil {
		return rt.Null()
	}
	return rt.Int(n)
}

// parseFloat returns the Float that s spells, or null.
func parseFloat(s string) rt.Value {
	s = strings.TrimSpace(s)
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || strings.ContainsFunc(s, isNoPartOfDecimal) { // Go also reads "inf" and hexadecimal
		return rt.Null()
	}
	return rt.Float(f)
}

func isNoPartOfDecimal(c rune) bool { return c > '9' && c != 'e' && c != 'E' }

// strict returns a conversion that fails where parse gives null.
func strict(parse func(string) rt.Value, what string, lenient builtin.ID) Function {
	return func(_ *Runtime, a []rt.Value) rt.Value {
		n := parse(a[0].Str())
		if n.IsNull() {
			panic(rt.Errorf("cannot convert %s to %s; %s gives null for such text", quoted(a[0].Str()), what, lenient.Builtin().Name))
		}
		return n
	}
}

// quoted returns the start of s in quotes, for a message.
func quoted(s string) string {
	const longest = 60
	if len(s) > longest {
		return fmt.Sprintf("%.*q...", longest, s)
	}
	return strconv.Quote(s)
}
