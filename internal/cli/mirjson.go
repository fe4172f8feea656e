package cli

import (
	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/emit/mirjson"
)

// mirJSON renders --emit mir-json. What the exporter compiles for itself is not
// subject to --config.
func (s *session) mirJSON(unit *driver.Unit) (string, error) {
	builtin, err := driver.New(s.Pipelines)
	if err != nil {
		return "", err
	}
	return mirjson.Export(s.ctx, builtin, unit)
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
