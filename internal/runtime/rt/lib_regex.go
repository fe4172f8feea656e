package rt

import (
	"regexp"
	"slices"
)

// regex is the state of a RegexBox.
type regex struct{ compiled *regexp.Regexp }

func regexMethods() section {
	pattern, subject := text("pattern"), text("s")
	return section{
		title: "RegexBox",
		intro: "Patterns have [RE2 syntax](https://pkg.go.dev/regexp/syntax). A faulty pattern is an error.",
		builtins: slices.Concat([]Builtin{{
			Name: "new RegexBox", Params: params(optional(pattern)), Effects: Fails | Allocates, Result: Others,
			Doc: "Without a pattern, call `compile` before anything else.",
			Fn: func(_ *Runtime, a []Value) Value {
				re := &regex{}
				if len(a) > 0 {
					re.compile(a[0].Str())
				}
				return wrap(regexBox, re)
			},
		}}, methods("RegexBox", Others, Builtin{
			Name: "compile", Params: params(pattern), Effects: Fails | Writes, Result: Nulls,
			Doc: "Replaces the pattern.",
			Fn:  procedure(func(_ *Runtime, a []Value) { unwrap[regex](a[0]).compile(a[1].Str()) }),
		}, Builtin{
			Name: "isMatch", Params: params(subject), Effects: Fails | Reads, Result: Bools,
			Doc: "Whether the pattern matches anywhere in `s`.",
			Fn:  func(_ *Runtime, a []Value) Value { return Bool(patternOf(a[0]).MatchString(a[1].Str())) },
		}, Builtin{
			Name: "find", Params: params(subject), Effects: Fails | Reads, Result: Strings,
			Doc: "The first match, or `\"\"`.",
			Fn:  func(_ *Runtime, a []Value) Value { return String(patternOf(a[0]).FindString(a[1].Str())) },
		}, Builtin{
			Name: "replaceAll", Params: params(subject, text("replacement")), Effects: Fails | Reads, Result: Strings,
			Doc: "`s` with every match replaced. `$1` or `${name}` in the replacement stands for a group.",
			Fn: func(_ *Runtime, a []Value) Value {
				return String(replaceMatches(patternOf(a[0]), a[1].Str(), a[2].Str()))
			},
		})),
	}
}

func (re *regex) compile(pattern string) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		panic(Errorf("RegexBox: %v", err))
	}
	re.compiled = compiled
}

func patternOf(v Value) *regexp.Regexp {
	compiled := unwrap[regex](v).compiled
	if compiled == nil {
		panic(NewError("RegexBox: no pattern; call compile first"))
	}
	return compiled
}

// replaceMatches is ReplaceAllString, within the limit on a String's length.
func replaceMatches(re *regexp.Regexp, s, replacement string) string {
	var w textWriter
	end := 0
	for _, match := range re.FindAllStringSubmatchIndex(s, -1) {
		w.add(s[end:match[0]])
		w.add(string(re.ExpandString(nil, replacement, s, match)))
		end = match[1]
	}
	w.add(s[end:])
	return w.out.String()
}
