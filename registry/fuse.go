package registry

import "slices"

// watched reports whether anyone needs the whole program as it is between two passes.
func (x *execution) watched() bool { return len(x.Observers) > 0 || x.Audit }

// runFused is [execution.runSteps] for a run that nobody watches. It gathers stages for as long
// as the passes take one function at a time, and runs them in one sweep. The check after a pass
// over the whole program opens the next sweep.
func (x *execution) runFused(steps []Step) (changed bool, err error) {
	flush := func() {
		var lastChange int
		lastChange, err = x.flush()
		changed = changed || lastChange >= 0
	}
	for _, step := range steps {
		if step.perFunc() {
			x.pending = append(x.pending, x.begin(step))
			continue
		}
		if flush(); err != nil {
			return false, err
		}
		var did bool
		if step.Pass != nil {
			did, err = x.runPass(step, 0)
		} else if slices.ContainsFunc(step.Steps, func(s Step) bool { return !s.perFunc() }) {
			did, err = x.repeat(step)
		} else {
			did, err = x.repeatFused(step)
		}
		if changed = changed || did; err != nil {
			return false, err
		}
	}
	flush()
	return changed, err
}

func (s Step) perFunc() bool { return s.Pass != nil && s.Pass.PerFunc() }

// flush runs the pending stages.
func (x *execution) flush() (lastChange int, err error) {
	stages := x.pending
	x.pending = x.pending[:0]
	c := &Context{workers: x.Workers}
	lastChange, fault := x.sweep(c, stages)
	if err := x.conclude(c, fault); err != nil {
		return -1, err
	}
	return lastChange, x.ctx.Err()
}

// repeatFused runs every round of a group in one sweep. A round that leaves a function alone is
// its last, as no later one would be given it.
func (x *execution) repeatFused(group Step) (changed bool, err error) {
	start, size := x.index, len(group.Steps)
	x.pending = slices.Grow(x.pending, group.Repeat*size)
	for range group.Repeat {
		for _, step := range group.Steps {
			x.pending = append(x.pending, x.begin(step))
		}
		x.pending[len(x.pending)-1].endsARound = true
	}
	lastChange, err := x.flush()
	changing := (lastChange + size) / size // how many rounds changed something
	x.index = start + min(changing+1, group.Repeat)*size
	return lastChange >= 0, err
}
