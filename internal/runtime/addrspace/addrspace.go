// Package addrspace tells how much address space `ulimit -v` leaves the process.
//
// When the system refuses it memory, Go ends the process with a dump of its
// goroutines, and nothing can catch that. So a program has to be stopped, with a
// message, shortly before.
package addrspace

// margin is kept free at all times, since Go reserves its heap in steps of 64 MB.
const margin = 96 << 20

// Available returns how many more bytes the process may safely map, if there is
// a limit. The result is negative once the process is too close to that limit.
func Available() (bytes int64, limited bool) {
	bytes, limited = unmapped()
	return bytes - margin, limited
}

// Fits reports whether the process may safely map so many more bytes.
func Fits(bytes int) bool {
	available, limited := Available()
	return !limited || available >= int64(bytes)
}
