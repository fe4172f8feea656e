package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexer cuts text into tokens on demand. It reports nothing, so a copy of it
// serves to look ahead; a lexical fault is a token that no rule accepts.
type lexer struct {
	text   string
	offset int
}

func (l *lexer) scan() token {
	newline := l.skipSpace()
	start := l.offset
	kind := l.scanKind()
	return token{kind, newline, NoItem, start, l.offset}
}

// skipSpace skips white space and comments, and reports whether a line began.
func (l *lexer) skipSpace() (newline bool) {
	newline = l.offset == 0
	for l.offset < len(l.text) {
		switch c := l.text[l.offset]; {
		case c == ' ' || c == '\t':
			l.offset++
		case c == '\n' || c == '\r':
			l.offset++
			newline = true
		case c == '#' || c == '/' && l.at(1) == '/':
			l.skipComment()
		case c == '/' && l.at(1) == '*':
			start := l.offset
			if !l.skipComment() {
				return newline
			}
			newline = newline || strings.ContainsAny(l.text[start:l.offset], "\r\n")
		case ' ' < c && c < utf8.RuneSelf:
			return newline
		default:
			r, size := utf8.DecodeRuneInString(l.text[l.offset:])
			if !unicode.IsSpace(r) {
				return newline
			}
			l.offset += size
		}
	}
	return newline
}

// skipComment skips the comment that begins here, unless it is never closed.
func (l *lexer) skipComment() (closed bool) {
	if l.at(0) == '/' && l.at(1) == '*' {
		comment, _, closed := strings.Cut(l.text[l.offset+2:], "*/")
		if closed {
			l.offset += len("/**/") + len(comment)
		}
		return closed
	}
	for l.offset < len(l.text) && l.text[l.offset] != '\n' && l.text[l.offset] != '\r' {
		l.offset++
	}
	return true
}

// at returns a byte ahead, or 0 past the end.
func (l *lexer) at(distance int) byte {
	if i := l.offset + distance; i < len(l.text) {
		return l.text[i]
	}
	return 0
}

func (l *lexer) scanKind() kind {
	if l.offset == len(l.text) {
		return tEOF
	}
	switch c := l.text[l.offset]; {
	case isLetter(c):
		return l.scanWord()
	case isDigit(c):
		return l.scanNumber()
	case c == '"' || c == '\'':
		return l.scanString(c)
	case c == '/' && l.at(1) == '*':
		l.offset = len(l.text)
		return tOpenComment
	case c >= utf8.RuneSelf:
		r, size := utf8.DecodeRuneInString(l.text[l.offset:])
		if unicode.IsLetter(r) {
			return l.scanWord()
		}
		l.offset += size
		return tIllegal
	}
	if l.at(1) > ' ' {
		if k := pairKind(l.text[l.offset : l.offset+2]); k != tIllegal {
			l.offset += 2
			return k
		}
	}
	l.offset++
	return singleKind(l.text[l.offset-1])
}

func (l *lexer) scanWord() kind {
	start, end := l.offset, l.offset
	for end < len(l.text) {
		if c := l.text[end]; isLetter(c) || isDigit(c) {
			end++
		} else if c < utf8.RuneSelf {
			break
		} else if r, size := utf8.DecodeRuneInString(l.text[end:]); unicode.In(r, unicode.L, unicode.N, unicode.M) {
			end += size
		} else {
			break
		}
	}
	l.offset = end
	return wordKind(l.text[start:end])
}

func (l *lexer) scanNumber() kind {
	if l.at(0) == '0' && l.at(1)|0x20 == 'x' && l.skipDigits(len("0x"), isHexDigit) {
		return tInt
	}
	l.skipDigits(0, isDigit)
	hasFraction := l.at(0) == '.' && l.skipDigits(len("."), isDigit)
	marker := len("e")
	if l.at(1) == '+' || l.at(1) == '-' {
		marker++
	}
	if hasExponent := l.at(0)|0x20 == 'e' && l.skipDigits(marker, isDigit); hasFraction || hasExponent {
		return tFloat
	}
	return tInt
}

// skipDigits skips a prefix of so many bytes and the digits after it, if there are any.
func (l *lexer) skipDigits(prefix int, is func(byte) bool) (found bool) {
	if !is(l.at(prefix)) {
		return false
	}
	for l.offset += prefix; is(l.at(0)); {
		l.offset++
	}
	return true
}

func (l *lexer) scanString(quote byte) kind {
	for i := l.offset + 1; i < len(l.text); i++ {
		switch l.text[i] {
		case '\\':
			i++
		case quote:
			l.offset = i + 1
			return tString
		}
	}
	l.offset = len(l.text)
	return tOpenString
}

func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isHexDigit(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
