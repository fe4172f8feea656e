package infer

import (
	"encoding/binary"
	"hash/fnv"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// A Version is a function for those of its callers that pass it alike values.
type Version struct {
	Func *mir.Func

	// Callees holds the version that each call and closure names. An invoke is there if it
	// runs that version or, on null, fails. An instruction that no run reaches is missing.
	Callees map[*op.Instr]*Version
}

// A Member is a function as a method or getter of one class.
type Member struct {
	Class *op.Class
	Func  *mir.Func
}

// Limits bound the work of [Versions].
type Limits struct {
	Budget       int  // the most variables of all versions that are tried, together
	ClosuresOnly bool // whether only a call that passes a closure gets a version of its own
}

// Versions divides the callers of each function among versions, such that those of one version
// pass the same closures and the same types, also inside the objects that they pass. It returns
// the versions, the entry's first, and the one that a dynamic call finds for each member.
func Versions(m *mir.Module, limits Limits) (versions []*Version, members map[Member]*Version) {
	s := solve(m, newCloning(m, limits))
	live := s.liveVersions()
	group := s.partition(live)
	merged := make([]*Version, len(live))
	var firsts []*version
	for _, v := range live {
		if g := group[v.id]; merged[g] == nil {
			merged[g] = &Version{Func: v.Func, Callees: map[*op.Instr]*Version{}}
			versions, firsts = append(versions, merged[g]), append(firsts, v)
		}
	}
	for i, v := range firsts {
		for in, callee := range v.callees {
			versions[i].Callees[in] = merged[group[callee.id]]
		}
	}
	members = map[Member]*Version{}
	for member, v := range s.cloning.members {
		members[member] = merged[group[v.id]]
	}
	return versions, members
}

// liveVersions leaves out the versions that all calls gave up when their arguments grew.
func (s *solver) liveVersions() (live []*version) {
	isLive := make([]bool, len(s.versions)+1)
	var mark func(*version)
	mark = func(v *version) {
		if !isLive[v.id] {
			isLive[v.id] = true
			for _, callee := range v.callees {
				mark(callee)
			}
		}
	}
	mark(s.versions[0])
	for _, v := range s.cloning.members {
		mark(v)
	}
	for _, v := range s.versions {
		if isLive[v.id] {
			live = append(live, v)
		}
	}
	return live
}

// partition numbers the versions, by ID, alike if they can be one: their parameters and
// results have the same shapes, and what they call is numbered alike too.
func (s *solver) partition(live []*version) (group []int) {
	shapes := shapes{s, map[shapeKey]uint64{}}
	regroup := func(describe func(*version, []byte) []byte) (count int) {
		numbers, next := map[string]int{}, make([]int, len(s.versions)+1)
		var key []byte
		for _, v := range live {
			key = describe(v, key[:0])
			if _, ok := numbers[string(key)]; !ok {
				numbers[string(key)] = len(numbers)
			}
			next[v.id] = numbers[string(key)]
		}
		group = next
		return len(numbers)
	}
	count := regroup(func(v *version, key []byte) []byte {
		key = binary.AppendUvarint(key, uint64(v.Index))
		for _, param := range v.Params {
			key = binary.AppendUvarint(key, shapes.of(s.node(v, param), shapeDepth))
		}
		return binary.AppendUvarint(key, shapes.of(v.result, shapeDepth))
	})
	for before := 0; count != before; {
		before, count = count, regroup(func(v *version, key []byte) []byte {
			key = binary.AppendUvarint(key, uint64(group[v.id]))
			for in := range v.Instrs() {
				if in.Op != op.Call && in.Op != op.Invoke && in.Op != op.Closure {
					continue
				}
				if callee := v.callees[in]; callee != nil {
					key = binary.AppendUvarint(key, uint64(1+group[callee.id]))
				} else {
					key = append(key, 0)
				}
			}
			return key
		})
	}
	return group
}

// shapes hashes the type of a node together with the types inside its objects. Null is left
// out, since testing for it costs less than a clone. A collision only loses a clone.
type shapes struct {
	*solver
	known map[shapeKey]uint64
}

type shapeKey struct {
	node  node
	depth int
}

// shapeDepth reaches the items of an array in a box in a box.
const shapeDepth = 3

func (s shapes) of(n node, depth int) uint64 {
	if hash, ok := s.known[shapeKey{n, depth}]; ok {
		return hash
	}
	f := s.nodes[n].fact
	parts := binary.AppendUvarint(nil, uint64(f.Kinds&^op.Nulls)<<32|uint64(f.Class))
	inside := func(n node) {
		if n != 0 && depth > 0 {
			parts = binary.AppendUvarint(parts, s.of(n, depth-1))
		}
	}
	inside(f.items)
	if f.slots != 0 {
		for i := range s.m.ClassOf(f.Type).Slots {
			inside(f.slots + node(i))
		}
	}
	if body := s.onlyClosure(f); body != nil {
		parts = binary.AppendUvarint(parts, uint64(body.Index))
		for i := int32(0); s.captures[capture{body.id, i}] != 0; i++ {
			inside(s.captures[capture{body.id, i}])
		}
	}
	hash := fnv.New64a()
	hash.Write(parts)
	s.known[shapeKey{n, depth}] = hash.Sum64()
	return hash.Sum64()
}
