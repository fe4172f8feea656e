package mir

import "slices"

// Repeats reports whether any code of the program may run many times.
func (m *Module) Repeats() bool {
	return slices.ContainsFunc(m.Funcs, (*Func).HasLoop) || slices.Contains(m.CallGraph().Hot, true)
}

// HotBlocks returns a test of whether a block may run many times: it is in a loop, or in a
// function that is [CallGraph.Hot]. The test is valid until blocks or calls change.
func (m *Module) HotBlocks() func(*Func, *Block) bool {
	hot, inLoop := m.CallGraph().Hot, make([][]bool, len(m.Funcs))
	return func(f *Func, b *Block) bool {
		if !hot[f.Index] && inLoop[f.Index] == nil {
			inLoop[f.Index] = f.spannedByLoops()
		}
		return hot[f.Index] || inLoop[f.Index][b.ID]
	}
}
