// Package explore makes the page of `hkc explore`: one HTML file that shows a
// program after every pass.
//
// Go records the run, keeping a function's text only when a pass changes it. The
// scripts in the folder page compute diffs and draw graphs for what is on screen.
// The record is embedded as compressed JSON in base 64, so no text of the user's
// is ever part of the page's markup.
package explore

import (
	"compress/gzip"
	"context"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io/fs"
	"strings"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/registry"
)

//go:embed page
var assets embed.FS

// Page takes a loaded unit through its job, and returns the page. If the error is
// a [*driver.Fault], the page is there all the same, and ends with the fault.
func Page(ctx context.Context, job driver.Job, unit *driver.Unit) (string, error) {
	r := newRecorder(unit.Program.Sources())
	job.Runner = registry.Runner{Remarks: true, Timed: true}
	failure := job.Run(ctx, unit, r.observe)
	if fault, ok := errors.AsType[*driver.Fault](failure); ok {
		r.fail(ctx, job, fault)
	} else if failure != nil {
		return "", failure
	}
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
	if err := errors.Join(json.NewEncoder(compressor).Encode(rec), compressor.Close(), encoder.Close()); err != nil {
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
