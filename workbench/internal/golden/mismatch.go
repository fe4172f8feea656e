package golden

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hbollon/go-edlib"
)

func (m *matcher) errorf(c check, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s %s\n%s", m.file, c.line, c.key, c.pattern, fmt.Sprintf(format, args...))
}

// missing explains a check that did not find its line.
func (m *matcher) missing(c check, re *regexp.Regexp) error {
	switch earlier := m.find(re, 0, m.next); {
	case len(m.lines) == 1 && m.lines[0] == "":
		return m.errorf(c, "there is no text %s", m.subject)
	case c.key == "check-next" && m.next < len(m.lines):
		return m.errorf(c, "the next line %s is another:\n%s", m.subject, m.excerpt(m.next))
	case earlier >= 0:
		return m.errorf(c, "the line %s that matches is not after line %d, which the last check took:\n%s", m.subject, m.next, m.excerpt(earlier))
	}
	return m.errorf(c, "no line %s matches; the nearest is:\n%s", m.subject, m.excerpt(m.nearest(c.pattern)))
}

// nearest returns the line, from the last match on, that has most in common with a pattern.
func (m *matcher) nearest(pattern string) int {
	want := regexp.MustCompile(special).ReplaceAllString(pattern, "")
	best, most := min(m.next, len(m.lines)-1), float32(0)
	for i := m.next; i < len(m.lines); i++ {
		if score := edlib.SorensenDiceCoefficient(want, strings.TrimSpace(m.lines[i]), 2); score > most {
			best, most = i, score
		}
	}
	return best
}

// excerpt shows a line among its neighbours.
func (m *matcher) excerpt(at int) string {
	const context = 3
	var shown []string
	for i := max(at-context, 0); i < min(at+context+1, len(m.lines)); i++ {
		mark := " "
		if i == at {
			mark = ">"
		}
		shown = append(shown, strings.TrimRight(fmt.Sprintf("%s %3d | %s", mark, i+1, m.lines[i]), " "))
	}
	return strings.Join(shown, "\n")
}
