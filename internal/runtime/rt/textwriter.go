package rt

import "strings"

// A Builder puts a String together, within the limits on its length and on memory.
type Builder struct{ text strings.Builder }

// Add appends s.
func (b *Builder) Add(s string) {
	if len(s) > b.text.Cap()-b.text.Len() || len(s) > MaxStringLength-b.text.Len() {
		b.Grow(len(s))
	}
	if len(s) == 1 { // most pieces are punctuation, and this needs no call to copy them
		b.text.WriteByte(s[0])
	} else {
		b.text.WriteString(s)
	}
}

// Grow makes space for n more bytes.
func (b *Builder) Grow(n int) {
	if n > MaxStringLength-b.text.Len() {
		panic(StringTooLong())
	}
	CheckAlloc(2*b.text.Cap() + n)
	b.text.Grow(n)
}

// Value returns the String so far.
func (b *Builder) Value() Value { return String(b.text.String()) }

// textWriter renders nested values on a stack of its own, so that no depth of
// nesting overflows Go's.
type textWriter struct {
	Builder
	isKey        bool   // the text is to be a map's key
	indent       string // of one level; unless it is empty, each item starts a line
	stack        []container
	inside       map[Value]bool // the owners on the stack, past the first few
	indirections int
}

// container is a value whose items are being written.
type container struct {
	owner          Value
	separator, end string
	next, count    int64
	item           func(int64) Value // nil if the items are those of the owner, an array
}

// write calls visit on root and on the items of everything that visit opens.
func (w *textWriter) write(root Value, visit func(Value)) Value {
	visit(root)
	for len(w.stack) > 0 {
		top := &w.stack[len(w.stack)-1]
		if top.next == top.count {
			if top.count > 0 {
				w.startLine(len(w.stack) - 1)
			}
			if w.Add(top.end); len(w.stack) > searchedOwners {
				delete(w.inside, top.owner)
			}
			w.stack = w.stack[:len(w.stack)-1]
			continue
		}
		if top.next > 0 {
			w.Add(top.separator)
		}
		w.startLine(len(w.stack))
		if top.next++; top.item == nil {
			visit(top.owner.Array().Get(top.next - 1))
		} else {
			visit(top.item(top.next - 1))
		}
	}
	return w.Value()
}

func (w *textWriter) startLine(depth int) {
	if w.indent != "" {
		for w.Add("\n"); depth > 0; depth-- {
			w.Add(w.indent)
		}
	}
}

// searchedOwners is how much of the stack is searched for an owner, which spares most values the map.
const searchedOwners = 8

// open starts a container of count items. If owner is not null and is open
// already, so that it contains itself, open does nothing and returns false.
func (w *textWriter) open(owner Value, start, separator, end string, count int64, item func(int64) Value) bool {
	if !owner.IsNull() {
		for i := range min(len(w.stack), searchedOwners) {
			if w.stack[i].owner == owner {
				return false
			}
		}
	}
	if !owner.IsNull() && len(w.stack) >= searchedOwners {
		if w.inside[owner] {
			return false
		} else if w.inside == nil {
			w.inside = map[Value]bool{}
		}
		w.inside[owner] = true
	}
	w.Add(start)
	w.stack = append(w.stack, container{owner: owner, separator: separator, end: end, count: count, item: item})
	return true
}
