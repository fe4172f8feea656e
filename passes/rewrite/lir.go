package rewrite

import (
	"errors"
	"math/bits"
	"slices"
	"sync"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/registry"
)

// LIR and Machine apply rules to the pure operations of their IRs. They also compute
// each operation whose operands are constants, and propagate copies.
var (
	LIR     = lowTarget(lir.IR)
	Machine = lowTarget(lir.Machine)
)

func lowTarget(ir *irdefs.IR) *registry.RuleTarget {
	return &registry.RuleTarget{IR: ir, Dialect: sync.OnceValue(func() *rules.Dialect { return lowDialect(ir) }), Apply: applyLow}
}

// lowTypes has a type for each class but the flags, in their order.
var lowTypes = []rules.BasicType{
	{Name: "word", Kind: rules.IntKind}, {Name: "float", Kind: rules.FloatKind}, {Name: "bool", Kind: rules.BoolKind},
	{Name: "ref", Kind: rules.ObjectKind, Samples: []rules.Const{
		{Kind: rules.ObjectKind, Text: "an object"}, {Kind: rules.ObjectKind, Int: 1, Text: "another object"},
	}},
}

func lowType(c lir.Class) rules.Type {
	if c == lir.Flags {
		c = lir.Bool
	}
	return rules.Type(1) << c >> 1
}

func lowDialect(ir *irdefs.IR) *rules.Dialect {
	related := func(of func(*lir.Info) lir.Code) func(int) (int, bool) {
		return func(code int) (int, bool) {
			relative := of(lir.Describe(lir.Code(code)))
			return int(relative), relative != lir.Copy
		}
	}
	d := &rules.Dialect{
		Types: lowTypes, Ops: make([]rules.Op, len(ir.Forms)), Eval: evalLow, Functions: divisionFunctions, Queries: lowQueries,
		Relations: map[string]func(int) (int, bool){
			"mirror": related(func(info *lir.Info) lir.Code {
				if info.Compute == nil { // rules see no reference as a constant, so they have no reason to turn these round
					return lir.Copy
				}
				return info.Mirror
			}),
			"opposite": related(func(info *lir.Info) lir.Code { return info.Opposite }),
		},
	}
	for form, name := range ir.Forms {
		code := lir.Code(form)
		info := lir.Describe(code)
		if name == "" || info.Compute == nil && code != lir.Same && code != lir.Differ {
			continue
		}
		o := rules.Op{Name: name, Gives: lowType(info.Gives), Commutative: info.Mirror == code, Folds: info.Compute != nil}
		for _, class := range info.Takes {
			o.Operands = append(o.Operands, rules.Operand{Type: lowType(class)})
		}
		d.Ops[code] = o
	}
	d.Ops[lir.Select] = rules.Op{Name: "select", Operands: []rules.Operand{{Type: lowType(lir.Bool)}, {}, {}}}
	return d
}

var errOutOfRange = errors.New("an operand is out of range")

func evalLow(form int, args []rules.Const) (rules.Const, error) {
	code := lir.Code(form)
	switch code {
	case lir.Select:
		return args[2-args[0].Int], nil
	case lir.Same, lir.Differ:
		return rules.Bool(args[0] == args[1] == (code == lir.Same)), nil
	}
	var operands [3]int64
	for i, c := range args {
		operands[i] = c.Int
	}
	info := lir.Describe(code)
	result, ok := info.Compute(operands[0], operands[1], operands[2])
	if !ok {
		return rules.Const{}, errOutOfRange
	}
	return rules.Const{Kind: lowTypes[info.Gives-lir.Word].Kind, Int: result}, nil
}

// A signed division by d, which is above 2 and no power of two, is a multiplication by
// (magic d) and a shift by (magic-shift d). See Hacker's Delight, chapter 10.
var divisionFunctions = []rules.Function{
	{Name: "magic", Arity: 1, Eval: func(a []rules.Const) (rules.Const, bool) {
		multiplier, _, ok := magic(a[0])
		return rules.Int(multiplier), ok
	}},
	{Name: "magic-shift", Arity: 1, Eval: func(a []rules.Const) (rules.Const, bool) {
		_, shift, ok := magic(a[0])
		return rules.Int(shift), ok
	}},
	// The product of an odd d and (inverse d) wraps to 1. Each step doubles the bits that are right.
	{Name: "inverse", Arity: 1, Eval: func(a []rules.Const) (rules.Const, bool) {
		d, inverse := a[0].Int, a[0].Int
		for range 5 {
			inverse *= 2 - d*inverse
		}
		return rules.Int(inverse), a[0].Kind == rules.IntKind && d&1 == 1
	}},
}

func magic(divisor rules.Const) (multiplier, shift int64, ok bool) {
	d := uint64(divisor.Int)
	if divisor.Kind != rules.IntKind || divisor.Int < 3 || d&(d-1) == 0 {
		return 0, 0, false
	}
	shift = int64(bits.Len64(d) - 1)
	// One bit less of precision is often enough, and gives a multiplier that is positive.
	if m, rest := bits.Div64(1<<(shift-1), 0, d); d-rest < 1<<shift {
		return int64(m + 1), shift - 1, true
	}
	m, _ := bits.Div64(1<<shift, 0, d)
	return int64(m + 1), shift, true
}

// The queries of rules for lir.
const (
	oneUse = iota
	onARM64
)

var lowQueries = []rules.Query{oneUse: {Name: "one-use", Arity: 1}, onARM64: {Name: "on-arm64"}}

// A lowFunc is a function of lir as the rules see it.
type lowFunc struct {
	*lir.Func
	root     *lir.Instr
	defs     lir.Defs
	uses     []int32
	renamed  op.Renaming
	inserted []lir.Instr // before the root
}

func applyLow(set *rules.Set, function irdefs.Func, applied registry.RuleObserver) (changed bool, err error) {
	f := &lowFunc{Func: function.(*lir.Func)}
	if f.Frame != nil { // new instructions would have no registers
		return false, nil
	}
	if !f.hasRootOf(set) {
		return false, nil
	}
	f.defs, f.renamed = make(lir.Defs, f.NumVars()), make(op.Renaming, f.NumVars())
	w := rules.Rewriter[*lir.Instr, lir.Value]{Rules: set, Func: f}
	if applied != nil {
		w.Applied = func(r *rules.Rule) { applied(r, f.root.Pos) }
	}
	for _, b := range f.Blocks {
		var grown []lir.Instr
		copied := 0
		for i := range b.Instrs {
			did, err := f.rewrite(&w, &b.Instrs[i])
			if changed = changed || did; err != nil {
				return true, err
			}
			if len(f.inserted) > 0 {
				grown, copied = append(append(grown, b.Instrs[copied:i]...), f.inserted...), i
			}
		}
		if grown != nil {
			b.Instrs = append(grown, b.Instrs[copied:]...)
		}
	}
	if changed {
		f.Rename(f.renamed)
		f.Filter(func(in *lir.Instr) bool { return in.Op != lir.Copy })
	}
	return changed, nil
}

// hasRootOf reports whether some rule is about an operation of the function. A pass of
// rules claims to leave any other function alone, so it must not tidy that either.
func (f *lowFunc) hasRootOf(set *rules.Set) bool {
	for in := range f.Instrs() {
		if set.Rewrites(int(in.Op)) {
			return true
		}
	}
	return false
}

func (f *lowFunc) rewrite(w *rules.Rewriter[*lir.Instr, lir.Value], in *lir.Instr) (changed bool, err error) {
	f.root, f.inserted = in, f.inserted[:0]
	f.renamed.Apply(in.Args)
	if in.Site != nil { // a site takes a payload of any class, so converting it is needless
		for i, v := range in.SiteArgs() {
			if def := f.defs.Of(v); def != nil && (def.Op == lir.Bits || def.Op == lir.Widen) {
				in.SiteArgs()[i], changed = def.Args[0], true
			}
		}
	}
	if in.Dst == lir.None || f.ClassOf(in.Dst) == lir.Flags {
		return changed, nil
	}
	if v, ok := f.Fold(in.Op, in.Args); ok {
		f.Forward(in, v)
		return true, nil
	} else if in.Op == lir.Copy {
		f.Forward(in, in.Args[0])
		return true, nil
	}
	f.defs[in.Dst] = in
	if !w.Rules.Rewrites(int(in.Op)) {
		return changed, nil
	}
	return w.Rewrite(in)
}

func (f *lowFunc) Opcode(in *lir.Instr) int              { return int(in.Op) }
func (f *lowFunc) Operands(in *lir.Instr) []lir.Value    { return in.Args }
func (f *lowFunc) Immediate(*lir.Instr, int) rules.Const { return rules.Const{} }
func (f *lowFunc) TypeOf(v lir.Value) rules.Type         { return lowType(f.ClassOf(v)) }

func (f *lowFunc) Def(v lir.Value) (*lir.Instr, bool) {
	in := f.defs.Of(v)
	return in, in != nil
}

func (f *lowFunc) Const(v lir.Value) rules.Const {
	if c := f.Func.Const(v); c.Kind == lir.WordConst || c.Kind == lir.FloatConst || c.Kind == lir.BoolConst {
		return rules.Const{Kind: lowTypes[f.ClassOf(v)-lir.Word].Kind, Int: c.Int}
	}
	return rules.Const{}
}

func (f *lowFunc) Intern(c rules.Const) lir.Value {
	class := slices.IndexFunc(lowTypes, func(t rules.BasicType) bool { return t.Kind == c.Kind })
	return f.Number(lir.Word+lir.Class(class), c.Int)
}

func (f *lowFunc) Query(query int, args []rules.Arg[lir.Value]) (answer rules.Arg[lir.Value], ok bool) {
	if query == onARM64 {
		answer.Const = rules.Bool(f.Module.Target == lir.ARM64)
		return answer, true
	}
	if f.uses == nil {
		f.uses = f.UseCounts()
	}
	v := args[0].Value // one that a rule has just made has the use that it was made for
	answer.Const = rules.Bool(v.IsVar() && (int(v) >= len(f.uses) || f.uses[v] <= 1))
	return answer, true
}

func (f *lowFunc) New(code int, _ []rules.Const, operands []lir.Value) *lir.Instr {
	return &lir.Instr{Op: lir.Code(code), Pos: f.root.Pos, Args: slices.Clone(operands)}
}

func (f *lowFunc) Insert(in *lir.Instr) lir.Value {
	class := lir.Describe(in.Op).Gives
	if in.Op == lir.Select {
		class = f.ClassOf(in.Args[1])
	}
	in.Dst = f.NewVar(class)
	f.inserted, f.defs = append(f.inserted, *in), append(f.defs, in)
	return in.Dst
}

func (f *lowFunc) Replace(in *lir.Instr, code int, _ []rules.Const, operands []lir.Value) {
	in.Become(lir.Code(code), operands...)
}

func (f *lowFunc) Forward(root *lir.Instr, v lir.Value) {
	f.renamed[root.Dst] = v
	f.SetName(v, f.Name(root.Dst))
	root.Become(lir.Copy, v)
}
