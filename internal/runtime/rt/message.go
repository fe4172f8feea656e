package rt

import (
	"fmt"

	"github.com/hkc/hkc/irdefs/builtin"
)

// Messages that a pass or an engine may need word for word. A pass that sees a
// certain failure must raise the same text as the runtime would.
const (
	DivisionByZero   = "Division by zero"
	StepLimitMessage = "step limit exceeded"
	CancelledMessage = "the run was cancelled"

	// NotIterable is followed by the name of a type.
	NotIterable = "Type error: for needs a range, an ArrayBox, a MapBox or a String, got "
)

// UnknownMethod is the message for a method that the receiver's type lacks.
func UnknownMethod(method, typeName string) string {
	return fmt.Sprintf("Unknown method '%s' on %s", method, DisplayName(typeName))
}

// WrongArgumentCount is the message for a call of "Box.method" or "function"
// with got arguments. Neither count includes the receiver.
func WrongArgumentCount(callee string, want, got int) string {
	return builtin.WrongArgumentCount(DisplayName(callee), want, want, got)
}

// NoConstructor is the message for a `new` whose arguments fit no birth.
func NoConstructor(box string, got int) string {
	return fmt.Sprintf("Wrong argument count: %s has no birth for %d argument(s)", DisplayName(box), got)
}

// UnknownBox is the message for a box that is neither declared nor built in.
func UnknownBox(name string) string { return "Unknown Box type: " + DisplayName(name) }

// NoMatchArm is the message for a match on an enum whose subject is of another type.
func NoMatchArm() string { return "no match arm fits the value" }

// Unsupported is the message for a call that needs the reference's own host,
// such as env.codegen.emit_object or externcall.
func Unsupported(name string) string {
	return fmt.Sprintf("Unsupported extern call '%s': hkc does not provide it", name)
}

// StringTooLong returns the error for a String that would exceed [MaxStringLength].
func StringTooLong() *Error {
	return Errorf("String too long: the limit is %d bytes", MaxStringLength)
}

func arrayTooLong() *Error {
	return Errorf("Too many items: an array or map holds at most %d", MaxArrayLength)
}
