package shrink

import (
	"slices"
	"strings"
	"unicode"
)

// A token is a word, a string, a comment or one mark, as offsets in its line.
type token struct{ from, to int }

func tokens(line string) []token {
	var all []token
	line = strings.TrimSuffix(line, "\n")
	isWord := func(r rune) bool {
		return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII
	}
	for at := 0; at < len(line); {
		rest := line[at:]
		size := max(len(rest)-len(strings.TrimLeftFunc(rest, isWord)), 1)
		switch {
		case strings.HasPrefix(rest, "//"):
			size = len(rest)
		case rest[0] == '"':
			for size < len(rest)-1 && rest[size] != '"' {
				if rest[size] == '\\' {
					size++
				}
				size++
			}
			size = min(size+1, len(rest))
		}
		if strings.TrimSpace(rest[:size]) != "" {
			all = append(all, token{at, at + size})
		}
		at += size
	}
	return all
}

// bracket returns 1 for a token that opens, -1 for one that closes, or else 0.
func bracket(line string, t token) int {
	switch line[t.from] {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// nesting returns how much deeper a line ends than it starts, and the least
// depth that it reaches on the way.
func nesting(line string) (net, lowest int) {
	for _, t := range tokens(line) {
		net += bracket(line, t)
		lowest = min(lowest, net)
	}
	return net, lowest
}

// simpler returns shorter forms of a line, shortest first. In each, a run of
// tokens with balanced brackets is gone, or has become 0 or 1.
func simpler(line string) []string {
	const maxRun, maxTokens = 16, 200
	all := tokens(line)
	if len(all) > maxTokens {
		return nil
	}
	var forms []string
	for i, first := range all {
		depth := 0
		for n, last := range all[i:] {
			if depth += bracket(line, last); depth < 0 {
				break
			}
			if depth > 0 || n >= maxRun && i+n < len(all)-1 && bracket(line, last) == 0 {
				continue
			}
			head, tail := line[:first.from], line[last.to:]
			forms = append(forms, splice(head, tail))
			if last.to-first.from > 1 {
				forms = append(forms, head+"0"+tail, head+"1"+tail)
			}
		}
	}
	slices.SortStableFunc(forms, func(a, b string) int { return len(a) - len(b) })
	return forms
}

// splice joins what is left of a line, with no stray space at the cut.
func splice(head, tail string) string {
	if strings.TrimSpace(tail) == "" {
		return strings.TrimRight(head, " ") + strings.TrimLeft(tail, " ")
	}
	if head == "" || strings.HasSuffix(head, " ") {
		return head + strings.TrimLeft(tail, " ")
	}
	return head + tail
}
