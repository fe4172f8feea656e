package rt

import "fmt"

// Limits of a running program.
const (
	MaxDepth        = 200_000   // calls in progress; the entry function is the first
	MaxStackBytes   = 512 << 20 // of those calls' frames together
	MaxStringLength = 1 << 30   // bytes
	MaxArrayLength  = 1 << 27   // items of an array, or entries of a map
	MaxSortDepth    = 10_000    // arrays inside each other that sort compares
)

// Error is a run-time error. Operations raise one by panicking with it.
type Error struct {
	Message string
	Raised  Value // the instance or enum value that was given to panic, or null
	Trace   Trace // engines add to it as they unwind
	Fatal   bool  // no catch or cleanup runs

	Exited bool // the program ends quietly, as by exit(Code)
	Code   int
}

func (e *Error) Error() string { return e.Message }

// Caught returns what a catch binds for e.
func (e *Error) Caught() Value {
	if e.Raised.IsNull() {
		return String(e.Message)
	}
	return e.Raised
}

// NewError returns an error that a program can catch.
func NewError(message string) *Error { return &Error{Message: message} }

// Errorf is [NewError] with a formatted message.
func Errorf(format string, args ...any) *Error { return NewError(fmt.Sprintf(format, args...)) }

// Exit returns the error that ends the program with a status.
func Exit(code int) *Error {
	return &Error{Message: fmt.Sprintf("exit(%d)", code), Fatal: true, Exited: true, Code: code}
}

// StackOverflow returns the error for a call that would exceed [MaxDepth].
func StackOverflow() *Error {
	return &Error{Message: fmt.Sprintf("Stack overflow: more than %d nested calls", MaxDepth), Fatal: true}
}

// StackTooLarge returns the error for a call whose frame would exceed [MaxStackBytes].
func StackTooLarge() *Error {
	return &Error{Message: fmt.Sprintf("Stack overflow: nested calls need more than %d MB", MaxStackBytes>>20), Fatal: true}
}

// StepLimit returns the error for a run that has used up its steps.
func StepLimit() *Error { return &Error{Message: StepLimitMessage, Fatal: true} }

// Cancelled returns the error for a run whose context is done.
func Cancelled() *Error { return &Error{Message: CancelledMessage, Fatal: true} }

// OutOfMemory returns the error for a run that has used up its address space.
func OutOfMemory() *Error {
	return &Error{Message: "Out of memory: the program needs more than `ulimit -v` allows", Fatal: true}
}

// Recovered converts the result of recover. It returns nil for nil, and panics
// again with anything but an *Error, which is a fault in hkc.
func Recovered(x any) *Error {
	err, ok := x.(*Error)
	if !ok && x != nil {
		panic(x)
	}
	return err
}

// Try runs f and returns its result, or the error that it raised, fatal or not.
func Try(f func() Value) (result Value, err *Error) {
	defer func() { err = Recovered(recover()) }()
	return f(), nil
}

// Protect runs f and returns its result, or a [Failure] for an error that is
// not fatal.
func Protect(f func() Value) Value {
	result, err := Try(f)
	switch {
	case err == nil:
		return result
	case err.Fatal:
		panic(err)
	}
	return Failure(err)
}
