package library

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// regexBox is the state of a RegexBox.
type regexBox struct{ compiled *regexp.Regexp }

var regexFunctions = table{
	builtin.NewRegex: func(r *Runtime, a []rt.Value) rt.Value {
		re := &regexBox{}
		if len(a) > 0 {
			re.compiled = r.compile(a[0].Str())
		}
		return rt.Wrap(rt.RegexBox, re)
	},
	builtin.RegexCompile: procedure(func(r *Runtime, a []rt.Value) { rt.Unwrap[regexBox](a[0]).compiled = r.compile(a[1].Str()) }),
	builtin.RegexIsMatch: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(patternOf(a[0]).MatchString(a[1].Str())) },
	builtin.RegexFind:    func(_ *Runtime, a []rt.Value) rt.Value { return rt.String(patternOf(a[0]).FindString(a[1].Str())) },
	builtin.RegexFindAll: func(_ *Runtime, a []rt.Value) rt.Value {
		return stringArray(patternOf(a[0]).FindAllString(a[1].Str(), -1))
	},
	builtin.RegexSplit: func(_ *Runtime, a []rt.Value) rt.Value { return stringArray(patternOf(a[0]).Split(a[1].Str(), -1)) },
	builtin.RegexCaptures: func(_ *Runtime, a []rt.Value) rt.Value {
		bounds := patternOf(a[0]).FindStringSubmatchIndex(a[1].Str())
		if bounds == nil {
			return rt.Null()
		}
		return rt.ArrayOf(len(bounds)/2, func(group int) rt.Value {
			if bounds[2*group] < 0 {
				return rt.Null()
			}
			return a[1].Substring(int64(bounds[2*group]), int64(bounds[2*group+1]))
		}).Value()
	},
	builtin.RegexReplaceAll: func(_ *Runtime, a []rt.Value) rt.Value {
		return replaceMatches(patternOf(a[0]), a[1].Str(), a[2].Str())
	},
}

// maxPatterns is how many compiled patterns a run remembers.
const maxPatterns = 256

func (r *Runtime) compile(pattern string) *regexp.Regexp {
	if compiled := r.patterns[pattern]; compiled != nil {
		return compiled
	}
	pattern = strings.Clone(pattern) // it may be part of a long text
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		panic(rt.Errorf("RegexBox: %v", err))
	}
	if r.patterns == nil || len(r.patterns) == maxPatterns {
		r.patterns = map[string]*regexp.Regexp{}
	}
	r.patterns[pattern] = compiled
	return compiled
}

func patternOf(v rt.Value) *regexp.Regexp {
	compiled := rt.Unwrap[regexBox](v).compiled
	if compiled == nil {
		panic(rt.NewError("RegexBox: no pattern; call compile first"))
	}
	return compiled
}

// A piece of a replacement is some text, and then a group.
type piece struct {
	text   string
	groups []int // several may share a name, and the first that has matched counts
}

func replaceMatches(re *regexp.Regexp, s, replacement string) rt.Value {
	var out rt.Builder
	pieces, end := parseReplacement(re, replacement), 0
	for _, match := range re.FindAllStringSubmatchIndex(s, -1) {
		out.Add(s[end:match[0]])
		for _, p := range pieces {
			out.Add(p.text)
			if i := slices.IndexFunc(p.groups, func(group int) bool { return match[2*group] >= 0 }); i >= 0 {
				out.Add(s[match[2*p.groups[i]]:match[2*p.groups[i]+1]])
			}
		}
		end = match[1]
	}
	out.Add(s[end:])
	return out.Value()
}

// references matches $$, $12, $name and ${name}. Any other $ stands for itself.
var references = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(?:\$|\d+|\w+|\{\w+\})`) })

// parseReplacement stands in for Go's own expansion, which takes $1px for a group
// named "1px", and gives "" for a group that doesn't exist.
func parseReplacement(re *regexp.Regexp, replacement string) (pieces []piece) {
	end := 0
	for _, at := range references().FindAllStringIndex(replacement, -1) {
		if name := strings.Trim(replacement[at[0]:at[1]], "${}"); name == "" {
			pieces = append(pieces, piece{text: replacement[end : at[0]+1]})
		} else {
			pieces = append(pieces, piece{replacement[end:at[0]], groupsNamed(re, name)})
		}
		end = at[1]
	}
	return append(pieces, piece{text: replacement[end:]})
}

func groupsNamed(re *regexp.Regexp, name string) (groups []int) {
	if number, err := strconv.Atoi(name); err == nil && number <= re.NumSubexp() {
		return []int{number}
	}
	for group, groupName := range re.SubexpNames() {
		if groupName == name {
			groups = append(groups, group)
		}
	}
	if groups == nil {
		panic(rt.Errorf("RegexBox.replaceAll: the pattern has no group %s; write $$ for a dollar sign", quoted(name)))
	}
	return groups
}
