package gen

import (
	"fmt"
	"strings"
)

// This file writes the files that a program imports. They declare the names that
// the entry file declares, with other meanings:
//
//	program.hako ─┬─▶ one.hako ─┬─▶ base.hako
//	              └─▶ two.hako ─┘
//
// The entry file reaches them through the static boxes One and Two. It does not
// import base.hako, which hides two built-ins from the files that do.

// A library is an imported file.
type library struct{ box, file string }

var libraries = []library{{"One", "one.hako"}, {"Two", "two.hako"}}

// chooseImports returns the libraries in the order of the entry file's `using` lines.
func (g *generator) chooseImports() (imported []library) {
	if !g.has(imports) {
		return nil
	}
	g.loadOrder = "base"
	for _, i := range g.rand.Perm(len(libraries)) {
		imported = append(imported, libraries[i])
		g.loadOrder += " " + libraries[i].box
	}
	return imported
}

// importedFiles returns the `using` lines of the entry file, and the other files
// in txtar format.
func (g *generator) importedFiles(imported []library) (usings, files string) {
	if imported == nil {
		return "", ""
	}
	for _, lib := range imported {
		usings += fmt.Sprintf("using %q as %s\n", lib.file, lib.box)
		files += "-- " + lib.file + " --\n" + g.library(lib)
	}
	return usings, files + "-- base.hako --\n" + `
		static box Log {
		text: StringBox = "base"
		add(word) { me.text = me.text + " " + word }
		}
		box MapBox {
		size() { return -1 }
		}
		function str(x) { return "base" }
		` + g.sometimes("box A {\nother\n}\n") + g.sometimes("enum E { Some(T, T) }\n") + g.sometimes(selfTest)
}

// selfTest is an entry that must not run, since the entry file has its own.
const selfTest = "static box Main {\nmain(args) {\nprint(\"" + Mismatch + " an imported main ran\")\n}\n}\n"

func (g *generator) library(lib library) string {
	variants := g.shuffled("None", "Some(T)", "Rec { x: T, y: T }", "Other(T, T, T)")
	text := `using "base.hako"
		enum E { ` + strings.Join(variants, ", ") + ` }
		` + g.foreignBox() + `
		function origin() { return "LIB" }
		static box S {
		origin() { return "LIB" }
		}
		static box LIB {
		wrap(inner) { return new A(inner) }
		some(x) { return E::Some(x) }
		owns(x) { return x.is("A") }
		field(x) { return match x { A(a) => a.n, _ => -1 } }
		payload(e) { return match e { Some(a) => a, None => 0, Rec { x: a, y: b } => a + b, Other(a, b, c) => c } }
		origins() { return origin() + S.origin() }
		hidden() { return str(1) + new MapBox().size() }
		loaded() { return Log.text }
		}
		Log.add("LIB")
		` + g.sometimes(selfTest) + g.sometimes("if Log.text != \"\" {\nreturn 7\n}\nLog.add(\"unreachable\")\n")
	return strings.ReplaceAll(text, "LIB", lib.box)
}

// foreignBox writes a box A that serves as an obj, with its fields in another
// order than the entry file's A. It passes calls on to the obj that it wraps.
func (g *generator) foreignBox() string {
	text := "box A {\n" + strings.Join(g.shuffled("n", "s", "v", "next", "inner", "padding"), "\n") + `
		birth(inner) {
		me.inner = me.inner ?? inner
		me.n = inner.is("Integer") ? inner : inner.n + 1
		me.s = "LIB"
		}
		step(x) { return x - me.n }
		`
	for _, c := range g.callables {
		if c.home == "obj" {
			params := make([]string, len(c.params))
			for i := range params {
				params[i] = fmt.Sprint("p", i)
			}
			text += fmt.Sprintf("%s(%s) { return me.inner.%[1]s(%[2]s) }\n", c.name, strings.Join(params, ", "))
		}
	}
	return text + "}\n"
}

func (g *generator) shuffled(words ...string) []string {
	g.rand.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words
}

// importRules use the imported files. Every engine shares one resolver, so most
// of them state the answer that the language requires.
func importRules() []rule {
	return []rule{
		{9, imports, "expect($lib.wrap($obj).is(\"A\"), false)"}, {9, imports, "expect($lib.owns(new A($int)), false)"},
		{6, imports, "expect($lib1.owns($lib1.wrap($obj)), true)"}, {6, imports, "expect(One.owns(Two.wrap($obj)), false)"},
		{9, imports, "expect(match $lib.wrap($obj) {\nA(a) => 1,\nB(b) => 2,\n_ => 3\n}, 3)"},
		{6, imports, "expect($lib.field(new A($int)), -1)"}, {6, imports, "expect(new One.A($obj).s + new Two.A($obj).s, \"OneTwo\")"},
		{6, imports, "expect($lib.some($digit1) == E::Some($digit1), false)"}, {4, imports, "expect($lib1.some(1) == $lib1.some(1), true)"},
		{6, imports, "expect($lib.payload(E::Some($digit)) catch (e) { \"failed\" }, \"failed\")"},
		{6, imports, "expect(origin() + S.origin() + $lib1.origins(), \"entryentry$lib1$lib1\")"},
		{6, imports, "expect(str(1) + new MapBox().size() + $lib.hidden(), \"10base-1\")"},
		{9, imports, "expect($lib.loaded(), \"$loadorder\")"},
		{12, imports, "print($lib.field($obj))"}, {6, imports, "print($lib.payload($any) catch (e) { e })"},
	}
}
