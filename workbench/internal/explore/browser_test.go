package explore_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A browser is one tab of headless Chromium, driven over the pipes of its
// DevTools protocol. An exception in the page fails the test.
type browser struct {
	t       *testing.T
	to      *os.File
	pipe    *os.File
	from    *bufio.Reader
	session string
	lastID  int
}

// params is a JSON object of the protocol.
type params map[string]any

func startBrowser(t *testing.T) *browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	profile, err := os.MkdirTemp("", "hkc-chromium-")
	require.NoError(t, err)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile, "--remote-debugging-pipe",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	theirIn, to, err := os.Pipe()
	require.NoError(t, err)
	from, theirOut, err := os.Pipe()
	require.NoError(t, err)
	command := exec.Command(path, append(args, "about:blank")...)
	command.ExtraFiles = []*os.File{theirIn, theirOut}
	require.NoError(t, command.Start())
	theirIn.Close()
	theirOut.Close()
	t.Cleanup(func() {
		to.Close() // which ends the browser
		timer := time.AfterFunc(10*time.Second, func() { _ = command.Process.Kill() })
		_ = command.Wait()
		timer.Stop()
		from.Close()
		os.RemoveAll(profile) // not t.TempDir, which would object to a late write by a child process
	})

	b := &browser{t: t, to: to, pipe: from, from: bufio.NewReader(from)}
	target := call[struct{ TargetID string }](b, "Target.createTarget", params{"url": "about:blank"})
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", params{"targetId": target.TargetID, "flatten": true}).SessionID
	b.send("Runtime.enable", params{})
	b.send("Page.enable", params{})
	b.send("Emulation.setDeviceMetricsOverride", params{"width": 1440, "height": 900, "deviceScaleFactor": 1, "mobile": false})
	return b
}

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

// await reads messages until one satisfies done.
func (b *browser) await(done func(message) bool) message {
	b.t.Helper()
	for {
		require.NoError(b.t, b.pipe.SetReadDeadline(time.Now().Add(2*time.Minute)))
		text, err := b.from.ReadBytes(0)
		require.NoError(b.t, err)
		var m message
		require.NoError(b.t, json.Unmarshal(text[:len(text)-1], &m))
		require.NotEqual(b.t, "Runtime.exceptionThrown", m.Method, "%s", m.Params)
		if done(m) {
			return m
		}
	}
}

func (b *browser) post(method string, p params) {
	b.lastID++
	request := params{"id": b.lastID, "method": method, "params": p}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	text, err := json.Marshal(request)
	require.NoError(b.t, err)
	_, err = b.to.Write(append(text, 0))
	require.NoError(b.t, err)
}

func (b *browser) send(method string, p params) json.RawMessage {
	b.t.Helper()
	b.post(method, p)
	reply := b.await(func(m message) bool { return m.ID == b.lastID })
	require.Empty(b.t, string(reply.Error), method)
	return reply.Result
}

func call[T any](b *browser, method string, p params) (result T) {
	b.t.Helper()
	require.NoError(b.t, json.Unmarshal(b.send(method, p), &result))
	return result
}

// evaluate returns the value of a JavaScript expression.
func evaluate[T any](b *browser, format string, args ...any) T {
	b.t.Helper()
	reply := call[struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}](b, "Runtime.evaluate", params{"expression": fmt.Sprintf(format, args...), "returnByValue": true, "awaitPromise": true})
	require.Empty(b.t, string(reply.ExceptionDetails), format)
	return reply.Result.Value
}

// open shows a page, for the rest of the test t.
func (b *browser) open(t *testing.T, page, fragment string) {
	b.t = t
	path := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(path, []byte(page), 0o666))
	b.post("Page.navigate", params{"url": (&url.URL{Scheme: "file", Path: path}).String() + "#" + fragment})
	b.loaded()
}

func (b *browser) reload() {
	b.post("Page.reload", params{})
	b.loaded()
}

func (b *browser) loaded() {
	b.await(func(m message) bool { return m.Method == "Page.loadEventFired" })
	b.until(`"ready" in document.body.dataset`)
}

func (b *browser) until(condition string) {
	b.t.Helper()
	require.True(b.t, evaluate[bool](b, `new Promise(done => {
		const end = Date.now() + 60000, poll = () => %s ? done(true) : Date.now() > end ? done(false) : setTimeout(poll, 5);
		poll();
	})`, condition), condition)
}

// texts returns the text of each element that matches a selector.
func (b *browser) texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, `Array.from(document.querySelectorAll(%q), e => e.textContent)`, selector)
}

func (b *browser) text(selector string) string {
	b.t.Helper()
	return strings.Join(b.texts(selector), "\n")
}

// click clicks, with the mouse, on the first match of a selector that holds some text.
func (b *browser) click(selector, text string) {
	b.t.Helper()
	// A listing redraws after it scrolls, which must not fall between press and release.
	at := evaluate[[]float64](b, `(async () => {
		const find = () => Array.from(document.querySelectorAll(%q)).find(e => e.textContent.includes(%s));
		const settle = async () => { await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame); };
		await settle();
		find().scrollIntoView({block: "nearest"});
		await settle();
		const box = find().getBoundingClientRect();
		return [box.left + Math.min(box.width / 2, 30), box.top + Math.min(box.height / 2, 8)];
	})()`, selector, strconv.Quote(text))
	b.clickAt(at)
}

// clickSource clicks on the first line of the source pane's file that holds some text.
func (b *browser) clickSource(text string) {
	b.t.Helper()
	evaluate[bool](b, `explorer.source.reveal(explorer.file.lines.findIndex(line => line.includes(%q)))`, text)
	b.click("#source .row", text)
}

func (b *browser) clickAt(at []float64) {
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.send("Input.dispatchMouseEvent", params{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1})
	}
}

func (b *browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.send("Input.dispatchKeyEvent", params{"type": "keyDown", "key": key})
	}
}

func (b *browser) pick(name string) {
	b.t.Helper()
	b.press("f")
	b.send("Input.insertText", params{"text": name})
	b.press("Enter")
}

// visible reports whether there is a match of a selector, and all of the first is within the box of another.
func (b *browser) visible(selector, within string) bool {
	b.t.Helper()
	return evaluate[bool](b, `{
		const inner = document.querySelector(%q)?.getBoundingClientRect(), outer = document.querySelector(%q).getBoundingClientRect();
		Boolean(inner?.height) && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1 && inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
	}`, selector, within)
}

// overflowing returns the text of each match of a selector that sticks out of its nearest match of another.
func (b *browser) overflowing(selector, container string) []string {
	b.t.Helper()
	require.NotEmpty(b.t, b.texts(selector))
	return evaluate[[]string](b, `Array.from(document.querySelectorAll(%q)).filter(e => {
		const range = new Range();
		range.selectNodeContents(e);
		const inner = range.getBoundingClientRect(), outer = e.closest(%q).getBoundingClientRect();
		return inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
	}).map(e => e.textContent)`, selector, container)
}

// settle waits until the list of passes has all its numbers.
func (b *browser) settle() { b.until(`document.getElementById("passes").ariaBusy === "false"`) }

func (b *browser) screenshot(path string) {
	b.settle()
	image := call[struct{ Data []byte }](b, "Page.captureScreenshot", params{})
	assert.NoError(b.t, os.WriteFile(path, image.Data, 0o666))
}
