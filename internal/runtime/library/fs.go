package library

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

var fsFunctions = table{
	builtin.FsRead: func(r *Runtime, a []rt.Value) rt.Value {
		text, err := r.readFile(a[0].Str())
		checkFs(builtin.FsRead, "read", a[0].Str(), err)
		return text
	},
	builtin.FsWrite: procedure(func(r *Runtime, a []rt.Value) {
		r.stdout.mustFlush() // the path may be /dev/stdout
		checkFs(builtin.FsWrite, "write", a[0].Str(), r.config.Host.Replace(a[0].Str(), a[1].Str()))
	}),
	builtin.FsAppend: procedure(func(r *Runtime, a []rt.Value) {
		r.stdout.mustFlush()
		file, err := r.config.Host.Open(a[0].Str(), "a")
		if err == nil {
			err = cmp.Or(file.Write(a[1].Str()), file.Close())
		}
		checkFs(builtin.FsAppend, "append to", a[0].Str(), err)
	}),
	builtin.FsList: func(r *Runtime, a []rt.Value) rt.Value {
		entries, err := r.config.Host.List(a[0].Str())
		checkFs(builtin.FsList, "list", a[0].Str(), err)
		return rt.ArrayOf(len(entries), func(i int) rt.Value { return rt.String(entries[i].Name) }).Value()
	},
	builtin.FsWalk: func(r *Runtime, a []rt.Value) rt.Value {
		paths := r.walk(nil, a[0].Str())
		slices.Sort(paths)
		return stringArray(paths)
	},
	builtin.FsExists: func(r *Runtime, a []rt.Value) rt.Value {
		_, exists := r.lookFor(builtin.FsExists, a[0].Str())
		return rt.Bool(exists)
	},
	builtin.FsIsDir: func(r *Runtime, a []rt.Value) rt.Value {
		info, _ := r.lookFor(builtin.FsIsDir, a[0].Str())
		return rt.Bool(info.IsFolder)
	},
	builtin.FsSize: func(r *Runtime, a []rt.Value) rt.Value {
		info, err := r.config.Host.Stat(a[0].Str())
		if info.IsFolder {
			err = ErrIsFolder
		}
		checkFs(builtin.FsSize, "get the size of", a[0].Str(), err)
		return rt.Int(info.Size)
	},
	builtin.FsModified: func(r *Runtime, a []rt.Value) rt.Value {
		info, err := r.config.Host.Stat(a[0].Str())
		checkFs(builtin.FsModified, "get the time of", a[0].Str(), err)
		return rt.Int(info.Modified)
	},
	builtin.FsMkdir: procedure(func(r *Runtime, a []rt.Value) {
		checkFs(builtin.FsMkdir, "make the folder", a[0].Str(), r.config.Host.MakeFolder(a[0].Str()))
	}),
	builtin.FsRename: procedure(func(r *Runtime, a []rt.Value) {
		checkFs(builtin.FsRename, "rename '"+a[0].Str()+"' to", a[1].Str(), r.config.Host.Rename(a[0].Str(), a[1].Str()))
	}),
	builtin.FsRemove: procedure(func(r *Runtime, a []rt.Value) {
		checkFs(builtin.FsRemove, "remove", a[0].Str(), r.config.Host.Remove(a[0].Str()))
	}),
}

func checkFs(id builtin.ID, action, path string, err error) {
	if err != nil {
		panic(rt.Errorf("%s: cannot %s '%s': %s", id.Name(), action, path, reason(err)))
	}
}

// lookFor fails if it cannot be told whether a path exists.
func (r *Runtime) lookFor(id builtin.ID, path string) (info FileInfo, exists bool) {
	info, err := r.config.Host.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		checkFs(id, "look for", path, err)
	}
	return info, err == nil
}

// walk appends the paths of the files below a folder.
func (r *Runtime) walk(paths []string, folder string) []string {
	r.Poll()
	entries, err := r.config.Host.List(folder)
	checkFs(builtin.FsWalk, "list", folder, err)
	prefix := strings.TrimSuffix(folder, "/") + "/"
	for _, entry := range entries {
		switch path := prefix + entry.Name; {
		case entry.IsFolder:
			paths = r.walk(paths, path)
		case !entry.IsLink || r.leadsToFile(path):
			paths = append(paths, path)
		}
	}
	return paths
}

func (r *Runtime) leadsToFile(link string) bool {
	info, err := r.config.Host.Stat(link)
	return err == nil && !info.IsFolder
}
