package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/hkc/hkc/irdefs/tree"
	"github.com/hkc/hkc/workbench"
)

// emitGo is the back end. It prints flat code as a Go program.
func emitGo(_ context.Context, unit *workbench.Unit) (string, error) {
	var out strings.Builder
	out.WriteString("package main\n\nimport \"fmt\"\n\nvar v = map[string]int64{}\n\n" +
		"func n(x int64) int64 { return x }\n\nvar is = map[bool]int64{true: 1}\n\nvar print = fmt.Println\n")
	for _, f := range unit.Program.(*tree.Program).Funcs {
		out.WriteString("\nfunc init() {\n")
		for _, stmt := range f.Root.Kids {
			fmt.Fprintf(&out, "\t%s\n", goText(stmt))
		}
		out.WriteString("}\n")
	}
	return out.String() + "\nfunc main() {}\n", nil
}

var goForms = map[string]string{
	"int": "n(%[2]d)", "name": "v[%[1]q]", "set": "%[3]s = %[4]s", "print": "print(%[3]s)",
	"label": "if false { goto %[1]s }; %[1]s:", "goto": "goto %[1]s", "unless": "if %[3]s == 0 { goto %[1]s }",
	"+": "%[3]s + %[4]s", "-": "%[3]s - %[4]s", "*": "%[3]s * %[4]s", "/": "%[3]s / %[4]s",
	"<": "is[%[3]s < %[4]s]", "=": "is[%[3]s == %[4]s]",
}

func goText(n *node) string {
	parts := []any{n.Name, n.Int}
	for _, kid := range n.Kids {
		parts = append(parts, goText(kid))
	}
	return fmt.Sprintf(goForms[flat.Name(n)], parts...)
}
