package builtin

import (
	"slices"
	"strings"
	"sync"
)

const (
	anyOwner    = "Any"
	quietSuffix = "-quiet"
)

// A catalogue is the table, completed and indexed.
type catalogue struct {
	all     *[Count]Builtin
	byName  nameTable
	methods map[string][]*Builtin // by bare name or alias
}

var index = sync.OnceValue(newCatalogue)

func newCatalogue() *catalogue {
	c := &catalogue{all: table(), byName: nameTable{entries: make([]named, 1, 2*Count)}, methods: make(map[string][]*Builtin, Count)}
	for id := None + 1; id < Count; id++ {
		b := &c.all[id]
		if b.Does != None {
			f := &c.all[b.Does]
			b.Name, b.Params, b.Doc = f.Name[strings.LastIndexByte(f.Name, '.')+1:], f.Params, f.Doc
			b.Effects, b.Result = f.Effects, f.Result
		}
		if b.Quiet != None {
			twin := &c.all[b.Quiet]
			twin.Owner, twin.Name, twin.Suffix, twin.Params, twin.Hidden = b.Owner, b.Name, quietSuffix, b.Params, true
			twin.Effects, twin.Result, twin.Flow = b.Effects, Nulls, b.Flow
		}
		b.ID = id
		c.add(b)
	}
	return c
}

func (c *catalogue) add(b *Builtin) {
	prefix := ""
	if b.Owner != "" {
		prefix = b.Owner + "."
		if len(b.Params) == 0 || b.Params[0].Name != receiver {
			b.Params = append([]Param{param(receiver, kindsOf(b.Owner))}, b.Params...)
		}
	}
	b.fullName, b.most = prefix+b.Name+b.Suffix, len(b.Params)
	if b.least = slices.IndexFunc(b.Params, func(p Param) bool { return p.Optional }); b.least < 0 {
		b.least = b.most
	}
	if b.Variadic {
		b.most = -1
	}
	c.name(b, b.Name, b.fullName)
	for _, alias := range b.Aliases {
		c.name(b, alias, prefix+alias)
	}
}

func (c *catalogue) name(b *Builtin, bare, full string) {
	c.byName.add(full, b)
	if b.Owner != "" && !b.Hidden {
		c.methods[bare] = append(c.methods[bare], b)
	}
}

// receiver is the name of a method's first parameter. The table states that
// parameter only where its use isn't [Plain].
const receiver = "me"

func kindsOf(owner string) Kinds {
	if owner == anyOwner {
		return AnyKind
	}
	if k := slices.Index(kindNames[:], owner); k >= 0 {
		return Kind(k).Set()
	}
	return Others
}

// ShownName returns the name in messages, which has no [Builtin.Suffix].
func (b *Builtin) ShownName() string {
	return strings.TrimSuffix(strings.TrimPrefix(b.fullName, anyOwner+"."), b.Suffix)
}

// All returns every built-in, in the order of the table.
func All() []*Builtin {
	all := make([]*Builtin, 0, Count)
	for id := None + 1; id < Count; id++ {
		all = append(all, id.Builtin())
	}
	return all
}

// Lookup returns the built-in with a full name or alias, or nil. Examples are
// "String.substring", "print", "env.get", "Math.sqrt" and "new FileBox".
//
// It also reads the full name of an [Extern].
func Lookup(fullName string) *Builtin {
	if b := index().byName.find(fullName); b != nil {
		return b
	}
	return lookupExtern(fullName)
}

// MethodsNamed returns the built-in methods that have a name or alias.
func MethodsNamed(name string) []*Builtin { return slices.Clip(index().methods[name]) }

// LookupMethod returns the built-in method that a receiver of the given kind
// has under a name, or nil. For [KindInstance] that is the default, which the
// box's own method overrides. For [KindOther] the kind is not enough, so the
// result is nil; see [MethodOf].
func LookupMethod(kind Kind, name string) *Builtin {
	if kind == KindOther {
		return nil
	}
	return MethodOf(kind.String(), name)
}

// MethodOf returns the method that the built-in type named owner has under a
// name, or nil.
func MethodOf(owner, name string) (found *Builtin) {
	for _, b := range index().methods[name] {
		if b.Owner == owner {
			return b
		}
		if b.Owner == anyOwner {
			found = b
		}
	}
	return found
}
