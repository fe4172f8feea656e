// Package format lays out Hakorune source in the one style of `hkc fmt`.
//
// It prints the tokens that the parser kept, in their order, so it can change only
// white space and the commas and semicolons between items. There are four steps:
//
//  1. tokens.go drops those separators, pairs the brackets, and attaches each
//     comment to a token.
//  2. chains.go finds, in the tree, the operators and calls at which a line may break.
//  3. layout.go, brackets.go and links.go turn the tokens into a document of groups
//     and possible breaks, with the spaces that spacing.go asks for.
//  4. document.go breaks each group that does not fit, as in Wadler's printer.
//
// The result is then parsed again, and refused unless it is the same program.
package format

import (
	"fmt"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/source"
)

// The measures of the style, in columns.
const (
	lineWidth   = 100
	indentWidth = 2
)

// Source returns the text of a file, formatted. Its error is a [*textfile.Error] if
// that is no text, a [source.Diagnostics] if it has syntax errors, and otherwise a
// [*Fault].
func Source(name, text string) (string, error) {
	before, err := parse(name, text)
	if err != nil {
		return "", err
	}
	formatted, ok := layOut(before).print(textfile.MaxSize)
	if !ok {
		return "", source.Diagnostics{{Message: fmt.Sprintf(
			"cannot format %s: the result would be larger than the limit of %d MB", name, textfile.MaxSize>>20)}}
	}
	if formatted == before.source.Text {
		return formatted, nil
	}
	after, err := parse(name, formatted)
	if err != nil {
		return "", &Fault{name, "the result does not parse: " + err.Error()}
	}
	if problem := difference(before, after); problem != "" {
		return "", &Fault{name, problem}
	}
	return formatted, nil
}

// A Fault is a mistake of the formatter, which it noticed before any harm was done.
type Fault struct{ Name, Problem string }

func (f *Fault) Error() string {
	return fmt.Sprintf("%s is left as it is, because of a fault in the formatter: %s", f.Name, f.Problem)
}

// A file is a parsed text without syntax errors.
type file struct {
	*syntax.File
	source *source.File
	files  *source.Set
}

func parse(name, text string) (file, error) {
	text, err := textfile.Clean(name, text)
	if err != nil {
		return file{}, err
	}
	f := file{files: &source.Set{}}
	f.source = f.files.Add(name, text)
	tree, diagnostics := syntax.Parse(f.files, f.source, syntax.KeepLayout)
	f.File = tree
	return f, diagnostics.Err()
}

func (f file) between(start, end source.Pos) string {
	return f.source.Text[start-f.source.Pos(0) : end-f.source.Pos(0)]
}

func (f file) text(t syntax.Token) string { return f.between(t.Start, t.End) }
