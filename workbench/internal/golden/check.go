package golden

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Subject is a text that checks are matched with, such as the program after a pass.
type Subject struct {
	Kind string // "before", "after", or "in"
	Name string // a pass, or one of [Sections]
}

func (s Subject) String() string { return s.Kind + " " + s.Name }

// Sections are the names of the subjects of kind "in". The first is the default.
var Sections = []string{"result", "remarks", "diagnostics", "output", "standard error", "error", "exit code"}

// A Script is the checks of one subject, in order.
type Script struct {
	Subject
	Line   int // where the case first speaks of the subject
	checks []check
}

// A check is one `check`, `check-next` or `check-not` line of a case.
type check struct {
	key, pattern string
	line         int
}

// subject starts a script.
func (c *Case) subject(kind, name string, line int) error {
	if kind == "in" && !slices.Contains(Sections, name) {
		return fmt.Errorf("`in` takes one of: %s", strings.Join(Sections, ", "))
	}
	c.Scripts = append(c.Scripts, &Script{Subject: Subject{kind, name}, Line: line})
	return nil
}

func (c *Case) check(key, pattern string, line int) error {
	if c.Scripts == nil {
		c.Scripts = []*Script{{Subject: Subject{"in", Sections[0]}, Line: line}}
	}
	s := c.Scripts[len(c.Scripts)-1]
	if pattern == "" {
		return fmt.Errorf("%s needs the text to look for", key)
	} else if key == "check-next" && (s.checks == nil || s.checks[len(s.checks)-1].key == "check-not") {
		return errors.New("check-next must follow a check or another check-next")
	}
	s.checks = append(s.checks, check{key, pattern, line})
	return nil
}

// Match returns an error for the first check that a text fails. Captures holds what
// [[NAME:REGEXP]] has matched so far in the case, and gains the script's own.
func (s *Script) Match(file, text string, captures map[string]string) error {
	m := &matcher{file: file, subject: s.Subject, lines: strings.Split(strings.TrimSuffix(text, "\n"), "\n"), captures: captures}
	var absent []check
	for _, c := range s.checks {
		if c.key == "check-not" {
			absent = append(absent, c)
			continue
		}
		re, err := m.compile(c)
		if err != nil {
			return err
		}
		at := m.find(re, m.next, len(m.lines))
		if at < 0 || c.key == "check-next" && at != m.next {
			return m.missing(c, re)
		}
		if err := m.exclude(absent, at); err != nil {
			return err
		}
		groups := re.FindStringSubmatch(m.lines[at])
		for i, name := range re.SubexpNames() {
			captures[name] = groups[i]
		}
		absent, m.next = nil, at+1
	}
	return m.exclude(absent, len(m.lines))
}

// A matcher is the state of one call of [Script.Match].
type matcher struct {
	file     string
	subject  Subject
	lines    []string
	next     int // the line after the last match
	captures map[string]string
}

// special matches {{REGEXP}}, [[NAME:REGEXP]] and [[NAME]]. A regexp may end in a bracket.
const special = `\{\{(.+?\}*)\}\}|\[\[([A-Za-z_]\w*)(?::(.+?\]*))?\]\]`

// compile turns the pattern of a check into a regexp.
func (m *matcher) compile(c check) (*regexp.Regexp, error) {
	blanks := regexp.MustCompile(`[ \t]+`)
	literal := func(text string) string { return blanks.ReplaceAllLiteralString(regexp.QuoteMeta(text), `[ \t]+`) }
	var re strings.Builder
	var own []string
	done := 0
	for _, at := range regexp.MustCompile(special).FindAllStringSubmatchIndex(c.pattern, -1) {
		group := func(n int) string { return c.pattern[max(at[2*n], 0):max(at[2*n+1], 0)] }
		re.WriteString(literal(c.pattern[done:at[0]]))
		captured, known := m.captures[group(2)]
		switch done = at[1]; {
		case group(1) != "":
			re.WriteString("(?:" + group(1) + ")")
		case group(3) != "":
			re.WriteString("(?P<" + group(2) + ">" + group(3) + ")")
			own = append(own, group(2))
		case !known || slices.Contains(own, group(2)):
			return nil, m.errorf(c, "[[%s]] must be captured by an earlier check", group(2))
		default:
			re.WriteString(whole(captured))
		}
	}
	compiled, err := regexp.Compile(re.String() + literal(c.pattern[done:]))
	if err != nil {
		return nil, m.errorf(c, "%v", err)
	}
	return compiled, nil
}

// whole matches a captured text, but not as the start of a longer name: %1 is not %12.
func whole(text string) string {
	if regexp.MustCompile(`\w$`).MatchString(text) {
		return regexp.QuoteMeta(text) + `\b`
	}
	return regexp.QuoteMeta(text)
}

// find returns the first matching line in a range, or -1.
func (m *matcher) find(re *regexp.Regexp, from, to int) int {
	if i := slices.IndexFunc(m.lines[from:to], re.MatchString); i >= 0 {
		return from + i
	}
	return -1
}

// exclude tests check-not lines on what lies between the last match and another.
func (m *matcher) exclude(absent []check, to int) error {
	for _, c := range absent {
		re, err := m.compile(c)
		if err != nil {
			return err
		} else if at := m.find(re, m.next, to); at >= 0 {
			return m.errorf(c, "but this line %s matches:\n%s", m.subject, m.excerpt(at))
		}
	}
	return nil
}
