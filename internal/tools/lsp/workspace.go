package lsp

import (
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/hkc/hkc/internal/front/loader"
)

// A workspace is the editor's folders and buffers at one moment. Paths in it are
// absolute, with links followed.
type workspace struct {
	Options
	folders []folder
	buffers map[string]*buffer // by path
	latest  string             // the path of the buffer that was edited last
	saves   int                // how often files on the disk are known to have changed

	mutex    sync.Mutex
	analyses map[string]func() (*analysis, error) // by the path of the entry file
}

// A folder is the root of a project.
type folder struct {
	path  string
	shown string // as the client spells it, perhaps through a link
}

// A buffer is the text of an open file, which may not be saved.
type buffer struct {
	uri     string
	version int
	text    string
}

func newWorkspace(options Options, folderURIs []string) *workspace {
	w := &workspace{Options: options, buffers: map[string]*buffer{}}
	for _, uri := range folderURIs {
		if shown, ok := filePath(uri); ok && !slices.Contains(w.folders, folder{realPath(shown), shown}) {
			w.folders = append(w.folders, folder{realPath(shown), shown})
		}
	}
	return w
}

// with returns a workspace in which a file has another buffer, or none.
func (w *workspace) with(path string, b *buffer) *workspace {
	next := &workspace{Options: w.Options, folders: w.folders, buffers: maps.Clone(w.buffers), latest: path, saves: w.saves}
	if next.buffers[path] = b; b == nil {
		delete(next.buffers, path)
	}
	return next
}

// reread returns a workspace that remembers nothing of the disk.
func (w *workspace) reread() *workspace {
	next := w.with(w.latest, w.buffers[w.latest])
	next.saves++
	return next
}

func (w *workspace) opened(p documentParams) (*workspace, error) {
	d := p.TextDocument
	if d.URI == "" {
		return nil, errors.New("the document has no URI")
	}
	// The file may be new, and just what another failed to import.
	return w.with(w.pathOf(d.URI), &buffer{d.URI, d.Version, d.Text}).reread(), nil
}

func (w *workspace) closed(p documentParams) (*workspace, error) {
	return w.with(w.pathOf(p.TextDocument.URI), nil), nil
}

func (w *workspace) edited(p changeParams) (*workspace, error) {
	path := w.pathOf(p.TextDocument.URI)
	old := w.buffers[path]
	if old == nil {
		return nil, errors.New(p.TextDocument.URI + " is not open")
	}
	content := old.text
	for _, change := range p.ContentChanges {
		if change.Range == nil {
			content = change.Text
			continue
		}
		t := newText(content)
		start := t.offsetOf(change.Range.Start)
		content = content[:start] + change.Text + content[max(start, t.offsetOf(change.Range.End)):]
	}
	return w.with(path, &buffer{old.uri, p.TextDocument.Version, content}), nil
}

// folderOf returns the innermost folder that holds a file, or else the file's own.
func (w *workspace) folderOf(path string) folder {
	var best folder
	for _, f := range w.folders {
		if relative, err := filepath.Rel(f.path, path); err == nil && filepath.IsLocal(relative) && len(f.path) > len(best.path) {
			best = f
		}
	}
	if best.path == "" {
		return folder{filepath.Dir(path), filepath.Dir(path)}
	}
	return best
}

// loading returns the options with which `hkc check` would load a file, if it ran in its folder.
func (w *workspace) loading(path string) loader.Options {
	return loader.Options{Dir: w.folderOf(path).path, Root: w.Root, FS: w.overlay(), Externs: w.Externs}
}

// filePath returns the path in a file URI.
func filePath(uri string) (string, bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return "", false
	}
	return loader.PathOf(loader.NameOf(u.Path)), true
}

// pathOf returns the path of a document. One that is no file, such as a new buffer with
// no name, counts as a file in the first folder.
func (w *workspace) pathOf(uri string) string {
	if path, ok := filePath(uri); ok {
		return realPath(path)
	}
	dir := loader.PathOf(".")
	if len(w.folders) > 0 {
		dir = w.folders[0].path
	}
	return filepath.Join(dir, url.QueryEscape(uri))
}

func (w *workspace) uriOf(path string) string {
	if b := w.buffers[path]; b != nil {
		return b.uri
	}
	f := w.folderOf(path)
	shown := filepath.Join(f.shown, strings.TrimPrefix(path, f.path))
	return (&url.URL{Scheme: "file", Path: "/" + loader.NameOf(shown)}).String()
}

// realPath follows the links in the path of a file, which need not exist.
func realPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(realPath(dir), filepath.Base(path))
	}
	return path
}

// An overlay is the disk, with buffers in the place of their files. It serves one analysis.
type overlay struct {
	loader.Disk
	buffers map[string]*buffer
	real    map[string]string // see [overlay.realPath]
}

func (w *workspace) overlay() overlay { return overlay{buffers: w.buffers, real: map[string]string{}} }

// realPath is the function of that name, but asks the system about each folder only once.
func (o overlay) realPath(path string) string {
	if o.real[path] == "" {
		info, err := os.Lstat(path)
		if dir := filepath.Dir(path); dir == path || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			o.real[path] = realPath(path)
		} else {
			o.real[path] = filepath.Join(o.realPath(dir), filepath.Base(path))
		}
	}
	return o.real[path]
}

// Resolve implements [loader.LinkFS].
func (o overlay) Resolve(name string) (string, error) {
	return loader.NameOf(o.realPath(loader.PathOf(name))), nil
}

// Open implements [fs.FS].
func (o overlay) Open(name string) (fs.File, error) {
	if b := o.buffers[o.realPath(loader.PathOf(name))]; b != nil {
		return fstest.MapFS{"buffer": {Data: []byte(b.text)}}.Open("buffer")
	}
	return o.Disk.Open(name)
}

// Stat implements [fs.StatFS].
func (o overlay) Stat(name string) (fs.FileInfo, error) {
	info, err := o.Disk.Stat(name)
	if err != nil && o.buffers[o.realPath(loader.PathOf(name))] != nil {
		return fstest.MapFS{"buffer": {}}.Stat("buffer")
	}
	return info, err
}
