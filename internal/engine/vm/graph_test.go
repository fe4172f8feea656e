package vm

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs/cfg"
)

// A sketch is a random function over Integers, whose graph is often irreducible
// and whose PHIs permute their values. Each block reports some values to @tick,
// which prints them and ends the run in time.
type sketch struct {
	random *rand.Rand
	succs  [][]int
	graph  cfg.Graph
	scope  [][]string // by block: the variables that it may read at its end
	vars   int
}

const tick = `entry @main
global @fuel
func @tick(%a, %b, %c, %d) {
b0:
  %line = concat %a, " ", %b, " ", %c, " ", %d
  builtin @print %line
  %fuel = getglobal @fuel
  %left = sub %fuel, 1
  setglobal @fuel %left
  %done = eq %left, 0
  branch %done, b1, b2
b1:
  builtin @exit 7
  ret 0
b2:
  %square = mul %left, %left
  %r = mod %square, 13
  ret %r
}
func @main() {
b0:
  setglobal @fuel 60
  %r = call @f 3, 4
  ret %r
}
`

func randomFunction(seed uint64) string {
	s := &sketch{random: rand.New(rand.NewPCG(seed, 0))}
	n := 2 + s.random.IntN(10)
	s.connect(n)
	bodies, phis := make([]string, n), make([][]string, n)
	s.scope = make([][]string, n)
	for b := range n {
		if s.scope[b] = []string{"%p", "%q"}; b > 0 {
			s.scope[b] = append([]string(nil), s.scope[s.graph.Idom(b)]...)
			for range s.random.IntN(5) {
				phis[b] = append(phis[b], s.define(b))
			}
		}
		bodies[b] = s.body(b)
	}
	text := tick + "func @f(%p:int, %q:int) {\n"
	for b := range n {
		text += fmt.Sprintf("b%d:\n", b)
		for _, phi := range phis[b] {
			var inputs []string
			for _, pred := range s.graph.Preds(b) {
				inputs = append(inputs, fmt.Sprintf("[b%d: %s]", pred, s.operand(int(pred))))
			}
			text += phi + ":int = phi " + strings.Join(inputs, ", ") + "\n"
		}
		text += bodies[b]
	}
	return text + "}\n"
}

func (s *sketch) connect(n int) {
	s.succs = make([][]int, n)
	for b := 1; b < n; b++ {
		pred := b - 1 - s.random.IntN(min(b, 3))
		if len(s.succs[pred]) == 2 {
			pred = b - 1
		}
		s.succs[pred] = append(s.succs[pred], b)
	}
	s.graph.Reset(n)
	for b := range n {
		for range 2 {
			if to := 1 + s.random.IntN(n-1); len(s.succs[b]) == 0 || len(s.succs[b]) == 1 && s.succs[b][0] != to && s.random.IntN(2) == 0 {
				s.succs[b] = append(s.succs[b], to)
			}
		}
		for _, to := range s.succs[b] {
			s.graph.AddEdge(b, to)
		}
	}
	s.graph.Finish()
}

func (s *sketch) fresh() string {
	s.vars++
	return fmt.Sprintf("%%v%d", s.vars)
}

func (s *sketch) define(b int) string {
	s.scope[b] = append(s.scope[b], s.fresh())
	return s.scope[b][len(s.scope[b])-1]
}

// operand favours recent variables.
func (s *sketch) operand(b int) string {
	scope := s.scope[b]
	switch s.random.IntN(5) {
	case 0:
		return fmt.Sprint(s.random.IntN(9))
	case 1:
		return scope[s.random.IntN(len(scope))]
	}
	return scope[len(scope)-1-s.random.IntN(min(len(scope), 4))]
}

func (s *sketch) pick(words string) string {
	list := strings.Fields(words)
	return list[s.random.IntN(len(list))]
}

// condition returns instructions, and the Bool that they give.
func (s *sketch) condition(b, depth int) (code, result string) {
	if result = s.fresh(); depth == 0 || s.random.IntN(2) == 0 {
		return fmt.Sprintf("%s = %s %s, %s\n", result, s.pick("ilt ile ieq ine gt ge"), s.operand(b), s.operand(b)), result
	}
	code, x := s.condition(b, depth-1)
	if s.random.IntN(3) == 0 {
		return code + result + " = not " + x + "\n", result
	}
	code += s.instr(b)
	more, y := s.condition(b, depth-1)
	return code + more + fmt.Sprintf("%s = %s %s, %s\n", result, s.pick("and or"), x, y), result
}

func (s *sketch) instr(b int) string {
	x, y := s.operand(b), s.operand(b)
	switch s.random.IntN(8) {
	case 0:
		return s.define(b) + ":int = copy " + x + "\n"
	case 1:
		code, test := s.condition(b, 1)
		return code + fmt.Sprintf("%s:int = select %s, %s, %s\n", s.define(b), test, x, y)
	case 2:
		slot := s.random.IntN(2)
		return fmt.Sprintf("store #%d %s\n%s:int = load #%d\n", slot, x, s.define(b), slot)
	case 3:
		return fmt.Sprintf("%s = imod %s, %d\n", s.define(b), x, 2+s.random.IntN(9))
	}
	return fmt.Sprintf("%s:int = %s %s, %s\n", s.define(b), s.pick("iadd iadd isub imul add ixor"), x, y)
}

func (s *sketch) body(b int) string {
	x, y, z := s.operand(b), s.operand(b), s.operand(b)
	code := fmt.Sprintf("%s:int = call @tick %d, %s, %s, %s\n", s.define(b), b, x, y, z)
	for range s.random.IntN(4) {
		code += s.instr(b)
	}
	if len(s.succs[b]) == 1 {
		return code + fmt.Sprintf("jump b%d\n", s.succs[b][0])
	}
	test, result := s.condition(b, 2)
	if code += test; s.random.IntN(3) == 0 {
		code += s.instr(b)
	}
	return code + fmt.Sprintf("branch %s, b%d, b%d\n", result, s.succs[b][0], s.succs[b][1])
}

func TestRandomGraphsAgreeWithTheEvaluator(t *testing.T) {
	for seed := range uint64(600) {
		require.Equal(t, 7, run(t, randomFunction(seed)).code, "seed %d", seed)
	}
}
