// Package diag prints diagnostics, for people and for tools.
package diag

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/hkc/hkc/internal/util/paint"
	"github.com/hkc/hkc/irdefs/source"
)

// Write prints each diagnostic with its source line, a caret and its hint:
//
//	main.hako:3:11: error: Undefined variable: cuont
//	  3 |     print(cuont)
//	    |           ^
//	  hint: did you mean 'count'?
func Write(w io.Writer, ds source.Diagnostics, colour bool) error {
	bold := func(text string, hue ...color.Attribute) string {
		if colour {
			return paint.Text(text, append(hue, color.Bold)...)
		}
		return text
	}
	var b strings.Builder
	for _, d := range ds {
		if d.Position.File != nil {
			b.WriteString(bold(d.Position.String()+":") + " ")
		}
		hue := [...]color.Attribute{source.Error: color.FgRed, source.Warning: color.FgYellow}[d.Severity]
		b.WriteString(bold(d.Severity.String()+":", hue) + " " + bold(d.Message) + "\n")
		b.WriteString(Snippet(d.Position))
		if d.Hint != "" {
			b.WriteString("  " + bold("hint:", color.FgCyan) + " " + d.Hint + "\n")
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// WriteJSON prints the diagnostics as one JSON array. Lines and columns count
// from 1, and columns count characters.
func WriteJSON(w io.Writer, ds source.Diagnostics) error {
	type record struct {
		File     string `json:"file,omitempty"`
		Line     int    `json:"line,omitempty"`
		Column   int    `json:"column,omitempty"`
		Severity string `json:"severity"`
		Message  string `json:"message"`
		Hint     string `json:"hint,omitempty"`
	}
	records := make([]record, len(ds))
	for i, d := range ds {
		records[i] = record{"", d.Position.Line, d.Position.Column, d.Severity.String(), d.Message, d.Hint}
		if d.Position.File != nil {
			records[i].File = d.Position.File.Name
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(records)
}
