package format

import "github.com/hkc/hkc/internal/front/syntax"

// spaced reports whether a space goes between two tokens of one item. Neither is a
// binary operator or part of a ternary, since those are links of chains.
func spaced(left, right *token) bool {
	switch right.text {
	case "{":
		return left.text != "(" && left.text != "["
	case ")", "]", ",", ":", ".", "?.", "::", "..", "?", "<", ">":
		return false
	}
	switch left.text {
	case "(", "[", ".", "?.", "::", "..", "<", "@", "!", "~":
		return false
	case "-":
		return right.text == "-"
	}
	if right.text == "(" || right.text == "[" {
		return !takesBracket(left)
	}
	return true
}

// takesBracket reports whether a bracket after t is a part of it, as in a call.
func takesBracket(t *token) bool {
	switch t.Class {
	case syntax.Keyword:
		switch t.text {
		case "loop", "fn", "print", "me", "this", "null", "void", "true", "false":
			return true
		}
		return false
	case syntax.Operator:
		return t.closes() || t.text == ">"
	}
	return true
}

// beginsClause reports whether t goes on with a statement after one of its blocks.
func beginsClause(t *token) bool {
	return t.Class == syntax.Keyword && (t.text == "else" || t.text == "catch" || t.text == "cleanup")
}

// needsSemicolon reports whether a statement or a member that ends in left would run
// on into the one that right begins, if only a line break stood between them.
func needsSemicolon(left, right *token) bool {
	if !right.separated {
		return false
	}
	switch left.text {
	case "public", "private", "once", "birth_once", "method", "externcall", "include":
		return true // a name, which is a keyword before some tokens
	}
	return right.text == "-" || right.text == "as"
}
