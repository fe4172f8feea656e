package resolve

import (
	"maps"
	"slices"
	"sync"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs/ast"
)

// fields is what the whole program does with field names. Any code may assign any
// field to any instance, so only a name that occurs nowhere is sure to be wrong.
type fields struct {
	declared map[string]bool // by some box, as a field or a property
	assigned map[string]bool // by some code or initialiser, or computed by a property
	reads    []fieldRead     // of names that were not assigned so far
}

type fieldRead struct {
	unit       *Unit
	node       *ast.Node
	ofInstance bool // whether the object is sure to be one
}

func (r *resolver) noteRead(n *ast.Node) {
	runsLater := r.input != nil && (r.unit != r.input || !r.inScript) // a later input may assign the field
	if r.hasBoxes && !runsLater && !r.unreachable && !r.assigned[n.Name] {
		r.reads = append(r.reads, fieldRead{r.unit, n, r.boxOf(n.Object()) != nil})
	}
}

// checkFields binds each read of a field that no instance can have. The object
// may be a map, so the read is an error only when it meets an instance.
func (r *resolver) checkFields() {
	unknown := map[string]*Symbol{}
	known := sync.OnceValue(func() []string {
		return slices.AppendSeq(slices.Collect(maps.Keys(r.declared)), maps.Keys(r.assigned))
	})
	for _, read := range r.reads {
		n := read.node
		switch {
		case r.assigned[n.Name] || r.anyMethods[n.Name] != nil || isInstanceMethod(n.Name): // naming a method gives null
		case r.declared[n.Name]:
			if read.ofInstance {
				r.warnf(n.Pos, "nothing assigns field '%s', so it is always null", n.Name).
					suggest(n.Name, func() []string { return slices.Collect(maps.Keys(r.assigned)) })
			}
		default:
			if unknown[n.Name] == nil {
				unknown[n.Name] = &Symbol{Kind: UnknownField, Name: "Unknown field '" + n.Name + "': no box declares it and nothing assigns it"}
				if len(unknown) <= maxReports { // each hint is a search of all names
					if hint := spell.Hint(n.Name, known()); hint != "" {
						unknown[n.Name].Name += "; " + hint
					}
				}
			}
			r.unit = read.unit
			if s := r.bind(n, unknown[n.Name]); read.ofInstance {
				r.warnf(n.Pos, "%s", s.Name)
			}
		}
	}
}
