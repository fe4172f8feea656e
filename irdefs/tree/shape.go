package tree

import "slices"

// A Shape is the production of one form.
type Shape struct {
	// The children are first, then repeat any number of times, then any last.
	first   []Sort
	repeat  [2]Sort // a single sort is there twice
	last    Sort
	is      Sort   // zero for a form that has been removed
	counts  uint64 // by bit, how many children there may be; the top two stand for all larger numbers
	flags   Flags
	repeats uint8 // how many sorts repeat
	before  uint8 // how many children after a first binder are outside its scope

	named, numbered   bool // whether Node.Name and Node.Int mean anything
	scope             bool
	vertical, ownLine bool
	lastOptional      bool
	declared          Sort // the sorts that list it, without those that include them

	Name      string
	head      string    // in the text form
	operators *[]string // few forms have any, and a grammar has many forms
}

// maxFirst is how many children a production may list before any that repeat.
const maxFirst = 60

// countChildren fills in s.counts.
func (s *Shape) countChildren() {
	s.counts = [...]uint64{1, 1<<64 - 1, 0x5555555555555555}[s.repeats] << len(s.first)
	if s.lastOptional {
		s.counts |= s.counts << 1
	} else if s.last != 0 {
		s.counts <<= 1
	}
}

// Is reports whether a node of this form may stand where a sort does.
func (s *Shape) Is(sort Sort) bool { return s.is&sort != 0 }

// Admits reports whether a node of this form may stand where a sort does, with the flags
// and the number of children that it has. [Grammar.Misfit] says why not.
func (s *Shape) Admits(n *Node, sort Sort) bool {
	count := uint(len(n.Kids))
	return s.is&sort != 0 && n.Flags&^s.flags == 0 && s.counts>>min(count, 62|count&1)&1 != 0
}

// SortOf returns the sort of child i of a node with count children, which s admits.
func (s *Shape) SortOf(i, count int) Sort {
	rest := i - len(s.first)
	if rest < 0 {
		return s.first[i]
	} else if i == count-1 && s.last != 0 && rest&int(s.repeats>>1) == 0 {
		return s.last
	}
	return s.repeat[rest&1]
}

// IsScope reports whether the variables that are declared within a node end with it.
func (s *Shape) IsScope() bool { return s.scope }

// InScopeOrder returns the index of the child that comes k-th for scoping. That is k,
// except that a binder follows the children that must not see it.
func (s *Shape) InScopeOrder(k int) int {
	switch {
	case k > int(s.before):
		return k
	case k == int(s.before):
		return 0
	}
	return k + 1
}

// HasOperator reports whether the production lists an operator.
func (s *Shape) HasOperator(name string) bool {
	return name != "" && s.operators != nil && slices.ContainsFunc(*s.operators, func(o string) bool { return o[0] == name[0] && o == name })
}
