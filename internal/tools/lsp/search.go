package lsp

import (
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/util/sourcefiles"
)

// A search finds the mentions of one thing in all the programs of a folder. A file can
// use what it does not import itself, if another file of its program does, so every
// program that holds the declaration is analysed from its entry.
type search struct {
	*workspace
	importers map[string][]string // by path
	programs  []*analysis
	visited   map[string]bool // the files whose programs are all among those
}

// sources lists the source files in the folders, and the buffers.
func (w *workspace) sources(folders ...folder) []string {
	paths := slices.Collect(maps.Keys(w.buffers))
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, ".toml") })
	links := w.overlay()
	for _, f := range slices.Compact(folders) {
		found, _ := sourcefiles.Below(f.path, ".hako") // what cannot be read cannot be searched
		for _, path := range found {
			paths = append(paths, links.realPath(path))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (w *workspace) newSearch(from *file) *search {
	s := &search{workspace: w, importers: map[string][]string{}, visited: map[string]bool{}}
	byFolder := map[string][]string{}
	for _, path := range w.sources(append(slices.Clip(w.folders), w.folderOf(from.Path))...) {
		byFolder[w.folderOf(path).path] = append(byFolder[w.folderOf(path).path], path)
	}
	for _, paths := range byFolder {
		for path, imports := range loader.Imports(paths, w.loading(paths[0])) {
			for _, imported := range imports {
				s.importers[imported] = append(s.importers[imported], path)
			}
		}
	}
	return s
}

// include adds the programs that hold any of some files, and reports whether there were more.
func (s *search) include(paths ...string) bool {
	var reached []string
	for len(paths) > 0 {
		path := paths[len(paths)-1]
		if paths = paths[:len(paths)-1]; !s.visited[path] {
			s.visited[path], reached = true, append(reached, path)
			paths = append(paths, s.importers[path]...)
		}
	}
	// Entries come first. What is then left over lies on a cycle of imports.
	slices.Sort(reached)
	slices.SortStableFunc(reached, func(a, b string) int { return min(len(s.importers[a]), 1) - min(len(s.importers[b]), 1) })
	covered, before := map[string]bool{}, len(s.programs)
	cover := func(a *analysis) {
		for _, u := range a.Units {
			covered[u.Path] = true
		}
	}
	for _, a := range s.programs {
		cover(a)
	}
	for _, path := range reached {
		if covered[path] {
			continue
		}
		if a, err := s.analyseAnew(path); err == nil { // a file that is no text mentions nothing
			s.programs = append(s.programs, a)
			cover(a)
		}
	}
	return len(s.programs) > before
}

// A finding is the mentions of one thing, each once, and the programs that they are in.
type finding struct {
	names    []*name
	programs []*analysis

	// Of a member.
	families families
	uses     []use
	ours     map[place]bool
}

// find returns the mentions of what n means, in its own program or everywhere.
func (w *workspace) find(n *name, everywhere bool) finding {
	found := finding{programs: []*analysis{n.file.analysis}}
	isOwn := n.symbol.Is(resolve.Variable) || n.module != nil
	var s *search
	if everywhere && !isOwn && (n.isMember || n.target != place{}) {
		s = w.newSearch(n.file)
		s.include(n.file.Path)
		if n.target != (place{}) {
			s.include(n.target.path)
		}
		found.programs = s.programs
	}
	for n.isMember {
		found.families = familiesOf(found.programs, n.text)
		found.uses, found.ours = found.families.related(n.place())
		var paths []string
		for _, u := range found.uses {
			if u.holder != (place{}) {
				paths = append(paths, u.holder.path)
			}
		}
		if s == nil || !s.include(paths...) {
			break
		}
		found.programs = s.programs
	}

	seen := map[place]bool{}
	add := func(other *name) {
		if !seen[other.place()] {
			seen[other.place()], found.names = true, append(found.names, other)
		}
	}
	for _, u := range found.uses {
		add(u.name)
	}
	for _, a := range found.programs {
		for _, other := range a.mentions(n.text) {
			if !n.isMember && !other.isMember && other.target == n.target && (n.target != place{} || other.sort == n.sort) {
				add(other)
			}
		}
	}
	return found
}
