// Package loader is the front end's front door. It parses a program's entry
// file, follows its `using` lines through the manifest, and links what it finds.
package loader

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/link"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// MaxProgramSize bounds the total size of a program's files, in bytes.
const MaxProgramSize = 4 * textfile.MaxSize

// Options say where imports are looked for, and what is reported.
type Options struct {
	Dir      string // the working directory; "" for the process's own
	Root     string // the value of NYASH_ROOT
	Warnings bool
}

// A Program is a loaded program.
type Program struct {
	Module *ast.Module
	Env    map[string]string // from the `// @env K=V` lines of the entry file
}

type loader struct {
	Options
	files       *source.Set
	size        int
	units       []*link.Unit          // each after those that it imports
	byPath      map[string]*link.Unit // by real path
	diagnostics source.Diagnostics

	entryDir string
	manifest *manifest // read at the first `using`
}

// Load loads the program whose entry file has the given path and text. The
// result is nil if the diagnostics hold an error.
func Load(name, text string, options Options) (*Program, source.Diagnostics) {
	text, err := textfile.Clean(name, text)
	if err != nil {
		return nil, source.Diagnostics{{Message: err.Error()}}
	}
	l := &loader{Options: options, files: &source.Set{}, byPath: map[string]*link.Unit{}}
	if l.Dir, err = filepath.Abs(l.Dir); err != nil {
		l.Dir = "." // the working directory is gone, but a program without imports can run
	}
	path := join(l.Dir, name)
	l.entryDir = filepath.Dir(path)
	l.load(name, realPath(path), text)
	if l.diagnostics.Err() != nil {
		return nil, l.diagnostics
	}
	module, diagnostics := link.Link(l.files, l.units, l.Warnings)
	diagnostics = append(l.diagnostics, diagnostics...)
	if module == nil {
		return nil, diagnostics
	}
	return &Program{module, envSettings(text)}, diagnostics
}

// CheckSyntax parses one file, and does not follow its imports.
func CheckSyntax(name, text string) source.Diagnostics {
	text, err := textfile.Clean(name, text)
	if err != nil {
		return source.Diagnostics{{Message: err.Error()}}
	}
	var files source.Set
	_, diagnostics := syntax.Parse(&files, files.Add(name, text))
	return diagnostics
}

// load parses a file and loads its imports.
func (l *loader) load(name, path, text string) *link.Unit {
	file, diagnostics := syntax.Parse(l.files, l.files.Add(name, text))
	l.diagnostics = append(l.diagnostics, diagnostics...)
	unit := &link.Unit{Syntax: file, Aliases: map[string]*link.Unit{}}
	l.byPath[path] = unit
	for _, using := range file.Usings {
		l.use(unit, filepath.Dir(path), using)
	}
	l.units = append(l.units, unit)
	return unit
}

// use carries out one `using` line of a unit in dir.
func (l *loader) use(unit *link.Unit, dir string, using syntax.Using) {
	imported, alias := l.find(dir, using), using.Alias
	if slices.Contains(unit.Imports, imported) {
		l.report(source.Warning, using.Pos, fmt.Sprintf("'%s' is already imported by this file", using.Target), "")
	} else if imported != nil {
		unit.Imports = append(unit.Imports, imported)
	}
	if alias == "" && !looksLikePath(using.Target) {
		alias = using.Target[strings.LastIndexByte(using.Target, '.')+1:]
	}
	switch earlier := unit.Aliases[alias]; {
	case alias == "":
	case earlier == nil:
		unit.Aliases[alias] = imported
	case imported != nil && imported != earlier:
		l.report(source.Error, using.Pos, fmt.Sprintf("alias '%s' already stands for another file", alias), "choose another with 'as'")
	}
}

// find returns the unit that a `using` line names, or nil.
func (l *loader) find(dir string, using syntax.Using) *link.Unit {
	if using.Target == "nyashstd" {
		return nil
	}
	if l.manifest == nil {
		l.manifest = l.findManifest()
	}
	path, problem := l.manifest.resolve(using.Target, dir)
	if problem != nil && (problem.severity == source.Error || l.Warnings) {
		hint := ""
		if problem.hint != nil {
			hint = problem.hint()
		}
		l.report(problem.severity, using.Pos, problem.message, hint)
	}
	if path == "" {
		return nil
	}
	identity := realPath(path)
	if unit := l.byPath[identity]; unit != nil {
		return unit
	}
	name := l.displayName(path)
	text, err := readAs(name, path)
	if l.size += len(text); err == nil && l.size > MaxProgramSize {
		err = fmt.Errorf("the program's files are larger than the limit of %d MB in all", MaxProgramSize>>20)
	}
	if err != nil {
		l.report(source.Error, using.Pos, err.Error(), "")
		return nil
	}
	return l.load(name, identity, text)
}

func (l *loader) report(severity source.Severity, pos source.Pos, message, hint string) {
	if severity == source.Error || l.Warnings {
		l.diagnostics = append(l.diagnostics, source.Diagnostic{
			Severity: severity, Position: l.files.Position(pos), Message: message, Hint: hint,
		})
	}
}

// envSettings reads the `// @env K=V` lines among the comments that head a file.
func envSettings(text string) map[string]string {
	settings := map[string]string{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		comment, isComment := strings.CutPrefix(line, "//")
		if !isComment && line != "" && line[0] != '#' {
			break
		}
		if setting, ok := strings.CutPrefix(strings.TrimSpace(comment), "@env "); ok {
			if name, value, ok := strings.Cut(setting, "="); ok {
				settings[strings.TrimSpace(name)] = strings.TrimSpace(value)
			}
		}
	}
	return settings
}
