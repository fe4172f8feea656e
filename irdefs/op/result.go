package op

import (
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// ResultType returns the type of an instruction's result, should it succeed,
// as far as the types of its operands decide it.
func (f *Func) ResultType(in *Instr, typeOf func(Value) Type) Type {
	switch in.Op {
	case Copy:
		return typeOf(in.Args[0])
	case Select:
		return typeOf(in.Args[1]).Union(typeOf(in.Args[2]))
	case Add, Sub, Mul, Div, Mod:
		return arithmeticType(in.Op, typeOf(in.Args[0]), typeOf(in.Args[1]))
	case Neg:
		return typeOf(in.Args[0]).Keep(Numbers)
	case NonNull:
		return typeOf(in.Args[0]).Keep(^Nulls)
	case As:
		may, _ := f.Decls.Tested(in.Name)
		return typeOf(in.Args[0]).Intersect(may)
	case Alloc, Instance, Variant:
		return f.Decls.Class(in.Name).Type()
	case Builtin:
		return Type{Kinds: Kinds(rt.Lookup(in.Name).Result)}
	}
	return Type{Kinds: table[in.Op].gives}
}

func arithmeticType(code Code, a, b Type) (t Type) {
	if a.May(Ints) && b.May(Ints) {
		t.Kinds |= Ints
	}
	if a.May(Floats) && b.May(Numbers) || a.May(Numbers) && b.May(Floats) {
		t.Kinds |= Floats
	}
	if code == Add && (a.May(Strings) && b.May(AnyKind) || a.May(AnyKind) && b.May(Strings)) {
		t.Kinds |= Strings
	}
	return t
}

// Tested returns what a test for the named type says of a value: every value
// that passes is within may, and every value within must passes.
func (d *Decls) Tested(name string) (may, must Type) {
	if kind, ok := rt.KindNamed(name); ok {
		must.Kinds = Kinds(kind.Set())
	} else if rt.IsBoxName(name) {
		may.Kinds = Others
	}
	may = may.Union(must)
	if classes := d.answering[name]; len(classes) > 0 {
		for _, c := range classes {
			may = may.Union(c.Type())
		}
		must = must.Union(classes[0].Type())
	}
	return may, must
}

// typeNames returns the names under which the class passes a type test.
func (c *Class) typeNames() []string {
	if enum, _, _ := strings.Cut(c.Name, "::"); c.Variant {
		return []string{c.Name, enum}
	}
	return []string{c.Name}
}
