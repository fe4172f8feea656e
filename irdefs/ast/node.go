// Package ast is the first IR: the syntax tree, from the Surface language that
// the front end produces down to the Core language that has no sugar left.
//
// Every node has the same Go type. Its [Form] says what Name and Int mean and
// which children it has, so one traversal, one printer and one checker serve
// every form, and a pass mentions only the forms that it rewrites.
//
// A run-time error is reported at the Pos of the node that fails, and a value
// that has no truth at the Pos of the operand tested. So a rewrite gives its
// result the Pos of the node that it replaces.
package ast

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// Form is the kind of a node.
type Form = irdefs.Form

// A Node is a declaration, a member, a statement, an expression or a pattern.
// No node has two parents.
type Node struct {
	Form  Form
	Flags Flags
	Pos   source.Pos
	Name  string // a name, an operator or the text of a string
	Int   int64  // an Integer, a Bool, the bits of a Float, a variable number or an index
	Kids  []*Node
}

// Flags are the modifiers of a node.
type Flags uint16

// The modifiers.
const (
	Static    Flags = 1 << iota // a static box
	Public                      // a field that the default toString and equals use
	Weak                        // a field that takes only weak references
	Once                        // a property computed on its first read
	BirthOnce                   // a property computed during `new`
	Entry                       // the function that runs the program
	Inline                      // Hint(inline)
	NoInline                    // Hint(noinline)
	Hidden                      // a function that stack traces leave out, or a field that the source doesn't declare
	Flipped                     // a comparison whose operands are not in source order
	Unborn                      // a `new` that runs the initialisers and no constructor
	Raw                         // a Catch that binds the failure itself, which `panic` can raise again
)
