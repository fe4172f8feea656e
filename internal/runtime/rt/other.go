package rt

import "weak"

// boxType tells apart the values of KindOther.
type boxType uint8

const (
	weakBox boxType = iota
	futureBox
	failureBox
	consoleBox
	fileBox
	pathBox
	mathBox
	timeBox
	timerBox
	randomBox
	regexBox
	jsonDocBox
	jsonNodeBox
	bufferBox
)

var boxNames = [...]string{
	"WeakRef", "Future", "Failure", "ConsoleBox", "FileBox", "PathBox", "MathBox", "TimeBox",
	"TimerBox", "RandomBox", "RegexBox", "JsonDocBox", "JsonNodeBox", "BufferBox",
}

// weakRef is a reference with its pointer made weak. Two for one target are ==.
type weakRef struct {
	target weak.Pointer[byte]
	bits   uint64
}

func weakRefTo(v Value) weakRef {
	p, bits := v.address()
	return weakRef{weak.Make(p), bits}
}

// upgrade returns the target, or null if it has been reclaimed.
func (w weakRef) upgrade() Value {
	if p := w.target.Value(); p != nil {
		return atAddress(p, w.bits)
	}
	return Value{}
}

func isDead(v Value) bool { return v.isBox(weakBox) && unwrap[weakRef](v).upgrade().IsNull() }

// Failure returns the value that a protected call yields when it fails.
func Failure(err *Error) Value { return wrap(failureBox, err) }

// Failure returns the error in a value made by [Failure], or nil for any other.
func (v Value) Failure() *Error {
	if v.isBox(failureBox) {
		return unwrap[Error](v)
	}
	return nil
}
