// Package runtime holds the source of the packages below it, which is compiled
// into every native executable. They import only the standard library and each
// other.
package runtime

import "embed"

// Source is every Go file of the packages below, apart from their tests. A
// pattern cannot exclude, so these three match the names that don't end in
// "est.go".
//
//go:embed */*[^t].go */*[^s]t.go */*[^e]st.go
var Source embed.FS
