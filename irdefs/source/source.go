// Package source holds source files, positions in them, and diagnostics about
// them. A position is one small integer, so every node and instruction can
// afford to carry its own.
package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Pos is a place in a [Set]. A positive Pos is a byte of a file, a negative
// one is a place in an inlined call, and zero is no place at all.
type Pos int32

// NoPos marks code that no source line stands for.
const NoPos Pos = 0

// A File is one text in a [Set].
type File struct {
	Name string
	Text string

	base  Pos
	lines func() []int32 // where each line starts; computed on first use
	chars func() []int32 // how many characters precede each multiple of stride; likewise
}

// stride bounds the cost of finding a column in a long line, in bytes.
const stride = 1 << 10

// Pos returns the position of a byte offset, which may be len(f.Text).
func (f *File) Pos(offset int) Pos { return f.base + Pos(offset) }

// LineStart returns the position of the start of a line, which counts from 1.
func (f *File) LineStart(line int) Pos { return f.base + Pos(f.lines()[line-1]) }

// A Set is the files of one program, and the inlined calls among them.
type Set struct {
	files   []*File
	next    Pos
	inlined []Inlined
}

// Add adds a file. The caller keeps the total size below 2 GB.
func (s *Set) Add(name, text string) *File {
	f := &File{Name: name, Text: text, base: s.next + 1}
	f.lines = sync.OnceValue(func() []int32 { return lineStarts(text) })
	f.chars = sync.OnceValue(func() []int32 { return charCounts(text) })
	s.next = f.Pos(len(text))
	s.files = append(s.files, f)
	return f
}

// Files returns the files in the order in which they were added.
func (s *Set) Files() []*File { return s.files }

func lineStarts(text string) []int32 {
	starts := []int32{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, int32(i+1))
		}
	}
	return starts
}

func charCounts(text string) []int32 {
	counts := []int32{0}
	for ; len(text) >= stride; text = text[stride:] {
		counts = append(counts, counts[len(counts)-1]+countChars(text[:stride]))
	}
	return counts
}

// countChars counts the characters that start in a piece of text.
func countChars(piece string) (n int32) {
	for i := range len(piece) {
		if utf8.RuneStart(piece[i]) {
			n++
		}
	}
	return n
}

func (f *File) charsBefore(offset int32) int32 {
	return f.chars()[offset/stride] + countChars(f.Text[offset-offset%stride:offset])
}

// Inlined is a place in a function whose body was copied into a caller.
type Inlined struct {
	Pos    Pos    // the place in the callee; never itself inlined
	Func   string // the callee, as a stack trace names it
	Hidden bool   // whether stack traces leave the callee out
	Call   Pos    // the call that the copy replaced; may be inlined in turn

	depth int32
}

// Inline returns a new position that stands for in.
func (s *Set) Inline(in Inlined) Pos {
	in.depth = int32(s.Depth(in.Call)) + 1
	s.inlined = append(s.inlined, in)
	return Pos(-len(s.inlined))
}

// Inlined undoes [Set.Inline]. It reports false for an ordinary position.
func (s *Set) Inlined(p Pos) (Inlined, bool) {
	if p >= 0 {
		return Inlined{}, false
	}
	return s.inlined[-p-1], true
}

// Depth returns how many inlined calls a position lies within.
func (s *Set) Depth(p Pos) int {
	in, _ := s.Inlined(p)
	return int(in.depth)
}

// A Position is a [Pos] spelled out for people.
type Position struct {
	File   *File  // nil for NoPos
	Line   int    // from 1
	Column int    // from 1, in characters
	Text   string // the whole line, without its ending
	Offset int    // of the column within Text, in bytes
}

// Position spells out p. For inlined code it gives the place in the callee.
func (s *Set) Position(p Pos) Position {
	if in, ok := s.Inlined(p); ok {
		p = in.Pos
	}
	if p == NoPos {
		return Position{}
	}
	f := s.files[sort.Search(len(s.files), func(i int) bool { return s.files[i].base > p })-1]
	offset, lines := int32(p-f.base), f.lines()
	line := sort.Search(len(lines), func(i int) bool { return lines[i] > offset })
	start, end := lines[line-1], int32(len(f.Text))
	if line < len(lines) {
		end = lines[line] - 1
	}
	text := strings.TrimSuffix(f.Text[start:end], "\r")
	within := min(int(offset-start), len(text))
	column := utf8.RuneCountInString(text[:min(within, stride)]) + 1
	if within > stride {
		column = int(f.charsBefore(start+int32(within))-f.charsBefore(start)) + 1
	}
	return Position{f, line, column, text, within}
}
