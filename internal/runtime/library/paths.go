package library

import (
	"path"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

var pathFunctions = table{
	builtin.NewPath: stateless(rt.PathBox),
	builtin.PathJoin: func(r *Runtime, a []rt.Value) rt.Value {
		return r.Concat(rt.String(strings.TrimSuffix(a[1].Str(), "/")), rt.String("/"), a[2])
	},
	builtin.PathIsAbs:     func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(path.IsAbs(a[1].Str())) },
	builtin.PathDirname:   onPath(dirname),
	builtin.PathBasename:  onPath(basename),
	builtin.PathExtname:   onPath(extname),
	builtin.PathNormalize: onPath(normalize),
}

func onPath(f func(string) string) Function {
	return func(_ *Runtime, a []rt.Value) rt.Value { return rt.String(f(a[1].Str())) }
}

func dirname(p string) string {
	dir, _ := path.Split(strings.TrimRight(p, "/"))
	if trimmed := strings.TrimRight(dir, "/"); trimmed != "" || dir == "" {
		return trimmed
	}
	return "/"
}

func basename(p string) string {
	_, name := path.Split(strings.TrimRight(p, "/"))
	return name
}

func extname(p string) string { return path.Ext(strings.TrimLeft(basename(p), ".")) }

func normalize(p string) string {
	if p = path.Clean(p); p == "." {
		return ""
	}
	return p
}
