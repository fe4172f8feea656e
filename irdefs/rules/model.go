package rules

import (
	"errors"
	"slices"
)

// A model is a small function that is run as it is built. The checker makes one
// from a pattern and some values, and lets the real [Rewriter] rewrite it.
type model struct {
	d       *Dialect
	failure error  // of the first instruction that failed
	stuck   string // why an instruction cannot be run
	size    int
}

// A node is an instruction, a constant or a parameter of a model, and its value.
type node struct {
	instruction, constant bool
	code                  int
	immediates            []Const
	operands              []*node
	t                     Type
	value                 Const
}

// build returns the instruction of a pattern, having run those below it.
func (m *model) build(t *term, variables []*node) *node {
	in := &node{instruction: true, code: t.code}
	for _, arg := range t.args {
		var n *node
		switch arg.kind {
		case literal:
			n = m.Intern(arg.value)
		case slot:
			n = variables[arg.slot]
		default:
			if n = m.Insert(m.build(arg, variables)); arg.slot != noSlot {
				variables[arg.slot] = n
			}
			if want := m.d.Ops[t.code].operand(len(in.immediates) + len(in.operands)).Type; want != 0 {
				n.t &= want
			}
		}
		if arg.immediate {
			in.immediates = append(in.immediates, n.value)
		} else {
			in.operands = append(in.operands, n)
		}
	}
	return in
}

func (m *model) run(in *node) (Const, error) {
	if m.failure != nil || !in.instruction {
		return in.value, m.failure
	}
	o, immediates, operands := &m.d.Ops[in.code], in.immediates, in.operands
	args := make([]Const, len(immediates)+len(operands))
	for i := range args {
		if o.operand(i).Immediate {
			args[i], immediates = immediates[0], immediates[1:]
		} else {
			args[i], operands = operands[0].value, operands[1:]
		}
	}
	value, err := m.d.eval(in.code, args)
	if errors.Is(err, ErrCannotRun) {
		if m.stuck = err.Error(); m.stuck == ErrCannotRun.Error() {
			m.stuck = o.Name + " " + m.stuck
		}
	}
	return value, err
}

func (*model) Opcode(in *node) int             { return in.code }
func (*model) Operands(in *node) []*node       { return in.operands }
func (*model) Immediate(in *node, i int) Const { return in.immediates[i] }
func (*model) Def(v *node) (*node, bool)       { return v, v.instruction }
func (*model) TypeOf(v *node) Type             { return v.t }
func (m *model) Size() int                     { return m.size }
func (*model) Forward(root, v *node)           { *root = node{value: v.value} }

func (*model) Const(v *node) Const {
	if v.constant {
		return v.value
	}
	return Const{}
}

func (m *model) Query(query int, args []Arg[*node]) (Arg[*node], bool) {
	values := make([]Const, len(args))
	for i, a := range args {
		if values[i] = a.Const; a.Value != nil {
			values[i] = a.Value.value
		}
	}
	proves := m.d.Queries[query].Proves
	return Arg[*node]{Const: Bool(true)}, proves == nil || proves(values)
}

// Intern takes the first type of the constant's kind to be the usual one.
func (m *model) Intern(c Const) *node {
	t := m.d.typeOf(c)
	return &node{constant: true, value: c, t: t & -t}
}

func (m *model) New(code int, immediates []Const, operands []*node) *node {
	in := &node{instruction: true}
	m.Replace(in, code, immediates, operands)
	return in
}

func (*model) Replace(in *node, code int, immediates []Const, operands []*node) {
	in.code, in.immediates, in.operands = code, slices.Clone(immediates), slices.Clone(operands)
}

func (m *model) Insert(in *node) *node {
	in.value, m.failure = m.run(in)
	in.t, m.size = m.d.orAll(m.d.Ops[in.code].Gives), m.size+1
	return in
}
