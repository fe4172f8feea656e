package rewrite

import (
	"sync"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/rules"
)

// dialect describes mir. A [rules.Type] has the same bits as an [op.Kinds]. The
// name and the index of an instruction are immediates, written before its
// operands as in the text form.
var dialect = sync.OnceValue(func() *rules.Dialect {
	d := &rules.Dialect{
		Ops: make([]rules.Op, op.NumCodes), Eval: eval, ResultType: resultType, Functions: functions, Queries: queries,
		Relations: map[string]func(int) (int, bool){
			"mirror":   relation(op.Mirror),
			"opposite": relation(op.Opposite),
			"int":      relation(func(code op.Code) (op.Code, bool) { return op.Typed(code, op.Ints) }),
			"float":    relation(func(code op.Code) (op.Code, bool) { return op.Typed(code, op.Floats) }),
		},
	}
	for kind := builtin.Kind(0); kind.Set()&op.AnyKind != 0; kind++ {
		d.Types = append(d.Types, rules.BasicType{Name: op.KindName(kind), Kind: constKind(kind.Set()), Samples: samplesOf(kind)})
	}
	operands := make([]rules.Operand, 0, 2*op.NumCodes)
	for code := range op.NumCodes {
		info, first := op.InfoOf(code), len(operands)
		if info.Named() {
			operands = append(operands, rules.Operand{Type: rules.Type(op.Strings), Immediate: true})
		}
		if info.Indexed {
			operands = append(operands, rules.Operand{Type: rules.Type(op.Ints), Immediate: true})
		}
		for range info.Args {
			operands = append(operands, rules.Operand{Type: rules.Type(info.Takes)})
		}
		o := &d.Ops[code]
		*o = rules.Op{
			Name: info.Name, Operands: operands[first:], Gives: rules.Type(info.Gives),
			Commutative: op.Commutative(code), Folds: info.Takes != 0,
		}
		if info.More {
			o.More = rules.Type(op.AnyKind)
		}
		if info.Flow == op.Chooses {
			o.Operands[0].Type = rules.Type(op.Bools)
		}
	}
	return d
})

func relation(related func(op.Code) (op.Code, bool)) func(int) (int, bool) {
	return func(code int) (int, bool) {
		relative, ok := related(op.Code(code))
		return int(relative), ok
	}
}

func resultType(code int, operands []rules.Type, literals []rules.Const) rules.Type {
	info, in := op.InfoOf(op.Code(code)), op.Instr{Op: op.Code(code)}
	switch {
	case in.Op == op.Builtin && builtin.Lookup(literals[0].Text) != nil:
		in.Name, operands = literals[0].Text, operands[1:]
	case info.Named() || info.Indexed:
		return rules.Type(info.Gives)
	}
	for i := range operands {
		in.Args = append(in.Args, op.Value(i))
	}
	return rules.Type(new(op.Func).ResultType(&in, func(v op.Value) op.Type { return op.Type{Kinds: op.Kinds(operands[v])} }).Kinds)
}

// scalars holds the kinds that have constants.
var scalars = [...]op.Kinds{
	rules.IntKind: op.Ints, rules.FloatKind: op.Floats, rules.BoolKind: op.Bools, rules.StringKind: op.Strings, rules.NullKind: op.Nulls,
}

func constKind(kind op.Kinds) rules.Kind {
	for k := rules.IntKind; int(k) < len(scalars); k++ {
		if scalars[k] == kind {
			return k
		}
	}
	return rules.ObjectKind
}

func fromConst(c op.Const) rules.Const {
	return rules.Const{Kind: constKind(c.Kind), Int: c.Int, Text: c.Text}
}

func toConst(c rules.Const) op.Const {
	return op.Const{Kind: scalars[c.Kind], Int: c.Int, Text: c.Text}
}
