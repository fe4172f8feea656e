package hkc_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/hkc/hkc/internal/cli"
	"github.com/hkc/hkc/internal/engine/jit"
)

// A process cannot get executable memory back once it has given it up, so the test
// runs again in a child.
func TestTheVMRunsWhereExecutableMemoryIsRefused(t *testing.T) {
	const inChild = "HKC_TEST_REFUSED"
	if !jit.Tested {
		t.Skip("machine code is not the default here")
	}
	if os.Getenv(inChild) == "" {
		self, err := os.Executable()
		require.NoError(t, err)
		child := exec.Command(self, "-test.v", "-test.run", "^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		output, err := child.CombinedOutput()
		require.NoError(t, err, "%s", output)
		if strings.Contains(string(output), "--- SKIP") {
			t.Skipf("%s", output)
		}
		return
	}
	if err := unix.Prctl(unix.PR_SET_MDWE, unix.PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0); err != nil {
		t.Skip("this kernel cannot refuse executable memory:", err)
	}
	pipelines, err := os.ReadFile("pipelines.toml")
	require.NoError(t, err)
	run := func(args ...string) (code int, output string) {
		var out strings.Builder
		code = cli.Compiler(string(pipelines), nil, nil).Run(t.Context(), args, strings.NewReader("print(6 * 7)"), &out, &out)
		return code, out.String()
	}

	code, output := run("hkc", "-")
	assert.Zero(t, code)
	assert.Equal(t, "42\n", output)

	code, output = run("hkc", "--backend", "jit", "-")
	assert.Equal(t, 1, code)
	assert.Regexp(t, "^hkc: this system does not let hkc run machine code.*; --backend vm does without it\n$", output)
}
