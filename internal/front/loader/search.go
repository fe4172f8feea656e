package loader

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs/source"
)

// A problem is why an import names no file.
type problem struct {
	severity source.Severity
	message  string
	hint     func() string // may be nil
}

func looksLikePath(target string) bool {
	return strings.HasPrefix(target, "./") || strings.HasPrefix(target, "../") || strings.HasPrefix(target, "/") ||
		strings.HasSuffix(target, ".hako") || strings.HasSuffix(target, ".nyash")
}

// resolve returns the file that target names when it is imported from dir. With
// neither a file nor a problem, there is nothing to load.
func (m *manifest) resolve(target, dir string) (string, *problem) {
	name, ok := m.followAliases(target)
	if !ok {
		return "", &problem{message: fmt.Sprintf("the aliases of '%s' in the manifest form a loop", target)}
	}
	if p, ok := m.packages[name]; ok {
		return m.packageFile(p), nil
	}
	if path, ok := m.modules[name]; ok {
		return path, nil
	}
	if looksLikePath(name) {
		return m.resolvePath(name, dir)
	}
	if path := cmp.Or(m.underRoot(name), m.searchFor(name, dir)); path != "" {
		return path, nil
	}
	unresolved := &problem{message: fmt.Sprintf("unresolved import '%s'", name)}
	unresolved.hint = func() string { return spell.Hint(name, m.names(name, dir)) }
	if strings.Contains(name, ".") { // its boxes may arrive by another import
		unresolved.severity = source.Warning
	}
	return "", unresolved
}

func (m *manifest) followAliases(name string) (string, bool) {
	for range len(m.aliases) + 1 {
		next, ok := m.aliases[name]
		if !ok {
			return name, true
		}
		name = next
	}
	return "", false
}

func (m *manifest) packageFile(p pkg) string {
	switch {
	case p.kind == "dylib":
		return ""
	case m.isDir(p.path):
		return join(p.path, cmp.Or(p.main, filepath.Base(p.path)+".hako"))
	}
	return p.path
}

func (m *manifest) resolvePath(path, dir string) (string, *problem) {
	for _, base := range []string{dir, m.root} {
		if found := join(base, path); m.exists(found) {
			return found, nil
		}
	}
	folder, _ := filepath.Split(path)
	return "", &problem{
		message: fmt.Sprintf("cannot find '%s' beside this file or in the project's root", path),
		hint: func() string {
			return spell.Hint(path, slices.Concat(m.listing(join(dir, folder), folder), m.listing(join(m.root, folder), folder)))
		},
	}
}

// underRoot finds name under the module root with the longest prefix of it.
func (m *manifest) underRoot(name string) string {
	for end := len(name); end > 0; {
		end = strings.LastIndexByte(name[:end], '.')
		if dir, ok := m.roots[name[:max(end, 0)]]; ok && end > 0 {
			return m.sourceFile(dir, name[end+1:])
		}
	}
	return ""
}

func (m *manifest) searchFor(name, dir string) string {
	for _, base := range m.searchDirs(dir) {
		if path := m.sourceFile(base, name); path != "" {
			return path
		}
	}
	return ""
}

func (m *manifest) searchDirs(dir string) []string {
	dirs := []string{dir}
	for _, path := range m.search {
		dirs = append(dirs, join(m.root, path))
	}
	return dirs
}

// sourceFile returns the file below dir that a dotted name spells, or "".
func (m *manifest) sourceFile(dir, name string) string {
	for _, extension := range []string{".hako", ".nyash"} {
		if path := filepath.Join(dir, strings.ReplaceAll(name, ".", "/")+extension); m.exists(path) {
			return path
		}
	}
	return ""
}

// names lists the modules that an unresolved name might have meant.
func (m *manifest) names(name, dir string) []string {
	names := slices.Concat(
		slices.Collect(maps.Keys(m.aliases)), slices.Collect(maps.Keys(m.packages)), slices.Collect(maps.Keys(m.modules)))
	prefix := name[:strings.LastIndexByte(name, '.')+1]
	for _, base := range m.searchDirs(dir) {
		for _, file := range m.listing(filepath.Join(base, strings.ReplaceAll(prefix, ".", "/")), prefix) {
			if module, ok := strings.CutSuffix(file, ".hako"); ok {
				names = append(names, module)
			}
		}
	}
	return names
}
