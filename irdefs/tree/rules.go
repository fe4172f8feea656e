package tree

import (
	"slices"
	"strings"
	"sync"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/source"
)

// An Op is what a form computes from the values of its children, which it evaluates once
// each, in order. It must have no effect but to fail.
type Op struct {
	// Eval gets any NAME and INT of the node, and then those values. Its error is the failure.
	Eval func(args []rules.Const) (rules.Const, error)

	Commutative bool // the first two children match both ways
	Total       bool // it never fails, so a rule may look into it, or drop it
}

// IntOp returns the total operation that a function of two integers is.
func IntOp(commutative bool, f func(a, b int64) int64) Op {
	return Op{Commutative: commutative, Total: true, Eval: func(args []rules.Const) (rules.Const, error) {
		return rules.Int(f(args[0].Int, args[1].Int)), nil
	}}
}

// kinds gives the kind of each constant atom. Those atoms are the dialect's types too.
var kinds = [...]rules.Kind{
	intAtom: rules.IntKind, floatAtom: rules.FloatKind, boolAtom: rules.BoolKind, stringAtom: rules.StringKind, nullAtom: rules.NullKind,
}

func (g *Grammar) ruleSupport() *irdefs.RuleSupport {
	support := &irdefs.RuleSupport{Dialect: sync.OnceValue(g.dialect), Apply: g.apply}
	for _, form := range g.atomForm[:len(kinds)] {
		if form >= 0 {
			support.Makes = append(support.Makes, irdefs.Form(form))
		}
	}
	return support
}

// values returns the types that a subtree may have: those of the IR's constants.
func (g *Grammar) values() (t rules.Type) {
	for atom := range kinds {
		if g.atomForm[atom] >= 0 {
			t |= 1 << atom
		}
	}
	return max(t, 1<<intAtom)
}

func (g *Grammar) dialect() *rules.Dialect {
	d := &rules.Dialect{Ops: make([]rules.Op, len(g.shapes))}
	for atom, kind := range kinds {
		d.Types = append(d.Types, rules.BasicType{Name: atomNames[atom], Kind: kind})
	}
	d.Eval = func(code int, args []rules.Const) (rules.Const, error) {
		if op, ok := g.ops[g.shapes[code].Name]; ok {
			return op.Eval(args)
		}
		return rules.Const{}, rules.ErrCannotRun
	}
	for form := range g.shapes {
		if s := &g.shapes[form]; s.is != 0 {
			d.Ops[form] = g.describeToRules(s)
		}
	}
	return d
}

func (g *Grammar) describeToRules(s *Shape) rules.Op {
	op, computes := g.ops[s.Name]
	o := rules.Op{Name: s.head, Gives: g.values(), Commutative: op.Commutative, Folds: computes}
	if strings.Contains(s.head, "|") { // that separates alternatives in a rule
		o.Name = s.Name
	}
	if s.named {
		o.Operands = append(o.Operands, rules.Operand{Type: 1 << stringAtom, Immediate: true})
	}
	if s.numbered {
		o.Operands = append(o.Operands, rules.Operand{Type: 1 << intAtom, Immediate: true})
	}
	o.Operands = append(o.Operands, slices.Repeat([]rules.Operand{{Type: g.values()}}, len(s.first))...)
	if s.repeats > 0 || s.last != 0 {
		o.More = g.values()
	}
	return o
}

// A subject is a tree as a [rules.Rewriter] sees it.
//
// Rules are checked with a value for each variable, but here a variable is a subtree, which
// may print or fail. So the rewrite of an [Op] is undone if it drops, repeats or reorders
// such subtrees. A rule for any other form says itself what is evaluated, and is taken on trust.
type subject struct {
	g *Grammar
	f *Func

	pure map[*Node]bool // the finished subtrees that only read variables and apply total ops

	// These describe the rewrite of one node.
	root      *Node
	guarded   bool
	opened    []*Node // the nodes that a pattern has looked into, or a result has made
	variables []*Node // the first of each, which stands for the others
}

func (g *Grammar) apply(set *rules.Set, f irdefs.Func, applied func(*rules.Rule, source.Pos)) (changed bool, err error) {
	s := &subject{g: g, f: f.(*Func), pure: map[*Node]bool{}}
	var used []*rules.Rule
	w := rules.Rewriter[*Node, *Node]{Rules: set, Func: s, Applied: func(r *rules.Rule) { used = append(used, r) }}
	visit := func(n *Node) *Node {
		defer s.notePurity(n)
		if err != nil || n.Flags != 0 || !set.Rewrites(int(n.Form)) {
			return nil
		}
		before := *n
		_, s.guarded = g.ops[g.Name(n)]
		s.root, s.opened, s.variables, used = n, s.opened[:0], s.variables[:0], used[:0]
		var rewritten bool
		if rewritten, err = w.Rewrite(n); !rewritten || err != nil {
			return nil
		} else if s.guarded && !s.keepsEffects(&before, n) {
			*n = before
			return nil
		}
		s.unshare(n, nodeSet{})
		for _, r := range used {
			if applied != nil {
				applied(r, before.Pos)
			}
		}
		return n
	}
	changed = s.f.Root.RewriteAll(visit)
	return visit(s.f.Root) != nil || changed, err
}

func (s *subject) isTotal(n *Node) bool { return s.g.ops[s.g.Name(n)].Total }

func (s *subject) notePurity(n *Node) {
	s.pure[n] = (s.g.atomOf(n) >= 0 || s.isTotal(n)) && !slices.ContainsFunc(n.Kids, func(kid *Node) bool { return !s.pure[kid] })
}

// keepsEffects reports whether two versions of the root evaluate the same subtrees in the
// same order, unless all are pure. A variable counts, as an effect may assign to it.
func (s *subject) keepsEffects(before, after *Node) bool {
	old := s.frontier(nil, before)
	if !slices.ContainsFunc(old, func(n *Node) bool { return !s.pure[n] }) {
		return true
	}
	now := s.frontier(nil, after)
	if len(old) == 1 && sameNode(old[0], after) { // Forward has copied it to the root
		return true
	}
	return slices.Equal(old, now)
}

func sameNode(a, b *Node) bool {
	return a.Form == b.Form && a.Name == b.Name && a.Int == b.Int && a.Pos == b.Pos && slices.Equal(a.Kids, b.Kids)
}

// frontier appends the subtrees below n that the rewrite has left whole, apart from constants.
func (s *subject) frontier(list []*Node, n *Node) []*Node {
	for _, kid := range s.Operands(n) {
		if slices.Contains(s.opened, kid) {
			list = s.frontier(list, kid)
		} else if s.Const(kid).Kind == 0 {
			list = append(list, kid)
		}
	}
	return list
}

// unshare clones the subtrees that a result uses again.
func (s *subject) unshare(n *Node, seen nodeSet) {
	for i, kid := range n.Kids {
		if seen[kid] {
			n.Kids[i] = kid.Clone()
			s.pure[n.Kids[i]] = s.pure[kid]
		} else if seen[kid] = true; slices.Contains(s.opened, kid) {
			s.unshare(kid, seen)
		}
	}
}

func (*subject) Opcode(n *Node) int { return int(n.Form) }
func (s *subject) Size() int        { return s.f.Size() }

// Operands gives one node for all the uses of a variable, so that (- x x) matches. Below an
// op there is no declaration between them.
func (s *subject) Operands(n *Node) []*Node {
	kids := n.Kids
	for i, kid := range n.Kids {
		if !s.guarded || s.g.atomOf(kid) < nameAtom {
			continue
		}
		j := slices.IndexFunc(s.variables, func(v *Node) bool { return v.Form == kid.Form && v.Name == kid.Name && v.Int == kid.Int })
		if j < 0 {
			s.variables = append(s.variables, kid)
		} else if s.variables[j] != kid {
			kids = slices.Clone(kids)
			kids[i] = s.variables[j]
		}
	}
	return kids
}

func (s *subject) Immediate(n *Node, i int) rules.Const {
	if i == 0 && s.g.Shape(n.Form).named {
		return rules.String(n.Name)
	}
	return rules.Int(n.Int)
}

func (s *subject) Def(n *Node) (*Node, bool) {
	visible := n.Flags == 0 && (!s.guarded || s.isTotal(n))
	if visible && !slices.Contains(s.opened, n) {
		s.opened = append(s.opened, n)
	}
	return n, visible
}

func (s *subject) Const(n *Node) rules.Const {
	if atom := s.g.atomOf(n); atom >= 0 && atom < len(kinds) {
		return rules.Const{Kind: kinds[atom], Int: n.Int, Text: n.Name}
	}
	return rules.Const{}
}

func (s *subject) TypeOf(n *Node) rules.Type {
	if s.Const(n).Kind != 0 {
		return 1 << s.g.atomOf(n)
	}
	return s.g.values()
}

func (*subject) Query(int, []rules.Arg[*Node]) (none rules.Arg[*Node], ok bool) { return none, false }

func (s *subject) Intern(c rules.Const) *Node {
	atom := slices.Index(kinds[:], c.Kind)
	if s.g.atomForm[atom] < 0 {
		panic("a rule gives " + c.String() + ", but " + s.g.IR.Name + " has no form " + atomNames[atom])
	}
	n := &Node{Form: irdefs.Form(s.g.atomForm[atom]), Pos: s.root.Pos, Name: c.Text, Int: c.Int}
	s.pure[n] = true
	return n
}

func (s *subject) New(code int, immediates []rules.Const, operands []*Node) *Node {
	n := &Node{Pos: s.root.Pos}
	s.Replace(n, code, immediates, operands)
	return n
}

func (s *subject) Insert(n *Node) *Node {
	s.opened = append(s.opened, n)
	s.notePurity(n)
	return n
}

func (*subject) Replace(n *Node, code int, immediates []rules.Const, operands []*Node) {
	*n = Node{Form: irdefs.Form(code), Pos: n.Pos, Kids: slices.Clone(operands)}
	for _, c := range immediates {
		if c.Kind == rules.StringKind {
			n.Name = c.Text
		} else {
			n.Int = c.Int
		}
	}
}

func (*subject) Forward(root, n *Node) { *root = *n }
