package driver_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/driver/cache"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// A project is a program with imports that is large enough to be cached.
type project struct {
	*testing.T
	dir, cacheDir string
	root          string
	runner        registry.Runner
	compilations  atomic.Int32
}

const countingConfig = `
[pass.mine]
rules = "my.rules"

[pipeline.canonical]
extends = "canonical"
after = { "@optimise" = ["count", "mine"] }
`

func box(name, result string) string {
	return "static box " + name + " {\n  get() { return " + result + " }\n}\n"
}

func newProject(t *testing.T) *project {
	p := &project{T: t, dir: t.TempDir(), cacheDir: filepath.Join(t.TempDir(), "cache")}
	p.write("src/main.hako", "using found\nusing named\nprint(Found.get() + Named.get())\n")
	p.write("hako.toml", "[modules]\nnamed = \"one.hako\"\n")
	p.write("lib/found.hako", box("Found", `"a"`)+strings.Repeat("// padding\n", cache.MinSource/10))
	p.write("one.hako", box("Named", "1"))
	p.write("two.hako", box("Named", "2"))
	p.write("config.toml", countingConfig)
	p.write("my.rules", "(imul x 8) => (ishl x 3)\n")
	return p
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, text string) {
	require.NoError(p, os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	require.NoError(p, os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p *project) read(path string) string {
	text, err := os.ReadFile(path)
	require.NoError(p, err)
	return string(text)
}

// edit keeps the file's time, so that only its content shows the change.
func (p *project) edit(name, from, to string) {
	info, err := os.Stat(p.path(name))
	require.NoError(p, err)
	p.write(name, strings.Replace(p.read(p.path(name)), from, to, 1))
	require.NoError(p, os.Chtimes(p.path(name), info.ModTime(), info.ModTime()))
}

func (p *project) link(name, target string) {
	require.NoError(p, os.Remove(p.path(name)))
	if err := os.Symlink(p.path(target), p.path(name)); err != nil {
		p.Skip(err)
	}
}

// run returns what the program prints, or its error.
func (p *project) run() string {
	compiler, err := driver.New(p.read("../../pipelines.toml"), &registry.Pass{
		Name: "count", Doc: "count compilations", From: mir.IR, To: mir.IR,
		Run: registry.Module(func(*registry.Context, *mir.Module) bool { p.compilations.Add(1); return false }),
	})
	require.NoError(p, err)
	compiler, err = compiler.With(p.path("config.toml"), p.read(p.path("config.toml")))
	require.NoError(p, err)
	backend := driver.DefaultBackend()
	job, err := backend.Job(compiler, "src/main.hako", workbench.Choice{})
	require.NoError(p, err)
	job.Text, job.Dir, job.Runner = p.read(p.path(job.Name)), p.dir, p.runner
	job.Getenv = func(string) string { return p.root }

	c := cache.New(p.cacheDir)
	defer c.Close()
	unit, err := driver.CompileCached(p.Context(), job, c)
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	result, err := backend.Engine(p.Context(), unit, driver.Process{Host: host.New(nil, &out, &out)})
	require.NoError(p, err)
	return strings.TrimSpace(out.String() + result.Report(false))
}

const hit, miss = 0, 1

func (p *project) expect(output string, compilations int32) {
	p.Helper()
	p.compilations.Store(0)
	assert.Equal(p, output, p.run())
	assert.Equal(p, compilations, p.compilations.Load(), "compilations")
}

func TestCacheMissesAfterEveryChange(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*project)
		output string
	}{
		"source":   {func(p *project) { p.edit("src/main.hako", "Named.get()", "7") }, "a7"},
		"import":   {func(p *project) { p.edit("one.hako", "1", "3") }, "a3"},
		"longer":   {func(p *project) { p.write("one.hako", box("Named", "1")+"\n") }, "a1"},
		"manifest": {func(p *project) { p.edit("hako.toml", "one", "two") }, "a2"},
		"link":     {func(p *project) { p.link("one.hako", "two.hako") }, "a2"},
		"root":     {func(p *project) { p.root = "lib" }, "a1"},
		"rules":    {func(p *project) { p.edit("my.rules", "8) => (ishl x 3", "4) => (ishl x 2") }, "a1"},
		"passes":   {func(p *project) { p.edit("config.toml", `"mine"]`, `"mine", "dce"]`) }, "a1"},
		"options":  {func(p *project) { p.write("config.toml", countingConfig+"options.flatten-delegation.copy-limit = 1\n") }, "a1"},
		"prelude": {func(p *project) {
			p.write("config.toml", countingConfig+"[group.front-end]\npasses = [\"@front-end\", \"lower-nowait\"]\n")
		}, "a1"},
		"checking": {func(p *project) { p.runner.Verify = registry.VerifyOff }, "a1"},
		"a new file that wins an import": {func(p *project) {
			p.write("src/found.hako", strings.Replace(p.read(p.path("lib/found.hako")), `"a"`, `"b"`, 1))
		}, "b1"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.expect("a1", miss)
			p.expect("a1", hit)
			test.change(p)
			p.expect(test.output, miss)
			p.expect(test.output, hit)
		})
	}
}

func TestCacheMissesWhenANewManifestWins(t *testing.T) {
	p := newProject(t)
	require.NoError(t, os.Rename(p.path("hako.toml"), p.path("nyash.toml")))
	p.expect("a1", miss)
	p.write("hako.toml", "[modules]\nnamed = \"two.hako\"\n")
	p.expect("a2", miss)
}

func TestCacheHidesNoError(t *testing.T) {
	p := newProject(t)
	p.edit("one.hako", "1", "1 / [].length()")
	report := p.run()
	assert.Regexp(t, `(?s)one.hako:2.*return 1 / .*main.hako:3`, report)
	p.expect(report, hit)

	require.NoError(t, os.Remove(p.path("one.hako")))
	assert.Contains(t, p.run(), "cannot read one.hako")
}

func TestCacheLeavesSmallAndWatchedProgramsAlone(t *testing.T) {
	small, watched := newProject(t), newProject(t)
	small.write("lib/found.hako", box("Found", `"a"`))
	watched.runner.Observers = []registry.Observer{func(*registry.Event) error { return nil }}
	for _, p := range []*project{small, watched} {
		p.expect("a1", miss)
		p.expect("a1", miss)
		assert.NoDirExists(t, p.cacheDir)
	}
}

func TestCacheRepairsDamage(t *testing.T) {
	p := newProject(t)
	p.expect("a1", miss)
	for _, pattern := range []string{"*-a", "*-d"} {
		for _, damage := range []func(string) string{
			func(string) string { return "" },
			func(s string) string { return s[:len(s)/2] },
			func(s string) string { return s + "more" },
			func(s string) string { return s[:100] + "?" + s[101:] },
		} {
			files, err := filepath.Glob(filepath.Join(p.cacheDir, "??", pattern))
			require.NoError(t, err)
			require.Len(t, files, 1)
			require.NoError(t, os.WriteFile(files[0], []byte(damage(p.read(files[0]))), 0o600))
			p.expect("a1", miss)
			p.expect("a1", hit)
		}
	}
}

func TestCacheThatCannotBeWrittenChangesNothing(t *testing.T) {
	p := newProject(t)
	require.NoError(t, os.Mkdir(p.cacheDir, 0o500))
	p.expect("a1", miss)
	assert.Equal(t, "a1", p.run())

	p.cacheDir = p.path("one.hako/cache")
	p.expect("a1", miss)
	p.expect("a1", miss)
}

func TestCacheIsUsedOnlyWhileItIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a folder has an access list, not a mode")
	}
	p := newProject(t)
	p.expect("a1", miss)
	for _, dir := range []string{p.cacheDir, filepath.Dir(p.cacheDir)} {
		require.NoError(t, os.Chmod(dir, 0o777))
		p.expect("a1", miss)
		require.NoError(t, os.Chmod(dir, 0o700))
		p.expect("a1", hit)
		if os.Chown(dir, os.Geteuid()+1, -1) == nil { // only root may
			p.expect("a1", miss)
			require.NoError(t, os.Chown(dir, os.Geteuid(), -1))
		}
	}

	require.NoError(t, os.RemoveAll(p.cacheDir))
	require.NoError(t, os.Chmod(filepath.Dir(p.cacheDir), 0o777))
	p.expect("a1", miss)
	assert.NoDirExists(t, p.cacheDir)

	require.NoError(t, os.Chmod(filepath.Dir(p.cacheDir), 0o777|os.ModeSticky)) // as /tmp is
	p.expect("a1", miss)
	p.expect("a1", hit)
}

func TestCacheServesSeveralRunsAtOnce(t *testing.T) {
	p := newProject(t)
	var runs sync.WaitGroup
	for range 6 {
		runs.Go(func() { assert.Equal(t, "a1", p.run()) })
	}
	runs.Wait()
	p.expect("a1", hit)
}
