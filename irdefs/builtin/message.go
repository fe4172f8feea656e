package builtin

import "fmt"

// CountMessage returns the message for a call with n arguments, counting a
// receiver, that [Builtin.Takes] rejects.
func (b *Builtin) CountMessage(n int) string {
	if b.Owner == "" {
		return WrongArgumentCount(b.ShownName(), b.least, b.most, n)
	}
	return WrongArgumentCount(b.ShownName(), b.least-1, b.most-1, n-1)
}

// WrongArgumentCount returns the message for a call of anything that takes from
// least to most arguments. A negative most means that there is no limit.
func WrongArgumentCount(callee string, least, most, got int) string {
	want := fmt.Sprintf("%d to %d arguments", least, most)
	switch {
	case least == 1 && most == 1:
		want = "1 argument"
	case least == most:
		want = fmt.Sprintf("%d arguments", least)
	case most < 0:
		want = fmt.Sprintf("%d or more arguments", least)
	}
	return fmt.Sprintf("Wrong argument count: %s takes %s, got %d", callee, want, got)
}
