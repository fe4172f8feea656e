package format

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hkc/hkc/internal/front/syntax"
)

// A token is one that will be printed, with the comments around it.
type token struct {
	syntax.Token
	text      string    // as printed, except that the target of an import has a stand-in
	partner   int       // the index of the other bracket of a pair
	newlines  int       // between it and the token or comment before it
	newLine   bool      // whether the token before it is on an earlier line
	separated bool      // whether a separator before it was dropped
	endsRune  bool      // whether it is the last of an annotation such as `@rune Public`
	isLink    bool      // whether it is a link of a [chain]
	comments  *comments // nil if there are none
}

// comments is the comments that belong to one token.
type comments struct {
	leading  []comment // on lines of their own above it, or in front of it on its line
	glued    []comment // after it on its line, and before a separator or a closing bracket
	trailing []comment // after it and any comma, at the end of its line
}

type comment struct {
	text     string
	newlines int // before it
}

func (c comment) isBlock() bool { return strings.HasPrefix(c.text, "/*") }

func (t *token) opens() bool {
	return t.text == "(" || t.text == "[" || t.text == "{" || t.text == "%{"
}
func (t *token) closes() bool { return isCloser(t.text) }

func isCloser(text string) bool    { return text == ")" || text == "]" || text == "}" }
func isSeparator(text string) bool { return text == "," || text == ";" }

// around returns the comments of t, which must not be changed.
func (t *token) around() comments {
	if t.comments == nil {
		return comments{}
	}
	return *t.comments
}

func (t *token) attach() *comments {
	if t.comments == nil {
		t.comments = &comments{}
	}
	return t.comments
}

// followsBlankLine reports whether an empty line is above t and its comments.
func (t *token) followsBlankLine() bool {
	if leading := t.around().leading; len(leading) > 0 {
		return leading[0].newlines > 1
	}
	return t.newlines > 1
}

// tokensOf returns the tokens of a file, without the separators between items. A
// pair of empty tokens brackets the whole.
func tokensOf(f file) []token {
	all := f.Layout.Tokens
	tokens := make([]token, 1, len(all)+2)
	open := []int{0}
	var next token
	var gap []comment // since the last token
	glued := 0        // how many of those precede a separator on their line
	end := f.source.Pos(0)
	for i, t := range all {
		text := f.text(t)
		if t.Class == syntax.ImportTarget { // which may be spelled like any token, even a bracket
			text = "target"
		}
		next.newlines += countNewlines(f.between(end, t.Start))
		end = t.End
		switch {
		case t.Class == syntax.Comment:
			gap = append(gap, comment{strings.TrimRightFunc(text, unicode.IsSpace), next.newlines})
			next.newLine = next.newLine || next.newlines > 0 || strings.Contains(text, "\n")
			next.newlines = 0
		case text == ";" || text == "," && endsItem(f, all[i+1:]):
			if !next.newLine && next.newlines == 0 {
				glued = len(gap)
			}
			next.separated = true
		default:
			next.Token, next.text, next.newLine = t, text, next.newLine || next.newlines > 0
			tokens = append(tokens, next)
			shareComments(tokens, gap, glued)
			next, gap, glued = token{}, nil, 0
			if last := len(tokens) - 1; tokens[last].opens() {
				open = append(open, last)
			} else if tokens[last].closes() {
				opener := open[len(open)-1]
				tokens[opener].partner, tokens[last].partner, open = last, opener, open[:len(open)-1]
			}
		}
	}
	tokens = append(tokens, token{newlines: 1, newLine: true})
	shareComments(tokens, gap, glued)
	tokens[0].partner = len(tokens) - 1
	return tokens
}

// endsItem reports whether what follows a comma shows that it lies between items,
// unlike that of `local a, b`.
func endsItem(f file, rest []syntax.Token) bool {
	for _, t := range rest {
		if t.Class != syntax.Comment {
			return t.Begins != syntax.NoItem || isCloser(f.text(t)) || isSeparator(f.text(t))
		}
	}
	return true
}

func countNewlines(space string) int {
	return max(strings.Count(space, "\n"), strings.Count(space, "\r"))
}

// shareComments divides the comments between the last two tokens among those.
func shareComments(tokens []token, gap []comment, glued int) {
	if len(gap) == 0 {
		return
	}
	before, after := &tokens[len(tokens)-2], &tokens[len(tokens)-1]
	sameLine := 0 // how many are on the line of the token before
	for sameLine < len(gap) && gap[sameLine].newlines == 0 {
		sameLine++
	}
	switch {
	case len(tokens) == 2: // nothing is before them
		sameLine, glued = 0, 0
	case sameLine < len(gap):
	case (after.closes() || after.text == ",") && gap[sameLine-1].isBlock():
		glued = sameLine
	case after.newlines == 0:
		sameLine = glued
	}
	if sameLine > 0 {
		before.attach().glued, before.attach().trailing = gap[:glued], gap[glued:sameLine]
	}
	if sameLine < len(gap) {
		after.attach().leading = gap[sameLine:]
	}
}

// hasCommentAbove reports whether the comments before t need a line of their own.
func (t *token) hasCommentAbove() bool {
	leading := t.around().leading
	return len(leading) > 0 && (t.newlines > 0 || t.closes() || t.text == "," ||
		slices.ContainsFunc(leading[1:], func(c comment) bool { return c.newlines > 0 }))
}
