package host

import (
	"context"
	"fmt"

	"github.com/hkc/hkc/internal/runtime/library"
)

// An Answer is what one call of a Host method gives.
type Answer struct {
	text    string
	number  int64
	ok      bool
	info    library.FileInfo
	entries []library.Entry
	err     error
}

// An Exchange answers a request, either by calling ask or from a recording.
type Exchange func(request string, ask func() Answer) Answer

// Taped returns a host that puts every request through an exchange, so that a program
// can run again without repeating any side effect. Output goes straight to host.
func Taped(host library.Host, exchange Exchange) library.Host {
	return &tape{Host: host, exchange: exchange}
}

type tape struct {
	library.Host
	opened   int // files
	exchange Exchange
}

func (t *tape) ReadLine() (string, error) {
	a := t.exchange("read a line", func() (a Answer) {
		a.text, a.err = t.Host.ReadLine()
		return a
	})
	return a.text, a.err
}

func (t *tape) Getenv(name string) (string, bool) {
	a := t.exchange("get variable "+name, func() (a Answer) {
		a.text, a.ok = t.Host.Getenv(name)
		return a
	})
	return a.text, a.ok
}

func (t *tape) Now() int64 {
	return t.exchange("the time", func() Answer { return Answer{number: t.Host.Now()} }).number
}

func (t *tape) ZoneOffset(seconds int64) int64 {
	return t.exchange(fmt.Sprintf("the time zone at %d", seconds), func() Answer { return Answer{number: t.Host.ZoneOffset(seconds)} }).number
}

func (t *tape) Sleep(ctx context.Context, ms int64) {
	t.exchange(fmt.Sprintf("sleep %d ms", ms), func() Answer {
		t.Host.Sleep(ctx, ms)
		return Answer{}
	})
}

func (t *tape) Seed() uint64 {
	return uint64(t.exchange("a seed", func() Answer { return Answer{number: int64(t.Host.Seed())} }).number)
}

func (t *tape) Exists(path string) bool {
	return t.exchange("look for "+path, func() Answer { return Answer{ok: t.Host.Exists(path)} }).ok
}

func (t *tape) Open(path, mode string) (library.File, error) {
	f := &tapeFile{tape: t, number: t.opened + 1}
	a := t.exchange(fmt.Sprintf("open %q in mode %s", path, mode), func() (a Answer) {
		f.file, a.err = t.Host.Open(path, mode)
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
	a := f.tape.exchange(fmt.Sprintf("read file %d", f.number), func() (a Answer) {
		a.text, a.err = f.file.Read()
		return a
	})
	return a.text, a.err
}

func (f *tapeFile) Write(data string) error {
	request := fmt.Sprintf("write %q to file %d", data, f.number)
	return f.tape.exchange(request, func() Answer { return Answer{err: f.file.Write(data)} }).err
}

func (f *tapeFile) Close() error {
	return f.tape.exchange(fmt.Sprintf("close file %d", f.number), func() Answer { return Answer{err: f.file.Close()} }).err
}
