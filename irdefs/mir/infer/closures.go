package infer

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/op"
)

// closures is the part of the solver that follows function values.
//
// A closure has a signature: a node for its result, and then one for each argument that any
// closure of the program takes. A call goes through the signature of one of the closures that
// it may run, which the others share.
type closures struct {
	maxArity     int
	anySignature node // of the closures that may be called from anywhere
	captures     map[capture]node
	capturesLost bool
}

type capture struct{ closure, index int32 }

func (s *solver) initClosures() {
	s.captures = map[capture]node{}
	s.anySignature = s.newNodes(1 + s.maxArity)
	for i := range node(1 + s.maxArity) {
		s.share(s.anySignature+i, anything, 1)
	}
}

func (s *solver) signatureOf(closure int32) node {
	if closure == anyClosure {
		return s.anySignature
	}
	return s.versions[closure-1].signature
}

// onlyClosure returns the version that all closures of a set run, or nil.
func (s *solver) onlyClosure(f fact) *version {
	if f.closure == 0 || f.mixed {
		return nil
	}
	return s.versions[f.closure-1]
}

func (s *solver) makeClosure(at site) {
	body := s.closureBody(at)
	closure := fact{Type: op.Type{Kinds: op.Funcs}, closure: body.id}
	if body.signature == 0 {
		body.signature = s.newNodes(1 + s.maxArity)
		s.flow(body.result, body.signature)
		s.add(s.node(body, body.Params[0]), closure)
		for i, param := range body.Params[1:] {
			s.flow(body.signature+1+node(i), s.node(body, param))
		}
	}
	s.add(s.node(at.f, at.in.Dst), closure)
	for i, v := range at.in.Args {
		s.pass(at.f, v, s.capture(body.id, int32(i)))
	}
}

func (s *solver) capture(closure, index int32) node {
	key := capture{closure, index}
	if s.captures[key] == 0 {
		if s.captures[key] = s.newNodes(1); s.capturesLost {
			s.flow(s.captures[key], anything)
		}
	}
	return s.captures[key]
}

func (s *solver) readCapture(closure fact, index int32, dst node) {
	switch {
	case closure.mixed:
		if s.flow(anything, dst); !s.capturesLost {
			s.capturesLost = true
			for _, captured := range slices.Sorted(maps.Values(s.captures)) {
				s.flow(captured, anything)
			}
		}
	case closure.closure != 0:
		s.flow(s.capture(closure.closure, index), dst)
	}
}

func (s *solver) apply(at site, callee fact) {
	dst, args := s.node(at.f, at.in.Dst), at.in.Args[1:]
	if at.in.Op == op.Protect {
		s.add(dst, kinds(op.Others))
	}
	if callee.closure == 0 || len(args) > s.maxArity {
		return
	}
	signature := s.signatureOf(callee.closure)
	s.flow(signature, dst)
	for i, v := range args {
		s.pass(at.f, v, signature+1+node(i))
	}
	if len(args) < s.maxArity { // the last argument may be missing
		s.add(signature+1+node(len(args)), kinds(op.Nulls))
	}
}
