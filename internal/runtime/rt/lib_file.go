package rt

import "slices"

// file is the state of a FileBox.
type file struct {
	path   string
	handle int
	isOpen bool
	lazy   bool // made with a path, and not opened or closed since
}

func fileMethods() section {
	return section{
		title: "FileBox",
		intro: "Writes are not buffered, so a file is complete even if it is never closed.",
		builtins: slices.Concat([]Builtin{{
			Name: "new FileBox", Params: params(optional(text("path"))), Effects: Allocates, Result: Others,
			Doc: "With a path, the first read opens it for reading, or the first write for writing.",
			Fn: func(_ *Runtime, a []Value) Value {
				return wrap(fileBox, &file{path: argument(a, 0, String("")).Str(), lazy: len(a) > 0})
			},
		}}, methods("FileBox", Others, fileHandling()...), methods("FileBox", Others, fileTransfers()...)),
	}
}

func fileHandling() []Builtin {
	return []Builtin{{
		Name: "open", Params: params(text("path"), optional(text("mode"))), Effects: IO, Result: Ints,
		Doc: "Opens a file to read (`\"r\"`, the default), overwrite (`\"w\"`) or append to (`\"a\"`). Returns 1, or 0 on failure.",
		Fn: func(r *Runtime, a []Value) Value {
			f, mode := unwrap[file](a[0]), argument(a, 2, String("r")).Str()
			closed := f.close(r.host) == nil
			f.path = a[1].Str()
			if closed && (mode == "r" || mode == "w" || mode == "a") && f.open(r.host, mode) == nil {
				return Int(1)
			}
			return Int(0)
		},
	}, {
		Name: "close", Effects: Fails | IO, Result: Nulls,
		Doc: "Closes the file.",
		Fn: procedure(func(r *Runtime, a []Value) {
			f := unwrap[file](a[0])
			f.check("close", f.close(r.host))
		}),
	}, {
		Name: "exists", Effects: IO, Result: Bools,
		Doc: "Whether the path last given exists.",
		Fn:  func(r *Runtime, a []Value) Value { return Bool(r.host.Exists(unwrap[file](a[0]).path)) },
	}}
}

func fileTransfers() []Builtin {
	return []Builtin{{
		Name: "read", Effects: Fails | IO, Result: Strings | Nulls,
		Doc: "The rest of the file; null if it is not open.",
		Fn:  func(r *Runtime, a []Value) Value { return unwrap[file](a[0]).read(r.host) },
	}, {
		Name: "readBytes", Effects: Fails | IO | Allocates, Result: Arrays | Nulls,
		Doc: "The same, as an array of Integers from 0 to 255.",
		Fn: func(r *Runtime, a []Value) Value {
			content := unwrap[file](a[0]).read(r.host)
			if content.IsNull() {
				return content
			}
			bytes := NewArray()
			for i := range content.StrLen() {
				bytes.Push(Int(content.ByteAt(i)))
			}
			return bytes.Value()
		},
	}, {
		Name: "write", Params: params(text("x")), Effects: Fails | IO, Result: Strings,
		Doc: "Writes `x` and returns `\"OK\"`. A failure is an error.",
		Fn:  func(r *Runtime, a []Value) Value { return unwrap[file](a[0]).write(r, a[1].Str()) },
	}, {
		Name: "writeBytes", Params: params(param("bytes", Arrays)), Effects: Fails | Reads | IO, Result: Strings,
		Doc: "The same, for an array of Integers from 0 to 255.",
		Fn: func(r *Runtime, a []Value) Value {
			bytes := make([]byte, a[1].Array().Len())
			for i := range bytes {
				item := a[1].Array().Get(int64(i))
				if !item.IsInt() || uint64(item.Int()) > 255 {
					panic(Errorf("FileBox.writeBytes: item %d is not an Integer from 0 to 255", i))
				}
				bytes[i] = byte(item.Int())
			}
			return unwrap[file](a[0]).write(r, string(bytes))
		},
	}}
}

func (f *file) open(host Host, mode string) (err error) {
	f.handle, err = host.Open(f.path, mode)
	f.isOpen = err == nil
	f.lazy = f.lazy && !f.isOpen
	return err
}

func (f *file) close(host Host) error {
	wasOpen := f.isOpen
	f.isOpen, f.lazy = false, false
	if !wasOpen {
		return nil
	}
	return host.Close(f.handle)
}

func (f *file) read(host Host) Value {
	if !f.isOpen && (!f.lazy || f.open(host, "r") != nil) {
		return Null()
	}
	content, err := host.Read(f.handle)
	f.check("read", err)
	return String(content)
}

func (f *file) write(r *Runtime, data string) Value {
	if f.lazy {
		f.check("write", f.open(r.host, "w"))
	}
	if !f.isOpen {
		panic(NewError("FileBox: cannot write: no file is open"))
	}
	f.check("write", r.host.Write(f.handle, data))
	return String("OK")
}

func (f *file) check(action string, err error) {
	if err != nil {
		panic(Errorf("FileBox: cannot %s '%s': %s", action, f.path, reason(err)))
	}
}
