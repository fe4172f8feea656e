package ast

import "github.com/hkc/hkc/irdefs"

// Forms implements [irdefs.FormLister].
func (d *Decl) Forms() (forms irdefs.FormSet) {
	d.Root.addForms(&forms)
	return forms
}

func (n *Node) addForms(forms *irdefs.FormSet) {
	forms.Add(n.Form)
	for _, kid := range n.Kids {
		kid.addForms(forms)
	}
}
