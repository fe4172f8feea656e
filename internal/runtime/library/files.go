package library

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// fileBox is the state of a FileBox.
type fileBox struct {
	path    string
	file    File   // nil unless it is open
	mode    string // in which it is open
	lazy    bool   // made with a path, and not opened or closed since
	started bool   // something has been read, so a byte-order mark is no longer at the start
	problem string // why the last attempt to open failed
}

var fileFunctions = table{
	builtin.NewFile: func(_ *Runtime, a []rt.Value) rt.Value {
		f := &fileBox{}
		if len(a) > 0 && !a[0].IsNull() {
			f.path, f.lazy = a[0].Str(), true
		}
		return rt.Wrap(rt.FileBox, f)
	},
	builtin.FileOpen: func(r *Runtime, a []rt.Value) rt.Value {
		f := fileOf(a[0])
		err := f.close()
		if f.path = argument(a, 1, rt.String("")).Str(); err != nil {
			f.problem = "cannot close the previous file: " + reason(err)
		} else if f.open(r.config.Host, argument(a, 2, rt.String("r")).Str()) == nil {
			return rt.Int(1)
		}
		return rt.Int(0)
	},
	builtin.FileError:  func(_ *Runtime, a []rt.Value) rt.Value { return rt.String(fileOf(a[0]).problem) },
	builtin.FileClose:  procedure(func(_ *Runtime, a []rt.Value) { fileOf(a[0]).check("close", fileOf(a[0]).close()) }),
	builtin.FileExists: func(r *Runtime, a []rt.Value) rt.Value { return rt.Bool(r.config.Host.Exists(fileOf(a[0]).path)) },
	builtin.FileRead: func(r *Runtime, a []rt.Value) rt.Value {
		f := fileOf(a[0])
		if f.started {
			return rt.String(f.read(r.config.Host))
		}
		return rt.String(withoutBOM(f.read(r.config.Host)))
	},
	builtin.FileReadBytes: func(r *Runtime, a []rt.Value) rt.Value {
		content := fileOf(a[0]).read(r.config.Host)
		return rt.ArrayOf(len(content), func(i int) rt.Value { return rt.Int(int64(content[i])) }).Value()
	},
	builtin.FileWrite: func(r *Runtime, a []rt.Value) rt.Value {
		if a[1].IsNull() {
			panic(rt.NewError("Type error: FileBox.write cannot write null"))
		}
		return fileOf(a[0]).write(r.config.Host, a[1].Str())
	},
	builtin.FileWriteBytes: func(r *Runtime, a []rt.Value) rt.Value {
		items := a[1].Array()
		bytes := rt.Make[byte](0, int(items.Len()))
		for i := range items.Len() {
			item := items.Get(i)
			if !item.IsInt() || uint64(item.Int()) > math.MaxUint8 {
				panic(rt.Errorf("FileBox.writeBytes: item %d is not an Integer from 0 to 255", i))
			}
			bytes = append(bytes, byte(item.Int()))
		}
		return fileOf(a[0]).write(r.config.Host, string(bytes))
	},
}

func fileOf(v rt.Value) *fileBox { return rt.Unwrap[fileBox](v) }

func withoutBOM(text string) string { return strings.TrimPrefix(text, "\ufeff") }

func (f *fileBox) open(host Host, mode string) (err error) {
	if mode == "r" || mode == "w" || mode == "a" {
		f.file, err = host.Open(f.path, mode)
	} else {
		err = fmt.Errorf(`the mode is %s, not "r", "w" or "a"`, quoted(mode))
	}
	if err != nil {
		f.problem = reason(err)
		return err
	}
	f.mode, f.lazy, f.problem = mode, false, ""
	return nil
}

func (f *fileBox) close() error {
	file := f.file
	*f = fileBox{path: f.path}
	if file == nil {
		return nil
	}
	return file.Close()
}

// require fails unless the file is open for an action, "read" or "write". It opens
// a file that was only named so far.
func (f *fileBox) require(host Host, action string) {
	if f.lazy {
		f.check(action, f.open(host, action[:1]))
	}
	switch {
	case f.file == nil && f.problem != "":
		f.check(action, errors.New(f.problem))
	case f.file == nil:
		panic(rt.Errorf("FileBox: cannot %s: no file is open", action))
	case (f.mode == "r") != (action == "read"):
		f.check(action, fmt.Errorf("it is open in mode %q", f.mode))
	}
}

func (f *fileBox) read(host Host) string {
	f.require(host, "read")
	content, err := f.file.Read()
	f.check("read", err)
	f.started = f.started || content != ""
	return content
}

func (f *fileBox) write(host Host, data string) rt.Value {
	f.require(host, "write")
	f.check("write", f.file.Write(data))
	return rt.String("OK")
}

func (f *fileBox) check(action string, err error) {
	if err != nil {
		panic(rt.Errorf("FileBox: cannot %s '%s': %s", action, f.path, reason(err)))
	}
}

// readFile returns the text of a file, or null and an error.
func (r *Runtime) readFile(path string) (rt.Value, error) {
	file, err := r.config.Host.Open(path, "r")
	if err != nil {
		return rt.Null(), err
	}
	content, err := file.Read()
	if err = cmp.Or(err, file.Close()); err != nil {
		return rt.Null(), err
	}
	return rt.String(withoutBOM(content)), nil
}
