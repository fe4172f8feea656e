package rt

import "strings"

// textWriter renders nested values on a stack of its own, so that no depth of
// nesting overflows Go's.
type textWriter struct {
	out          strings.Builder
	stack        []container
	inside       map[Value]bool // the owners on the stack, past the first
	indirections int
}

// container is a value whose items are being written.
type container struct {
	owner          Value
	separator, end string
	next, count    int64
	item           func(int64) Value
}

// write calls visit on root and on the items of everything that visit opens.
func (w *textWriter) write(root Value, visit func(Value)) string {
	visit(root)
	for len(w.stack) > 0 {
		top := &w.stack[len(w.stack)-1]
		if top.next == top.count {
			w.add(top.end)
			delete(w.inside, top.owner)
			w.stack = w.stack[:len(w.stack)-1]
			continue
		}
		if top.next > 0 {
			w.add(top.separator)
		}
		top.next++
		visit(top.item(top.next - 1))
	}
	return w.out.String()
}

func (w *textWriter) add(s string) {
	if len(s) > MaxStringLength-w.out.Len() {
		panic(stringTooLong())
	}
	if len(s) > w.out.Cap()-w.out.Len() {
		CheckAlloc(2*w.out.Cap() + len(s))
		w.out.Grow(len(s))
	}
	w.out.WriteString(s)
}

// open starts a container of count items. If owner is not null and is open
// already, so that it contains itself, open does nothing and returns false.
func (w *textWriter) open(owner Value, start, separator, end string, count int64, item func(int64) Value) bool {
	if !owner.IsNull() && len(w.stack) > 0 {
		if owner == w.stack[0].owner || w.inside[owner] {
			return false
		}
		if w.inside == nil {
			w.inside = map[Value]bool{}
		}
		w.inside[owner] = true
	}
	w.add(start)
	w.stack = append(w.stack, container{owner: owner, separator: separator, end: end, count: count, item: item})
	return true
}
