package builtin

import (
	"fmt"
	"strings"
)

// ParamsText returns the parameters for people to read, as in "(t: text, [from: Integer])".
// It leaves out a receiver.
func (b *Builtin) ParamsText() string {
	declared := b.Params
	if b.Owner != "" {
		declared = declared[1:]
	}
	var list []string
	for _, p := range declared {
		shown := p.Name
		if p.Use == Text && p.Accepts == AnyKind || p.Use == TextOrNull || p.Use == Key {
			shown += ": text"
		} else if p.Accepts != AnyKind {
			shown += ": " + p.Accepts.String()
		}
		if b.Variadic {
			shown += "..."
		}
		if p.Optional {
			shown = "[" + shown + "]"
		}
		list = append(list, shown)
	}
	return "(" + strings.Join(list, ", ") + ")"
}

// CountMessage returns the message for a call with n arguments, counting a
// receiver, that [Builtin.Takes] rejects.
func (b *Builtin) CountMessage(n int) string {
	receivers := min(len(b.Owner), 1)
	if b.Overload != None {
		return fmt.Sprintf("Wrong argument count: %s takes %d or %d arguments, got %d",
			b.ShownName(), b.most-receivers, b.Overload.Builtin().most-receivers, n-receivers)
	}
	return WrongArgumentCount(b.ShownName(), b.least-receivers, b.most-receivers, n-receivers)
}

// TypeMessage returns the message for a wrong argument i, up to the name of its type.
func (b *Builtin) TypeMessage(i int) string {
	return fmt.Sprintf("Type error: %s needs %s for '%s', got ", b.ShownName(), b.Param(i).Accepts, b.Param(i).Name)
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
