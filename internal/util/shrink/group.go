package shrink

import (
	"slices"
	"strings"
)

// A group is a pair of round brackets with what they hold, as offsets in the whole text.
type group struct {
	from, to int
	inner    []token // the groups and other tokens right inside it
}

// groups lists the groups of some lines, outermost first.
func groups(lines []string) (all []*group) {
	var open []*group
	offset := 0
	for _, line := range lines {
		for _, t := range tokens(line) {
			at := token{offset + t.from, offset + t.to}
			if line[t.from] == '(' {
				g := &group{from: at.from}
				all, open = append(all, g), append(open, g)
				continue
			} else if last := len(open) - 1; line[t.from] == ')' && last >= 0 {
				open[last].to, at.from, open = at.to, open[last].from, open[:last]
			}
			if last := len(open) - 1; last >= 0 {
				open[last].inner = append(open[last].inner, at)
			}
		}
		offset += len(line)
	}
	return slices.DeleteFunc(all, func(g *group) bool { return g.to == 0 })
}

// simplifyGroups deletes a group, or puts in its place one thing that it holds. That suits
// S-expressions, whose blocks don't end on lines of their own.
func (s *shrinker) simplifyGroups() (shrank bool) {
	text, all := strings.Join(s.lines, ""), groups(s.lines)
	if !strings.HasPrefix(strings.TrimSpace(text), "(") {
		return false // by now, any comment before an S-expression is gone
	}
	for i := 0; i < len(all); i++ {
		head, tail := text[:all[i].from], text[all[i].to:]
		forms := []string{strings.TrimRight(head, " \t\n") + tail}
		for _, t := range all[i].inner {
			forms = append(forms, head+text[t.from:t.to]+tail)
		}
		if slices.ContainsFunc(forms, func(form string) bool { return s.replace(0, len(s.lines), slices.Collect(strings.Lines(form))...) }) {
			text, all, shrank = strings.Join(s.lines, ""), groups(s.lines), true
			i--
		}
	}
	return shrank
}
