package process

import "os"

// exitStatus is empty, as a JavaScript host delivers no signals.
var exitStatus map[os.Signal]int
