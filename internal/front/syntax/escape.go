package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unquote returns the value of a string token. An unknown escape keeps both of
// its characters. If there is half of a surrogate pair, lone is its offset in
// the token; otherwise it is 0.
func unquote(literal string) (text string, lone int) {
	const escapes, meanings = `ntrbf\"'/`, "\n\t\r\b\f\\\"'/"
	rest := literal[1 : len(literal)-1]
	var value strings.Builder
	for {
		at := strings.IndexByte(rest, '\\')
		if at < 0 {
			break
		}
		value.WriteString(rest[:at])
		rest = rest[at:]
		size := 2
		if i := strings.IndexByte(escapes, rest[1]); i >= 0 {
			value.WriteByte(meanings[i])
		} else if r, length := unicodeEscape(rest); length > 0 {
			if size = length; utf16.IsSurrogate(r) && lone == 0 {
				lone = len(literal) - 1 - len(rest)
			}
			value.WriteRune(r)
		} else {
			value.WriteString(rest[:size])
		}
		rest = rest[size:]
	}
	if value.Len() == 0 {
		return rest, 0
	}
	value.WriteString(rest)
	return value.String(), lone
}

const unitLength = len(`\u0000`)

// unicodeEscape decodes the \uXXXX, or the surrogate pair of them, that text
// begins with. The length is 0 if there is none.
func unicodeEscape(text string) (r rune, length int) {
	first, ok := codeUnit(text)
	if !ok {
		return 0, 0
	}
	second, _ := codeUnit(text[unitLength:])
	if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
		return pair, 2 * unitLength
	}
	return first, unitLength
}

func codeUnit(text string) (unit rune, ok bool) {
	if len(text) < unitLength || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	n, err := strconv.ParseUint(text[2:unitLength], 16, 16)
	return rune(n), err == nil
}
