package native

import (
	"fmt"
	"strings"

	"github.com/hkc/hkc/irdefs/lir"
)

// lir's offsets are those of a 64-bit processor. The source must suit any, so it names
// constants of package rt: the field array.boxed-count is at rt.ArrayBoxedCountOffset, and
// an indexed one, such as value.ref, has rt.ValueRefStride too. Bytes need neither.

// symbolOf returns the start of the names of a field's constants.
func symbolOf(field lir.Field) (symbol string) {
	for _, word := range wordsOf(field.Describe().Name) {
		symbol += strings.ToUpper(word[:1]) + word[1:]
	}
	return symbol
}

func isBytes(info *lir.FieldInfo) bool { return info.Stride == 1 }

// writeFields declares the constants of the fields as words.
func (p *program) writeFields() {
	p.printf("\nconst (\n")
	for field := range lir.Field(lir.NumFields) {
		info, symbol := field.Describe(), symbolOf(field)
		p.symbols[field] = symbol
		if !isBytes(info) {
			p.printf("\tat%s = int64(rt.%[1]sOffset)\n", symbol)
		}
		if !isBytes(info) && info.Stride != 0 {
			p.printf("\tper%s = int64(rt.%[1]sStride)\n", symbol)
		}
	}
	p.printf(")\n")
}

// maxConstantIndex keeps an offset within what Go allows a constant on any processor. A
// greater index is in code that a bounds check keeps from running.
const maxConstantIndex = 1 << 22

func (w *function) index(v lir.Value) string {
	if n, ok := w.f.WordOf(v); ok && (n < 0 || n > maxConstantIndex) {
		return w.opaque(v)
	}
	return w.operand(v)
}

// address returns where the field of a load or a store is.
func (w *function) address(in *lir.Instr) string {
	offset := "at" + w.symbols[in.Field]
	if isBytes(in.Field.Describe()) {
		offset = w.index(in.Args[1])
	} else if in.Args[1] != lir.Zero {
		offset += " + " + w.index(in.Args[1]) + "*per" + w.symbols[in.Field]
	}
	return "unsafe.Add(" + w.opaque(in.Args[0]) + ", " + offset + ")"
}

// memoryType returns the Go type in which a field keeps an item of a class.
func memoryType(info *lir.FieldInfo, class lir.Class) string {
	if class == lir.Word && info.Width < 8 {
		return fmt.Sprint("uint", 8*info.Width)
	}
	return goTypes[class]
}

func (w *function) load(in *lir.Instr) string {
	info := in.Field.Describe()
	class := info.Class
	if in.Dst != lir.None {
		class = w.f.ClassOf(in.Dst)
	}
	if isBytes(info) && info.Width > 1 {
		return fmt.Sprintf("support.Bytes%d(%s)", info.Width, w.address(in))
	}
	item := "*(*" + memoryType(info, class) + ")(" + w.address(in) + ")"
	if memoryType(info, class) != goTypes[class] {
		return goTypes[class] + "(" + item + ")"
	}
	return "(" + item + ")"
}

func (w *function) store(in *lir.Instr) string {
	class, item := w.f.ClassOf(in.Args[2]), w.operand(in.Args[2])
	goType := memoryType(in.Field.Describe(), class)
	if goType != goTypes[class] {
		item = goType + "(" + w.opaque(in.Args[2]) + ")"
	}
	return "*(*" + goType + ")(" + w.address(in) + ") = " + item
}

// shapes holds the Go expression that makes each shape. %d stands for the count.
var shapes = [lir.NumShapes]string{
	lir.Values: "new([%d]rt.Value)", lir.Scalars: "r.NewScalars(%d)",
	lir.Array: "rt.NewBoxedArray(%d)", lir.UnboxedArray: "rt.NewUnboxedArray(%d)", lir.Map: "r.NewMap(%d)",
}

func (w *function) alloc(in *lir.Instr) string {
	return "ref(" + strings.Replace(shapes[in.Shape], "%d", w.operand(in.Args[0]), 1) + ")"
}
