//go:build amd64 || arm64

package jit

// run switches to generated code, and calls [dispatch] each time that stops, until dispatch
// reports that it has finished.
//
// Generated code has no write barriers, so run enters it only while the collector is not
// marking. Marking cannot start between that test and the next stop: it starts with the
// world stopped, and Go stops a goroutine neither in assembly nor in code that it doesn't know.
func run(m *Machine)
