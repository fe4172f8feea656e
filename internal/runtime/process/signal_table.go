//go:build !js

package process

import (
	"os"
	"syscall"
)

// exitStatus lists the signals that ask a process to end, each with the status
// that a shell shows for it.
var exitStatus = map[os.Signal]int{syscall.SIGHUP: 129, os.Interrupt: 130, syscall.SIGTERM: 143}
