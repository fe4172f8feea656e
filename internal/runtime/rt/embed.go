package rt

import "embed"

// Source is this package's source, from which native executables are built.
//
//go:embed *.go
var Source embed.FS
