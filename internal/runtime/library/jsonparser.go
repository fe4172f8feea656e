package library

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

const (
	maxJSONDepth  = 10_000
	maxJSONIndent = 16
)

var jsonValueFunctions = table{
	builtin.JSONParse: func(r *Runtime, a []rt.Value) rt.Value {
		p := jsonParser{r: r, text: withoutBOM(a[0].Str()), pending: make([]rt.Value, 0, 32)}
		v := p.value(0)
		if p.peek(); p.at < len(p.text) {
			p.expected("the end of the text")
		}
		return v
	},
	builtin.JSONStringify: func(r *Runtime, a []rt.Value) rt.Value {
		indent := argument(a, 1, rt.Int(0)).Int()
		if uint64(indent) > maxJSONIndent {
			panic(rt.Errorf("Json.stringify: indent must be from 0 to %d, got %d", maxJSONIndent, indent))
		}
		text := r.IndentedJSON(a[0], int(indent))
		if !utf8.ValidString(text.Str()) {
			panic(rt.NewError("cannot convert to JSON: a String is not UTF-8"))
		}
		return text
	},
}

// A jsonParser reads RFC 8259 straight into values. It stands in for encoding/json, which
// would build a tree of its own first. A string without escapes shares the bytes of the text.
type jsonParser struct {
	r       *Runtime
	text    string
	at      int
	pending []rt.Value // the items, or the keys and values, of the containers that are open
}

func (p *jsonParser) fail(problem string) {
	before := p.text[:p.at]
	line, column := strings.Count(before, "\n")+1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])+1
	panic(rt.Errorf("Json.parse: %s at line %d, column %d", problem, line, column))
}

func (p *jsonParser) expected(what string) {
	found := "the end of the text"
	if _, size := utf8.DecodeRuneInString(p.text[p.at:]); size > 0 {
		found = strconv.Quote(p.text[p.at : p.at+size])
	}
	p.fail(fmt.Sprintf("expected %s, found %s", what, found))
}

// peek skips white space, and returns the next byte, or 0 at the end.
func (p *jsonParser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// accept consumes the next byte if it is c, without skipping white space.
func (p *jsonParser) accept(c byte) bool {
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

func (p *jsonParser) value(depth int) rt.Value {
	switch c := p.peek(); {
	case c == '"':
		return p.string()
	case c == '-' || isDigit(c):
		return p.number()
	case c == '[':
		return rt.NewArray(p.members(']', depth)...).Value()
	case c == '{':
		return p.r.MapOf(p.members('}', depth)...).Value()
	case p.word("true"):
		return rt.Bool(true)
	case p.word("false"):
		return rt.Bool(false)
	case !p.word("null"):
		p.expected("a value")
	}
	return rt.Null()
}

func (p *jsonParser) word(word string) bool {
	found := strings.HasPrefix(p.text[p.at:], word)
	if found {
		p.at += len(word)
	}
	return found
}

// members reads an array or an object, and returns its items, or its keys and values in
// turn. They are valid until the next value is read.
func (p *jsonParser) members(closing byte, depth int) []rt.Value {
	if depth == maxJSONDepth {
		p.fail(fmt.Sprintf("the text is nested more than %d deep", maxJSONDepth))
	}
	base := len(p.pending)
	p.at++
	for more := p.peek() != closing; more; more = p.peek() == ',' && p.accept(',') {
		if closing == '}' {
			if p.peek() != '"' {
				p.expected("a key in double quotes")
			}
			if p.pending = append(p.pending, p.string()); p.peek() != ':' {
				p.expected(`":"`)
			}
			p.at++
		}
		item := p.value(depth + 1)
		if len(p.pending) >= cap(p.pending)-1 { // which leaves room for a key too
			p.grow(base)
		}
		p.pending = append(p.pending, item)
	}
	if !p.accept(closing) {
		p.expected(`"," or "` + string(closing) + `"`)
	}
	members := p.pending[base:]
	p.pending = p.pending[:base]
	return members
}

// grow makes room for more parts of the container whose first is at base.
func (p *jsonParser) grow(base int) {
	if len(p.pending)-base > rt.MaxArrayLength {
		p.fail(fmt.Sprintf("an array or object has more than %d parts", rt.MaxArrayLength))
	}
	p.r.Poll()
	p.pending = append(rt.Make[rt.Value](0, min(2*len(p.pending), base+rt.MaxArrayLength+2)), p.pending...)
}

func (p *jsonParser) string() rt.Value {
	p.at++
	plain := p.plain()
	if p.accept('"') {
		return rt.String(plain)
	}
	text := append(make([]byte, 0, 64), plain...)
	for !p.accept('"') {
		if !p.accept('\\') {
			p.expected("a closing quote")
		}
		text = append(utf8.AppendRune(text, p.escape()), p.plain()...)
	}
	return rt.String(string(text))
}

// plain reads the characters of a string up to a quote, an escape or a control character.
func (p *jsonParser) plain() string {
	text, start, end := p.text, p.at, p.at
	for end < len(text) {
		c := text[end]
		if c >= utf8.RuneSelf {
			_, size := utf8.DecodeRuneInString(text[end:])
			if size == 1 {
				p.at = end
				p.fail("the text is not UTF-8")
			}
			end += size
			continue
		}
		if c == '"' || c == '\\' || c < ' ' {
			break
		}
		end++
	}
	p.at = end
	return text[start:end]
}

// escape reads what follows a backslash.
func (p *jsonParser) escape() rune {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	for i := range len(letters) {
		if p.accept(letters[i]) {
			return rune(meanings[i])
		}
	}
	start := p.at - 1
	if !p.accept('u') {
		p.expected("an escape")
	}
	c := p.hexadecimal()
	if !utf16.IsSurrogate(c) {
		return c
	}
	if p.word(`\u`) {
		if c = utf16.DecodeRune(c, p.hexadecimal()); c != utf8.RuneError {
			return c
		}
	}
	p.at = start
	p.fail("an escape is half of a surrogate pair")
	return 0
}

func (p *jsonParser) hexadecimal() rune {
	const length = 4
	digits := p.text[p.at:min(p.at+length, len(p.text))]
	n, err := strconv.ParseUint(digits, 16, 16)
	if err != nil || len(digits) < length {
		p.expected("four hexadecimal digits")
	}
	p.at += length
	return rune(n)
}

// number gives an Integer for digits alone, if one can hold them, and else a Float.
func (p *jsonParser) number() rt.Value {
	const exactInInteger, exactInFloat = 18, 15 // digits
	start, sign, n, count := p.at, int64(1), int64(0), 0
	if p.accept('-') {
		sign = -1
	}
	if !p.accept('0') {
		n, count = p.digits(0)
	}
	decimals := 0
	if p.accept('.') {
		n, decimals = p.digits(n)
	}
	hasExponent := p.accept('e') || p.accept('E')
	switch {
	case hasExponent:
		if !p.accept('+') {
			p.accept('-')
		}
		p.digits(0)
	case decimals == 0 && count <= exactInInteger:
		return rt.Int(sign * n)
	case decimals == 0:
		if whole := parseInteger(p.text[start:p.at]); !whole.IsNull() {
			return whole
		}
	case count+decimals <= exactInFloat: // both operands are exact, so the quotient is rounded once
		return rt.Float(float64(sign) * float64(n) / powersOfTen[decimals])
	}
	f, err := strconv.ParseFloat(p.text[start:p.at], 64)
	if err != nil {
		p.at = start
		p.fail("a number is beyond the Floats")
	}
	return rt.Float(f)
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// digits reads one or more digits, and appends them to n, which may overflow.
func (p *jsonParser) digits(n int64) (_ int64, count int) {
	text, end := p.text, p.at
	for ; end < len(text) && isDigit(text[end]); end++ {
		n = 10*n + int64(text[end]-'0')
	}
	if count = end - p.at; count == 0 {
		p.expected("a digit")
	}
	p.at = end
	return n, count
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
