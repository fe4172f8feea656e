package rt

import "strings"

// IndexOf returns the first position of t in s at or after from, or -1.
func IndexOf(s, t string, from int64) int64 {
	from = max(from, 0)
	if from > int64(len(s)) {
		return -1
	}
	if i := strings.Index(s[from:], t); i >= 0 {
		return from + int64(i)
	}
	return -1
}
