package cache

import (
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/loader"
)

// A fact is a question about a file, and the answer that it got.
type fact struct {
	question     question
	name, answer string
}

type question int

const (
	whatKind   question = iota // see kindOf
	whatTarget                 // the name with links followed, or "" if that failed
	whatText                   // the bytes
)

// Inputs is the machine's files, with a record of what the front end has learned of them. That
// includes the files that it looked for in vain, since a new one may win an import.
type Inputs struct {
	disk  loader.Disk
	cache *Cache
	facts []fact
	asked map[string]string // the kinds found, by name
	size  int               // of the sources

	// unrepeatable says that asking again would prove nothing, as when a pipe was read.
	unrepeatable bool
}

// Record returns the files for one compilation, whose entry file has a size.
func (c *Cache) Record(entrySize int) *Inputs {
	in := &Inputs{cache: c, asked: map[string]string{}}
	in.grow(entrySize)
	return in
}

// grow counts more source. A new cache takes milliseconds to create, so that starts
// as soon as it is sure to be needed, while the front end keeps only one core busy.
func (in *Inputs) grow(size int) {
	if in.size < MinSource && in.size+size >= MinSource {
		in.cache.inBackground(func() { _, _ = in.cache.folder() }) // Put sees the error
	}
	in.size += size
}

// Stat implements [fs.StatFS].
func (in *Inputs) Stat(name string) (fs.FileInfo, error) {
	info, err := in.disk.Stat(name)
	if kind := kindOf(info, err); in.asked[name] != kind {
		in.asked[name], in.facts = kind, append(in.facts, fact{whatKind, name, kind})
	}
	return info, err
}

func kindOf(info fs.FileInfo, err error) string {
	switch {
	case err != nil:
		return "missing"
	case info.IsDir():
		return "folder"
	}
	return "file"
}

// Resolve implements [loader.LinkFS].
func (in *Inputs) Resolve(name string) (string, error) {
	target, err := in.disk.Resolve(name)
	in.facts = append(in.facts, fact{whatTarget, name, targetOf(target, err)})
	return target, err
}

func targetOf(target string, err error) string {
	if err != nil {
		return ""
	}
	return target
}

// Open implements [fs.FS]. What is recorded is what the caller reads, so a file that
// changes during the compilation cannot pair new text with old code.
func (in *Inputs) Open(name string) (fs.File, error) {
	file, err := in.disk.Open(name)
	if err == nil {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return &recordedFile{File: file, inputs: in, name: name}, nil
		}
	}
	in.unrepeatable = true
	return file, err
}

type recordedFile struct {
	fs.File
	inputs *Inputs
	name   string
	text   strings.Builder
}

func (f *recordedFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.text.Write(p[:n])
	return n, err
}

func (f *recordedFile) Close() error {
	f.inputs.facts = append(f.inputs.facts, fact{whatText, f.name, f.text.String()})
	f.inputs.grow(f.text.Len())
	return f.File.Close()
}

// allHold reports whether each question gets the same answer now.
func allHold(facts []fact) bool {
	var disk loader.Disk
	var buffer []byte
	return !slices.ContainsFunc(facts, func(f fact) bool {
		switch f.question {
		case whatKind:
			return kindOf(disk.Stat(f.name)) != f.answer
		case whatTarget:
			return targetOf(disk.Resolve(f.name)) != f.answer
		}
		buffer = slices.Grow(buffer[:0], len(f.answer)+1)[:len(f.answer)+1]
		return !hasText(f.name, f.answer, buffer)
	})
}

// hasText needs a buffer that is one byte longer than the text.
func hasText(name, text string, buffer []byte) bool {
	var disk loader.Disk
	if info, err := disk.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false // opening a pipe would take its text from the front end
	}
	file, err := disk.Open(name)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // nothing was written
	n, err := io.ReadFull(file, buffer)
	return (err == io.ErrUnexpectedEOF || err == io.EOF) && string(buffer[:n]) == text //nolint:errorlint // ReadFull returns these bare
}
