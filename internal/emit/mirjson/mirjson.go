// Package mirjson exports a program as the MIR JSON that the reference
// implementation reads with --mir-json-file.
//
// That format is a dozen operations, and the VM behind it departs from the
// language in many places: an absent key gives a sentence, null cannot be joined
// to a string, all instances of a box share their fields. An instruction is
// exported as it stands only where its proven types rule those faults out.
// Otherwise it calls a support function, which tests types at run time. These are
// written in Hakorune, in the folder support, and exported along with the
// program as far as it needs them. What remains is refused.
package mirjson

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

//go:embed support
var supportFiles embed.FS

// A CompileFunc compiles a source to MIR with one of the built-in pipelines.
type CompileFunc func(pipeline, name, text string) (*mir.Module, error)

// Export returns a module as JSON, given the variables that it sets for its run.
// It uses compile for the support functions. A refusal is a [source.Diagnostics].
func Export(m *mir.Module, env map[string]string, compile CompileFunc) (string, error) {
	flows := traceFlows(m)
	var refusals source.Diagnostics
	for _, plainArrays := range []bool{true, false} {
		support, err := compileSupport(compile, plainArrays)
		if err != nil {
			return "", err
		}
		x := &exporter{
			program: m, support: support, flows: flows, plainArrays: plainArrays,
			exported: map[*mir.Func]*function{}, made: map[string]*function{}, refused: map[string]bool{},
		}
		if x.run(env); x.refusals == nil {
			return x.file.String(), nil
		}
		refusals = x.refusals
	}
	return "", refusals
}

func compileSupport(compile CompileFunc, plainArrays bool) (*mir.Module, error) {
	arrays := "arrays_mapped"
	if plainArrays {
		arrays = "arrays_plain"
	}
	var whole strings.Builder
	for _, name := range []string{"values", "library", arrays} {
		text, err := supportFiles.ReadFile("support/" + name + ".hako")
		if err != nil {
			return nil, err
		}
		whole.Write(text)
	}
	// The optimiser would reason by hkc's rules, which this code does not run under.
	return compile("minimal", "support.hako", whole.String())
}

// An exporter is the state of one attempt at an export.
type exporter struct {
	program, support *mir.Module
	flows            *flows
	plainArrays      bool

	file     file
	exported map[*mir.Func]*function
	made     map[string]*function // the generated functions, by what they are for
	pending  []func()

	refusals source.Diagnostics
	refused  map[string]bool
}

// run exports all that the entry reaches.
func (x *exporter) run(env map[string]string) {
	entry := x.program.Lookup(x.program.Entry)
	b := x.builder(x.file.entry(), entry.Pos)
	b.makeState()
	b.method(b.state(), "set", b.str("args"), value{})
	for _, name := range slices.Sorted(maps.Keys(env)) {
		b.callNamed("Extern", "env.set", b.str(name), b.str(env[name]))
	}
	b.ret(b.help("status", b.call(x.function(entry))))
	for i := 0; i < len(x.pending); i++ {
		x.pending[i]()
	}
}

// function returns the export of a function of the program or of the support.
func (x *exporter) function(f *mir.Func) *function {
	if x.exported[f] == nil {
		name, raw := f.Name, f.Decls == x.support.Decls
		if raw {
			name = "Hkc." + strings.TrimPrefix(name, "builtin_")
		}
		out := x.file.add(name, len(f.Params))
		x.exported[f] = out
		x.pending = append(x.pending, func() { x.builder(out, f.Pos).translate(f, raw) })
	}
	return x.exported[f]
}

// generate calls a function that body builds, once for each name and each
// combination of what is known about the arguments.
func (b *builder) generate(name string, args []value, body func(b *builder, args []value)) value {
	key, params := name, slices.Clone(args)
	for i, arg := range args {
		params[i] = value{reg: i, Type: arg.Type, traits: arg.traits}
		key += fmt.Sprint(params[i])
	}
	if b.made[key] == nil {
		b.made[key] = b.file.add("Hkc."+name, len(args))
		body(b.builder(b.made[key], b.pos), params)
	}
	return b.call(b.made[key], args...)
}

// help calls a support function.
func (b *builder) help(name string, args ...value) value {
	switch name {
	case "state":
		return b.state()
	case "box_text":
		return b.boxText(args[0])
	case "ascii":
		table := make([]byte, 128)
		for i := range table {
			table[i] = byte(i)
		}
		return b.str(string(table))
	}
	return b.call(b.function(b.support.Lookup(name)), args...)
}

// refuse records that the current instruction cannot be exported.
func (b *builder) refuse(format string, args ...any) value {
	d := b.program.Files.Errorf(b.pos, "MIR JSON cannot express "+format, args...)
	if key := d.String(); !b.refused[key] {
		b.refused[key], b.refusals = true, append(b.refusals, d)
	}
	return b.null().as(op.AnyKind)
}
