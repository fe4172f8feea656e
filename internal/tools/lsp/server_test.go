package lsp

import (
	"bufio"
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/gen"
)

func TestDiagnosticsFollowEdits(t *testing.T) {
	c := newClient(t)
	c.open("a.hako", "local 名前 = \"😀\"\r\nprint(\"😀\" + 名)\r\n")
	assert.Equal(t, []string{"1:13-14 Undefined variable: 名"}, firstLines(c.diagnostics("a.hako")))
	c.change("a.hako", 2, textEdit{textRange{position{1, 14}, position{1, 14}}, "前"})
	assert.Empty(t, c.diagnostics("a.hako"))
	c.change("a.hako", 3, textEdit{textRange{position{9, 0}, position{9, 0}}, "if 名前.\n"})
	assert.Equal(t, []string{"2:6-6 expected a field or method name, found the end of the file"}, c.diagnostics("a.hako"))
	c.tell("textDocument/didClose", c.document("a.hako"))
	assert.Empty(t, c.diagnostics("a.hako"))
}

func firstLines(texts []string) []string {
	for i, text := range texts {
		texts[i], _, _ = strings.Cut(text, "\n")
	}
	return texts
}

func TestAnUnsavedImportIsUsed(t *testing.T) {
	c := newClient(t, "lib.hako", "function f() {}")
	c.open("main.hako", "using \"./lib.hako\"\nusing \"./new.hako\"\nf()\n")
	assert.Equal(t, []string{"1:6-18 cannot find './new.hako' beside this file or in the project's root"}, firstLines(c.diagnostics("main.hako")))
	c.open("new.hako", "function g() { oops }")
	assert.Equal(t, []string{"1:0-18 new.hako:1:16: Undefined variable: oops"}, firstLines(c.diagnostics("main.hako")))
	c.change("new.hako", 2, textEdit{textRange{position{0, 15}, position{0, 19}}, ""})
	assert.Empty(t, c.diagnostics("main.hako"))
	c.open("lib.hako", "")
	assert.Equal(t, []string{"2:0-1 Unresolved function: f"}, firstLines(c.diagnostics("main.hako")))
}

func TestAFileBehindALinkIsOneFile(t *testing.T) {
	c := newClient(t, "real/lib.hako", "")
	if err := os.Symlink("real", filepath.Join(c.dir, "link")); err != nil {
		t.Skip("needs symbolic links")
	}
	c.open("link/lib.hako", "function f() {}")
	c.open("main.hako", "using \"./real/lib.hako\"\nusing \"./link/../link/lib.hako\"\nf()")
	var found []location
	c.ask("textDocument/definition", c.at("main.hako", "^f()"), &found)
	assert.Equal(t, []string{"link/lib.hako: function [f]() {}"}, c.show(found))
}

func TestPositions(t *testing.T) {
	text := newText("a😀b\r\nc\rd")
	for _, offset := range []int{5, 0, 1, 6, 8, 11, 10, 5, 1} {
		assert.Equal(t, offset, text.offsetOf(text.position(offset)))
	}
	assert.Equal(t, []position{{0, 3}, {1, 0}, {2, 1}}, []position{text.position(5), text.position(8), text.position(11)})
	assert.Equal(t, []int{1, 6, 11, 0}, []int{
		text.offsetOf(position{0, 2}), text.offsetOf(position{0, 99}), text.offsetOf(position{7, 0}), text.offsetOf(position{-1, -1}),
	})

	c := newClient(t)
	c.open("a.hako", "\ufeffprint(x)")
	assert.Equal(t, []string{"0:7-8 Undefined variable: x"}, firstLines(c.diagnostics("a.hako")))
}

func TestBadMessagesAreAnsweredAndSurvived(t *testing.T) {
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	request := func(method, params string) string {
		return frame(`{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":` + params + `}`)
	}
	var in, out strings.Builder
	var want []int64
	for _, step := range []struct {
		text string
		code int64
	}{
		{request("textDocument/hover", "{}"), codeNotInitialized},
		{"noise\r\n\r\n" + request("initialize", "{}"), 0},
		{frame("{oops"), jsonrpc2.CodeParseError},
		{frame(""), jsonrpc2.CodeParseError},
		{frame("[1]"), jsonrpc2.CodeInvalidRequest},
		{frame(`{"id":1}`), jsonrpc2.CodeInvalidRequest},
		{"Content-Length: many\r\n\r\n{}", jsonrpc2.CodeParseError},
		{"Content-Length: 99999999999\r\n\r\n{}", jsonrpc2.CodeParseError},
		{"content-length: 2\n\n{\"too\":\"long\"}", jsonrpc2.CodeParseError},
		{request("no/such", "{}"), jsonrpc2.CodeMethodNotFound},
		{request("textDocument/hover", `{"position":"here"}`), jsonrpc2.CodeInvalidParams},
		{request("textDocument/hover", `{"textDocument":{"uri":"file:///no/such.hako"}}`), codeRequestFailed},
		{frame(`{"method":"textDocument/didChange","params":{}}`) + request("shutdown", "null"), 0},
		{request("textDocument/hover", "{}"), jsonrpc2.CodeInvalidRequest},
	} {
		in.WriteString(step.text)
		want = append(want, step.code)
	}
	assert.True(t, Serve(context.Background(), strings.NewReader(in.String()), &out, options(t, io.Discard)))

	var got []int64
	for answers := bufio.NewReader(strings.NewReader(out.String())); ; {
		var answer struct{ Error struct{ Code int64 } }
		if (jsonrpc2.VSCodeObjectCodec{}).ReadObject(answers, &answer) != nil {
			break
		}
		got = append(got, answer.Error.Code)
	}
	assert.Equal(t, want, got)
	assert.False(t, Serve(context.Background(), strings.NewReader("Content-Length: 9\r\n\r\n{"), io.Discard, options(t, io.Discard)))
}

var rounds = flag.Int("rounds", 6, "the number of seeds in each property test")

// The client's cleanup fails the test if the server has logged a fault.
func TestNoRequestFaultsOnDamagedFiles(t *testing.T) {
	for seed := range uint64(*rounds) {
		c, r := newClient(t), rand.New(rand.NewPCG(seed, 0))
		for _, whole := range []string{gen.Program(seed), shapes} {
			for round := range 8 {
				cut := r.IntN(len(whole))
				text := strings.ToValidUTF8(whole[:cut]+whole[min(cut+round*r.IntN(9), len(whole)):], "")
				c.open("a.hako", text)
				params := c.document("a.hako")
				params["position"], params["newName"] = newText(text).position(len(strings.ToValidUTF8(whole[:cut], ""))), "fresh"
				for _, method := range []string{
					"hover", "definition", "references", "documentHighlight", "completion", "documentSymbol", "formatting", "semanticTokens/full",
				} {
					c.ask("textDocument/"+method, params, nil)
				}
				_ = c.Call(context.Background(), "textDocument/rename", params, nil) // which may refuse
			}
		}
	}
}

var (
	benchFile = flag.String("file", "", "the file to edit in the benchmarks, in the place of a generated project")
	benchRoot = flag.String("root", "", "the folder of that file's project")
)

// project returns files of 150 lines, of which the first imports the rest.
func project(count int) (files []string) {
	var main strings.Builder
	for i := range count - 1 {
		var b strings.Builder
		fmt.Fprintf(&b, "using \"./part%d.hako\"\nstatic box Part%d {\n", i/2, i)
		for k := range 15 {
			fmt.Fprintf(&b, `  // Counts the commas in a text.
  count%d(text, limit) {
    local found = 0
    for i in 0..text.length() {
      if text.substring(i, i + 1) == "," && found < limit { found = found + 1 }
    }
    if found > limit { return Part%d.count0(text + "," + found, limit * 2) }
    return found
  }

`, k, i/2)
		}
		files = append(files, fmt.Sprintf("part%d.hako", i), b.String()+"}\n")
		fmt.Fprintf(&main, "using \"./part%d.hako\"\n", i)
	}
	return append(files, "main.hako", main.String()+"function main() { local total = Part0.count1(\"a,b\", 1)\n print(total) }\n")
}

// BenchmarkEdit times an edit of an entry file, and the wait for its diagnostics or for
// the answer to one request.
func BenchmarkEdit(b *testing.B) {
	const added = "function added(text) { return text.length() }\n"
	run := func(b *testing.B, c *client, name string) {
		c.open(name, c.texts[name]+"\n"+added)
		c.diagnostics(name)
		params := c.at(name, "text.^length() }\n")
		version := 1
		for _, method := range []string{"", "hover", "completion", "semanticTokens/full", "formatting", "references"} {
			b.Run(strings.TrimSuffix(cmp.Or(method, "diagnostics"), "/full"), func(b *testing.B) {
				for b.Loop() {
					version++
					c.change(name, version, textEdit{textRange{position{1 << 30, 0}, position{1 << 30, 0}}, " "})
					if method != "" {
						c.ask("textDocument/"+method, params, nil)
					}
					c.diagnostics(name)
				}
			})
		}
	}
	if *benchFile != "" {
		c := connect(b, *benchRoot)
		name, err := filepath.Rel(*benchRoot, *benchFile)
		require.NoError(b, err)
		text, err := os.ReadFile(*benchFile)
		require.NoError(b, err)
		c.texts[name] = string(text)
		run(b, c, name)
		return
	}
	for _, count := range []int{2, 105, 1050} {
		b.Run(fmt.Sprint(count, "-files"), func(b *testing.B) { run(b, newClient(b, project(count)...), "main.hako") })
	}
}
