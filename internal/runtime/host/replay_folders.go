package host

import (
	"fmt"

	"github.com/hkc/hkc/internal/runtime/library"
)

func (t *tape) Stat(path string) (library.FileInfo, error) {
	a := t.exchange(fmt.Sprintf("describe %q", path), func() (a Answer) {
		a.info, a.err = t.Host.Stat(path)
		return a
	})
	return a.info, a.err
}

func (t *tape) List(folder string) ([]library.Entry, error) {
	a := t.exchange(fmt.Sprintf("list %q", folder), func() (a Answer) {
		a.entries, a.err = t.Host.List(folder)
		return a
	})
	return a.entries, a.err
}

// change is exchange for a request whose only answer is whether it failed.
func (t *tape) change(request string, do func() error) error {
	return t.exchange(request, func() Answer { return Answer{err: do()} }).err
}

func (t *tape) Replace(path, data string) error {
	return t.change(fmt.Sprintf("replace %q by %q", path, data), func() error { return t.Host.Replace(path, data) })
}

func (t *tape) MakeFolder(path string) error {
	return t.change(fmt.Sprintf("make the folder %q", path), func() error { return t.Host.MakeFolder(path) })
}

func (t *tape) Rename(from, to string) error {
	return t.change(fmt.Sprintf("rename %q to %q", from, to), func() error { return t.Host.Rename(from, to) })
}

func (t *tape) Remove(path string) error {
	return t.change(fmt.Sprintf("remove %q", path), func() error { return t.Host.Remove(path) })
}
