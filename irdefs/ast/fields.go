package ast

// ImpliedFields returns a Hidden FieldDecl for each field that the code of a box
// assigns through `me` and that the box does not yet have. Every instance has
// these fields from the start, as if they were declared. The result does not
// depend on which passes have run.
func (m *Module) ImpliedFields(box *Node) []*Node {
	s := fieldSearch{module: m, known: map[string]bool{}}
	for _, member := range box.Kids {
		if member.Form == FieldDecl || member.Form == Property || member.Form == Getter {
			s.known[member.Name] = true
		}
	}
	for _, member := range box.Kids {
		switch {
		case member.Form == Bind || member.Form == Getter || member.Form == Setup:
			f := m.Lookup(member.FuncRef().Name)
			s.visit(f, f.Params()[0])
		case !member.Has(Once | BirthOnce): // once lifted, that code is not the getter's own
			s.visit(member, nil)
		}
	}
	return s.found
}

type fieldSearch struct {
	module *Module
	known  map[string]bool
	found  []*Node
}

// visit searches code in which the binder me, if there is one, holds the instance.
func (s *fieldSearch) visit(n, me *Node) {
	switch n.Form {
	case Unreachable:
		return
	case Assign:
		if target := n.Target(); target.Form == Field && isMe(target.Object(), me) && !s.known[target.Name] {
			s.known[target.Name] = true
			s.found = append(s.found, Named(FieldDecl, target.Pos, target.Name).With(Hidden))
		}
	case Closure:
		for i, captured := range n.Kids {
			if isMe(captured, me) {
				s.visitClosure(s.module.Lookup(n.Name), int64(i))
			}
		}
	}
	for _, kid := range n.Kids {
		if len(kid.Kids) > 0 {
			s.visit(kid, me)
		}
	}
}

// visitClosure searches a Func that has captured the instance at an index.
func (s *fieldSearch) visitClosure(f *Node, index int64) {
	if key := "closure " + f.Name; !s.known[key] { // IR text may nest closures in a cycle
		s.known[key] = true
		f.Each(Local, func(n *Node) {
			if n.Value().Form == Captured && n.Value().Int == index {
				s.visit(f, n.Binder())
			}
		})
	}
}

func isMe(n, me *Node) bool {
	return n.Form == Me || n.Form == Var && me != nil && me.Form == Var && n.Int == me.Int
}
