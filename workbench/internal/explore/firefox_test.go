package explore_test

import (
	"bufio"
	"context"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// firefoxPreferences let a page write to standard output, and keep Firefox off the network.
const firefoxPreferences = `
user_pref("browser.dom.window.dump.enabled", true);
user_pref("network.dns.disabled", true);
user_pref("network.manage-offline-status", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.trr.mode", 5);
user_pref("app.normandy.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
`

// firefoxSession uses the page from within, so that the test needs no driver and no socket.
const firefoxSession = `<script>
const report = result => { dump("\nresult " + JSON.stringify(result) + "\n"); };
addEventListener("error", event => report({ error: event.message }));
addEventListener("unhandledrejection", event => report({ error: String(event.reason) }));
(async () => {
	while (!("ready" in document.body.dataset)) await new Promise(done => setTimeout(done, 10));
	const all = selector => Array.from(document.querySelectorAll(selector)), text = selector => all(selector).map(e => e.textContent).join("\n");
	const click = async (selector, text) => all(selector).find(e => e.textContent.includes(text)).dispatchEvent(new MouseEvent("click", { bubbles: true }));
	const press = async key => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
	if (sessionStorage.result) return report({ ...JSON.parse(sessionStorage.result), theme: document.documentElement.dataset.theme, reloaded: text("#pass") });

	await click("#source .row", "こんにちは");
	await click(".stage", "join-to-mir");
	const result = { lit: text("#ir .lit"), graph: text("#graph .block.lit"), outside: ` + textOutsideBlocks + ` };
	await click("#graph .edge", "to b1");
	result.pointed = text("#ir .pointed .text");
	await click("#views button", "Side by side");
	await press("End");
	result.wrapped = all("#ir br").length;
	result.outside.push(...all("#ir .text").filter(e => e.getBoundingClientRect().right > e.parentNode.getBoundingClientRect().right ||
		e.scrollHeight > e.parentNode.clientHeight + 1).map(e => e.textContent));
	await new Promise(done => { addEventListener("hashchange", done); history.back(); });
	result.back = text("#pass");
	await press("t");
	sessionStorage.result = JSON.stringify(result);
	location.reload();
})();
</script>`

func TestFirefox(t *testing.T) {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("firefox-esr is not on the PATH")
	}
	profile, err := os.MkdirTemp("", "hkc-firefox-")
	require.NoError(t, err)
	defer os.RemoveAll(profile) // not t.TempDir, which would object to a late write by a child process
	page := filepath.Join(profile, "page.html")
	require.NoError(t, os.WriteFile(page, []byte(readPage(t, "testdata/japanese.hako")+firefoxSession), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o666))

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, path, "--headless", "--offline", "--no-remote", "--profile", profile, (&url.URL{Scheme: "file", Path: page}).String())
	command.Env = append(os.Environ(), "HOME="+profile, "MOZ_HEADLESS_WIDTH=1440", "MOZ_HEADLESS_HEIGHT=900")
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	defer func() {
		cancel()
		_ = command.Wait() // it has been killed
	}()

	var result struct {
		Error, Lit, Graph, Pointed, Back, Theme, Reloaded string
		Outside                                           []string
		Wrapped                                           int
	}
	var text string
	for lines, found := bufio.NewScanner(output), false; !found; {
		require.True(t, lines.Scan(), "Firefox gave no result")
		text, found = strings.CutPrefix(lines.Text(), "result ")
	}
	require.NoError(t, json.Unmarshal([]byte(text), &result))
	require.Empty(t, result.Error)
	assert.Contains(t, result.Lit, "こんにちは")
	assert.Contains(t, result.Graph, "@print")
	assert.Equal(t, "b1:", result.Pointed)
	assert.Positive(t, result.Wrapped)
	assert.Empty(t, result.Outside)
	assert.Equal(t, "join-to-mir", result.Back)
	assert.Equal(t, "join-to-mir", result.Reloaded)
	assert.NotEmpty(t, result.Theme)
}
