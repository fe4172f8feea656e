package rules

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// A Rule is one rewrite, as it is written. With alternatives or $op it stands
// for several operations.
type Rule struct {
	File string
	Line int

	text   string
	head   string // the operation at the root of the pattern
	syntax *syntax
	fired  atomic.Int64
}

// Where returns the rule's file and line.
func (r *Rule) Where() string { return r.File + ":" + strconv.Itoa(r.Line) }

// String returns the rule on one line, without comments.
func (r *Rule) String() string {
	var text strings.Builder
	last := "("
	for token, rest := nextToken(r.text); token != ""; token, rest = nextToken(rest) {
		if last != "(" && token != ")" && !strings.HasSuffix(last, ":") {
			text.WriteByte(' ')
		}
		text.WriteString(token)
		last = token
	}
	return text.String()
}

// Fired returns how often this process has applied the rule, checks aside.
func (r *Rule) Fired() int64 { return r.fired.Load() }

// A Set is a list of rules. Where several match, the first applies. Goroutines
// may share a Set.
type Set struct {
	dialect *Dialect
	rules   []*Rule
	byRoot  []atomic.Pointer[candidates] // by opcode; nil until it is first met
	reading sync.Mutex
}

// candidates are the rules for one operation.
type candidates struct {
	rules []*instance
	typed bool // whether some filter asks for a type
}

// Trusted returns a set of built-in rules, which a test must [Set.Check]. It
// parses the rules for an operation only when it first meets that operation, and
// panics then if they are malformed. Call it inside a [sync.OnceValue].
func Trusted(d *Dialect, sources ...Source) *Set {
	s := &Set{dialect: d, byRoot: make([]atomic.Pointer[candidates], len(d.Ops))}
	for _, src := range sources {
		s.rules = append(s.rules, split(src)...)
	}
	return s
}

// Load returns a set of a user's rules. Its error joins an [*Error] for each
// rule that is malformed or wrong, or that cannot be checked.
func Load(d *Dialect, sources ...Source) (*Set, error) {
	s := Trusted(d, sources...)
	unchecked, faults := s.checkAll()
	for _, fault := range unchecked {
		faults = append(faults, fault)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return s, nil
}

// Rules returns the rules in order.
func (s *Set) Rules() []*Rule { return slices.Clone(s.rules) }

// String returns the rules, each on a line of its own.
func (s *Set) String() string {
	var text strings.Builder
	for _, r := range s.rules {
		text.WriteString(r.String() + "\n")
	}
	return text.String()
}

// Opcodes returns the operations at the root of some pattern, and those that
// some result makes. It parses every rule.
func (s *Set) Opcodes() (roots, made []int) {
	var note func(t *term)
	note = func(t *term) {
		if t.kind == operation {
			made = append(made, t.code)
			for _, arg := range t.args {
				note(arg)
			}
		}
	}
	for code := range s.byRoot {
		for _, rule := range s.rootedAt(code).rules {
			roots = append(roots, code)
			note(rule.result)
		}
	}
	slices.Sort(made)
	return slices.Compact(roots), slices.Compact(made)
}

// Rewrites reports whether some pattern has the operation at its root.
func (s *Set) Rewrites(code int) bool { return len(s.rootedAt(code).rules) > 0 }

func (s *Set) rootedAt(code int) *candidates {
	if known := s.byRoot[code].Load(); known != nil {
		return known
	}
	return s.read(code)
}

func (s *Set) read(code int) *candidates {
	found := &candidates{}
	name := s.dialect.Ops[code].Name
	for _, r := range s.rules {
		if name != "" && (strings.HasPrefix(r.head, anyOp) || strings.Contains(r.head, name)) {
			found.rules = append(found.rules, s.instances(r, code)...)
		}
	}
	found.typed = slices.ContainsFunc(found.rules, func(r *instance) bool { return r.filters[0].without|r.filters[1].without != 0 })
	s.byRoot[code].Store(found)
	return found
}

// anyRoot asks [Set.instances] for all of a rule's instances.
const anyRoot = -1

// anyOp stands for each operation in turn.
const anyOp = "$op"

// instances spells out the alternatives and the $op of a rule, and keeps those
// with the given root.
func (s *Set) instances(r *Rule, root int) (found []*instance) {
	s.reading.Lock()
	defer s.reading.Unlock()
	if r.syntax == nil {
		r.syntax = r.parse()
	}
	alternatives, first, last := 1, 0, 0
	for _, head := range r.syntax.heads {
		n := strings.Count(head, "|") + 1
		if n > 1 && alternatives > 1 && n != alternatives {
			r.failf("`%s` has %d alternatives, but an earlier list has %d", head, n, alternatives)
		}
		if alternatives = max(alternatives, n); strings.HasPrefix(head, anyOp) {
			last = len(s.dialect.Ops) - 1
		}
	}
	if r.head == anyOp && root != anyRoot {
		first, last = root, root
	}
	for alternative := range alternatives {
		for op := first; op <= last; op++ {
			c := compiler{d: s.dialect, alternative: alternative, op: op}
			if compiled := c.compile(r, root); compiled != nil {
				found = append(found, compiled)
			}
		}
	}
	return found
}
