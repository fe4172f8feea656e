package lsp

import (
	"errors"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hkc/hkc/internal/tools/format"
	"github.com/hkc/hkc/irdefs/source"
)

// format returns edits of the lines that change, so that the editor's cursor and marks stay.
// A file with a syntax error, which its diagnostics show, gets none.
func (w *workspace) format(p documentParams) ([]textEdit, error) {
	path := w.pathOf(p.TextDocument.URI)
	before, err := w.read(path)
	if err != nil {
		return nil, err
	}
	after, err := format.Source(path, before)
	if errors.As(err, new(source.Diagnostics)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	newline := "\n" // the editor decides how lines end
	if b := w.buffers[path]; b != nil && strings.Contains(b.text, "\r\n") {
		newline = "\r\n"
	}
	edits, t := []textEdit{}, w.textOf(path, before)
	for _, edit := range udiff.Lines(before, after) {
		edits = append(edits, textEdit{t.span(edit.Start, edit.End), strings.ReplaceAll(edit.New, "\n", newline)})
	}
	return edits, nil
}
