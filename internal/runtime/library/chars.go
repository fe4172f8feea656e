package library

import (
	"unicode"
	"unicode/utf8"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// charFunctions are the built-ins that take text by code points. A byte that is not
// UTF-8 counts as one.
var charFunctions = table{
	builtin.StringChars: func(_ *Runtime, a []rt.Value) rt.Value { return split(a[0].Str(), "").Value() },
	builtin.StringCharCount: func(r *Runtime, a []rt.Value) rt.Value {
		if a[0].StrLen() <= unindexed {
			return rt.Int(int64(utf8.RuneCountInString(a[0].Str())))
		}
		return rt.Int(r.chars.of(a[0]).count())
	},
	builtin.StringSliceChars: func(r *Runtime, a []rt.Value) rt.Value {
		return a[0].Substring(r.chars.offset(a[0], a[1].Int()), r.chars.offset(a[0], argument(a, 2, rt.Int(rt.MaxStringLength)).Int()))
	},
	builtin.StringCodePointAt: func(r *Runtime, a []rt.Value) rt.Value {
		c, size := utf8.DecodeRuneInString(a[0].Str()[r.chars.offset(a[0], a[1].Int()):])
		switch {
		case a[1].Int() < 0 || size == 0:
			return rt.Int(-1)
		case c == utf8.RuneError && size == 1:
			panic(rt.Errorf("String.codePointAt: the text is not UTF-8 at character %d", a[1].Int()))
		}
		return rt.Int(int64(c))
	},
	builtin.FromCodePoint: func(_ *Runtime, a []rt.Value) rt.Value {
		n := a[0].Int()
		if uint64(n) > unicode.MaxRune || !utf8.ValidRune(rune(n)) {
			panic(rt.Errorf("fromCodePoint: %d is not the code point of a character", n))
		}
		return rt.String(string(rune(n)))
	},
}

const (
	unindexed   = 32 // so many characters are counted from the start, without an index
	markSpacing = 8  // characters between two marks of a [charIndex]
)

// charIndexes remembers where the characters are in the long Strings that were last taken
// by code point. Without it, a loop over positions would take quadratic time.
type charIndexes struct {
	recent [4]charIndex
	oldest int
}

// A charIndex is built only as far as it has been needed.
type charIndex struct {
	text  rt.Value
	marks []int32 // the offset of every markSpacing-th character; the last may be the length
}

func (c *charIndexes) of(s rt.Value) *charIndex {
	for i := range c.recent {
		if c.recent[i].text == s {
			return &c.recent[i]
		}
	}
	x := &c.recent[c.oldest]
	c.oldest = (c.oldest + 1) % len(c.recent)
	x.text, x.marks = s, append(x.marks[:0], 0)
	return x
}

// offset returns the byte at which character i of s starts, clamped to s.
func (c *charIndexes) offset(s rt.Value, i int64) int64 {
	switch {
	case i >= s.StrLen():
		return s.StrLen()
	case i < unindexed:
		return int64(skipChars(s.Str(), 0, int(i)))
	}
	x := c.of(s)
	mark := x.reach(int(i / markSpacing))
	return int64(skipChars(s.Str(), int(x.marks[mark]), int(i)-mark*markSpacing))
}

// reach extends the marks up to a wanted one, and returns that, or the last if the text ends first.
func (x *charIndex) reach(wanted int) int {
	text := x.text.Str()
	for last := int(x.marks[len(x.marks)-1]); len(x.marks) <= wanted && last < len(text); {
		last = skipChars(text, last, markSpacing)
		x.marks = append(x.marks, int32(last))
	}
	return min(wanted, len(x.marks)-1)
}

func (x *charIndex) count() int64 {
	whole := x.reach(rt.MaxStringLength) - 1
	return int64(whole*markSpacing + utf8.RuneCountInString(x.text.Str()[x.marks[whole]:]))
}

// skipChars returns the offset that is n characters after another, or the length of s.
func skipChars(s string, offset, n int) int {
	for ; n > 0 && offset < len(s); n-- {
		if s[offset] < utf8.RuneSelf {
			offset++
		} else {
			_, size := utf8.DecodeRuneInString(s[offset:])
			offset += size
		}
	}
	return offset
}
