package cache

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

func TestTheFormatCoversEveryField(t *testing.T) {
	for kind, fields := range map[reflect.Type]int{
		reflect.TypeFor[mir.Module](): 1, reflect.TypeFor[op.Module[*mir.Func]](): 2, reflect.TypeFor[op.Decls](): 8,
		reflect.TypeFor[op.Class](): 9, reflect.TypeFor[op.Slot](): 3, reflect.TypeFor[op.Method](): 2,
		reflect.TypeFor[mir.Func](): 2, reflect.TypeFor[op.Func](): 11, reflect.TypeFor[op.Type](): 2, reflect.TypeFor[op.Const](): 3,
		reflect.TypeFor[mir.Block](): 7, reflect.TypeFor[mir.Edge](): 2, reflect.TypeFor[op.Instr](): 6,
		reflect.TypeFor[source.Set](): 3, reflect.TypeFor[source.Inlined](): 5,
	} {
		assert.Equal(t, fields, kind.NumField(), "%s has changed: bring encode.go and decode.go up to date, and then this count", kind)
	}
}

func program(t *testing.T, padding int) Program {
	t.Helper()
	files := &source.Set{}
	p, err := mir.Parse(files, files.Add("p.mir", `entry @main
class @A {
  slot @x public
  slot @y weak
  method @m @A.m
  getter @p @A.m
}
class @"E::V" variant {
  slot @x
}
func @main() {
b0:
  %a:@A = alloc @A
  %big = add 9223372036854775807, -0.0
  %same:bool = eq %big, "`+strings.Repeat("x", padding)+`"
  branch %same, b1, b2
b1:
  jump b2
b2:
  %r = phi [b0: null], [b1: true]
  ret %r
}
func @A.m(%me) hidden {
b0:
  ret -7
}
`))
	require.NoError(t, err)
	return Program{p.(*mir.Module), map[string]string{"A": "1", "B": ""}}
}

func TestAProgramComesBackAsItWas(t *testing.T) {
	p := program(t, 0)
	first := &p.Module.Funcs[0].Blocks[0].Instrs[0]
	outer := p.Module.Files.Inline(source.Inlined{Pos: 20, Func: "outer", Hidden: true, Call: 30})
	first.Pos = p.Module.Files.Inline(source.Inlined{Pos: 10, Func: "inner", Call: outer})

	data := encode(Key{1}, nil, p)
	back, ok := decode(data, Key{1})
	require.True(t, ok)
	require.NoError(t, irdefs.Check(back.Module))
	assert.Equal(t, irdefs.Text(p.Module), irdefs.Text(back.Module))
	assert.Equal(t, p.Env, back.Env)
	assert.Equal(t, first.Pos, back.Module.Funcs[0].Blocks[0].Instrs[0].Pos)
	for _, pos := range []source.Pos{outer, first.Pos} {
		want, _ := p.Module.Files.Inlined(pos)
		got, _ := back.Module.Files.Inlined(pos)
		assert.Equal(t, want, got)
		assert.Equal(t, p.Module.Files.Position(pos).String(), back.Module.Files.Position(pos).String())
	}

	_, ok = decode(data, Key{2})
	assert.False(t, ok, "an entry serves only its own key")
}

func TestTheOldestEntriesMakeRoom(t *testing.T) {
	const maxSize, entries = 400 << 10, 30
	dir := filepath.Join(t.TempDir(), "cache")
	for i := range byte(entries) {
		c := New(dir)
		c.maxSize = maxSize
		c.Put(Key{i}, c.Record(MinSource), program(t, 20<<10))
		c.Close()
		if i == entries/2 {
			require.NoError(t, os.WriteFile(filepath.Join(dir, "size"), []byte("damaged"), 0o600))
		}

		total := int64(0)
		names, err := filepath.Glob(filepath.Join(dir, "??", "*"))
		require.NoError(t, err)
		for _, name := range names {
			var info fs.FileInfo
			info, err = os.Stat(name)
			require.NoError(t, err)
			total += info.Size()
			require.NoError(t, os.Chtimes(name, time.Time{}, info.ModTime().Add(-time.Minute)))
		}
		require.LessOrEqual(t, total, int64(maxSize))
	}

	c := New(dir)
	c.maxSize = maxSize
	c.Put(Key{entries}, c.Record(MinSource), program(t, maxSize/4))
	c.Close()
	for key, kept := range map[byte]bool{0: false, entries - 2: true, entries - 1: true, entries: false} {
		_, ok := c.Get(Key{key})
		assert.Equal(t, kept, ok, fmt.Sprint("entry ", key))
	}
}
