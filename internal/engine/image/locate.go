package image

import (
	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/source"
)

// Locator spells out the positions in a run-time error.
func Locator(files *source.Set) rt.Locator {
	return func(pos int32) rt.Location {
		p := files.Position(source.Pos(pos))
		if p.File == nil {
			return rt.Location{}
		}
		return rt.Location{File: p.File.Name, Line: p.Line, Column: p.Column, Snippet: diag.Snippet(p)}
	}
}
