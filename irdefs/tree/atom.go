package tree

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The kinds of atom. The first five are constants.
const (
	intAtom = iota
	floatAtom
	boolAtom
	stringAtom
	nullAtom
	nameAtom
	varAtom
	atoms
)

// atomNames names the form that each kind of atom stands for.
var atomNames = [atoms]string{"int", "float", "bool", "string", "null", "name", "var"}

// fitsAtom reports whether a form holds just what an atom spells.
func (s *Shape) fitsAtom(atom int) bool {
	return s.named == (atom == stringAtom || atom >= nameAtom) && s.numbered == (atom <= boolAtom || atom == varAtom) &&
		s.counts == 1
}

// atomOf returns the kind of atom that a node's form has, or -1.
func (g *Grammar) atomOf(n *Node) int { return slices.Index(g.atomForm[:], int(n.Form)) }

// appendAtom appends the short spelling of a leaf, if it has one.
func (g *Grammar) appendAtom(text []byte, n *Node) (_ []byte, ok bool) {
	switch g.atomOf(n) {
	case intAtom:
		return strconv.AppendInt(text, n.Int, 10), true
	case floatAtom:
		f := math.Float64frombits(uint64(n.Int))
		digits := strconv.FormatFloat(f, 'g', -1, 64)
		if !strings.ContainsAny(digits, ".e") {
			digits += ".0"
		}
		if !math.IsNaN(f) && !math.IsInf(f, 0) {
			return append(text, digits...), true
		}
	case stringAtom:
		return strconv.AppendQuote(text, n.Name), true
	case boolAtom:
		if n.Int == 0 || n.Int == 1 {
			return strconv.AppendBool(text, n.Int == 1), true
		}
	case nullAtom:
		return append(text, "null"...), true
	case nameAtom:
		if isIdentifier(n.Name) && g.keyword(n.Name) < 0 {
			return append(text, n.Name...), true
		}
	case varAtom:
		if isIdentifier(n.Name) {
			return strconv.AppendInt(append(append(text, n.Name...), '.'), n.Int, 10), true
		}
	}
	return text, false
}

// keyword returns the kind of constant that a word spells in this IR, or -1.
func (g *Grammar) keyword(word string) int {
	switch {
	case word == "null" && g.atomForm[nullAtom] >= 0:
		return nullAtom
	case (word == "true" || word == "false") && g.atomForm[boolAtom] >= 0:
		return boolAtom
	}
	return -1
}

func isDelimiter(r rune) bool {
	return r == '(' || r == ')' || r == '"' || r == ';' || unicode.IsSpace(r)
}

func isIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != ""
}
