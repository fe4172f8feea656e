package link

import (
	"slices"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// A Session adds the inputs of a REPL to one module. A function or a global that an input
// declares again takes the place of the earlier one, so the code that used that uses the new one.
type Session struct {
	linker
	replaceable map[declared]*ast.Node
}

type declared struct {
	kind resolve.Kind
	name string
}

// NewSession returns a session with an empty module.
func NewSession(files *source.Set) *Session {
	return &Session{linker{module: &ast.Module{Files: files}, names: map[*resolve.Symbol]string{}}, map[declared]*ast.Node{}}
}

// Module returns the module, to whose declarations each input appends.
func (s *Session) Module() *ast.Module { return s.module }

// Add links units that resolved without errors, of which the input is the last. It returns
// the function that runs the input's statements, and gives the value of the last.
func (s *Session) Add(units []*resolve.Unit) *ast.Node {
	input, roots, scripts := units[len(units)-1], map[*resolve.Symbol]*ast.Node{}, make([]*ast.Node, len(units))
	for i, u := range units[:len(units)-1] {
		scripts[i] = s.declareImport(u, roots)
	}
	for _, symbol := range input.Symbols {
		k := declared{symbol.Kind, symbol.Name}
		if earlier := s.replaceable[k]; earlier != nil {
			roots[symbol], s.names[symbol] = earlier, earlier.Name
		} else if roots[symbol] = s.declare(symbol); k.kind == resolve.Function || k.kind == resolve.Global {
			s.replaceable[k] = roots[symbol]
		}
	}
	for i, u := range units {
		if s.defineSymbols(u, roots); u != input {
			s.defineScript(scripts[i], roots)
		}
	}
	s.inBox = false
	block := input.Syntax.Script
	script := ast.Named(ast.Function, block.Pos, scriptName, ast.New(ast.Params, block.Pos), syntax.Valued(s.copy(block)))
	s.copyBodies()
	s.bodies = nil
	for _, u := range units {
		if slices.ContainsFunc(u.Symbols, func(symbol *resolve.Symbol) bool { return symbol.Kind == resolve.Enum }) {
			s.module.Reindex() // for the variants
		}
	}
	return script
}
