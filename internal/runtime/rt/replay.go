package rt

import (
	"context"
	"fmt"
	"io"
	"slices"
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
func Record(host Host) (Host, *Recording) {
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
func (rec *Recording) Replay(stdout, stderr io.Writer) (host Host, missed func() string) {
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
				panic(&Error{Message: fmt.Sprintf("this run asks the host for [%.200s] where the first asked for [%.200s]", request, want), Fatal: true})
			}
			a := events[0].answer
			events = events[1:]
			return a
		},
	}, missed
}

// tape is a Host that puts every request through exchange.
type tape struct {
	host           Host // nil when replaying
	stdout, stderr io.Writer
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

func (t *tape) Open(path, mode string) (int, error) {
	a := t.exchange(fmt.Sprintf("open %q in mode %s", path, mode), func() answer {
		handle, err := t.host.Open(path, mode)
		return answer{number: int64(handle), err: err}
	})
	return int(a.number), a.err
}

func (t *tape) Read(handle int) (string, error) {
	a := t.exchange(fmt.Sprintf("read file %d", handle), func() (a answer) {
		a.text, a.err = t.host.Read(handle)
		return a
	})
	return a.text, a.err
}

func (t *tape) Write(handle int, data string) error {
	request := fmt.Sprintf("write %q to file %d", data, handle)
	return t.exchange(request, func() answer { return answer{err: t.host.Write(handle, data)} }).err
}

func (t *tape) Close(handle int) error {
	return t.exchange(fmt.Sprintf("close file %d", handle), func() answer { return answer{err: t.host.Close(handle)} }).err
}
