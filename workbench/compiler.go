// Package workbench gives any compiler that is made of [registry] passes the command
// line of hkc. Describe the compiler in a [Compiler], and call [Main]:
//
//	With                  You get
//	passes and pipelines  check, passes, pipelines, explain, golden, explore, reduce,
//	                      --pipeline, --config, --emit, and the dump and diff flags
//	an evaluator          running a file, --check-semantics, bisect and compare
//	a generator           fuzz
//
// Standard output belongs to the program, or to what a command was asked to print.
// All else goes to standard error. The exit code is the program's; 1 for an error in
// it or a failed check; 2 for a wrong command line or configuration; and 70 for a
// fault in the compiler or in a pass.
//
// To compile without the command line, use a [Driver]. To run golden cases from a Go
// test, use a [Suite].
package workbench

import (
	"context"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// A Compiler describes a compiler. The first five fields are required.
type Compiler struct {
	Name      string           // of the command, in help and messages
	Extension string           // of source files, with its dot
	Input     *irdefs.Language // what every pipeline starts from
	Passes    []*registry.Pass // their order gives that of the IRs
	Pipelines string           // TOML, with a default pipeline

	// FrontEnd reads a source file. If it is nil, source is the text form of Input's IR.
	FrontEnd FrontEnd

	// Evaluators say what programs mean. An IR without one is passed over.
	Evaluators []Evaluator

	// Backends run finished programs at full speed. The first is the default. If
	// there is none, a program runs on the evaluator of its last IR.
	Backends []Backend

	// Emitters are the forms of --emit, besides the text of each IR. Of two with one
	// name, the later is used.
	Emitters []Emitter

	// Generate returns a random program that ends, always the same one for a seed.
	Generate func(seed uint64) string

	// Cases holds golden cases, from which explain takes its examples.
	Cases fs.FS

	// Extra holds passes that a user has added. One may take the name of one of
	// Passes, as in [registry.Registry.Extend].
	Extra []*registry.Pass

	// Config is that user's TOML. It is laid over Pipelines, and under --config.
	Config string

	// Prelude and Postlude run before and after every pipeline, as in [registry.Request].
	// With a prelude, the front end gives the language that it starts from.
	Prelude  *registry.Implied
	Postlude []*registry.Implied

	// Target is the language of finished code, for [Choice.Finished].
	Target *irdefs.Language

	// Languages lets a contract be shown as a language's name, in place of all its
	// invariants. The first that fits is used.
	Languages []*irdefs.Language

	// Language names the source language in help and messages. The default is Name.
	Language string

	// Customize adds commands and flags, and may change any that are there.
	Customize func(s *Session, root *cobra.Command)
}

// A Source is a file for a [FrontEnd] to read.
type Source struct {
	Name string
	Text string // without a byte order mark

	// Dir is where a relative Name starts. Empty stands for the working directory.
	Dir string
	// FS, if not nil, is where imports are read, in place of the disk.
	FS fs.FS
	// Getenv reads the environment. It is nil where that must have no effect.
	Getenv func(string) string

	// Warn asks for warnings. SyntaxOnly asks for nothing but the faults in this
	// file's syntax, so that the unit needs no program.
	Warn, SyntaxOnly bool
}

// A FrontEnd turns source into a program. For faults in the source, its error is a
// [source.Diagnostics].
type FrontEnd func(Source) (*Unit, error)

// OneFile returns the front end of a language without imports. Its argument is like
// [irdefs.IR.Parse].
func OneFile(parse func(*source.Set, *source.File) (irdefs.Program, error)) FrontEnd {
	return func(s Source) (*Unit, error) {
		files := &source.Set{}
		program, err := parse(files, files.Add(s.Name, s.Text))
		return &Unit{Program: program}, err
	}
}

// An Emitter turns a program into text, for --emit.
type Emitter struct {
	Name, Doc string

	// Input is the IR that the passes must give.
	Input *irdefs.IR

	// Emit must leave the unit as it was. If it is nil, the text is that of the IR,
	// and a pipeline that goes on past Input is cut short there.
	Emit func(context.Context, *Unit) (string, error)

	// Finished is as in [Choice].
	Finished bool
	// AsParsed says that only the passes that the user lists one by one are run.
	AsParsed bool
}
