package loader

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hkc/hkc/internal/front/link"
	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// A Session is the front end of a REPL. It does each input's work once, however many follow.
type Session struct {
	*link.Session
	loader   *loader
	resolver *resolve.Session
	previous *resolve.Unit // the last input without errors
	inputs   int
}

// NewSession returns a session whose inputs are like files in the working directory.
func NewSession(options Options) *Session {
	l := newLoader(options, syntax.TreeOnly)
	l.entryDir = l.realPath(l.Dir)
	return &Session{Session: link.NewSession(l.files), loader: l, resolver: resolve.NewSession(l.files, options.Externs), previous: &resolve.Unit{}}
}

// Add adds an input's declarations and imports to the module, and returns the function that runs
// its statements. That is nil if the diagnostics hold an error, and then nothing is added.
func (s *Session) Add(text string) (*ast.Node, source.Diagnostics) {
	s.inputs++
	l, name := s.loader, fmt.Sprintf("<input %d>", s.inputs)
	text, err := textfile.Clean(name, text)
	if err != nil {
		return nil, source.Diagnostics{{Message: err.Error()}}
	}
	l.units, l.diagnostics = nil, nil
	path := join(l.entryDir, name)
	input := l.load(name, path, text)
	delete(l.byPath, path)
	s.inheritImports(input)
	if l.diagnostics.Err() == nil {
		l.diagnostics = s.resolver.Add(l.units)
	}
	if l.diagnostics.Err() != nil {
		maps.DeleteFunc(l.byPath, func(_ string, u *resolve.Unit) bool { return slices.Contains(l.units, u) })
		return nil, l.diagnostics
	}
	s.previous = input
	return s.Session.Add(l.units), l.diagnostics
}

func (s *Session) inheritImports(input *resolve.Unit) {
	for _, u := range s.previous.Imports {
		if !slices.Contains(input.Imports, u) {
			input.Imports = append(input.Imports, u)
		}
	}
	for alias, u := range s.previous.Aliases {
		if _, taken := input.Aliases[alias]; !taken {
			input.Aliases[alias] = u
		}
	}
}

// IsUnfinished reports whether a text's first error is that it ends too soon.
func IsUnfinished(text string) bool {
	var files source.Set
	file, _ := syntax.Parse(&files, files.Add("", text), syntax.TreeOnly)
	return file.Unfinished
}
