// Package spell finds the name that a misspelt one was meant to be.
package spell

import (
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// maxLength bounds the work on one pair of names, which is quadratic.
const maxLength = 100

// Nearest returns the candidate closest to name, or "" if none is close enough
// to be a likely slip. Case is ignored. Of equally close candidates it takes the
// least, so their order doesn't matter.
func Nearest(name string, candidates []string) string {
	want, length := strings.ToLower(name), utf8.RuneCountInString(name)
	if length > maxLength {
		return ""
	}
	best, limit := "", min((length+1)/3, 3)
	for _, candidate := range candidates {
		if candidate == name || len(candidate) > 4*maxLength {
			continue
		}
		if n := utf8.RuneCountInString(candidate); n > length+limit || n < length-limit {
			continue
		}
		// Swapping two neighbours counts as one edit.
		d := edlib.OSADamerauLevenshteinDistance(want, strings.ToLower(candidate))
		if d < limit || d == limit && (best == "" || candidate < best) {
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
