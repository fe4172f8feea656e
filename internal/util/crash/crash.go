// Package crash turns a panic outside any pass into an error.
package crash

import (
	"fmt"
	"runtime/debug"
)

// An Error is a fault in the compiler outside any pass.
type Error struct {
	Message string
	Stack   string // empty unless it was a panic
}

func (e *Error) Error() string { return e.Message }

// Guard, when deferred, turns a panic into an [*Error].
func Guard(err *error) {
	if value := recover(); value != nil {
		*err = &Error{fmt.Sprint(value), string(debug.Stack())}
	}
}
