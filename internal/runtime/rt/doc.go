// Package rt is the Hakorune runtime: values, operators, built-ins, errors and
// the host. The evaluators, the constant folder, the VM and native executables
// all use it, so they cannot disagree about a result or a message.
//
// An engine makes a [Runtime], sets its Engine hook, and hands its entry point
// to [Runtime.Main]. A failing operation panics with an [*Error]; the engine
// adds its frames as it unwinds to a protected call or to the top.
//
// User functions are known by index. A method takes (me, args...), a getter
// (me), and a lambda (closure, args...).
//
// The package imports the standard library only, because its source is
// compiled into every native executable.
package rt
