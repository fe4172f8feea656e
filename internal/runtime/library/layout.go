package library

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// layoutFunctions are the built-ins that lay text out in lines and columns.
var layoutFunctions = table{
	builtin.StringWidth: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Int(width(a[0].Str())) },
	builtin.StringPadStart: func(r *Runtime, a []rt.Value) rt.Value {
		return r.Append(padding(builtin.StringPadStart, a), a[0])
	},
	builtin.StringPadEnd: func(r *Runtime, a []rt.Value) rt.Value { return r.Append(a[0], padding(builtin.StringPadEnd, a)) },
	builtin.StringRepeat: func(_ *Runtime, a []rt.Value) rt.Value {
		if a[1].Int() < 0 {
			panic(rt.Errorf("String.repeat: the count is %d, and cannot be negative", a[1].Int()))
		}
		return rt.String(repeat(a[0].Str(), a[1].Int()))
	},
	builtin.StringTrimStart: func(_ *Runtime, a []rt.Value) rt.Value {
		return rt.String(strings.TrimLeftFunc(a[0].Str(), unicode.IsSpace))
	},
	builtin.StringTrimEnd: func(_ *Runtime, a []rt.Value) rt.Value {
		return rt.String(strings.TrimRightFunc(a[0].Str(), unicode.IsSpace))
	},
	builtin.StringLines: func(_ *Runtime, a []rt.Value) rt.Value {
		rest := a[0].Str()
		count := strings.Count(rest, "\n")
		if rest != "" && !strings.HasSuffix(rest, "\n") {
			count++
		}
		return rt.ArrayOf(count, func(int) rt.Value {
			line, after, ended := strings.Cut(rest, "\n")
			if rest = after; ended {
				line = strings.TrimSuffix(line, "\r")
			}
			return rt.String(line)
		}).Value()
	},
}

func repeat(s string, n int64) string {
	if s == "" {
		return ""
	} else if n > rt.MaxStringLength/int64(len(s)) {
		panic(rt.StringTooLong())
	}
	rt.CheckAlloc(len(s) * int(n))
	return strings.Repeat(s, int(n))
}

// padding returns what padStart or padEnd adds: the characters of the fill in turn while
// they fit, and then a space if a wide one left a column over.
func padding(id builtin.ID, a []rt.Value) rt.Value {
	fill := argument(a, 2, rt.String(" ")).Str()
	fillWidth := width(fill)
	if fillWidth == 0 {
		panic(rt.Errorf("%s: the fill %s takes no columns", id.Name(), quoted(fill)))
	}
	gap := max(a[1].Int(), 0) - width(a[0].Str())
	if gap <= 0 {
		return rt.String("")
	}
	whole, part := repeat(fill, gap/fillWidth), ""
	if gap %= fillWidth; gap > 0 {
		for at, c := range fill {
			if columns(c) > gap {
				part = fill[:at] + repeat(" ", gap)
				break
			}
			gap -= columns(c)
		}
	}
	return rt.String(whole + part)
}

func width(s string) (total int64) {
	for _, c := range s {
		total += columns(c)
	}
	return total
}

// columns returns how many columns of a terminal a character takes.
func columns(c rune) int64 {
	const softHyphen = 0xAD
	switch {
	case ' ' <= c && c < utf8.RuneSelf-1, c == softHyphen:
		return 1
	case unicode.In(c, unicode.Mn, unicode.Me, unicode.Cf, unicode.Cc, &joining):
		return 0
	case unicode.Is(&wide, c):
		return 2
	}
	return 1
}

// joining holds the characters that are no marks, but become part of the one before: the
// vowels and final consonants of Hangul, and the skin tones of emoji.
var joining = unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x1160, Hi: 0x11FF, Stride: 1}, {Lo: 0xD7B0, Hi: 0xD7FF, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0x1F3FB, Hi: 0x1F3FF, Stride: 1}},
}
