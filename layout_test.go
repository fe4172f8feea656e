package hkc_test

import (
	"bytes"
	"encoding/json"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const modulePath = "github.com/hkc/hkc"

// layers lists the parts of the module from the bottom up. A package may import
// its own part and those before it. So no pass imports an engine, and no engine or
// emitter imports the driver.
var layers = []string{
	"internal/util", "irdefs/builtin", "internal/runtime", "irdefs", "internal/diag", "internal/operation", "registry",
	"internal/recipe", "workbench", "passes", "internal/front", "internal/engine", "internal/emit", "internal/driver",
	"internal/tools", "internal/testkit/gen", "internal/cli", ".", "cmd", "examples", "bench", "golden", "internal/testkit",
}

// A goPackage is an entry of `go list`.
type goPackage struct {
	ImportPath, Export string
	Standard           bool
	Imports, Deps      []string
}

// local returns an import path relative to the module, if it lies within it.
func local(path string) (string, bool) {
	if path == modulePath {
		return ".", true
	}
	return strings.CutPrefix(path, modulePath+"/")
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

var listPackages = sync.OnceValues(func() (map[string]goPackage, error) {
	out, err := exec.Command("go", "list", "-deps", "-export", "-json=ImportPath,Export,Standard,Imports,Deps", "./...").Output()
	all := map[string]goPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		var p goPackage
		err = decoder.Decode(&p)
		all[p.ImportPath] = p
	}
	return all, err
})

// packages returns the module's packages by relative path, and all that it needs
// by import path.
func packages(t *testing.T) (own, all map[string]goPackage) {
	t.Helper()
	all, err := listPackages()
	require.NoError(t, err)
	own = map[string]goPackage{}
	for path, p := range all {
		if name, ok := local(path); ok {
			own[name] = p
		}
	}
	require.Contains(t, own, "registry")
	return own, all
}

func TestLayoutImportsRunOneWay(t *testing.T) {
	layer := func(name string) int {
		return slices.IndexFunc(layers, func(folder string) bool { return within(name, folder) })
	}
	own, _ := packages(t)
	for name, p := range own {
		require.NotEqual(t, -1, layer(name), "%s is in no layer", name)
		for _, path := range p.Imports {
			if imported, ok := local(path); ok {
				assert.LessOrEqual(t, layer(imported), layer(name), "%s imports %s, which lies above it", name, imported)
			}
		}
	}
}

func TestLayoutFrameworkKnowsNothingOfHakorune(t *testing.T) {
	framework := []string{"registry", "irdefs", "irdefs/cfg", "irdefs/rules", "irdefs/source", "irdefs/tree", "registry/nanopass", "workbench"}
	plumbing := []string{"internal/util", "internal/diag", "internal/recipe", "internal/runtime/process", "internal/runtime/addrspace", "workbench"}
	own, _ := packages(t)
	for _, name := range framework {
		require.Contains(t, own, name)
		for _, path := range own[name].Deps {
			if needed, ok := local(path); ok && !slices.Contains(framework, needed) &&
				!slices.ContainsFunc(plumbing, func(folder string) bool { return within(needed, folder) }) {
				t.Errorf("%s depends on %s", name, needed)
			}
		}
	}
}

// A pass needs the registry, which reads TOML files, but nothing else of the kind.
func TestLayoutIRsAndPassesUseNoFilesSignalsOrCollector(t *testing.T) {
	system := []string{"os", "os/exec", "os/signal", "syscall", "runtime/debug", "runtime/metrics"}
	own, _ := packages(t)
	for name, p := range own {
		if !within(name, "irdefs") && !within(name, "passes") {
			continue
		}
		for _, path := range append([]string{p.ImportPath}, p.Deps...) {
			needed, ok := local(path)
			for _, imported := range own[needed].Imports {
				if ok && slices.Contains(system, imported) && (within(name, "irdefs") || !slices.Contains(own["registry"].Deps, path) && needed != "registry") {
					t.Errorf("%s depends on %s, which imports %s", name, needed, imported)
				}
			}
		}
	}
}

// The runtime's source is built into each executable, with the table of built-ins and atomicfile.
func TestLayoutRuntimeUsesOnlyTheStandardLibrary(t *testing.T) {
	own, all := packages(t)
	embedded := func(name string) bool {
		return within(name, "internal/runtime") || name == "irdefs/builtin" || name == "internal/util/atomicfile"
	}
	for name, p := range own {
		for _, path := range p.Imports {
			if imported, _ := local(path); embedded(name) && !embedded(imported) {
				assert.True(t, all[path].Standard, "%s imports %s", name, path)
			}
		}
	}
}

func TestLayoutPublicSignaturesShowNoInternalType(t *testing.T) {
	own, all := packages(t)
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(all[path].Export)
	})
	for name, p := range own {
		if slices.Contains(strings.Split(name, "/"), "internal") || p.Export == "" {
			continue
		}
		pkg, err := compiled.Import(p.ImportPath)
		require.NoError(t, err)
		for _, id := range pkg.Scope().Names() {
			for _, object := range exportedParts(pkg.Scope().Lookup(id)) {
				if signature := types.ObjectString(object, nil); strings.Contains(signature, "/internal/") {
					t.Errorf("%s shows an internal type: %s", name, signature)
				}
			}
		}
	}
}

// exportedParts returns what another package can see of a declaration. For a
// struct type, that is its exported fields and methods.
func exportedParts(object types.Object) []types.Object {
	if !object.Exported() {
		return nil
	}
	named, ok := object.Type().(*types.Named)
	if _, isType := object.(*types.TypeName); !isType || !ok {
		return []types.Object{object}
	}
	var parts []types.Object
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		parts = append(parts, method.Obj())
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			parts = append(parts, field)
		}
	} else {
		parts = append(parts, object)
	}
	return slices.DeleteFunc(parts, func(part types.Object) bool { return !part.Exported() })
}
