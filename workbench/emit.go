package workbench

import (
	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/workbench/internal/validate"
)

func emitters() (all choices[driver.Emitter]) {
	for _, e := range driver.Emitters() {
		all = append(all, choice[driver.Emitter]{e.Name, e.Doc, e})
	}
	return all
}

// print is `hkc --emit`.
func (r *runCommand) print(file string) error {
	emitter, err := emitters().lookup("emit", r.emit)
	if err != nil {
		return err
	}
	if r.checkSemantics {
		if err := driver.RefuseLow(file); err != nil {
			return asUsage(err)
		}
	}
	choice := driver.Choice{To: emitter.Input, Truncate: emitter.Truncate, Encodable: emitter.Encodable}
	compiler, job, err := r.planWith(file, choice, driver.Compiler.Job)
	if err != nil {
		return err
	}
	if emitter.AsParsed && r.passes == nil {
		job.Plan = job.Plan.OnlyPrelude()
	}
	var through stage
	if r.checkSemantics {
		through = r.checking(host.New(r.Stdin, nil, nil), &validate.Outcome{})
	}
	unit, err := r.compile(compiler, job, through)
	if err != nil {
		return err
	}
	if err := r.protectSources(r.output, unit.Program.Sources()); err != nil {
		return err
	}
	text, err := emitter.Emit(r.ctx, unit)
	if err != nil {
		return err
	}
	return r.deliver(r.output, text)
}

// emitMIRJSON is `hkc --emit-mir-json OUT`, the reference's spelling. Its scripts
// look for the confirmation on standard output.
func (r *runCommand) emitMIRJSON(file string) error {
	output := r.mirJSONFile
	if r.emit != "" || r.output != "" {
		return usagef("--emit-mir-json OUT is short for --emit mir-json -o OUT; give one or the other")
	}
	r.emit, r.output, r.mirJSONFile = "mir-json", output, ""
	if err := r.run(file); err != nil || output == "-" {
		return err
	}
	return r.deliver("", "MIR JSON written: "+output+"\n")
}
