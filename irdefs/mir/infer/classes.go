package infer

import (
	"math/bits"

	"github.com/hkc/hkc/irdefs/op"
)

// A classSet has a bit for each class, by its ID. Classes whose IDs differ by a multiple of 64
// share a bit, which only makes a set larger.
type classSet uint64

const (
	allClasses = ^classSet(0)

	// maxClasses is the most classes that an instruction is read for one by one. Beyond it, the
	// nodes that stand for a name in any class keep the edges at uses plus classes.
	maxClasses = 12
)

func classBit(id int32) classSet { return 1 << (id % 64) }

// withClasses makes the set of classes agree with the type. An empty set stands for any class.
func (f fact) withClasses() fact {
	switch {
	case f.Class != 0 && f.classes != 0 && f.classes&classBit(f.Class) == 0:
		f.Type, f.classes = f.Keep(^op.Classed), 0
	case f.Class != 0:
		f.classes = classBit(f.Class)
	case !f.May(op.Classed):
		f.classes = 0
	case f.classes == 0:
		f.classes = allClasses
	}
	return f
}

// eachClass calls visit with the objects of each class that a receiver may be of, unless it has
// done so for this site before. If there are too many, it calls it with the receiver itself.
func (s *solver) eachClass(at site, receiver fact, visit func(fact)) {
	count := 0
	for left := receiver.classes; left != 0 && receiver.Class == 0 && count <= maxClasses; left &= left - 1 {
		count += len(s.byBit[bits.TrailingZeros64(uint64(left))])
	}
	if receiver.Class != 0 || count > maxClasses {
		visit(receiver)
		return
	}
	left := receiver.classes &^ s.classesRead[at]
	s.classesRead[at] |= left
	for ; left != 0; left &= left - 1 {
		for _, c := range s.byBit[bits.TrailingZeros64(uint64(left))] {
			visit(fact{Type: c.Type()})
		}
	}
}
