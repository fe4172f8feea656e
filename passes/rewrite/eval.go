package rewrite

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/rules"
)

// eval runs an instruction as a program would, on constants and sample objects.
func eval(code int, args []rules.Const) (rules.Const, error) {
	in := op.Instr{Op: op.Code(code)}
	if op.InfoOf(in.Op).Named() {
		in.Name, args = args[0].Text, args[1:]
	}
	if err := runnable(&in, len(args)); err != nil {
		return rules.Const{}, err
	}
	values, try := make([]rt.Value, len(args)), operation.Try
	for i, c := range args {
		if c.Kind == rules.ObjectKind {
			values[i], try = samples().Values[c.Int], samples().Try
		} else {
			values[i] = operation.Value(toConst(c))
		}
	}
	result, failure := try(&in, values)
	if failure != nil {
		return rules.Const{}, errors.New(failure.Message)
	}
	if c, ok := operation.Const(result); ok {
		return fromConst(c), nil
	}
	if i := slices.Index(samples().Values, result); i >= 0 {
		return sample(i), nil
	}
	return rules.Const{}, rules.ErrCannotRun
}

// runnable returns why an instruction cannot be run without a program, or nil.
func runnable(in *op.Instr, operands int) error {
	switch {
	case in.Op == op.Builtin:
		b := builtin.Lookup(in.Name)
		if b == nil || !b.Takes(operands) {
			return fmt.Errorf("no built-in %q takes %d operands, so it %w", in.Name, operands, rules.ErrCannotRun)
		}
		if b.Effects&^op.Fails != 0 || b.Result&^op.Scalars != 0 && b.Flow != builtin.Identity || b.Owner != "" && b.Params[0].Accepts == op.Others {
			return fmt.Errorf("the built-in %s %w", in.Name, rules.ErrCannotRun)
		}
	case !op.IsOperator(in.Op):
		return rules.ErrCannotRun
	case op.InfoOf(in.Op).NamesType():
		if _, must := new(op.Decls).Tested(in.Name); must.Kinds == 0 {
			return fmt.Errorf("a test for the type %q %w", in.Name, rules.ErrCannotRun)
		}
	}
	return nil
}

var samples = sync.OnceValue(operation.NewSamples)

func sample(i int) rules.Const {
	return rules.Const{Kind: rules.ObjectKind, Int: int64(i), Text: operation.SampleObjects[i].Text}
}

func samplesOf(kind builtin.Kind) (list []rules.Const) {
	for i, object := range operation.SampleObjects {
		if object.Kind == kind {
			list = append(list, sample(i))
		}
	}
	return list
}
