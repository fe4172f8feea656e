package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/front/loader"
)

// A client is an editor with a folder of files. It talks to a server through pipes.
type client struct {
	testing.TB
	*jsonrpc2.Conn
	dir       string
	texts     map[string]string // by name in the folder
	published chan publishDiagnosticsParams
}

func pipelines(t testing.TB) string {
	text, err := os.ReadFile("../../../pipelines.toml")
	require.NoError(t, err)
	return string(text)
}

func options(t testing.TB, log io.Writer) Options {
	d, err := driver.New(pipelines(t))
	require.NoError(t, err)
	return Options{Driver: d, Log: log}
}

// newClient saves some files, given as names and texts in turn.
func newClient(t testing.TB, files ...string) *client {
	c := connect(t, filepath.Join(t.TempDir(), "my 箱"))
	for pair := range slices.Chunk(files, 2) {
		c.texts[pair[0]] = pair[1]
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(c.dir, pair[0])), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(c.dir, pair[0]), []byte(pair[1]), 0o666))
	}
	return c
}

func connect(t testing.TB, dir string) *client {
	c := &client{TB: t, dir: dir, texts: map[string]string{}, published: make(chan publishDiagnosticsParams, 1000)}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	var log strings.Builder
	done, options := make(chan bool), options(t, &log)
	go func() { done <- Serve(context.Background(), serverIn, serverOut, options) }()
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{clientIn, clientOut}
	c.Conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{}),
		jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
			var p publishDiagnosticsParams
			err := json.Unmarshal(*r.Params, &p)
			c.published <- p
			return nil, err
		}))
	t.Cleanup(func() {
		c.ask("shutdown", nil, nil)
		c.tell("exit", nil)
		assert.True(t, <-done)
		assert.NoError(t, serverOut.Close())
		assert.Empty(t, log.String(), "the server's log")
	})
	c.ask("initialize", object{"rootUri": c.uri("")}, nil)
	return c
}

func (c *client) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + loader.NameOf(filepath.Join(c.dir, name))}).String()
}

func (c *client) nameOf(uri string) string { return strings.TrimPrefix(uri, c.uri("")+"/") }

func (c *client) ask(method string, params, result any) {
	c.Helper()
	require.NoError(c, c.Call(context.Background(), method, params, result))
}

func (c *client) tell(method string, params any) {
	require.NoError(c, c.Notify(context.Background(), method, params))
}

func (c *client) document(name string) object {
	return object{"textDocument": object{"uri": c.uri(name)}}
}

func (c *client) open(name, text string) {
	c.texts[name] = text
	c.tell("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "version": 1, "text": text}})
}

func (c *client) change(name string, version int, edit textEdit) {
	c.tell("textDocument/didChange", object{
		"textDocument":   object{"uri": c.uri(name), "version": version},
		"contentChanges": []object{{"range": edit.Range, "text": edit.NewText}},
	})
}

// diagnostics waits for the next of a file, and returns them as "line:column-column message".
func (c *client) diagnostics(name string) (all []string) {
	for p := range c.published {
		if p.URI == c.uri(name) {
			for _, d := range p.Diagnostics {
				all = append(all, fmt.Sprintf("%d:%d-%d %s", d.Range.Start.Line, d.Range.Start.Character, d.Range.End.Character, d.Message))
			}
			break
		}
	}
	return all
}

// at returns the parameters for the `^` in the first place where a file has the rest of a pattern.
func (c *client) at(name, pattern string) object {
	c.Helper()
	start := strings.Index(c.texts[name], strings.Replace(pattern, "^", "", 1))
	require.GreaterOrEqual(c, start, 0, pattern)
	params := c.document(name)
	params["position"] = newText(c.texts[name]).position(start + strings.Index(pattern, "^"))
	return params
}

// show returns "file: line" for each location, with brackets around its range.
func (c *client) show(locations []location) (lines []string) {
	for _, l := range locations {
		t := newText(c.texts[c.nameOf(l.URI)])
		start, end := t.offsetOf(l.Range.Start), t.offsetOf(l.Range.End)
		rest, _, _ := strings.Cut(t.string[end:], "\n")
		lines = append(lines, c.nameOf(l.URI)+": "+strings.TrimSpace(t.string[t.lines[l.Range.Start.Line]:start]+"["+t.string[start:end]+"]"+rest))
	}
	return lines
}

func apply(content string, edits []textEdit) string {
	t := newText(content)
	slices.SortStableFunc(edits, func(a, b textEdit) int { return t.offsetOf(a.Range.Start) - t.offsetOf(b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		content = content[:t.offsetOf(edit.Range.Start)] + edit.NewText + content[t.offsetOf(edit.Range.End):]
	}
	return content
}
