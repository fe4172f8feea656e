// Package tree declares an IR of trees by its grammar, and the next IR by how its
// grammar differs. The nodes, the walks over them, the text form with its parser, the
// checker and rewrite rules all follow. Package nanopass makes passes for such IRs.
//
// A grammar is a list of rules, each on its own line. A line that starts with "|"
// continues a rule, and ";" starts a comment.
//
//	Program = (program scope vertical Stmt*)
//	Stmt    = (let Binder Expr ^) | (print Expr)
//	Expr    = (int INT) | (+ Expr Expr) | (call NAME Expr*)
//	Binder, Expr = (name NAME)
//
// On the left are sorts, whose names start with a capital. The first is that of the
// roots. On the right are other sorts, which they include, and productions. Each
// production declares a form, and forms are numbered in that order. It holds:
//
//	head            the form's name, or name:spelling if the text spells it otherwise
//	NAME, INT       Node.Name, or Node.Int, means something
//	{+ -}           Node.Name is one of these operators, which the text has as its head
//	:flag           the node may have this flag
//	Sort            a child
//	Sort* Sort+     any number of them, or at least one; [A B]* repeats a pair
//	Sort?           a last child that may be missing
//	scope           the variables that are declared within the node end with it
//	^               the first child is declared only here, so those before don't see it
//	vertical        in the text, each child takes a line
//	own-line        in the text, the node starts a line
//
// A node declares a variable if it stands where the sort Binder does. While a grammar has
// such a form, the checker requires each other name and var to be in scope. The line
// "flags :a :b" numbers flags, which are otherwise numbered as they occur.
//
// In a difference, "+" starts a rule, whose productions may replace those of the same
// names, and "-" starts a list of forms or sorts to remove. Forms keep their numbers, so
// a pass from one IR to the next leaves most nodes as they are.
//
//	Core = Source.Derive(tree.Spec{Name: "core", Grammar: `
//		- while
//		+ Stmt = (loop Stmt*) | (break)`})
//
// The text form is S-expressions, in which ";" starts a comment:
//
//	node = "(" head [NAME] [INT] {flag} {node} ")" | atom
//
// A NAME is a word or a Go string. The atoms 1, 1.5, "text", true, null, x and x.3 stand for
// the forms that are named int, float, string, bool, null, name and var.
package tree
