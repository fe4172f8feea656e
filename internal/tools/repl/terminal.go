package repl

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"github.com/hkc/hkc/internal/util/atomicfile"
)

// A Terminal is the process's own, with line editing and a history.
type Terminal struct {
	editor  *liner.State
	history string // the path of its file

	// The editor's mode is in force only at a prompt, so a program's readLine echoes as usual.
	plain, editing liner.ModeApplier
}

// OpenTerminal starts with the history in a file, if that can be read.
func OpenTerminal(history string) (*Terminal, error) {
	plain, err := liner.TerminalMode()
	if err != nil {
		return nil, err
	}
	t := &Terminal{editor: liner.NewLiner(), history: history, plain: plain}
	t.editor.SetCtrlCAborts(true)
	t.editor.SetMultiLineMode(true)
	if lines, err := os.ReadFile(history); err == nil {
		_, _ = t.editor.ReadHistory(bytes.NewReader(lines)) // a damaged history is only shorter
	}
	t.editing, err = liner.TerminalMode()
	return t, cmp.Or(err, plain.ApplyMode())
}

func (t *Terminal) readLine(prompt string) (string, error) {
	if err := t.editing.ApplyMode(); err != nil {
		return "", err
	}
	line, err := t.editor.Prompt(prompt)
	if errors.Is(err, liner.ErrPromptAborted) {
		err = errAborted
	} else if strings.TrimSpace(line) != "" {
		t.editor.AppendHistory(line)
	}
	return line, cmp.Or(t.plain.ApplyMode(), err)
}

// Close restores the terminal, and saves the history where only the user can read it.
func (t *Terminal) Close() error {
	var lines bytes.Buffer
	_, err := t.editor.WriteHistory(&lines)
	if err = cmp.Or(err, t.editor.Close()); err != nil || t.history == "" {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(t.history), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(t.history, lines.Bytes())
}
