package op

// A Place is a part of a program's mutable state. An instruction that writes
// one place leaves what another reads from a different place unchanged.
type Place struct {
	kind placeKind
	name string
}

type placeKind uint8

const (
	everywhere placeKind = iota
	fieldPlace
	globalPlace
	cellPlace
	arrayPlace
	mapPlace

	// The table also has kinds that the type of the first operand decides.
	fieldOrKey    // a field, unless the object may be a map
	receiverItems // the items of an array or of a map
)

// Everywhere reports whether p is all state. The zero Place is.
func (p Place) Everywhere() bool { return p.kind == everywhere }

// Overlaps reports whether two places may share some state.
func (p Place) Overlaps(q Place) bool { return p == q || p.Everywhere() || q.Everywhere() }

// Place returns the state that an instruction with the given effects reads or
// writes.
func (f *Func) Place(in *Instr, effects Effects) Place {
	switch kind := table[in.Op].place; kind {
	case fieldPlace, globalPlace:
		return Place{kind, in.Name}
	case cellPlace:
		return Place{kind: kind}
	case fieldOrKey:
		if !f.TypeOf(in.Args[0]).May(Maps) {
			return Place{fieldPlace, in.Name}
		}
	case receiverItems:
		if effects&IO != 0 || len(in.Args) == 0 {
			break
		}
		if receiver := f.TypeOf(in.Args[0]); receiver.Only(Maps) {
			return Place{kind: mapPlace}
		} else if receiver.Only(Arrays) {
			return Place{kind: arrayPlace}
		}
	}
	return Place{}
}
