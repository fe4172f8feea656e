package eval

import (
	"context"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// A Session runs the inputs of a REPL on a module that grows between them. Nothing is proven
// of its code, so a later input may do anything with the values of an earlier one.
type Session struct {
	m    *machine
	seen int // how many of the module's declarations the machine has
}

// NewSession returns a session for a module that is still empty.
func NewSession(module *ast.Module, config library.Config) *Session {
	return &Session{m: newMachine(module, config)}
}

// Run gives the module's new globals their values, and calls a function. It returns the result as
// `inspect` shows it, or "" for null. The error is also that of exit, or of the context's end.
func (s *Session) Run(ctx context.Context, script *ast.Node) (shown string, failure *rt.Error) {
	m, added := s.m, s.m.module.Decls[s.seen:]
	s.seen += len(added)
	m.AddClasses(m.declareClasses(added))
	_, uncaught := m.RunUnder(ctx, func() rt.Value {
		_, failure = m.try(func() rt.Value {
			m.initialiseGlobals(added)
			if v := m.call(m.number(script, script.Name), nil); !v.IsNull() {
				shown = m.Inspect(v).Str()
			}
			return rt.Null()
		})
		if failure != nil {
			panic(failure)
		}
		return rt.Null()
	})
	if uncaught != nil {
		failure = uncaught
	}
	return shown, failure
}
