package vm

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/irdefs/op"
)

// Listing returns the bytecode of every function, for people to read. The
// result of an instruction comes first. Registers are r0, r1, ... and those of
// the window w0, w1, ...; a result in w0 is thrown away. An `&` marks an
// instruction that is fused with the next.
func (p *Program) Listing() string {
	m := newMachine(p, library.Config{})
	var text strings.Builder
	for i := range p.module.Funcs {
		fn := m.function(i)
		m.compiler.compile(m, fn)
		if i > 0 {
			text.WriteByte('\n')
		}
		fmt.Fprintf(&text, "func %s: %d parameters, %d registers\n", fn.source.Name, len(fn.source.Params), fn.window/regSize-1)
		for at := 1; at < len(fn.code); at++ {
			text.WriteString(fn.instrText(at) + "\n")
		}
	}
	return text.String()
}

func (fn *function) instrText(at int) string {
	in := &fn.code[at]
	info := opcodes[in.op.first()]
	if in.negate {
		info.name = "unless" + strings.TrimPrefix(info.name, "if")
	}
	if in.op >= numOpcodes {
		info.name += " &"
	}
	var operands []string
	for _, letter := range info.operands {
		if text := fn.operandText(at, letter); text != "" {
			operands = append(operands, text)
		}
	}
	return strings.TrimRight(fmt.Sprintf("%5d  %-15s %s", at, info.name, strings.Join(operands, ", ")), " ")
}

// operandText spells out one character of an entry in [opcodes].
func (fn *function) operandText(at int, letter rune) string {
	in, origin := &fn.code[at], fn.origins[at]
	switch letter {
	case 'a', 'b', 'c', 'd', 'e':
		return fn.regText([...]reg{in.a, in.b, in.c, in.d, in.e}[letter-'a'])
	case 'k':
		if k, ok := operation.Const(in.k()); ok {
			return constText(k)
		}
		return "@" + origin.Name
	case 'x':
		return constText(op.Const{Kind: op.Floats, Int: in.n()})
	case 'n':
		return strconv.FormatInt(in.n(), 10)
	case '!':
		k, _ := operation.Const(in.selector().constant)
		return constText(k)
	case '.':
		if high := int64(in.b) + in.n(); high < math.MaxInt64 {
			return fmt.Sprintf("%d..%d", in.b, high)
		}
		return fmt.Sprintf("%d..", in.b)
	case '#':
		return strconv.Itoa(int(in.c))
	case '@':
		return "#" + strconv.Itoa(int(in.c/regSize))
	case '~':
		return [...]string{equal: "==", less: "<", greater: ">", less | equal: "<=", greater | equal: ">=", less | greater: "!="}[in.aux]
	case '>':
		return "-> " + strconv.Itoa(in.jump().index(fn.entry)+1)
	case 's':
		return "@" + origin.Name
	}
	// The operands of the mir instruction: `*` alone, and `?` with its name.
	var parts []string
	for _, v := range origin.Args {
		if loc := fn.location(v); loc.inRegister() {
			parts = append(parts, fn.regText(loc.reg()))
		} else {
			parts = append(parts, constText(fn.source.Const(loc.constant())))
		}
	}
	if letter == '*' {
		return strings.Join(parts, ", ")
	}
	if origin.Name != "" {
		parts = append([]string{strconv.Quote(origin.Name)}, parts...)
	}
	return op.Name(origin.Op) + "(" + strings.Join(parts, ", ") + ")"
}

func (fn *function) regText(r reg) string {
	if r >= fn.window {
		return "w" + strconv.Itoa(int((r-fn.window)/regSize))
	}
	return "r" + strconv.Itoa(int(r/regSize))
}

func constText(k op.Const) string {
	var f op.Func // the listing must not add to the program's own constants
	return f.ValueText(f.Intern(k))
}
