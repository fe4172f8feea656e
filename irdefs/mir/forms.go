package mir

import "github.com/hkc/hkc/irdefs"

// Forms implements [irdefs.FormLister].
func (f *Func) Forms() (forms irdefs.FormSet) {
	for _, b := range f.Blocks {
		if len(b.Phis) > 0 {
			forms.Add(Phi)
		}
		for i := range b.Instrs {
			forms.Add(b.Instrs[i].Op)
		}
		forms.Add(b.Kind)
	}
	return forms
}
