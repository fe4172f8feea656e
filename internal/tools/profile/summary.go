package profile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// summaryRows is the most functions, and lines, that a summary lists.
const summaryRows = 10

// A share is the time in a function or a line itself, and that with what it calls.
type share struct{ self, total time.Duration }

// function returns what all calls of one function have in common.
func (c Call) function() Call { return Call{Func: c.Func, File: c.File} }

// Summary lists the functions and the lines that took the most time themselves.
func (p Profile) Summary() string {
	var whole time.Duration
	var samples int64
	for _, stack := range p.Stacks {
		whole, samples = whole+stack.Time, samples+stack.Samples
	}
	if samples == 0 {
		return fmt.Sprintf("Profile: the run ended after %v, before the first sample.\n", p.Duration.Round(time.Microsecond))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Profile: %v, %d samples\n", p.Duration.Round(time.Millisecond), samples)
	table := func(heading string, group func(Call) Call, label func(Call) string) {
		fmt.Fprintf(&text, "\n  self   total  %s\n", heading)
		shares := p.shares(group)
		hottest := slices.SortedFunc(maps.Keys(shares), func(a, b Call) int {
			return cmp.Or(cmp.Compare(shares[b].self, shares[a].self), cmp.Compare(shares[b].total, shares[a].total),
				cmp.Compare(a.Func, b.Func), cmp.Compare(a.Line, b.Line))
		})
		for _, call := range hottest[:min(len(hottest), summaryRows)] {
			percent := func(d time.Duration) float64 { return 100 * d.Seconds() / whole.Seconds() }
			fmt.Fprintf(&text, "%5.1f%%  %5.1f%%  %s\n", percent(shares[call].self), percent(shares[call].total), label(call))
		}
	}
	table("function", Call.function, func(c Call) string { return fmt.Sprintf("%s (%s)", c.Func, c.File.Name) })
	table("line", func(c Call) Call { return Call{File: c.File, Line: c.Line, Text: c.Text} }, func(c Call) string {
		return fmt.Sprintf("%s:%d  %.80s", c.File.Name, c.Line, strings.TrimSpace(c.Text))
	})
	return text.String()
}

// shares adds up the time of each group of calls. Recursion counts once.
func (p Profile) shares(group func(Call) Call) map[Call]share {
	shares := map[Call]share{}
	for _, stack := range p.Stacks {
		seen := map[Call]bool{}
		for depth, call := range stack.Calls {
			key := group(call)
			s := shares[key]
			if depth == 0 {
				s.self += stack.Time
			}
			if !seen[key] {
				s.total += stack.Time
			}
			shares[key], seen[key] = s, true
		}
	}
	return shares
}
