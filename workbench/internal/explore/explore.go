// Package explore makes the page of `hkc explore`: one HTML file that shows a
// program after every pass.
//
// Go records the run, keeping only the lines that each pass changes. The
// scripts in the folder page compute diffs and draw graphs for what is on screen.
// The record is embedded as compressed JSON in base 64, so no text of the user's
// is ever part of the page's markup.
package explore

import (
	"compress/gzip"
	"embed"
	"encoding/base64"
	"errors"
	"io/fs"
	"strings"

	"github.com/hkc/hkc/registry"
)

//go:embed page
var assets embed.FS

// A Compilation takes the same program through the same passes each time it is called.
type Compilation func(registry.Runner) error

// Page returns the page of a compilation by the named compiler. If the error is a
// [*registry.Fault] of a pass, the page is there all the same, and ends with the fault.
func Page(compiler string, compile Compilation) (string, error) {
	var r *recorder
	failure := compile(registry.Runner{Remarks: true, Timed: true, Observers: []registry.Observer{func(e *registry.Event) error {
		if r == nil {
			r = newRecorder(e.Program.Sources())
		}
		return r.observe(e)
	}}})
	if fault, ok := errors.AsType[*registry.Fault](failure); ok && r != nil && fault.Pass != nil {
		r.fail(compile, fault)
	} else if failure != nil {
		return "", failure
	}
	r.Compiler, r.Places = compiler, r.places.all
	page, err := render(&r.record)
	if err != nil {
		return "", err
	}
	return page, failure
}

func render(rec *record) (string, error) {
	var data strings.Builder
	encoder := base64.NewEncoder(base64.StdEncoding, &data)
	compressor := gzip.NewWriter(encoder)
	if err := errors.Join(rec.encode(compressor), compressor.Close(), encoder.Close()); err != nil {
		return "", err
	}
	return strings.NewReplacer(
		"/* style */", joined("page/*.css"), "/* record */", data.String(), "/* script */", joined("page/*.js"),
	).Replace(joined("page/*.html")), nil
}

// joined returns the text of the assets that match a pattern.
func joined(pattern string) string {
	var all strings.Builder
	names, _ := fs.Glob(assets, pattern) // the patterns are valid, and the files embedded
	for _, name := range names {
		text, _ := assets.ReadFile(name)
		all.Write(text)
	}
	return all.String()
}
