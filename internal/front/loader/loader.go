// Package loader is the entry point of the front end. It parses a program's entry
// file, follows its `using` lines through the manifest, resolves the names, and
// links the files into one module.
package loader

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/link"
	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/source"
)

// MaxProgramSize bounds the total size of a program's files, in bytes.
const MaxProgramSize = 4 * textfile.MaxSize

// Options say where imports are looked for, and what is reported.
type Options struct {
	Dir      string // the working directory; "" for the process's own
	Root     string // the value of NYASH_ROOT
	Warnings bool

	// Externs are built-in functions that the program may call, besides those of the table.
	Externs []*builtin.Builtin

	// LeanImports keeps no layout of imported files, and looks for no warnings in their
	// code. That halves the time of [Analyse].
	LeanImports bool

	// FS holds the manifest and the imported files, under the names that
	// [NameOf] gives to their paths. Nil stands for [Disk].
	FS fs.FS
}

// A Program is a loaded program.
type Program struct {
	Module *ast.Module
	Env    map[string]string // from the `// @env K=V` lines of the entry file
}

type loader struct {
	Options
	tree
	mode        syntax.Mode
	files       *source.Set
	size        int
	units       []*resolve.Unit          // each after those that it imports
	byPath      map[string]*resolve.Unit // by real path, and by each path that led to it
	diagnostics source.Diagnostics

	entryDir string // with links followed
	env      map[string]string
	manifest *manifest // read at the first `using`
}

// Load loads the program whose entry file has the given path and text. The
// result is nil if the diagnostics hold an error.
func Load(name, text string, options Options) (*Program, source.Diagnostics) {
	l := newLoader(options, syntax.TreeOnly)
	if l.loadEntry(name, text); l.diagnostics.Err() != nil {
		return nil, l.diagnostics // errors of names would mostly follow from these
	}
	program, diagnostics := l.resolve()
	if diagnostics.Err() != nil {
		return nil, diagnostics
	}
	return &Program{link.Link(program), l.env}, diagnostics
}

// Analyse is [Load] for tools that show or edit source. It keeps each file's
// layout, goes on after any error, and does not link. The result is nil only if
// the entry file is not text.
func Analyse(name, text string, options Options) (*resolve.Program, source.Diagnostics) {
	l := newLoader(options, syntax.KeepLayout)
	if l.loadEntry(name, text); l.units == nil {
		return nil, l.diagnostics
	}
	return l.resolve()
}

func newLoader(options Options, mode syntax.Mode) *loader {
	l := &loader{Options: options, tree: tree{options.FS}, mode: mode, files: &source.Set{}, byPath: map[string]*resolve.Unit{}}
	if options.FS == nil {
		l.tree = tree{Disk{}}
	}
	if dir, err := filepath.Abs(l.Dir); err == nil { // without a working directory, a program that imports nothing still runs
		l.Dir = dir
	}
	return l
}

func (l *loader) loadEntry(name, text string) {
	text, err := textfile.Clean(name, text)
	if err != nil {
		l.report(source.Error, source.NoPos, err.Error(), "")
		return
	}
	path := l.realPath(join(l.Dir, name))
	l.entryDir, l.env = filepath.Dir(path), envSettings(text)
	l.load(name, path, text)
}

func (l *loader) resolve() (*resolve.Program, source.Diagnostics) {
	program, diagnostics := resolve.Resolve(l.files, l.units, l.Warnings, l.Externs...)
	return program, append(l.diagnostics, diagnostics...)
}

// CheckSyntax parses one file, and does not follow its imports.
func CheckSyntax(name, text string) source.Diagnostics {
	text, err := textfile.Clean(name, text)
	if err != nil {
		return source.Diagnostics{{Message: err.Error()}}
	}
	var files source.Set
	_, diagnostics := syntax.Parse(&files, files.Add(name, text), syntax.TreeOnly)
	return diagnostics
}

// load parses a file and loads its imports.
func (l *loader) load(name, path, text string) *resolve.Unit {
	unit := &resolve.Unit{Name: name, Path: path, Source: l.files.Add(name, text), Aliases: map[string]*resolve.Unit{}}
	mode := l.mode
	if l.LeanImports && len(l.byPath) > 0 {
		mode, unit.Quiet = syntax.TreeOnly, true
	}
	file, diagnostics := syntax.Parse(l.files, unit.Source, mode)
	l.diagnostics = append(l.diagnostics, diagnostics...)
	unit.Syntax = file
	l.byPath[path] = unit
	for _, using := range file.Usings {
		l.use(unit, filepath.Dir(path), using)
	}
	l.units = append(l.units, unit)
	return unit
}

// use carries out one `using` line of a unit in dir.
func (l *loader) use(unit *resolve.Unit, dir string, using syntax.Using) {
	imported, alias := l.find(dir, using), using.Alias
	unit.Used = append(unit.Used, imported)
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
func (l *loader) find(dir string, using syntax.Using) *resolve.Unit {
	if using.Target == "nyashstd" {
		return nil
	}
	if l.manifest == nil {
		l.manifest = l.openManifest(l.findManifest())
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
	if unit := l.byPath[path]; unit != nil { // following links costs a system call for each folder
		return unit
	}
	identity := l.realPath(path)
	if unit := l.byPath[identity]; unit != nil {
		l.byPath[path] = unit
		return unit
	}
	name := l.displayName(path)
	text, err := l.read(name, path)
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
