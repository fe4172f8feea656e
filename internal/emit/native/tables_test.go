package native

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
)

func TestEveryInstructionHasASpelling(t *testing.T) {
	statements := []lir.Code{lir.Copy, lir.Select, lir.Store, lir.Alloc, lir.Call, lir.Protect, lir.Runtime, lir.Check}
	for code, name := range lir.IR.Forms {
		in := &lir.Instr{Op: lir.Code(code)}
		assert.True(t, name == "" || isExpression(in) || in.Is(lir.Ends) || slices.Contains(statements, in.Op), name)
	}
	assert.NotContains(t, shapes, "")
}

func TestEverySiteHasARoutine(t *testing.T) {
	for code := range op.NumCodes {
		_, isOperator := operation.Operator(code)
		if !lir.NeedsEngine(code) && !isOperator && code != op.Invoke && code != op.Builtin {
			assert.NotEmpty(t, operations[op.Generic(code)], op.Name(code))
		}
	}
}
