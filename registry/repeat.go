package registry

import (
	"fmt"
	"slices"
)

// repeat runs a group until it changes nothing.
func (x *execution) repeat(group Step) (changed bool, err error) {
	var start int
	for round := 1; round <= group.Repeat; round++ {
		start = len(x.changers)
		if did, err := x.runSteps(group.Steps, round); err != nil || !did {
			return changed, err
		}
		changed = true
	}
	if x.Remarks && x.held != nil {
		x.held.Remarks = append(x.held.Remarks, unsettled(group, x.changers[start:]))
	}
	return changed, nil
}

// unsettled returns the remark for a group whose last round still changed the program.
func unsettled(group Step, changers []*Pass) Remark {
	var names []string
	for _, pass := range changers {
		if !slices.Contains(names, pass.Name) {
			names = append(names, pass.Name)
		}
	}
	const format = "%s did not settle in %d rounds: in the last, %s still changed the program"
	return Remark{Message: fmt.Sprintf(format, group.Name(), group.Repeat, list(names, "and")), Group: &group}
}
