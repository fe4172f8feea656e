package mirjson

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A file is the functions of an export. The first is the entry.
type file struct {
	funcs []*function
	named map[string]int // how often each name has been asked for
}

// A function is one in the reference's terms. Its parameters are the first
// registers. The format has no globals, so the next register is kept for the
// run's state, which becomes a last parameter of each function that needs it.
type function struct {
	name       string
	params     int
	registers  int
	blocks     [][]instruction
	callers    []*function
	needsState bool
}

// An instruction is a JSON object. That of a call is incomplete until it is
// known whether the callee takes the state.
type instruction struct {
	text string

	callee *function
	dst    int
	args   []int
}

func (f *file) entry() *function { return f.add("main", 1) }

// add adds a function, under a unique name that means nothing to the reader.
func (f *file) add(name string, params int) *function {
	name = strings.Map(func(r rune) rune {
		if r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
	if strings.HasPrefix(name, "main.") { // which the reader would look up as "Main."
		name = "_" + name
	}
	if f.named == nil { // the reader would start at the first, and run the others for every + and ==
		f.named = map[string]int{"Main.main": 1, "AddOperator.apply": 1, "CompareOperator.apply": 1}
	}
	if f.named[name]++; f.named[name] > 1 {
		name += "$" + strconv.Itoa(f.named[name])
	}
	fn := &function{name: name, params: params, registers: params + 1}
	f.funcs = append(f.funcs, fn)
	return fn
}

// needState marks fn, and every function that leads to it.
func (fn *function) needState() {
	for work := []*function{fn}; len(work) > 0; work = work[1:] {
		if !work[0].needsState {
			work[0].needsState, work = true, append(work, work[0].callers...)
		}
	}
}

func (fn *function) arity() int {
	if fn.needsState {
		return fn.params + 1
	}
	return fn.params
}

func (fn *function) fullName() string { return fn.name + "/" + strconv.Itoa(fn.arity()) }

// String returns the JSON, with one instruction a line.
func (f *file) String() string {
	var out strings.Builder
	out.WriteString(`{"functions":[`)
	for i, fn := range f.funcs {
		name, params := fn.fullName(), make([]int, fn.arity())
		if i == 0 { // the entry makes the state
			name, params = fn.name, params[:fn.params]
		}
		for i := range params {
			params[i] = i
		}
		fmt.Fprintf(&out, "%s\n {\"name\":%s,\"params\":%s,\"blocks\":[", comma(i), quote(name), list(params))
		for id, block := range fn.blocks {
			fmt.Fprintf(&out, "%s\n  {\"id\":%d,\"instructions\":[", comma(id), id)
			for j, in := range block {
				out.WriteString(comma(j) + "\n   " + in.within(fn))
			}
			out.WriteString("]}")
		}
		out.WriteString("]}")
	}
	return out.String() + "]}\n"
}

func (in instruction) within(caller *function) string {
	if in.callee == nil {
		return in.text
	}
	if in.callee.needsState {
		in.args = append(in.args, caller.params)
	}
	return callText(in.dst, `"type":"Global","name":`+quote(in.callee.fullName()), in.args)
}

func callText(dst int, callee string, args []int) string {
	return fmt.Sprintf(`{"op":"mir_call","dst":%d,"mir_call":{"callee":{%s},"args":%s}}`, dst, callee, list(args))
}

func comma(index int) string { return ","[:min(index, 1)] }

func list(numbers []int) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ",") }

func quote(s string) string {
	text, _ := json.Marshal(s) // a string always marshals
	return string(text)
}
