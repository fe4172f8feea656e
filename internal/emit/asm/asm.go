// Package asm prints machine code for people to read. It encodes each function as the
// engine does and disassembles the bytes, so the listing shows what would run.
//
//	b2:
//	  // sum.hako:4  s = s + a.get(i)
//	  0040  add r9, r10                      // %s.13:word@r9 = add %s.5@r9, %24@r10
package asm

import (
	"fmt"
	"strings"

	"github.com/hkc/hkc/internal/engine/jit/encode"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// placeholder stands for the address of a constant, which only a run knows. It has the
// size of an address in Go's heap, so it takes the same instructions.
const placeholder = 0xadd_add0_add0

// Listing returns the code of a module of which the invariants of machine.Encodable hold.
func Listing(m *lir.Module) string {
	l := &lister{files: m.Sources(), lines: map[*source.File][]string{}}
	for i, f := range m.Funcs {
		if i > 0 {
			l.text.WriteByte('\n')
		}
		l.function(f)
	}
	return l.text.String()
}

type lister struct {
	text  strings.Builder
	files *source.Set
	lines map[*source.File][]string

	f       *lir.Func
	code    encode.Code
	labels  map[int]string // by offset
	callees map[int]string // by the offset to which a direct call returns
	shown   source.Position
}

func (l *lister) function(f *lir.Func) {
	address := uint64(placeholder)
	l.f, l.shown = f, source.Position{}
	l.code = encode.Function(f, encode.Options{Marks: true, Address: func(lir.Const) uintptr { return uintptr(address) }})
	l.labels, l.callees = map[int]string{}, map[int]string{}
	for _, m := range l.code.Marks {
		if m.Instr == nil {
			l.labels[m.Offset] = m.Block.Label()
		}
	}
	for _, c := range l.code.Calls {
		l.callees[c.Return] = op.SymbolText(f.Module.Signatures[c.Callee].Func.Name)
	}

	fmt.Fprintf(&l.text, "%s on %s, %d bytes\n", op.SymbolText(f.FuncName()), f.Module.Target.Name, len(l.code.Bytes))
	from, note := 0, ""
	for _, m := range l.code.Marks {
		l.instructions(from, m.Offset, note)
		if from, note = m.Offset, ""; m.Instr == nil {
			l.text.WriteString(m.Block.Label() + ":\n")
		} else {
			l.sourceLine(m.Instr.Pos)
			note = f.InstrText(m.Instr)
		}
	}
	l.instructions(from, l.code.Rare, note)
	if l.code.Rare < l.code.Data {
		l.text.WriteString("rare:\n")
		l.instructions(l.code.Rare, l.code.Data, "")
	}
	if l.code.Data < len(l.code.Bytes) {
		l.text.WriteString("data:\n")
		for at := l.code.Data; at < len(l.code.Bytes); {
			end := min(at&^7+8, len(l.code.Bytes))
			l.line(at, fmt.Sprintf(".byte % x", l.code.Bytes[at:end]), "")
			at = end
		}
	}
}

// sourceLine shows the line of a position, unless it was the last to be shown.
func (l *lister) sourceLine(pos source.Pos) {
	at := l.files.Position(pos)
	if at.File == nil || at.File == l.shown.File && at.Line == l.shown.Line {
		return
	}
	if l.shown = at; l.lines[at.File] == nil {
		l.lines[at.File] = strings.Split(at.File.Text, "\n")
	}
	fmt.Fprintf(&l.text, "  // %s:%d  %.100s\n", at.File.Name, at.Line, strings.TrimSpace(l.lines[at.File][at.Line-1]))
}

// instructions disassembles some bytes, with a note beside the first instruction.
func (l *lister) instructions(from, to int, note string) {
	for at := from; at < to; note = "" {
		in := decode(l.f.Module.Target, l.code.Bytes[at:to], at)
		if callee := l.callees[at+in.size]; callee != "" {
			in.text += " " + callee
		} else if label := l.labels[in.target]; in.relative && label != "" {
			in.text += " " + label
		} else if in.relative {
			in.text += fmt.Sprintf(" %04x", in.target)
		}
		l.line(at, in.text, note)
		at += in.size
	}
}

func (l *lister) line(offset int, text, note string) {
	if note != "" {
		text = fmt.Sprintf("%-40s // %s", text, note)
	}
	fmt.Fprintf(&l.text, "  %04x  %s\n", offset, text)
}
