// Package runtime holds the source of the packages below it, which is compiled
// into every native executable. They import only the standard library, each
// other, atomicfile, and the table in irdefs/builtin.
package runtime

import "embed"

// Source is every Go file of the packages below, apart from their tests. A
// pattern cannot exclude, so each of these matches the names that differ from
// "_test.go" at one place. A test checks that no file falls between them.
//
//go:embed */*[^t].go */*[^s]t.go */*[^e]st.go */*[^_]????.go
var Source embed.FS
