package mir

import "github.com/hkc/hkc/irdefs/op"

// Clone returns a copy of f under another name, with the same numbers for its variables and
// blocks. It is in no module yet.
func (f *Func) Clone(name string) *Func {
	clone := &Func{Func: f.Func.Clone(name)}
	storage := make([]Block, len(f.Blocks))
	for i, b := range f.Blocks {
		storage[i] = *b.Clone(func(v op.Value) op.Value { return v }, func(to *Block) *Block { return &storage[to.ID] })
		clone.Append(&storage[i])
	}
	return clone
}
