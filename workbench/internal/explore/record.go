package explore

// A record is all that the page shows. Source lines are numbered from 1, straight
// through the files, and everything else refers to them by a place.
type record struct {
	Files      []file      `json:"files"`
	Stages     []stage     `json:"stages"`
	Funcs      []*function `json:"funcs"`
	Invariants []invariant `json:"invariants"`

	// A place is a line, then the line of each call that it was inlined through.
	// Place 0 is nowhere.
	Places [][]int `json:"places"`
}

type file struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A stage is the input, or the program after one run of a pass.
type stage struct {
	Pass   string `json:"pass"` // empty for the input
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

// A version without lines says that the function is gone.
type version struct {
	Stage  int      `json:"stage"`
	Lines  []string `json:"lines,omitempty"`
	Places []int    `json:"places,omitempty"` // by line
	Blocks []block  `json:"blocks,omitempty"`
}

// A block is a node of the control-flow graph.
type block struct {
	Head     int   `json:"head"` // the line of its label
	End      int   `json:"end"`  // the line of its transfer
	To       []int `json:"to"`   // with two, the first is taken on true
	Fragment int   `json:"fragment,omitempty"`
}
