package host

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"weak"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
)

// files keeps track of the open files. It holds the program's handle on each only
// weakly, and closes the file once the collector finds that handle unreachable.
type files struct {
	mu   sync.Mutex // cleanups run on another goroutine
	open map[*os.File]weak.Pointer[handle]
}

// A handle is an open file as the program holds it.
type handle struct {
	file  *os.File
	files *files
}

func (*files) Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (fl *files) Open(path, mode string) (library.File, error) {
	file, err := openFile(path, mode)
	if errors.Is(err, syscall.EMFILE) {
		runtime.GC()
		fl.closeIf(func(h *handle) bool { return h == nil }) // cleanups may take their time
		file, err = openFile(path, mode)
	}
	if err != nil {
		return nil, err
	}
	h := &handle{file, fl}
	runtime.AddCleanup(h, func(file *os.File) { _ = fl.close(file) }, file) // every write has reported its own result
	fl.mu.Lock()
	defer fl.mu.Unlock()
	if fl.open == nil {
		fl.open = map[*os.File]weak.Pointer[handle]{}
	}
	fl.open[file] = weak.Make(h)
	return h, nil
}

func openFile(path, mode string) (*os.File, error) {
	flags := os.O_RDONLY
	switch mode {
	case "w":
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	case "a":
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return nil, absentBelowFile(path, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.Join(library.ErrIsFolder, file.Close())
	}
	return file, nil
}

func (fl *files) close(file *os.File) error {
	fl.mu.Lock()
	defer fl.mu.Unlock()
	delete(fl.open, file)
	return file.Close()
}

// closeIf closes the files whose handles, nil if unreachable, pass a test.
func (fl *files) closeIf(test func(*handle) bool) {
	fl.mu.Lock()
	defer fl.mu.Unlock()
	for file, h := range fl.open {
		if test(h.Value()) {
			_ = file.Close() // every write has reported its own result
			delete(fl.open, file)
		}
	}
}

func (fl *files) CloseAll() { fl.closeIf(func(*handle) bool { return true }) }

func (h *handle) Read() (string, error) {
	defer runtime.KeepAlive(h)
	var text strings.Builder
	if size := h.remaining(); size > rt.MaxStringLength {
		return "", rt.StringTooLong()
	} else if size > 0 {
		rt.CheckAlloc(int(size))
		text.Grow(int(size))
	}
	if n, err := io.Copy(&text, io.LimitReader(h.file, rt.MaxStringLength+1)); err != nil {
		return "", err
	} else if n > rt.MaxStringLength {
		return "", rt.StringTooLong()
	}
	return text.String(), nil
}

// remaining returns how many bytes are left to read, or 0 if that is unknown.
func (h *handle) remaining() int64 {
	info, statErr := h.file.Stat()
	offset, seekErr := h.file.Seek(0, io.SeekCurrent)
	if statErr != nil || seekErr != nil {
		return 0
	}
	return info.Size() - offset
}

func (h *handle) Write(data string) error {
	defer runtime.KeepAlive(h)
	_, err := h.file.WriteString(data)
	return err
}

func (h *handle) Close() error {
	defer runtime.KeepAlive(h)
	return h.files.close(h.file)
}
