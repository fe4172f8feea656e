// Package rt is Hakorune's values and the pure operations on them: operators,
// fields, text and errors. The evaluators, the constant folder, the VM and native
// executables all use it, so they cannot disagree about a result or a message.
//
// A failing operation panics with an [*Error]; the engine adds its frames as it
// unwinds to a protected call or to the top.
//
// User functions are known by index. A method takes (me, args...), a getter
// (me), and a lambda (closure, args...).
//
// Nothing here touches the world outside. Package library adds the built-ins and
// the state of a run, and package host the real machine.
package rt
