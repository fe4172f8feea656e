package syntax

// A kind is a class of token.
type kind uint8

const (
	tEOF         kind = iota
	tIllegal          // a character that begins no token
	tOpenString       // a string that is never closed
	tOpenComment      // likewise a comment
	tSelf             // the word `self`, which is an error everywhere
	tTarget           // the unquoted target of a `using`; only the parser makes one
	tInt
	tFloat
	tString

	tPipe        // |>
	tCoalesce    // ??
	tOptional    // ?.
	tScope       // ::
	tArrow       // =>
	tRange       // ..
	tEq          // ==
	tNe          // !=
	tLe          // <=
	tGe          // >=
	tShl         // <<
	tShr         // >>
	tAndAnd      // &&
	tOrOr        // ||
	tPlusAssign  // +=
	tMinusAssign // -=
	tStarAssign  // *=
	tSlashAssign // /=
	tMapOpen     // %{
	tPlus        // +
	tMinus       // -
	tStar        // *
	tSlash       // /
	tPercent     // %
	tBang        // !
	tTilde       // ~
	tAmp         // &
	tBar         // |
	tCaret       // ^
	tLt          // <
	tGt          // >
	tAssign      // =
	tQuestion    // ?
	tColon       // :
	tDot         // .
	tComma       // ,
	tSemicolon   // ;
	tLParen      // (
	tRParen      // )
	tLBracket    // [
	tRBracket    // ]
	tLBrace      // {
	tRBrace      // }
	tAt          // @

	// Words: an identifier, then the keywords.
	tIdent
	tAnd
	tAwait
	tBirth
	tBox
	tBreak
	tCatch
	tCleanup
	tContinue
	tElse
	tEnum
	tFalse
	tFini
	tFlow
	tFn
	tFor
	tFrom
	tFunction
	tGlobal
	tIf
	tImport
	tIn
	tInit
	tInterface
	tLocal
	tLoop
	tMatch
	tMe
	tNew
	tNot
	tNowait
	tNull
	tOr
	tOutbox
	tOverride
	tPack
	tPrint
	tReturn
	tStatic
	tThrow
	tTrue
	tTry
	tUsing
	tWeak
	tWhile
)

// A token is a range of the text.
type token struct {
	kind       kind
	newline    bool // whether it is the first on its line
	begins     Item // set by the parser, for the layout
	start, end int
}

// isWord reports whether k is an identifier or a keyword. Either may follow a dot.
func (k kind) isWord() bool { return k >= tIdent }

func wordKind(word string) kind {
	switch word {
	case "and":
		return tAnd
	case "await":
		return tAwait
	case "birth":
		return tBirth
	case "box":
		return tBox
	case "break":
		return tBreak
	case "catch":
		return tCatch
	case "cleanup":
		return tCleanup
	case "continue":
		return tContinue
	case "else":
		return tElse
	case "enum":
		return tEnum
	case "false":
		return tFalse
	case "fini":
		return tFini
	case "flow":
		return tFlow
	case "fn":
		return tFn
	case "for":
		return tFor
	case "from":
		return tFrom
	case "function":
		return tFunction
	case "global":
		return tGlobal
	case "if":
		return tIf
	case "import":
		return tImport
	case "in":
		return tIn
	case "init":
		return tInit
	case "interface":
		return tInterface
	case "local":
		return tLocal
	case "loop":
		return tLoop
	case "match":
		return tMatch
	case "me", "this":
		return tMe
	case "new":
		return tNew
	case "not":
		return tNot
	case "nowait":
		return tNowait
	case "null", "void":
		return tNull
	case "or":
		return tOr
	case "outbox":
		return tOutbox
	case "override":
		return tOverride
	case "pack":
		return tPack
	case "print":
		return tPrint
	case "return":
		return tReturn
	case "static":
		return tStatic
	case "throw":
		return tThrow
	case "true":
		return tTrue
	case "try":
		return tTry
	case "using":
		return tUsing
	case "weak":
		return tWeak
	case "while":
		return tWhile
	case "self":
		return tSelf
	}
	return tIdent
}

// pairKind classifies an operator of two characters.
func pairKind(pair string) kind {
	switch pair {
	case "|>":
		return tPipe
	case "??":
		return tCoalesce
	case "?.":
		return tOptional
	case "::":
		return tScope
	case "=>":
		return tArrow
	case "..":
		return tRange
	case "==":
		return tEq
	case "!=":
		return tNe
	case "<=":
		return tLe
	case ">=":
		return tGe
	case "<<":
		return tShl
	case ">>":
		return tShr
	case "&&":
		return tAndAnd
	case "||":
		return tOrOr
	case "+=":
		return tPlusAssign
	case "-=":
		return tMinusAssign
	case "*=":
		return tStarAssign
	case "/=":
		return tSlashAssign
	case "%{":
		return tMapOpen
	}
	return tIllegal
}

// singleKind classifies an operator of one character.
func singleKind(c byte) kind {
	switch c {
	case '+':
		return tPlus
	case '-':
		return tMinus
	case '*':
		return tStar
	case '/':
		return tSlash
	case '%':
		return tPercent
	case '!':
		return tBang
	case '~':
		return tTilde
	case '&':
		return tAmp
	case '|':
		return tBar
	case '^':
		return tCaret
	case '<':
		return tLt
	case '>':
		return tGt
	case '=':
		return tAssign
	case '?':
		return tQuestion
	case ':':
		return tColon
	case '.':
		return tDot
	case ',':
		return tComma
	case ';':
		return tSemicolon
	case '(':
		return tLParen
	case ')':
		return tRParen
	case '[':
		return tLBracket
	case ']':
		return tRBracket
	case '{':
		return tLBrace
	case '}':
		return tRBrace
	case '@':
		return tAt
	}
	return tIllegal
}
