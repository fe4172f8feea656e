package lsp

import (
	"slices"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/builtin"
)

// membersOf returns where a box, or else its nearest ancestor, declares a member. A field
// that is not declared begins where it is first assigned.
func (a *analysis) membersOf(box *resolve.Symbol, text string) []*name {
	var assigned []*name
	for _, ancestor := range box.Lineage() {
		var declared []*name
		for _, n := range a.files[ancestor.Unit].mentions(text) {
			if n.box == ancestor && n.declares {
				declared = append(declared, n)
			} else if n.box == ancestor && n.writes && assigned == nil {
				assigned = []*name{n}
			}
		}
		if declared != nil {
			return declared
		}
	}
	return assigned
}

// boxes returns every box of the program.
func (a *analysis) boxes() (all []*resolve.Symbol) {
	for _, u := range a.Units {
		for _, s := range u.Symbols {
			if s.Kind == resolve.Box {
				all = append(all, s)
			}
		}
	}
	return all
}

// declarations returns the members that a name may select.
func (n *name) declarations() (found []*name) {
	if n.declares {
		return []*name{n}
	}
	a, t := n.file.analysis, n.receiverType()
	if t.kinds != 0 && t.kinds&builtin.Instances == 0 {
		return nil
	}
	if found = a.membersOf(t.box, n.text); found != nil || t.box != nil && n.box == nil {
		return found
	}
	assigned := map[*resolve.Symbol]bool{} // the boxes that have an entry
	for _, declared := range []bool{true, false} {
		for _, other := range a.mentions(n.text) {
			isHeir := n.box == nil || slices.Contains(other.box.Lineage(), n.box)
			if other.box != nil && isHeir && (other.declares && declared || other.writes && !declared && !assigned[other.box]) {
				found, assigned[other.box] = append(found, other), true
			}
		}
	}
	return found
}

func (a *analysis) mentions(text string) (found []*name) {
	for _, u := range a.Units {
		found = append(found, a.files[u].mentions(text)...)
	}
	return found
}

// A use is a mention of a member, with all that is proven about whose member it is.
type use struct {
	*name
	holder  place // the box or the interface; zero if it may be any box
	assumed bool  // see [inferred]
	unsure  bool  // whether the receiver may be more than an instance or null
	foreign bool  // whether a built-in method or the key of a map may answer instead
}

// usesIn returns the mentions of a member that may select from an instance.
func usesIn(programs []*analysis, text string) []use {
	var uses []use
	runs := map[place]bool{}
	for _, a := range programs {
		for _, n := range a.mentions(text) {
			if !n.isMember {
				continue
			}
			u, possible := useOf(n)
			if runs[n.place()] = runs[n.place()] || !u.assumed; possible {
				uses = append(uses, u)
			}
		}
	}
	// Of code that one program runs, nothing need be assumed for another that does not.
	return slices.DeleteFunc(uses, func(u use) bool { return u.assumed && runs[u.place()] })
}

func useOf(n *name) (u use, possible bool) {
	switch {
	case n.box != nil:
		return use{name: n, holder: placeOf(n.box)}, true
	case n.owner != nil:
		return use{name: n, holder: placeIn(n.file.Unit, n.owner.Pos)}, true
	}
	types, at := n.file.analysis.types(), probe{n.Start, itsReceiver}
	t := types.at(at)
	if u = (use{name: n, assumed: t.kinds == 0 || types.of[at].assumed}); t.kinds == 0 {
		t.kinds = builtin.AnyKind
	}
	if t.box != nil {
		u.holder = placeOf(t.box)
	}
	others := valueType{kinds: t.kinds &^ (builtin.Instances | builtin.Nulls)}
	if u.unsure = others.kinds != 0; n.sort == sortField {
		u.foreign = others.kinds&builtin.Maps != 0
	} else {
		u.foreign = u.unsure && len(builtinMethods(others, n.text)) > 0
	}
	return u, t.kinds&builtin.Instances != 0
}

// families is a union-find structure over the places of boxes. The members of one name
// are one thing within a family: the boxes that share it by inheritance or through an
// interface, and those that meet at one call.
type families struct {
	parent  map[place]place
	uses    []use
	holders map[*analysis][]place // of the uses in each program
}

func (fs families) find(p place) place {
	root := p
	for next, ok := fs.parent[root]; ok; next, ok = fs.parent[root] {
		root = next
	}
	for p != root {
		p, fs.parent[p] = fs.parent[p], root
	}
	return root
}

func (fs families) join(a, b place) {
	if a, b = fs.find(a), fs.find(b); a != b {
		fs.parent[a] = b
	}
}

func familiesOf(programs []*analysis, text string) families {
	fs := families{map[place]place{}, usesIn(programs, text), map[*analysis][]place{}}
	holds, meets := map[place]bool{}, map[*analysis]bool{}
	for _, u := range fs.uses {
		if a := u.file.analysis; u.holder != (place{}) {
			holds[u.holder], fs.holders[a] = true, append(fs.holders[a], u.holder)
		} else if !u.unsure {
			meets[a] = true // inference does not say which of several boxes
		}
	}
	for _, a := range programs {
		for _, box := range a.boxes() {
			for _, ancestor := range box.Lineage() {
				for _, p := range append(a.interfacesOf(ancestor), placeOf(ancestor)) {
					if holds[p] {
						fs.join(placeOf(box), p)
					}
				}
			}
		}
		for _, holder := range fs.holders[a] {
			if meets[a] {
				fs.join(holder, fs.holders[a][0])
			}
		}
	}
	return fs
}

// interfacesOf returns the interfaces that a box lists.
func (a *analysis) interfacesOf(box *resolve.Symbol) (found []place) {
	if len(a.interfaces()) == 0 {
		return nil
	}
	f := a.files[box.Unit]
	for _, annotation := range f.annotationsIn(f.rangeOf(box.Decl)) {
		if annotation.Kind == syntax.Implements {
			if n := f.nameAt(annotation.Start); n != nil && n.sort == sortInterface {
				found = append(found, n.target)
			}
		}
	}
	return found
}

// at returns the families that a use may belong to.
func (fs families) at(u use) map[place]bool {
	if u.holder != (place{}) {
		return map[place]bool{fs.find(u.holder): true}
	}
	found := map[place]bool{}
	for _, holder := range fs.holders[u.file.analysis] {
		found[fs.find(holder)] = true
	}
	return found
}

// related returns the uses that may select the same member as the one at a place, and
// the families of that.
func (fs families) related(at place) (uses []use, ours map[place]bool) {
	ours = map[place]bool{}
	for _, u := range fs.uses {
		if u.place() == at {
			for family := range fs.at(u) {
				ours[family] = true
			}
		}
	}
	inProgram := map[*analysis]bool{}
	for a, holders := range fs.holders {
		inProgram[a] = slices.ContainsFunc(holders, func(p place) bool { return ours[fs.find(p)] })
	}
	for _, u := range fs.uses {
		if ours[fs.find(u.holder)] || u.holder == (place{}) && inProgram[u.file.analysis] {
			uses = append(uses, u)
		}
	}
	return uses, ours
}
