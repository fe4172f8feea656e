package support

import (
	"runtime"
	"strings"
	"unsafe"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// SiteFile is the file that generated code claims to be in. A directive such as
// `//line hako.site:8` precedes each statement that may fail, and says that it
// is Sites[7]. Go's own stack trace then gives the program's, and a run that
// doesn't fail pays nothing.
const SiteFile = "hako.site"

// Site is a frame of a stack trace.
type Site struct {
	Func   int32 // in Texts
	Hidden bool
	Place  int32
	Caller int32 // the site that this one was inlined at, or 0
}

// Place is a source position. File, Source and Caret are in Texts; the last two
// are the lines of the snippet.
type Place struct{ File, Line, Column, Source, Caret int32 }

// atProtect is what a program counter inside Protect stands for.
const atProtect = -1

// Protect returns f(), or the halves of a failure for an error that is not fatal. If untraced
// is set, nothing reads the trace of that failure, nor of one that a protect within f gives.
func (p *Program) Protect(untraced bool, f func() (unsafe.Pointer, int64)) (ref unsafe.Pointer, payload int64) {
	outer, returned := p.untraced, false
	p.untraced = outer || untraced
	defer func() {
		if p.untraced = outer; returned || p.isDying {
			return
		}
		if err := rt.Recovered(recover()); err != nil {
			if err.Fatal || !outer && !untraced {
				p.trace(err)
			}
			if p.isDying = err.Fatal; p.isDying {
				panic(err)
			}
			ref, payload = rt.Failure(err).Halves()
		}
	}()
	ref, payload = f()
	returned = true
	return ref, payload
}

// trace adds the frames that err is about to unwind: all of them if it is
// fatal, else those up to the nearest Protect. It looks at no more of the stack
// than that, so catching an error costs the same at any depth.
func (p *Program) trace(err *rt.Error) {
	for seen, size := 0, 32; !err.Exited; seen, size = size, size*4 {
		pcs := make([]uintptr, size)
		n := runtime.Callers(2, pcs)
		for _, pc := range pcs[seen:n] {
			site := p.site(pc)
			if site == atProtect && !err.Fatal {
				return
			}
			for ; site > 0; site = p.Sites[site].Caller {
				s := p.Sites[site]
				err.Trace.Add(rt.Frame{Func: p.Texts[s.Func], Hidden: s.Hidden, Pos: s.Place})
			}
		}
		if n < size {
			return
		}
	}
}

func (p *Program) site(pc uintptr) int32 {
	site, known := p.siteAt[pc]
	if known {
		return site
	}
	switch frame, _ := runtime.CallersFrames([]uintptr{pc}).Next(); {
	case strings.HasSuffix(frame.File, SiteFile):
		site = int32(frame.Line - 1)
	case strings.HasSuffix(frame.Function, ".(*Program).Protect"):
		site = atProtect
	}
	if p.siteAt == nil {
		p.siteAt = map[uintptr]int32{}
	}
	p.siteAt[pc] = site
	return site
}

func (p *Program) locate(pos int32) rt.Location {
	at := p.Places[pos]
	return rt.Location{
		File: p.Texts[at.File], Line: int(at.Line), Column: int(at.Column),
		Snippet: p.Texts[at.Source] + p.Texts[at.Caret],
	}
}
