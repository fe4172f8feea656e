package op

import "iter"

// OpenClasses says, by class ID less one, whether some setfield in the code may give an
// instance a field that it has no slot for.
func (d *Decls) OpenClasses(code iter.Seq2[*Func, *Instr]) []bool {
	open := make([]bool, len(d.classes))
	anywhere := map[string]bool{} // the fields that are set on an instance of unknown class
	for f, in := range code {
		if in.Op != SetField || !f.TypeOf(in.Args[0]).May(Instances) {
			continue
		}
		if c := d.ClassOf(f.TypeOf(in.Args[0])); c == nil {
			anywhere[in.Name] = true
		} else if c.lacks(in.Name) {
			open[c.ID-1] = true
		}
	}
	for i, c := range d.classes {
		open[i] = !c.Variant && (open[i] || c.lacksAny(anywhere))
	}
	return open
}

func (c *Class) lacks(field string) bool { return c.Slot(field) < 0 && !c.HasGetter(field) }

// lacksAny stops at the first field that c lacks, so its time is bounded by the size of c.
func (c *Class) lacksAny(fields map[string]bool) bool {
	for field := range fields {
		if c.lacks(field) {
			return true
		}
	}
	return false
}
