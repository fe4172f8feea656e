package loader

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"

	"github.com/hkc/hkc/internal/util/tomlfile"
	"github.com/hkc/hkc/irdefs/source"
)

// A manifest says where the modules of a project are. Its paths are absolute.
type manifest struct {
	tree
	root     string
	aliases  map[string]string
	packages map[string]pkg
	modules  map[string]string // [modules], then the exports of the workspace
	roots    map[string]string // by prefix
	search   []string
}

// A pkg is a [using.NAME] table.
type pkg struct{ path, main, kind string }

// A table is a TOML table. Names nest to any depth, so no struct fits.
type table map[string]any

func (t table) table(key string) table {
	inner, _ := t[key].(map[string]any)
	return inner
}

func (t table) text(key string) string {
	text, _ := t[key].(string)
	return text
}

// paths returns a list of paths in the manifest, and reports any other value.
func (l *loader) paths(t table, key string) (paths []string) {
	items, isList := t[key].([]any)
	for _, item := range items {
		if path, ok := item.(string); ok {
			paths = append(paths, path)
		}
	}
	if t[key] != nil && (!isList || len(paths) < len(items)) {
		l.report(source.Error, source.NoPos, fmt.Sprintf("'%s' in the manifest must be a list of strings", key), "")
	}
	return paths
}

// flatten visits each string in t and the tables below it, by its dotted name.
func (t table) flatten(prefix string, visit func(name, value string)) {
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if text, ok := t[key].(string); ok {
			visit(prefix+key, text)
		} else {
			t.table(key).flatten(prefix+key+".", visit)
		}
	}
}

// findManifest returns the path of the first manifest in the working directory, in
// NYASH_ROOT, or in or above the entry file's directory. The last of these comes
// first for an entry file outside the working directory's tree. It returns "" if there is none.
func (l *loader) findManifest() string {
	var own []string
	for dir, child := l.entryDir, ""; dir != child; dir, child = filepath.Dir(dir), dir {
		own = append(own, dir)
	}
	dirs := slices.Concat(own, []string{l.Dir, join(l.Dir, l.Root)})
	if _, inside := below(l.realPath(l.Dir), l.entryDir); inside {
		dirs = slices.Concat([]string{l.Dir, join(l.Dir, l.Root)}, own)
	}
	for _, dir := range dirs {
		for _, name := range []string{"hako.toml", "hakorune.toml", "nyash.toml"} {
			if path := filepath.Join(dir, name); l.exists(path) {
				return path
			}
		}
	}
	return ""
}

// openManifest reads the manifest at a path, or returns the default one for "".
func (l *loader) openManifest(path string) *manifest {
	m := &manifest{
		tree: l.tree, root: join(l.Dir, l.Root), search: []string{"apps", "lib", "."},
		aliases: map[string]string{}, packages: map[string]pkg{}, modules: map[string]string{}, roots: map[string]string{},
	}
	if path != "" {
		m.root = filepath.Dir(path)
		l.readManifest(m, l.readTOML(path))
	}
	return m
}

func (l *loader) readManifest(m *manifest, top table) {
	modules, using := top.table("modules"), top.table("using")
	for _, member := range l.paths(modules.table("workspace"), "members") {
		path := join(m.root, member)
		if l.isDir(path) {
			path = filepath.Join(path, "hako_module.toml")
		}
		m.addMember(filepath.Dir(path), l.readTOML(path))
	}
	modules.flatten("", func(name, path string) { m.modules[name] = join(m.root, path) })
	top.table("module_roots").flatten("", func(prefix, dir string) { m.roots[prefix] = join(m.root, dir) })
	top.table("aliases").flatten("", m.addAlias)
	using.table("aliases").flatten("", m.addAlias)
	m.search = append(m.search, l.paths(using, "paths")...)
	for name := range using {
		if t := using.table(name); name != "aliases" && t != nil {
			m.packages[name] = pkg{join(m.root, t.text("path")), t.text("main"), t.text("kind")}
		}
	}
}

// addMember adds the exports and the aliases of a workspace member in dir.
func (m *manifest) addMember(dir string, member table) {
	prefix := member.table("module").text("name") + "."
	member.table("exports").flatten(prefix, func(name, path string) { m.modules[name] = join(dir, path) })
	member.table("aliases").flatten("", m.addAlias)
}

func (m *manifest) addAlias(alias, name string) { m.aliases[alias] = name }

// readTOML reports a file that it cannot read or parse, and returns nil.
func (l *loader) readTOML(path string) (t table) {
	name := l.displayName(path)
	text, err := l.read(name, path)
	if err == nil {
		_, err = tomlfile.Decode(text, &t)
	}
	if fault, ok := errors.AsType[toml.ParseError](err); ok {
		pos := l.files.Add(name, text).Pos(max(0, min(fault.Position.Start, len(text))))
		l.report(source.Error, pos, fmt.Sprintf("invalid TOML: %s", fault.Message), "")
	} else if err != nil {
		l.report(source.Error, source.NoPos, err.Error(), "")
	}
	return t
}
