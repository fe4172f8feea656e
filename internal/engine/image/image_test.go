package image_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
)

func parse(t *testing.T, stores string) *mir.Module {
	files := &source.Set{}
	p, err := mir.Parse(files, files.Add("test.mir", `entry @main
class @A {
  slot @x public
  method @m @A.m/1
  getter @p @main$getter#2
}
class @B {
  slot @y weak
}
class @"E::V" variant {
  slot @x
}
func @main() {
b0:
  ret 0
}
func @A.m/1(%any, %a:@A) {
b0:
  %map:map = builtin @map
`+stores+`
  ret 0
}
func @main$getter#2(%me) hidden {
b0:
  ret 0
}
`))
	require.NoError(t, err)
	return p.(*mir.Module)
}

func TestClasses(t *testing.T) {
	m := parse(t, "")
	classes := image.Classes(m.Decls, m.OpenClasses(m.Code))
	assert.Equal(t, rt.Class{
		Name: "A", Slots: []rt.Slot{{Name: "x", Public: true}},
		Methods: []rt.Method{{Name: "m", Arity: 1, Func: 1}}, Getters: []rt.Method{{Name: "p", Func: 2}},
	}, classes[0])
	assert.Equal(t, "E", classes[2].Enum)
	r := library.New(library.Config{Classes: classes})
	for _, c := range m.Classes() {
		v := r.New(image.ClassID(c))
		assert.Equal(t, image.Tag(c), v.Tag())
		assert.Equal(t, c.Type(), operation.TypeOf(v))
	}
}

func TestABoxIsOpenOnlyIfAStoreMayMissItsSlots(t *testing.T) {
	for stores, want := range map[string][]bool{
		"setfield @x %a, 1":   {false, false, false},
		"setfield @p %a, 1":   {false, false, false},
		"setfield @z %map, 1": {false, false, false},
		"setfield @z %a, 1":   {true, false, false},
		"setfield @x %any, 1": {false, true, false},
		"setfield @z %any, 1": {true, true, false},
	} {
		m := parse(t, stores)
		for id, c := range image.Classes(m.Decls, m.OpenClasses(m.Code)) {
			assert.Equal(t, want[id], c.Open, "%s: %s", stores, c.Name)
		}
	}
}

func TestFramesOfInlinedCalls(t *testing.T) {
	m := parse(t, "")
	outer := m.Files.Inline(source.Inlined{Pos: 20, Func: "outer", Hidden: true, Call: 30})
	inner := m.Files.Inline(source.Inlined{Pos: 10, Func: "inner", Call: outer})
	assert.Equal(t, []rt.Frame{{Func: "inner", Pos: 10}, {Func: "outer", Hidden: true, Pos: 20}, {Func: "A.m", Pos: 30}},
		image.Frames(nil, m.Funcs[1].Func, inner))
	assert.Equal(t, []rt.Frame{{Func: "getter", Hidden: true, Pos: 5}}, image.Frames(nil, m.Funcs[2].Func, 5))
}
