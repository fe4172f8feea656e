package host

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
)

// Recording is what one run asked of its host, with the answers. It lets a
// program run again without repeating any side effect.
type Recording struct{ events []event }

// event is one call of a Host method.
type event struct {
	request string
	answer
}

type answer struct {
	text   string
	number int64
	ok     bool
	err    error
}

// Record returns a host that passes everything on to host, and the recording
// that it fills.
func Record(host library.Host) (library.Host, *Recording) {
	recording := &Recording{}
	return &tape{
		host: host, stdout: host.Stdout(), stderr: host.Stderr(),
		exchange: func(request string, ask func() answer) answer {
			a := ask()
			recording.events = append(recording.events, event{request, a})
			return a
		},
	}, recording
}

// Replay returns a host that answers from the recording, and touches nothing but
// the two writers. A request that differs from the recorded one is a fatal
// error. missed names the first request that has not been repeated, or is "".
func (rec *Recording) Replay(stdout, stderr io.Writer) (host library.Host, missed func() string) {
	events := slices.Clip(rec.events)
	missed = func() string {
		if len(events) == 0 {
			return ""
		}
		return events[0].request
	}
	return &tape{
		stdout: stdout, stderr: stderr,
		exchange: func(request string, _ func() answer) answer {
			if want := missed(); request != want {
				panic(&rt.Error{Message: fmt.Sprintf("this run asks the host for [%.200s] where the first asked for [%.200s]", request, want), Fatal: true})
			}
			a := events[0].answer
			events = events[1:]
			return a
		},
	}, missed
}

// tape is a Host that puts every request through exchange.
type tape struct {
	host           library.Host // nil when replaying
	stdout, stderr io.Writer
	opened         int // files
	exchange       func(request string, ask func() answer) answer
}

func (t *tape) Stdout() io.Writer { return t.stdout }
func (t *tape) Stderr() io.Writer { return t.stderr }
func (t *tape) Interactive() bool { return t.host != nil && t.host.Interactive() }

func (t *tape) CloseAll() {
	if t.host != nil {
		t.host.CloseAll()
	}
}

func (t *tape) ReadLine() (string, error) {
	a := t.exchange("read a line", func() (a answer) {
		a.text, a.err = t.host.ReadLine()
		return a
	})
	return a.text, a.err
}

func (t *tape) Getenv(name string) (string, bool) {
	a := t.exchange("get variable "+name, func() (a answer) {
		a.text, a.ok = t.host.Getenv(name)
		return a
	})
	return a.text, a.ok
}

func (t *tape) Now() int64 {
	return t.exchange("the time", func() answer { return answer{number: t.host.Now()} }).number
}

func (t *tape) Sleep(ctx context.Context, ms int64) {
	t.exchange(fmt.Sprintf("sleep %d ms", ms), func() answer {
		t.host.Sleep(ctx, ms)
		return answer{}
	})
}

func (t *tape) Seed() uint64 {
	return uint64(t.exchange("a seed", func() answer { return answer{number: int64(t.host.Seed())} }).number)
}

func (t *tape) Exists(path string) bool {
	return t.exchange("look for "+path, func() answer { return answer{ok: t.host.Exists(path)} }).ok
}

func (t *tape) Open(path, mode string) (library.File, error) {
	f := &tapeFile{tape: t, number: t.opened + 1}
	a := t.exchange(fmt.Sprintf("open %q in mode %s", path, mode), func() (a answer) {
		f.file, a.err = t.host.Open(path, mode)
		return a
	})
	if a.err != nil {
		return nil, a.err
	}
	t.opened++
	return f, nil
}

// A tapeFile puts every request through the exchange of its tape.
type tapeFile struct {
	tape   *tape
	number int
	file   library.File // nil when replaying
}

func (f *tapeFile) Read() (string, error) {
	a := f.tape.exchange(fmt.Sprintf("read file %d", f.number), func() (a answer) {
		a.text, a.err = f.file.Read()
		return a
	})
	return a.text, a.err
}

func (f *tapeFile) Write(data string) error {
	request := fmt.Sprintf("write %q to file %d", data, f.number)
	return f.tape.exchange(request, func() answer { return answer{err: f.file.Write(data)} }).err
}

func (f *tapeFile) Close() error {
	return f.tape.exchange(fmt.Sprintf("close file %d", f.number), func() answer { return answer{err: f.file.Close()} }).err
}
