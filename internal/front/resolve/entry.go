package resolve

import (
	"slices"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

// chooseEntry takes the first of these that the entry file has: Main.main, the
// function main, and top-level statements. If it has none, an imported main runs.
func (r *resolver) chooseEntry() {
	r.unit = r.Units[len(r.Units)-1]
	r.Entry = r.mainOf(r.unit)
	statements := r.unit.Syntax.Script.Kids
	first := slices.IndexFunc(statements, func(n *ast.Node) bool { return n.Form != ast.Global && n.Form != syntax.Error })
	switch {
	case r.Entry != nil && first >= 0:
		r.errorf(statements[first].Pos, "a top-level statement cannot stand beside the 'main' on line %d", r.lineOf(r.Entry)).
			advise("move it into 'main', or into the value of a global")
	case r.Entry == nil && first < 0:
		r.Entry = r.importedMain()
	}
}

// mainOf returns the Main.main of a file, else its function main, else nil.
func (r *resolver) mainOf(u *Unit) *Symbol {
	if b := u.own[key{name: "Main"}]; b.Is(Box) {
		if methods := b.methods["main"]; methods != nil {
			return methods[0]
		}
		if b.Static && u == r.unit {
			r.errorf(b.Decl.Pos, "static box Main has no 'main' method").suggest("main", b.MethodNames)
		}
	}
	return u.own[key{"main", true}]
}

// importedMain looks in the files that the entry file imports, and then in all.
func (r *resolver) importedMain() *Symbol {
	for _, units := range [][]*Unit{r.unit.Imports, r.Units[:len(r.Units)-1]} {
		var mains []*Symbol
		for _, u := range units {
			if u == r.unit {
				continue // a file may import itself
			}
			if main := r.mainOf(u); main != nil {
				mains = append(mains, main)
			}
		}
		if len(mains) == 1 {
			return mains[0]
		} else if len(mains) > 1 { // the file may be a library, which only needs to compile
			return &Symbol{Kind: Unbound, Name: "this file has no entry of its own, and several imports have a 'main': " + listFiles(mains)}
		}
	}
	return nil
}
