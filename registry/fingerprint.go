package registry

import (
	"fmt"
	"strings"
)

// Fingerprint returns a text that differs between two plans of one executable unless they run
// the same passes in the same order, with the same options and the same declared rules.
func (p *Plan) Fingerprint() string {
	var text strings.Builder
	writeSteps(&text, p.prelude)
	writeSteps(&text, p.Steps)
	return text.String()
}

func writeSteps(text *strings.Builder, steps []Step) {
	text.WriteString("(")
	for _, s := range steps {
		if s.Pass == nil {
			fmt.Fprint(text, s.Repeat)
			writeSteps(text, s.Steps)
			continue
		}
		text.WriteString(s.Pass.Name)
		if len(s.Options) > 0 {
			fmt.Fprintf(text, " %#v", s.Options) // this sorts the keys, and quotes strings
		}
		if s.Pass.Declared() {
			fmt.Fprintf(text, " %s %q", s.Pass.From.Name, s.Pass.Run.rules.declared.source.Text)
		}
		text.WriteString(";")
	}
	text.WriteString(")")
}
