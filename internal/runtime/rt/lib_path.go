package rt

import (
	"path"
	"slices"
	"strings"
)

func pathMethods() section {
	return section{
		title: "PathBox",
		intro: "Paths are text with `/` between the parts, on every system.",
		builtins: slices.Concat([]Builtin{stateless(pathBox)}, methods("PathBox", Others,
			Builtin{
				Name: "join", Params: params(text("a"), text("b")), Result: Strings,
				Doc: "`a`, a `/` unless `a` ends in one, and `b`.",
				Fn: func(_ *Runtime, a []Value) Value {
					return String(strings.TrimSuffix(a[1].Str(), "/") + "/" + a[2].Str())
				},
			},
			Builtin{
				Name: "isAbs", Params: params(text("path")), Result: Bools,
				Doc: "Whether the path starts with `/`.",
				Fn:  func(_ *Runtime, a []Value) Value { return Bool(path.IsAbs(a[1].Str())) },
			},
			pathFunction("dirname", "All but the last part: `/a` for `/a/b.c`, `\"\"` for `b`.", dirname),
			pathFunction("basename", "The last part: `b` for `/a/b/`.", basename),
			pathFunction("extname", "The last extension: `.gz` for `a.tar.gz`, `\"\"` for `.rc`.", func(p string) string {
				return path.Ext(strings.TrimPrefix(basename(p), "."))
			}),
			pathFunction("normalize", "Folds `.`, `..` and `//`. A `..` at the start is dropped.", func(p string) string {
				if path.IsAbs(p) {
					return path.Clean(p)
				}
				return path.Clean("/" + p)[1:]
			}),
		)),
	}
}

func pathFunction(name, doc string, f func(string) string) Builtin {
	return Builtin{
		Name: name, Params: params(text("path")), Result: Strings, Doc: doc,
		Fn: func(_ *Runtime, a []Value) Value { return String(f(a[1].Str())) },
	}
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
