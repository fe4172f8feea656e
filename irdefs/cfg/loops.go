package cfg

// A Loop is a natural loop: a header, and the nodes that reach an edge back to
// it without passing through it.
type Loop struct {
	Header int
	Parent *Loop
	Depth  int // 1 for an outermost loop
}

// Contains reports whether inner is l or lies within it. inner may be nil.
func (l *Loop) Contains(inner *Loop) bool {
	for inner != nil && inner.Depth > l.Depth {
		inner = inner.Parent
	}
	return inner == l
}

// Loops returns the innermost loop around each node, or nil for the whole
// slice if the graph has no loop.
func (g *Graph) Loops() []*Loop {
	var loopOf []*Loop
	var work []int32
	for header := g.Len() - 1; header > 0; header-- { // inner loops first
		for _, p := range g.Preds(header) {
			if g.Dominates(header, int(p)) {
				work = append(work, p)
			}
		}
		if len(work) == 0 {
			continue
		}
		if loopOf == nil {
			loopOf = make([]*Loop, g.Len())
		}
		loop := &Loop{Header: header}
		loopOf[header] = loop
		for len(work) > 0 {
			b := int(work[len(work)-1])
			work = work[:len(work)-1]
			if loopOf[b] == nil {
				loopOf[b] = loop
				work = append(work, g.Preds(b)...)
			} else if inner := outermost(loopOf[b]); inner != loop {
				inner.Parent = loop
				work = append(work, g.Preds(inner.Header)...)
			}
		}
	}
	for b, loop := range loopOf {
		if loop != nil && loop.Header == b {
			loop.Depth = 1
			if loop.Parent != nil {
				loop.Depth += loop.Parent.Depth
			}
		}
	}
	return loopOf
}

func outermost(l *Loop) *Loop {
	for l.Parent != nil {
		l = l.Parent
	}
	return l
}
