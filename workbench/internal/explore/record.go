package explore

import (
	"encoding/json"
	"io"
)

// A record is all that the page shows. Source lines are numbered from 1, straight
// through the files, and everything else refers to them by a place.
type record struct {
	Compiler   string      `json:"compiler"`
	Files      []file      `json:"files"`
	Stages     []stage     `json:"stages"`
	Funcs      []*function `json:"-"` // see [record.encode]
	Invariants []invariant `json:"invariants"`

	// Place 0 is nowhere, and a call comes before the places that it inlined.
	Places []place `json:"places"`
}

// encode writes the record as a line of JSON, and then each function as another. The text
// of the whole, which may take tens of megabytes, is thus never in memory.
func (r *record) encode(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(r)
	for i := 0; i < len(r.Funcs) && err == nil; i++ {
		err = encoder.Encode(r.Funcs[i])
	}
	return err
}

// A place is a source line, a position on that line, and the place of the call
// through which the code was inlined.
type place [3]int

type file struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A stage is the input, or the program after one run of a pass.
type stage struct {
	Pass   string `json:"pass"` // as in "dce#2"; empty for the input
	Doc    string `json:"doc"`
	Round  int    `json:"round"`
	IR     string `json:"ir"`
	Micros int64  `json:"micros"`

	// Indexes into [record.Invariants].
	Requires    []int `json:"requires"`
	Establishes []int `json:"establishes"`
	InForce     []int `json:"inForce"`

	Remarks []note `json:"remarks"`
	Faults  []note `json:"faults"`
}

type invariant struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
}

// A note is a remark, a violation or a panic.
type note struct {
	Place   int    `json:"place"`
	Message string `json:"message"`
	Func    string `json:"func,omitempty"`
	Instr   string `json:"instr,omitempty"`
}

// A function is the history of one name. A version lasts until the next.
type function struct {
	Name     string    `json:"name"`
	Versions []version `json:"versions"`
}

// A version is a function's text, as a difference from the version before. One
// without runs says that the function is gone.
type version struct {
	Stage int `json:"stage"`

	// Runs holds pairs of a start and a length. Each takes lines from the version
	// before, or the next of Lines if its start is [fresh].
	Runs   []int    `json:"runs,omitempty"`
	Lines  []string `json:"lines,omitempty"`
	Places []int    `json:"places,omitempty"` // of Lines

	// Moved says that the text is as it was, and only positions have changed.
	Moved bool `json:"moved,omitempty"`

	// Blocks is the control-flow graph, as [blocksOf] gives it.
	Blocks []int `json:"blocks,omitempty"`
}

// fresh is the start of a run of new lines.
const fresh = -1
