package shrink

import (
	"slices"
	"strings"
)

// Text returns the smallest text that it can reach from the given one, by edits
// that each pass the test. Every edit shortens the text, so it ends.
func Text(text string, test func(string) bool) string {
	s := &shrinker{lines: slices.Collect(strings.Lines(text)), test: test, tried: map[string]bool{}}
	for s.dropBlocks() || s.dropRuns() || s.unwrapBlocks() || s.simplifyLines() || s.simplifyGroups() || s.isolateBlock() {
	}
	return strings.Join(s.lines, "")
}

type shrinker struct {
	lines []string
	test  func(string) bool
	tried map[string]bool
}

// maxRemembered bounds the size of the failed texts that are kept, in bytes.
const maxRemembered = 4 << 10

// replace puts other lines in place of lines[from:to], if the test allows.
func (s *shrinker) replace(from, to int, with ...string) bool {
	lines := slices.Concat(s.lines[:from], with, s.lines[to:])
	text := strings.Join(lines, "")
	if s.tried[text] {
		return false
	}
	if s.test(text) {
		s.lines = lines
		return true
	}
	if len(text) <= maxRemembered {
		s.tried[text] = true
	}
	return false
}

// dropRuns deletes runs of lines, from long runs down to two lines.
func (s *shrinker) dropRuns() (shrank bool) {
	for size := len(s.lines) / 2; size > 1; size = size * 2 / 3 {
		for from := len(s.lines) - size; from >= 0; from -= max(size/4, 1) {
			if from+size <= len(s.lines) && balanced(s.lines[from:from+size]) && s.replace(from, from+size) {
				shrank = true
			}
		}
	}
	return shrank
}

// dropBlocks deletes each line, with the block that it opens. It starts with the
// outermost blocks, since deleting those removes most.
func (s *shrinker) dropBlocks() (shrank bool) {
	for from := 0; from < len(s.lines); {
		if end := s.blockEnd(from); end >= 0 && s.replace(from, end+1) {
			shrank = true
		} else {
			from++
		}
	}
	return shrank
}

// unwrapBlocks keeps one arm of each block in place of the whole, or drops the
// last arm.
func (s *shrinker) unwrapBlocks() (shrank bool) {
	for from := 0; from < len(s.lines); from++ {
		if end := s.blockEnd(from); end > from && s.unwrap(from, end) {
			shrank = true
			from--
		}
	}
	return shrank
}

func (s *shrinker) unwrap(from, end int) bool {
	arm, depth := from, 0
	for i := from + 1; i <= end; i++ {
		net, lowest := nesting(s.lines[i])
		if depth+lowest < 0 { // as `} else {` and the last line do
			if s.replace(from, end+1, reindent(s.lines[arm+1:i], indentation(s.lines[from]))...) || i < end && s.replace(i, end) {
				return true
			}
			arm = i
		}
		depth += net
	}
	return false
}

// isolateBlock keeps nothing but the inside of one block, as a script.
func (s *shrinker) isolateBlock() bool {
	for from := range s.lines {
		if end := s.blockEnd(from); end > from+1 && s.replace(0, len(s.lines), reindent(s.lines[from+1:end], "")...) {
			return true
		}
	}
	return false
}

// reindent moves lines left, until the first has no more than some indentation.
func reindent(lines []string, indent string) []string {
	moved := slices.Clone(lines)
	for i, line := range lines {
		if rest, ok := strings.CutPrefix(line, indentation(lines[0])); ok && len(indent+rest) < len(line) {
			moved[i] = indent + rest
		}
	}
	return moved
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// blockEnd returns the line that closes what a line opens, which may be that
// line itself, or -1 if the line closes something earlier.
func (s *shrinker) blockEnd(from int) int {
	if _, lowest := nesting(s.lines[from]); lowest < 0 {
		return -1
	}
	depth := 0
	for i := from; i < len(s.lines); i++ {
		net, _ := nesting(s.lines[i])
		if depth += net; depth <= 0 {
			return i
		}
	}
	return -1
}

// simplifyLines tries the shorter forms of each line.
func (s *shrinker) simplifyLines() (shrank bool) {
	for i := range s.lines {
		for slices.ContainsFunc(simpler(s.lines[i]), func(line string) bool { return s.replace(i, i+1, line) }) {
			shrank = true
		}
	}
	return shrank
}

func balanced(lines []string) bool {
	depth := 0
	for _, line := range lines {
		net, _ := nesting(line)
		depth += net
	}
	return depth == 0
}
