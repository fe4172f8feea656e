package builtin

// A nameTable finds a built-in by its full name. The passes and the checker ask for every
// instruction that names one, so the hash reads only three bytes. With a Go map those
// lookups took 4% of the time of compiling.
type nameTable struct {
	first   [512]uint16 // by hash: the start of a list in entries, or 0
	entries []named     // the first is unused
}

type named struct {
	name    string
	builtin *Builtin
	next    uint16
}

func (t *nameTable) bucket(name string) *uint16 {
	n := len(name)
	hash := ((uint(n)*31+uint(name[0]))*31+uint(name[n*3/4]))*31 + uint(name[n-1])
	return &t.first[hash%uint(len(t.first))]
}

func (t *nameTable) add(name string, b *Builtin) {
	first := t.bucket(name)
	t.entries = append(t.entries, named{name, b, *first})
	*first = uint16(len(t.entries) - 1)
}

func (t *nameTable) find(name string) *Builtin {
	if name == "" {
		return nil
	}
	for i := *t.bucket(name); i != 0; i = t.entries[i].next {
		if t.entries[i].name == name {
			return t.entries[i].builtin
		}
	}
	return nil
}
