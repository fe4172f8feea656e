package op

import (
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// ResultType returns the type of an instruction's result, should it succeed,
// as far as the types of its operands decide it.
func (f *Func) ResultType(in *Instr, typeOf func(Value) Type) Type {
	info := &table[in.Op]
	switch {
	case info.Flow == Passes:
		return typeOf(in.Args[0]).Intersect(f.admits(in))
	case info.Flow == Chooses:
		return typeOf(in.Args[1]).Union(typeOf(in.Args[2]))
	case info.Flow == Promotes:
		return promoted(typeOf(in.Args[0]), typeOf(in.Args[len(in.Args)-1])).Keep(info.Gives)
	case info.symbol == className:
		return f.Decls.Class(in.Name).Type()
	case info.symbol == builtinName:
		return builtinResult(builtin.Lookup(in.Name), kindsOf(make([]Kinds, 0, 4), in, typeOf))
	}
	return Type{Kinds: info.Gives}
}

// builtinResult leaves out the operands on which a numeric built-in fails, such as the null
// that an item of an array may be.
func builtinResult(b *builtin.Builtin, args []Kinds) Type {
	for i := 0; b.Flow == builtin.Promotes && i < len(args); i++ {
		if args[i] &= b.Param(i).Accepts; args[i] == 0 {
			return Type{}
		}
	}
	return Type{Kinds: b.ResultOn(args...)}
}

// admits returns the values that an instruction with the flow [Passes] may pass.
func (f *Func) admits(in *Instr) Type {
	switch info := &table[in.Op]; {
	case info.symbol == typeName:
		may, _ := f.Decls.Tested(in.Name)
		return may
	case info.safe != 0:
		return Type{Kinds: info.safe}
	}
	return Any()
}

func promoted(a, b Type) (t Type) {
	if a.May(Ints) && b.May(Ints) {
		t.Kinds |= Ints
	}
	if a.May(Floats) && b.May(Numbers) || a.May(Numbers) && b.May(Floats) {
		t.Kinds |= Floats
	}
	if a.May(Strings) && b.May(AnyKind) || a.May(AnyKind) && b.May(Strings) {
		t.Kinds |= Strings
	}
	return t
}

// Tested returns what a test for the named type says of a value: every value
// that passes is within may, and every value within must passes.
func (d *Decls) Tested(name string) (may, must Type) {
	if kind, ok := rt.KindNamed(name); ok {
		must.Kinds = kind.Set()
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

// TestedClass returns the class whose values alone pass a test for the named type, or nil.
func (d *Decls) TestedClass(name string) *Class {
	if may, must := d.Tested(name); may == must && may.Exact() {
		return d.ClassOf(may)
	}
	return nil
}

// typeNames returns the names under which the class passes a type test.
func (c *Class) typeNames() []string {
	if enum, _, _ := strings.Cut(c.Name, "::"); c.Variant {
		return []string{c.Name, enum}
	}
	return []string{c.Name}
}
