package rules

import (
	"fmt"
	"strconv"
	"strings"
)

// A Source is the text of some rules, and where it stands.
type Source struct {
	File string
	Line int // of the first line of Text; 0 means 1
	Text string

	// OneLine says that all of Text stands on that line, with its line breaks escaped.
	OneLine bool
}

// An Error is a fault in a rule.
type Error struct {
	Rule    *Rule
	Message string
}

func (e *Error) Error() string { return e.Rule.Where() + ": " + e.Message }

// failf abandons the reading of a rule. [catch] turns that into an error.
func (r *Rule) failf(format string, args ...any) {
	panic(&Error{r, fmt.Sprintf(format, args...)})
}

func catch(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			fault, ok := r.(*Error)
			if !ok {
				panic(r)
			}
			err = fault
		}
	}()
	f()
	return nil
}

// nextToken returns the first token of text, which is "" at the end, and what
// follows it. It skips spaces and comments.
func nextToken(text string) (token, rest string) {
	for text != "" {
		switch c := text[0]; {
		case c <= ' ':
			text = text[1:]
		case startsComment(text):
			_, text, _ = strings.Cut(text, "\n")
		case c == '(' || c == ')':
			return text[:1], text[1:]
		case strings.HasPrefix(text, "=>"):
			return text[:2], text[2:]
		default:
			if quoted, err := strconv.QuotedPrefix(text); err == nil {
				return quoted, text[len(quoted):]
			}
			end := 1
			for end < len(text) && !endsWord(text[end:]) {
				end++
			}
			return text[:end], text[end:]
		}
	}
	return "", ""
}

func startsComment(text string) bool { return text[0] == '#' || strings.HasPrefix(text, "//") }

func endsWord(text string) bool {
	c := text[0]
	return c <= ' ' || c == '(' || c == ')' || strings.HasPrefix(text, "=>") || startsComment(text)
}

// split cuts a source into rules without parsing them, so that a built-in rule
// costs next to nothing until its operation is met. A rule ends with its line,
// unless a parenthesis is open or the line break is next to `=>` or `if`.
func split(src Source) (rules []*Rule) {
	text := strings.TrimPrefix(src.Text, "\uFEFF")
	line, at, start, open, continues := max(src.Line, 1)-1, 0, 0, 0, false
	for full := range strings.Lines(text) {
		if line, at = line+1, at+len(full); src.OneLine {
			line = src.Line
		}
		first, rest := nextToken(full)
		if first == "" {
			continue
		}
		if open <= 0 && !continues && first != "=>" && first != "if" || rules == nil {
			head, _ := nextToken(rest)
			rules, start, open = append(rules, &Rule{File: src.File, Line: line, head: head}), at-len(full), 0
		}
		rules[len(rules)-1].text = text[start:at]
		if code := strings.TrimSpace(full); !strings.ContainsAny(code, "\"`'#/") && strings.HasSuffix(code, ")") {
			open, continues = open+strings.Count(code, "(")-strings.Count(code, ")"), false
			continue
		}
		for token := first; token != ""; token, rest = nextToken(rest) {
			switch continues = token == "=>" || token == "if"; token {
			case "(":
				open++
			case ")":
				open--
			}
		}
	}
	return rules
}

// An expr is a word, or a word and its arguments in parentheses.
type expr struct {
	word  string
	list  bool
	args  []*expr
	label string // the v of v:(...)
}

func (e *expr) String() string {
	if !e.list {
		return e.word
	}
	text := "(" + e.word
	if e.label != "" {
		text = e.label + ":" + text
	}
	for _, arg := range e.args {
		text += " " + arg.String()
	}
	return text + ")"
}

// syntax is a rule as it is written.
type syntax struct {
	pattern, result *expr
	guards          []*expr
	heads           []string // of every list
}

// maxTerms bounds the words of one rule.
const maxTerms = 200

type parser struct {
	rule        *Rule
	token, rest string
	terms       int
	syntax
}

func (r *Rule) parse() *syntax {
	p := &parser{rule: r, rest: r.text}
	if p.advance(); p.token != "(" {
		p.expected("a pattern such as (iadd x 0)")
	}
	if p.pattern = p.expr(); p.token != "=>" {
		p.expected("`=>`")
	}
	p.advance()
	if p.result = p.expr(); p.token == "if" {
		for p.advance(); p.token == "("; {
			p.guards = append(p.guards, p.expr())
		}
		if p.guards == nil {
			p.expected("a guard such as (const c)")
		}
	}
	if p.token != "" {
		p.expected("`if` or the end of the line")
	}
	return &p.syntax
}

func (p *parser) advance() { p.token, p.rest = nextToken(p.rest) }

func (p *parser) expected(what string) {
	if p.token == "" {
		p.rule.failf("expected %s, but the rule ends", what)
	}
	p.rule.failf("expected %s, found `%s`", what, p.token)
}

func (p *parser) word(what string) string {
	word := p.token
	if word == "" || word == "(" || word == ")" || word == "=>" || word == "if" {
		p.expected(what)
	}
	if p.terms++; p.terms > maxTerms {
		p.rule.failf("a rule has at most %d words", maxTerms)
	}
	p.advance()
	return word
}

func (p *parser) expr() *expr {
	e := &expr{}
	if p.token != "(" {
		e.word = p.word("a variable, a constant or `(`")
		label, labelled := strings.CutSuffix(e.word, ":")
		if !labelled || p.token != "(" {
			return e
		}
		e.label = label
	}
	if p.advance(); p.token == "if" { // an IR may have a form of that name
		e.list, e.word = true, p.token
		p.advance()
	} else {
		e.list, e.word = true, p.word("an operation")
	}
	for p.heads = append(p.heads, e.word); p.token != ")"; e.args = append(e.args, p.expr()) {
		if p.token == "" || p.token == "=>" || p.token == "if" {
			p.expected("`)`")
		}
	}
	p.advance()
	return e
}

// literal returns the constant that a word spells, if it is not a name.
func (r *Rule) literal(word string) (c Const, ok bool) {
	switch first := word[0]; {
	case word == "true" || word == "false":
		return Bool(word == "true"), true
	case word == "null":
		return Const{Kind: NullKind}, true
	case first == '@':
		return String(word[1:]), true
	case isLetter(first) && word != "NaN" && word != "Inf":
		return Const{}, false
	}
	if text, err := strconv.Unquote(word); err == nil && word[0] == '"' {
		return String(text), true
	}
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		return Int(n), true
	}
	if digits, hex := strings.CutPrefix(word, "0x"); hex {
		if n, err := strconv.ParseUint(digits, 16, 64); err == nil {
			return Int(int64(n)), true
		}
	}
	x, err := strconv.ParseFloat(word, 64)
	if err != nil || !strings.ContainsAny(word, ".eEIN") {
		r.failf("`%s` is neither a variable nor a constant that fits in 64 bits", word)
	}
	return Float(x), true
}

func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
