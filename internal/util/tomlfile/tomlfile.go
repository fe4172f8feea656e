// Package tomlfile decodes TOML that users wrote.
package tomlfile

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// MaxDepth is how deeply arrays and inline tables may nest, and how many parts
// a dotted key may have. The parser recurses once for each level, and its time
// grows with the square of a key's length.
const MaxDepth = 100

// Decode is [toml.Decode], except that text which nests more deeply than
// [MaxDepth] is a [toml.ParseError].
func Decode(text string, into any) (toml.MetaData, error) {
	at := tooDeep(text)
	if at < 0 {
		return toml.Decode(text, into)
	}
	before := text[:at]
	return toml.MetaData{}, toml.ParseError{
		Message: fmt.Sprintf("nested more than %d levels deep", MaxDepth),
		Position: toml.Position{
			Line: strings.Count(before, "\n") + 1, Col: at - strings.LastIndexByte(before, '\n'), Start: at, Len: 1,
		},
	}
}

// tooDeep returns the offset at which text passes [MaxDepth], or -1.
func tooDeep(text string) int {
	brackets, dots := 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		case '.':
			dots++
		case '=', ',', '\n':
			dots = 0
		case '#':
			for i+1 < len(text) && text[i+1] != '\n' {
				i++
			}
		case '"', '\'':
			i = endOfString(text, i)
		}
		if brackets > MaxDepth || dots >= MaxDepth {
			return i
		}
	}
	return -1
}

// endOfString returns the offset of the last quote of the string that starts at
// start, or the length of the text if there is none.
func endOfString(text string, start int) int {
	quote := text[start]
	delimiter := text[start : start+1]
	if triple := strings.Repeat(delimiter, 3); strings.HasPrefix(text[start:], triple) {
		delimiter = triple
	}
	for i := start + len(delimiter); i < len(text); i++ {
		if text[i] == '\\' && quote == '"' {
			i++
		} else if strings.HasPrefix(text[i:], delimiter) {
			end := i + len(delimiter) - 1
			for len(delimiter) == 3 && end+1 < len(text) && text[end+1] == quote {
				end++ // the content of a multi-line string may end in quotes
			}
			return end
		}
	}
	return len(text)
}
