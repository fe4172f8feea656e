// Package library is the state of a run, and the built-in functions and methods.
package library

import "github.com/hkc/hkc/internal/runtime/rt"

// The names that are moving here from package rt.
type (
	Config  = rt.Config
	Runtime = rt.Runtime
	Host    = rt.Host
	Target  = rt.Target
)

// ClosedPipeStatus is the status that a shell shows for death by SIGPIPE.
const ClosedPipeStatus = rt.ClosedPipeStatus

// New returns a Runtime whose Engine is still to be set.
func New(config Config) *Runtime { return rt.New(config) }

// IsClosedPipe reports whether a write failed because its reader has gone.
func IsClosedPipe(err error) bool { return rt.IsClosedPipe(err) }
