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
	// Visible reports whether the definitions of an earlier scope reach the
	// current one.
	Visible(scope int) bool

	// Describe returns the control form being verified.
	Describe() (source.Pos, string)
}

// A Verifier checks instructions and variables. An IR's own verifier embeds it,
// and visits a function so that definitions come before uses.
type Verifier struct {
	Scope     int  // the block or the body being verified
	Outermost int  // a scope whose definitions reach all that follow
	Slots     bool // whether the IR has Load and Store
	Reassign  bool // whether a variable in scope may be assigned again

	checker *irdefs.Checker
	f       *Func
	control Control
	instr   *Instr  // the instruction being verified, if any
	scopeOf []int32 // by variable: 1 + the scope that defines it
}

// Begin starts on a function, whose parameters it defines in scope 0.
func (v *Verifier) Begin(c *irdefs.Checker, f *Func, control Control) {
	v.checker, v.f, v.control, v.Scope, v.Outermost = c, f, control, 0, 0
	v.scopeOf = cfg.Sized(v.scopeOf, f.NumVars())
	if f.Index == 0 {
		for _, fault := range f.Decls.faults() {
			c.Violate(NamesResolve, source.NoPos, "", "%s", fault)
		}
	}
	v.DefineAll(f.Params)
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
	if v.checker.Forbidden(form) != nil {
		v.forbidden(form)
	}
}

//go:noinline
func (v *Verifier) forbidden(form irdefs.Form) {
	v.Failf(v.checker.Forbidden(form), "this form should be gone")
}

// Define notes a definition in the current scope.
func (v *Verifier) Define(x Value) {
	switch {
	case x <= 0 || int(x) >= len(v.scopeOf):
		v.Failf(WellFormed, "%s is not a variable of this function", v.f.ValueText(x))
	case v.scopeOf[x] == 0:
		v.scopeOf[x] = int32(v.Scope + 1)
	case !v.Reassign:
		v.Failf(SingleAssignment, "%s is defined twice", v.f.ValueText(x))
	case !v.control.Visible(int(v.scopeOf[x] - 1)):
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
	exist := true
	for _, x := range values {
		if !v.plainlyUsable(x) {
			exist = v.use(x) && exist
		}
	}
	return exist
}

// plainlyUsable decides most operands without a call: small Integers, and the
// variables of this scope and of the outermost one.
func (v *Verifier) plainlyUsable(x Value) bool {
	if uint(x) < uint(len(v.scopeOf)) {
		scope := int(v.scopeOf[x]) - 1
		return scope == v.Scope || scope == v.Outermost
	}
	return x < 0 && ^x&1 == 0
}

func (v *Verifier) use(x Value) (exists bool) {
	if !v.f.has(x) {
		v.Failf(WellFormed, "%s is not a value of this function", v.f.ValueText(x))
		return false
	}
	if x > 0 && (v.scopeOf[x] == 0 || !v.control.Visible(int(v.scopeOf[x]-1))) {
		v.Failf(DefinedBeforeUse, "%s is not defined on every path to here", v.f.ValueText(x))
	}
	return true
}

// Condition checks the operand of a branch.
func (v *Verifier) Condition(x Value) {
	if v.Use(x) {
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

// Instr checks one instruction and defines its result.
func (v *Verifier) Instr(in *Instr) {
	v.instr = in
	if in.Op >= NumCodes || (in.Op == Load || in.Op == Store) && !v.Slots {
		v.Failf(WellFormed, "this IR has no such operation")
	} else if info := &table[in.Op]; len(in.Args) != info.Args && (!info.More || len(in.Args) < info.Args) {
		v.Failf(WellFormed, "%s has %d operands and takes %d", info.Name, len(in.Args), info.Args)
	} else if v.Form(in.Op); v.Use(in.Args...) {
		switch {
		case info.Takes != 0:
			v.typedOperation(in, info)
		case info.Flow == Chooses:
			v.typed(in.Args[0], Bools)
		case info.symbol != noName:
			v.name(in, info.symbol)
		}
	}
	if in.Dst != None {
		v.Define(in.Dst)
	}
	v.instr = nil
}

func (v *Verifier) typedOperation(in *Instr, info *Info) {
	types := v.f.types
	for _, x := range in.Args {
		if x < 0 || !types[x].Only(info.Takes) {
			v.typed(x, info.Takes)
		}
	}
	if uint(in.Dst) < uint(len(types)) && !types[in.Dst].Only(info.Gives) && !v.Reassign {
		v.typed(in.Dst, info.Gives)
	}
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
	if len(args) > 0 {
		v.Use(args...)
	}
	if len(args) != len(params) {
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
