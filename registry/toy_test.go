package registry_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// In the two toy IRs a function is a word, and its forms are a, b and c.
const (
	a irdefs.Form = iota
	b
	c
)

var (
	high = irdefs.Define(irdefs.IR{Name: "high", Forms: []string{"a", "b", "c"}})
	low  = irdefs.Define(irdefs.IR{Name: "low", Forms: []string{"a", "b", "c"}})

	short = irdefs.NewInvariant("short", "at most 9 letters", func(c *irdefs.Checker, f *word) {
		if len(f.text) > 9 {
			c.Failf(source.NoPos, f.text, "too long")
		}
	})
)

type word struct {
	name, text string
	visits     int
}

func (f *word) FuncName() string        { return f.name }
func (f *word) Size() int               { return len(f.text) }
func (f *word) Print(p *irdefs.Printer) { p.Line(source.NoPos, f.text) }

func (f *word) Verify(c *irdefs.Checker) {
	for _, letter := range f.text {
		if inv := c.Forbidden(irdefs.Form(letter - 'a')); inv != nil {
			c.Violate(inv, source.NoPos, string(letter), "forbidden")
		}
	}
}

type words struct {
	ir    *irdefs.IR
	funcs []*word
}

func (p *words) IR() *irdefs.IR              { return p.ir }
func (p *words) Sources() *source.Set        { return &source.Set{} }
func (p *words) NumFuncs() int               { return len(p.funcs) }
func (p *words) Func(i int) irdefs.Func      { return p.funcs[i] }
func (p *words) PrintHeader(*irdefs.Printer) {}

func program(texts ...string) *words {
	p := &words{ir: high}
	for i, text := range texts {
		p.funcs = append(p.funcs, &word{name: "f" + strconv.Itoa(i), text: text})
	}
	return p
}

func replacing(old, replacement string, n int) registry.Body {
	return registry.EachFunc(func(c *registry.Context, f *word) bool {
		before := f.text
		f.text = strings.Replace(f.text, old, replacement, n)
		f.visits++
		c.Remarkf(source.NoPos, "saw %s", f.name)
		return f.text != before
	})
}

var width = &registry.Setting[int]{Name: "width", Default: 9}

var toyPasses = []*registry.Pass{
	{Name: "lower-a", From: high, To: high, Establishes: high.No(a), Breaks: high.No(b), Run: replacing("a", "b", -1)},
	{Name: "lower-b", From: high, To: high, Requires: high.No(a), Establishes: high.No(b), Run: replacing("b", "c", -1)},
	{Name: "erase-b", From: high, To: high, Establishes: high.No(b), Run: replacing("b", "", -1)},
	{Name: "raise-c", From: high, To: high, Breaks: high.No(a), Run: replacing("c", "a", -1)},
	{Name: "pair-c", From: high, To: high, Run: replacing("cc", "c", 1)},
	{
		Name: "truncate", From: high, To: high, Establishes: []*irdefs.Invariant{short}, Options: []registry.Option{width},
		Run: registry.EachFunc(func(c *registry.Context, f *word) bool {
			before := f.text
			f.text = f.text[:min(len(f.text), max(width.Get(c), 0))]
			return f.text != before
		}),
	},
	{
		Name: "descend", From: high, To: low, Requires: high.No(a, b), Establishes: low.No(a, b),
		Run: registry.Lower(func(_ *registry.Context, p *words) *words { return &words{low, p.funcs} }),
	},
	{Name: "tidy-low", From: low, To: low, Requires: low.No(a), Run: replacing("ccc", "c", -1)},
}

const builtIn = `
default = "full"
[group.lower]
passes = ["lower-a", "lower-b"]
[group.shrink]
repeat = 5
passes = ["pair-c"]
[pipeline.full]
doc = "Everything"
passes = ["@lower", "@shrink", "truncate", "descend", "tidy-low"]
`

// plan plans a request with a user's TOML over the built-in text.
func plan(t testing.TB, toml string, request registry.Request, extra ...*registry.Pass) (*registry.Plan, error) {
	t.Helper()
	reg, err := registry.New(slices.Concat(toyPasses, extra)...)
	require.NoError(t, err)
	config, err := new(registry.Config).With("built-in", builtIn)
	require.NoError(t, err)
	if config, err = config.With("user.toml", toml); err != nil {
		return nil, err
	}
	if request.From == nil {
		request.From = high.Full("High")
	}
	return reg.Plan(config, request)
}

func names(p *registry.Plan) string {
	var all []string
	for _, pass := range p.Passes() {
		all = append(all, pass.Name)
	}
	return strings.Join(all, " ")
}
