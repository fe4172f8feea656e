package op

import (
	"fmt"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/source"
)

// The invariants that step, join and mir share.
var (
	WellFormed = &irdefs.Invariant{
		Name: "well-formed",
		Doc:  "each operation belongs to this IR and has the operands that it takes",
	}
	NamesResolve = &irdefs.Invariant{
		Name: "names-resolve",
		Doc:  "each function, class, global and built-in that is named exists, and each call fits its callee",
	}
	WellTyped = &irdefs.Invariant{
		Name: "well-typed",
		Doc:  "conditions and the operands of typed operations are proven to have the right type",
	}
	DefinedBeforeUse = &irdefs.Invariant{
		Name: "defined-before-use",
		Doc:  "a variable is read only where its definition has run on every path",
	}
	SingleAssignment = &irdefs.Invariant{
		Name: "single-assignment",
		Doc:  "a variable has one definition",
	}
)

// Invariants returns the shared invariants, and then an IR's own.
func Invariants(own ...*irdefs.Invariant) []*irdefs.Invariant {
	return append([]*irdefs.Invariant{WellFormed, NamesResolve, WellTyped, DefinedBeforeUse, SingleAssignment}, own...)
}

// Control is what a [Verifier] needs to know of an IR's control flow.
type Control interface {
	// Describe returns the control form being verified.
	Describe() (source.Pos, string)
}

// A Verifier checks instructions and variables. An IR's own verifier embeds it,
// and visits a function so that definitions come before uses.
//
// That verifier numbers the places of the function so that the definitions of each
// block or body reach one range of them, such as a subtree of the dominator tree.
type Verifier struct {
	Slots    bool // whether the IR has Load and Store
	Reassign bool // whether a variable in scope may be assigned again

	checker *irdefs.Checker
	f       *Func
	control Control
	instr   *Instr     // the instruction being verified, if any
	scopes  []cfg.Span // the places that each reaches; scope 0 reaches none
	scopeOf []int32    // by variable: the scope that defines it, or 0
	scope   int32
	place   int32
}

// Begin starts on a function, whose parameters reach the first so many places.
func (v *Verifier) Begin(c *irdefs.Checker, f *Func, control Control, places int) {
	v.checker, v.f, v.control = c, f, control
	v.scopes, v.scopeOf = append(v.scopes[:0], cfg.Span{}), cfg.Sized(v.scopeOf, f.NumVars())
	v.Enter(cfg.Span{Len: int32(places)})
	if f.Index == 0 {
		for _, fault := range f.Decls.faults() {
			c.Violate(NamesResolve, source.NoPos, "", "%s", fault)
		}
	}
	v.DefineAll(f.Params)
}

// Enter starts a scope at the first of the places that it reaches, and returns the scope before.
func (v *Verifier) Enter(reaches cfg.Span) (outer int32) {
	outer, v.scope, v.place = v.scope, int32(len(v.scopes)), reaches.First
	v.scopes = append(v.scopes, reaches)
	return outer
}

// Leave ends the reach of the current scope, and goes on in an outer one.
func (v *Verifier) Leave(outer int32) {
	v.scopes[v.scope].Len = 0
	v.scope, v.place = outer, v.scopes[outer].First
}

// faults lists the references of the declarations that don't resolve.
func (d *Decls) faults() (faults []string) {
	if entry := d.Signature(d.Entry); entry == nil || len(entry.Params) > 0 {
		faults = append(faults, fmt.Sprintf("the entry %s is not a function without parameters", d.Entry))
	}
	for _, c := range d.classes {
		for _, name := range c.Ancestors {
			if ancestor := d.Class(name); ancestor == nil || ancestor.Variant || c.Variant {
				faults = append(faults, fmt.Sprintf("%s and its ancestor %s are not both boxes", c.Name, name))
			}
		}
		for _, m := range c.Methods {
			if f := d.Signature(m.Func); f == nil || len(f.Params) == 0 {
				faults = append(faults, fmt.Sprintf("method %s of %s is not a function with a receiver", m.Name, c.Name))
			}
		}
		for _, m := range c.Getters {
			if f := d.Signature(m.Func); f == nil || len(f.Params) != 1 {
				faults = append(faults, fmt.Sprintf("getter %s of %s is not a function of the receiver alone", m.Name, c.Name))
			}
		}
	}
	return faults
}

// Failf records a violation at the current instruction or control form.
func (v *Verifier) Failf(inv *irdefs.Invariant, format string, args ...any) {
	var pos source.Pos
	var text string
	if v.instr != nil {
		pos, text = v.instr.Pos, v.f.InstrText(v.instr)
	} else {
		pos, text = v.control.Describe()
	}
	v.checker.Violate(inv, pos, text, format, args...)
}

// Form checks that no invariant in force rules a form out.
func (v *Verifier) Form(form irdefs.Form) {
	if !v.checker.Allows(form) {
		v.forbidden(form)
	}
}

func (v *Verifier) forbidden(form irdefs.Form) {
	v.Failf(v.checker.Forbidden(form), "this form should be gone")
}

// Define notes a definition in the current scope.
func (v *Verifier) Define(x Value) {
	if x > 0 && int(x) < len(v.scopeOf) && v.scopeOf[x] == 0 {
		v.scopeOf[x] = v.scope
	} else {
		v.redefine(x)
	}
}

func (v *Verifier) redefine(x Value) {
	switch {
	case x <= 0 || int(x) >= len(v.scopeOf):
		v.Failf(WellFormed, "%s is not a variable of this function", v.f.ValueText(x))
	case !v.Reassign:
		v.Failf(SingleAssignment, "%s is defined twice", v.f.ValueText(x))
	case !v.usable(x):
		v.Failf(SingleAssignment, "%s is assigned outside the body that first assigns it", v.f.ValueText(x))
	}
}

// DefineAll is [Verifier.Define] for a list.
func (v *Verifier) DefineAll(values []Value) {
	for _, x := range values {
		v.Define(x)
	}
}

// Use checks operands, and reports whether they all belong to the function.
func (v *Verifier) Use(values ...Value) bool {
	for _, x := range values {
		if !v.usable(x) {
			return v.misuse(values)
		}
	}
	return true
}

// usable reports whether x is a variable in scope or a constant of the function.
func (v *Verifier) usable(x Value) bool {
	if uint(x) < uint(len(v.scopeOf)) {
		return v.scopes[v.scopeOf[x]].Has(v.place)
	}
	return x < 0 && v.f.hasConst(x)
}

// misuse is [Verifier.Use] for operands of which some are at fault.
func (v *Verifier) misuse(values []Value) (exist bool) {
	exist = true
	for _, x := range values {
		if !v.f.has(x) {
			v.Failf(WellFormed, "%s is not a value of this function", v.f.ValueText(x))
			exist = false
		} else if !v.usable(x) {
			v.Failf(DefinedBeforeUse, "%s is not defined on every path to here", v.f.ValueText(x))
		}
	}
	return exist
}

// Condition checks the operand of a branch.
func (v *Verifier) Condition(x Value) {
	if (v.usable(x) || v.Use(x)) && !v.plainly(x, Bools) {
		v.typed(x, Bools)
	}
}

func (v *Verifier) typed(x Value, want Kinds) {
	if t := v.f.TypeOf(x); !t.Only(want) {
		text := v.f.Decls.TypeText
		v.Failf(WellTyped, "%s is %s, not %s", v.f.ValueText(x), text(t), text(Type{Kinds: want}))
	}
}

// Instrs checks a run of instructions.
func (v *Verifier) Instrs(instrs []Instr) {
	for i := range instrs {
		v.Instr(&instrs[i])
	}
}

// Instr checks one instruction and defines its result. The checker spends most of
// its time here, so a sound instruction without a name is checked with no call.
func (v *Verifier) Instr(in *Instr) {
	v.instr = in
	if in.Op >= NumCodes || !v.Slots && (in.Op == Load || in.Op == Store) {
		v.Failf(WellFormed, "this IR has no such operation")
	} else if info := &table[in.Op]; len(in.Args) != info.Args && (!info.More || len(in.Args) < info.Args) {
		v.Failf(WellFormed, "%s has %d operands and takes %d", info.Name, len(in.Args), info.Args)
	} else {
		if !v.checker.Allows(in.Op) {
			v.forbidden(in.Op)
		}
		usable := true
		for _, x := range in.Args {
			usable = v.usable(x) && usable
		}
		switch {
		case !usable && !v.misuse(in.Args):
		case info.Takes != 0:
			for _, x := range in.Args {
				if !v.plainly(x, info.Takes) {
					v.typed(x, info.Takes)
				}
			}
			if types := v.f.types; uint(in.Dst) < uint(len(types)) && !types[in.Dst].Only(info.Gives) && !v.Reassign {
				v.typed(in.Dst, info.Gives)
			}
		case info.symbol != noName:
			v.name(in, info.symbol)
		case info.Flow == Chooses:
			v.typed(in.Args[0], Bools)
		}
	}
	if uint(in.Dst-1) < uint(len(v.scopeOf)-1) && v.scopeOf[in.Dst] == 0 {
		v.scopeOf[in.Dst] = v.scope
	} else if in.Dst != None {
		v.redefine(in.Dst)
	}
	v.instr = nil
}

// plainly reports whether x is a variable or a small Integer, and of one of the kinds.
func (v *Verifier) plainly(x Value, kinds Kinds) bool {
	if x > 0 {
		return v.f.types[x].Only(kinds)
	}
	return ^x&1 == 0 && kinds&Ints != 0
}

func (v *Verifier) name(in *Instr, kind symbol) {
	decls := v.f.Decls
	switch kind {
	case funcName:
		if callee := decls.Signature(in.Name); callee == nil {
			v.Failf(NamesResolve, "there is no function %s", in.Name)
		} else if in.Op == Call && len(in.Args) != len(callee.Params) || in.Op == Closure && len(callee.Params) == 0 {
			v.Failf(NamesResolve, "%s has %d parameters", in.Name, len(callee.Params))
		}
	case className:
		if c := decls.Class(in.Name); c == nil || c.Variant != (in.Op == Variant) {
			v.Failf(NamesResolve, "there is no such class as %s", in.Name)
		} else if c.Variant && len(in.Args) != len(c.Slots) {
			v.Failf(NamesResolve, "%s has %d fields", in.Name, len(c.Slots))
		}
	case globalName:
		if _, ok := decls.Global(in.Name); !ok {
			v.Failf(NamesResolve, "there is no global %s", in.Name)
		}
	case builtinName:
		if !builtinTakes(in.Name, len(in.Args)) {
			v.Failf(NamesResolve, "there is no built-in %s with %d operands", in.Name, len(in.Args))
		}
	case slotName:
		v.slot(in)
	}
}

func (v *Verifier) slot(in *Instr) {
	object := v.f.TypeOf(in.Args[0])
	if object.Kinds == 0 {
		return
	}
	c := v.f.Decls.ClassOf(object)
	if c == nil || !object.Only(Instances) || int(in.Int) >= len(c.Slots) || in.Int < 0 || c.Slots[in.Int].Name != in.Name {
		v.Failf(WellTyped, "%s is not proven to keep %s in slot %d", v.f.ValueText(in.Args[0]), in.Name, in.Int)
	}
}

// Transfer checks the arguments that control hands to a list of parameters.
func (v *Verifier) Transfer(inv *irdefs.Invariant, args, params []Value) {
	if v.Use(args...); len(args) != len(params) {
		v.Failf(inv, "%d values are given for (%s)", len(args), v.f.ValuesText(params))
	}
}

// Takes reports whether an instruction with a code and a name takes so many operands.
func Takes(code Code, name string, operands int) bool {
	if info := &table[code]; info.symbol != builtinName {
		return operands == info.Args || info.More && operands > info.Args
	}
	return builtinTakes(name, operands)
}
