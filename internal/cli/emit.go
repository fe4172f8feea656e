package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/workbench/validate"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/step"
)

// A form is something that --emit prints, from the last program in an IR.
type form struct {
	ir     *irdefs.IR
	render func(*driver.Unit) (string, error)
}

func (s *session) forms() map[string]form {
	text := func(unit *driver.Unit) (string, error) { return irdefs.Text(unit.Program), nil }
	return map[string]form{
		"ast":      {ast.IR, text},
		"core":     {ast.IR, text},
		"step":     {step.IR, text},
		"join":     {join.IR, text},
		"mir":      {mir.IR, text},
		"bytecode": {mir.IR, driver.Bytecode},
		"go":       {mir.IR, goSource},
		"mir-json": {mir.IR, s.mirJSON},
	}
}

func (s *session) formNames() string {
	return strings.Join(slices.Sorted(maps.Keys(s.forms())), ", ")
}

// print is `hkc --emit`.
func (r *runCommand) print(file string) error {
	form, err := choose("emit", r.emit, r.forms())
	if err != nil {
		return err
	}
	r.truncate = form.ir != mir.IR || r.emit == mir.IR.Name // the other forms of mir are the finished program
	compiler, job, err := r.plan(file, form.ir)
	if err != nil {
		return err
	}
	if r.emit == "ast" && r.passes == nil {
		job.Plan = withoutPasses(job.Plan)
	}
	var through stage
	if r.checkSemantics {
		through = r.checking(host.New(r.Stdin, nil, nil), &validate.Outcome{})
	}
	unit, err := r.compile(compiler, job, through)
	if err != nil {
		return err
	}
	if err := r.protectInputs(r.output, unit.Program.Sources()); err != nil {
		return err
	}
	text, err := form.render(unit)
	if err != nil {
		return err
	}
	return r.deliver(r.output, text)
}
