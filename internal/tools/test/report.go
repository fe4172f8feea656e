package test

import (
	"encoding/json"
	"fmt"
	"strings"
)

// String returns a line for a test that passed, and for one that failed also its output and its error.
func (r Result) String() string {
	if r.Failure == nil {
		return fmt.Sprintf("ok    %s %s\n", r.At.File.Name, r.Name)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "FAIL  %s %s\n", r.At.File.Name, r.Name)
	for _, part := range []string{r.Output, r.Failure.Report} {
		for line := range strings.Lines(part) {
			text.WriteString("      " + strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return text.String()
}

// MarshalJSON writes a result as docs/test.md describes it.
func (r Result) MarshalJSON() ([]byte, error) {
	type failure struct {
		Message string `json:"message"`
		File    string `json:"file"`
		Line    int    `json:"line"`
		Column  int    `json:"column"`
	}
	out := struct {
		File    string   `json:"file"`
		Name    string   `json:"name"`
		Line    int      `json:"line"`
		Passed  bool     `json:"passed"`
		Seconds float64  `json:"seconds"`
		Output  string   `json:"output"`
		Failure *failure `json:"failure,omitempty"`
	}{r.At.File.Name, r.Name, r.At.Line, r.Failure == nil, r.Time.Seconds(), r.Output, nil}
	if f := r.Failure; f != nil {
		out.Failure = &failure{f.Message, f.At.File.Name, f.At.Line, f.At.Column}
	}
	return json.Marshal(out)
}
