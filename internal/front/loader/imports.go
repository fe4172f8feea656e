package loader

import (
	"path/filepath"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/source"
)

// Imports returns the files that each of some files imports, were it the entry of a
// program. All paths are absolute, with links followed. It reports no fault: a file that
// cannot be read imports nothing.
func Imports(paths []string, options Options) map[string][]string {
	l := newLoader(options, syntax.TreeOnly)
	imports, manifests, real := map[string][]string{}, map[string]*manifest{}, map[string]string{}
	for _, path := range paths {
		text, err := l.read(path, path)
		if err != nil || !strings.Contains(text, "using") {
			continue
		}
		l.entryDir = filepath.Dir(path)
		manifestPath := l.findManifest()
		if manifests[manifestPath] == nil {
			manifests[manifestPath] = l.openManifest(manifestPath)
		}
		var files source.Set
		file, _ := syntax.Parse(&files, files.Add(path, text), syntax.TreeOnly)
		for _, using := range file.Usings {
			if found, _ := manifests[manifestPath].resolve(using.Target, l.entryDir); found != "" {
				if real[found] == "" {
					real[found] = l.realPath(found)
				}
				imports[path] = append(imports[path], real[found])
			}
		}
	}
	return imports
}
