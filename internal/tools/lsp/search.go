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
	imports   map[string][]string // by path
	importers map[string][]string // likewise
	programs  []*analysis
	visited   map[string]bool // the files whose programs are all among those
	covered   map[string]bool // the files that are in one of those

	// Only, if it is not empty, leaves out the programs that add no file with that text.
	only   string
	barren map[string]bool // the files through which there is none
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
	s := &search{
		workspace: w, imports: map[string][]string{}, importers: map[string][]string{},
		visited: map[string]bool{}, covered: map[string]bool{}, barren: map[string]bool{},
	}
	byFolder := map[string][]string{}
	for _, path := range w.sources(append(slices.Clip(w.folders), w.folderOf(from.Path))...) {
		byFolder[w.folderOf(path).path] = append(byFolder[w.folderOf(path).path], path)
	}
	for _, paths := range byFolder {
		for path, imports := range loader.Imports(paths, w.loading(paths[0])) {
			s.imports[path] = imports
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
	before := len(s.programs)
	for _, path := range reached {
		if s.covered[path] || s.only != "" && !s.addsMention(path) {
			continue
		}
		if a, err := s.analyseAnew(path); err == nil { // a file that is no text mentions nothing
			s.programs = append(s.programs, a)
			for _, u := range a.Units {
				s.covered[u.Path] = true
			}
		}
	}
	return len(s.programs) > before
}

// addsMention reports whether the program of a file has a file with the text that is
// sought, which no program so far has had.
func (s *search) addsMention(entry string) bool {
	for queue, seen := []string{entry}, map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		if path := queue[0]; !seen[path] && !s.covered[path] && !s.barren[path] {
			if content, _ := s.read(path); strings.Contains(content, s.only) {
				return true
			}
			seen[path], queue = true, append(queue, s.imports[path]...)
		}
		if len(queue) == 1 {
			maps.Copy(s.barren, seen)
		}
	}
	return false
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

// A reach is how far a search goes.
type reach uint8

const (
	ownProgram   reach = iota
	everyFile          // each in one of its programs
	everyProgram       // since a file may mean something else in each
)

// find returns the mentions of what n means.
func (w *workspace) find(n *name, reach reach) finding {
	found := finding{programs: []*analysis{n.file.analysis}}
	isOwn := n.symbol.Is(resolve.Variable) || n.module != nil
	var s *search
	if reach != ownProgram && !isOwn && (n.isMember || n.target != place{}) {
		if s = w.newSearch(n.file); reach == everyFile {
			s.only = n.text
		}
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
