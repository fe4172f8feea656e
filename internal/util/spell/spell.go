// Package spell finds the name that a misspelt one was meant to be.
package spell

import "strings"

// maxLength bounds the work on one pair of names, which is quadratic.
const maxLength = 100

// Nearest returns the candidate closest to name, or "" if none is close enough
// to be a likely slip. Case is ignored. Of equally close candidates it takes the
// least, so their order doesn't matter.
func Nearest(name string, candidates []string) string {
	want := []rune(strings.ToLower(name))
	if len(want) > maxLength {
		return ""
	}
	best, limit := "", min((len(want)+1)/3, 3)
	for _, candidate := range candidates {
		if candidate == name || len(candidate) > 4*maxLength {
			continue
		}
		got := []rune(strings.ToLower(candidate))
		if len(got) > len(want)+limit || len(got) < len(want)-limit {
			continue
		}
		if d := distance(want, got); d < limit || d == limit && (best == "" || candidate < best) {
			best, limit = candidate, d
		}
	}
	return best
}

// Hint returns "did you mean 'x'?" for the [Nearest] candidate, or "".
func Hint(name string, candidates []string) string {
	if nearest := Nearest(name, candidates); nearest != "" {
		return "did you mean '" + nearest + "'?"
	}
	return ""
}

// distance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	var rows [3][maxLength + 4]int
	older, above, row := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		above[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			substitute := above[j-1]
			if a[i-1] != b[j-1] {
				substitute++
			}
			row[j] = min(substitute, above[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, above, row = above, row, older
	}
	return above[len(b)]
}
