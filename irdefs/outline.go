package irdefs

// An Outliner is a [Func] with a control-flow graph, which the explorer draws. In its
// text each block starts with a line that ends in a colon.
type Outliner interface {
	// Outline lists the blocks in the order of the text. It leaves out an edge that
	// leads nowhere, in broken IR.
	Outline() []Outline
}

// An Outline is the place of one block in a control-flow graph.
type Outline struct {
	Lines int   // how many follow the label
	To    []int // the successors, by index; of two, the first is taken on true
	Group int   // blocks of one group are drawn together
}
