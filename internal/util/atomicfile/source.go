package atomicfile

import "embed"

// Source is this package's source without its tests, for building native executables.
//
//go:embed *[^t].go
var Source embed.FS
