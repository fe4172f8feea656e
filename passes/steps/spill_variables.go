package steps

import (
	"cmp"
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/registry"
)

// SpillVariables keeps the size of SSA linear in the size of a function. Each
// way out of a region hands over every variable that the region assigns, so a
// loop with 4,000 variables and 4,000 continues would need 16 million PHI
// arguments. Where the total passes the budget, the variables that cost most for
// each use move into one array. Functions that people write stay far below it.
//
//	                            %5 = builtin @array null
//	%v.1 = copy 0               %v.6 = copy 0
//	                            setindex %5, 0, %v.6
//	loop L1 {             =>    loop L1 {
//	                              %v.7 = index %5, 0
//	  %v.1 = add %v.1, 1          %v.8 = add %v.7, 1
//	                              setindex %5, 0, %v.8
//	  repeat L1 if %2             repeat L1 if %2
var SpillVariables = &registry.Pass{
	Name:     "spill-variables",
	Doc:      "move variables into an array where passing them to every exit would be quadratic",
	From:     step.IR,
	To:       step.IR,
	Requires: []*irdefs.Invariant{step.Mutable},
	Breaks:   append(step.IR.No(op.Builtin, op.Index, op.SetIndex), step.CarriersKnown),
	Options:  []registry.Option{spillBudget},
	Run:      registry.EachFunc(spillVariables).On(step.Loop, step.Block, step.If),
}

var spillBudget = &registry.Setting[int]{
	Name: "budget", Default: 50_000,
	Doc: "the most values that a function's regions may hand over, and as many again for every 20,000 statements",
}

const statementsPerBudget = 20_000

func spillVariables(c *registry.Context, f *step.Func) bool {
	size := f.Size()
	budget := float64(spillBudget.Get(c)) * float64(1+size/statementsPerBudget)
	if float64(f.NumVars())*float64(2*size) <= budget {
		return false // no statement adds more than two ways out
	}
	spilled := chooseSpills(measureCosts(f), budget)
	if len(spilled) == 0 {
		return false
	}
	c.Remarkf(f.Pos, "variables moved into an array: %d", len(spilled))
	s := &spiller{Func: f, array: f.NewVar("", op.Any()), index: map[op.Value]op.Value{}}
	for i, v := range spilled {
		s.index[v] = f.Int(int64(i))
	}
	entry := []step.Stmt{do(op.Instr{
		Op: op.Builtin, Name: "array", Dst: s.array, Pos: f.Pos, Args: slices.Repeat([]op.Value{op.Null}, len(spilled)),
	})}
	for _, v := range f.Params {
		entry = s.store(entry, v, v, f.Pos)
	}
	f.Body = s.body(entry, f.Body)
	return true
}

// A spillCost says how many values are handed over for a variable, at most.
type spillCost struct {
	variable   op.Value
	handed     float64 // this can pass the range of an int on a 32-bit system
	uses       int
	assignedAt int // the number of regions entered by its last assignment, plus one
}

// measureCosts charges each variable for the ways out of every region that
// assigns it but does not declare it.
func measureCosts(f *step.Func) []spillCost {
	transfers := make([]int, f.LastLabel+1)
	step.Walk(f.Body, func(s *step.Stmt) {
		if s.Kind == step.Exit || s.Kind == step.Repeat {
			transfers[s.Region.Label]++
		}
	})
	costs := make([]spillCost, f.NumVars())
	for _, v := range f.Params {
		costs[v].assignedAt = 1
	}

	// For each open region, outermost first: its number in the order of entry, and
	// the ways out of it and of those around it. The function itself comes first.
	numbers, ways, entered := []int{0}, []int{0}, 0
	var walk func(body []step.Stmt)
	walk = func(body []step.Stmt) {
		for i := range body {
			s := &body[i]
			for _, v := range s.Args {
				if v.IsVar() {
					costs[v].uses++
				}
			}
			if s.Encloses() {
				entered++
				numbers, ways = append(numbers, entered), append(ways, ways[len(ways)-1]+transfers[s.Region.Label]+2)
				walk(s.Region.Body)
				walk(s.Region.Else)
				numbers, ways = numbers[:len(numbers)-1], ways[:len(ways)-1]
			} else if cost := &costs[s.Dst]; s.Dst != op.None {
				if cost.assignedAt > 0 { // regions that were open at its last assignment are paid for
					unpaid, _ := slices.BinarySearch(numbers, cost.assignedAt)
					cost.handed += float64(ways[len(ways)-1] - ways[unpaid-1])
				}
				cost.variable, cost.assignedAt = s.Dst, entered+1
				cost.uses++
			}
		}
	}
	walk(f.Body)
	return slices.DeleteFunc(costs, func(cost spillCost) bool { return cost.handed == 0 })
}

// chooseSpills keeps the variables that cost least for each use, while the
// budget lasts, and returns the others.
func chooseSpills(costs []spillCost, budget float64) (spilled []op.Value) {
	slices.SortStableFunc(costs, func(a, b spillCost) int {
		return cmp.Compare(a.handed/float64(a.uses), b.handed/float64(b.uses))
	})
	for _, cost := range costs {
		if budget -= cost.handed; budget < 0 {
			spilled = append(spilled, cost.variable)
		}
	}
	return spilled
}

type spiller struct {
	*step.Func
	array op.Value
	index map[op.Value]op.Value // by spilled variable
}

// body appends the rewritten statements of a body to out.
func (s *spiller) body(out, body []step.Stmt) []step.Stmt {
	for _, stmt := range body {
		out = s.load(out, &stmt.Cond, stmt.Pos)
		for i := range stmt.Args {
			out = s.load(out, &stmt.Args[i], stmt.Pos)
		}
		if r := stmt.Region; stmt.Encloses() {
			r.Body, r.Else, r.Carriers, r.Yields = s.body(nil, r.Body), s.body(nil, r.Else), nil, nil
		}
		variable := stmt.Dst
		if _, ok := s.index[variable]; ok {
			stmt.Dst = s.NewVarLike(variable)
		}
		out = s.store(append(out, stmt), variable, stmt.Dst, stmt.Pos)
	}
	return out
}

func (s *spiller) load(out []step.Stmt, operand *op.Value, pos source.Pos) []step.Stmt {
	index, ok := s.index[*operand]
	if !ok {
		return out
	}
	*operand = s.NewVarLike(*operand)
	return append(out, do(op.Instr{Op: op.Index, Dst: *operand, Pos: pos, Args: []op.Value{s.array, index}}))
}

func (s *spiller) store(out []step.Stmt, variable, value op.Value, pos source.Pos) []step.Stmt {
	index, ok := s.index[variable]
	if !ok {
		return out
	}
	return append(out, do(op.Instr{Op: op.SetIndex, Pos: pos, Args: []op.Value{s.array, index, value}}))
}

func do(in op.Instr) step.Stmt { return step.Stmt{Kind: step.Do, Instr: in} }
