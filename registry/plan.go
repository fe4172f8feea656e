package registry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/go-multierror"

	"github.com/hkc/hkc/irdefs"
)

// MaxPlanSize is how many steps a plan may come to, with every group expanded
// and every repeat taken in full.
const MaxPlanSize = 10_000

// A Request says which passes to plan, and for what input and output.
type Request struct {
	// Pipeline names a pipeline; empty stands for the default one. If Passes is
	// not nil, it is an unnamed pipeline of passes and @groups to use instead.
	Pipeline string
	Passes   []string

	// From is the language of the input.
	From *irdefs.Language

	// Prelude, if not nil, runs first on input in its IR, which then need be in
	// the language From only afterwards.
	Prelude *Implied

	// Postlude continues a pipeline that ends short of the IR To. Each group leads
	// from one IR to the next. A pipeline that lists such passes itself is cut
	// short where they are not wanted.
	Postlude []*Implied

	// Continue asks for the whole postlude when To is nil.
	Continue bool

	// Open is for input, such as IR text, of which more may be true than From
	// says. What a pass requires, and nothing before it establishes, is then
	// required of the input. A named pipeline is entered at its first step
	// that the input is ready for.
	Open bool

	// To, if not nil, is the IR in which the plan must end. A pipeline that goes
	// on into another IR is refused, since its last passes would have no effect.
	To *irdefs.IR

	// Truncate drops those last passes instead, for a caller that only wants to
	// look at the program in the IR To.
	Truncate bool

	// Needs must be in force at the end, in the IR To. They are checked there even if the
	// checker is off.
	Needs []*irdefs.Invariant
}

// A Plan is a pipeline that has been expanded and checked. It never changes,
// so goroutines may share it.
type Plan struct {
	Steps []Step

	// From and To are the IRs of the input and the output.
	From, To *irdefs.IR

	// Assumes lists what must be true of the input, once any prelude has run.
	Assumes []*irdefs.Invariant

	// Skipped counts the steps that [Request.Open] left out, as leading up to
	// the input's IR.
	Skipped int

	needs   []*irdefs.Invariant
	entered *irdefs.Language // the input's language, if [Request.Open] lets the run start at a later step

	prelude      []Step
	preludeGives []*irdefs.Invariant
	open         bool
}

// A Step is a pass with its options, or else a group of steps that runs until
// nothing changes, at most Repeat times.
type Step struct {
	Pass    *Pass
	Options Options

	Group  string
	Repeat int
	Steps  []Step

	// Occurrence counts from one among the steps with this pass or group, in the whole
	// pipeline with its implied groups. It is zero if there is only one. See [Step.Name].
	Occurrence int
}

// Passes returns the passes in order. Those of a repeated group appear once.
func (p *Plan) Passes() []*Pass { return appendPasses(nil, p.Steps) }

// Checks reports whether the invariants are among those of [Request.Needs], and so
// are checked of every result.
func (p *Plan) Checks(invariants []*irdefs.Invariant) bool {
	return len(union(p.needs, invariants)) == len(p.needs)
}

// Cut returns the plan up to its last step that gives an IR, and the rest. The plan
// must come to that IR.
func (p *Plan) Cut(ir *irdefs.IR) (head, rest *Plan) {
	end, first := stepsUpTo(ir, p.Steps), *p
	first.Steps, first.To, first.needs = p.Steps[:end], ir, nil
	return &first, &Plan{Steps: p.Steps[end:], From: ir, To: p.To, needs: p.needs}
}

// stepsUpTo counts the steps up to the last that gives an IR.
func stepsUpTo(ir *irdefs.IR, steps []Step) int {
	end := len(steps)
	for end > 0 && steps[end-1].to() != ir {
		end--
	}
	return end
}

func appendPasses(passes []*Pass, steps []Step) []*Pass {
	for _, s := range steps {
		if s.Pass != nil {
			passes = append(passes, s.Pass)
		}
		passes = appendPasses(passes, s.Steps)
	}
	return passes
}

// Plan expands a pipeline and checks it against the contracts of its passes.
// The error is a [multierror.Error] of every fault found.
func (r *Registry) Plan(config *Config, request Request) (*Plan, error) {
	r, err := r.With(config)
	if err != nil {
		return nil, err
	}
	p := &planner{Registry: r, config: config, reported: map[string]bool{}, entered: map[string]bool{}}
	for _, err := range config.unknownKeys {
		p.report(err)
	}

	p.expandImplied(request)
	var steps []Step
	var options map[string]Options
	where, known := "pass list", true
	if request.Passes != nil {
		steps = p.expandList(where, request.Passes, nil)
	} else if name := cmp.Or(request.Pipeline, config.byDefault); config.pipelines[name] != nil {
		where = config.pipelines[name].where
		steps, options = p.expandPipeline(config.pipelines[name])
	} else {
		p.report(unknown("pipeline", name, config.Pipelines()))
		known = false
	}
	if p.expanded > MaxPlanSize || fullSize(steps) > MaxPlanSize ||
		slices.ContainsFunc(p.implied, func(g impliedSteps) bool { return fullSize(g.steps) > MaxPlanSize }) {
		p.faultf(where, "groups and repeats expand to more than the limit of %d steps", MaxPlanSize)
		known = false
	}

	plan := &Plan{From: request.From.IR, Assumes: request.From.Invariants()}
	if known {
		p.number(steps)
		plan.Steps = flatten(nil, steps, options)
		p.addPostlude(plan, request, options)
		if request.Open && request.Passes == nil {
			plan.enter(request.From)
		}
		p.check(where, plan, request)
		p.addPrelude(plan, request, options)
	}
	if p.faults != nil {
		p.faults.ErrorFormat = oneALine
		return nil, p.faults
	}
	return plan, nil
}

// A planner is the state of one call of [Registry.Plan].
type planner struct {
	*Registry
	config     *Config
	implied    []impliedSteps
	hasPrelude bool // whether the first of those is a prelude

	faults   *multierror.Error
	reported map[string]bool

	expanded int             // steps made so far
	path     []string        // the groups and pipelines being expanded, outermost first
	entered  map[string]bool // the same, by their place in the configuration
	inFirst  bool            // whether the names being expanded are from the first file
	gaps     bool            // whether a fault left unknown steps out of the plan
}

// report records a fault, once however often its group is used.
func (p *planner) report(err error) {
	if text := err.Error(); !p.reported[text] {
		p.reported[text] = true
		p.faults = multierror.Append(p.faults, err)
	}
}

func (p *planner) faultf(where, format string, args ...any) {
	p.report(fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...)))
}

// fullSize counts the passes that steps may run, up to just above the limit.
func fullSize(steps []Step) int {
	size := 0
	for _, s := range steps {
		if s.Pass != nil {
			size++
		}
		size = min(size+s.Repeat*fullSize(s.Steps), MaxPlanSize+1)
	}
	return size
}

// flatten replaces each group that doesn't repeat by its steps, and gives each
// pass its options.
func flatten(flat, steps []Step, options map[string]Options) []Step {
	for _, s := range steps {
		if s.Pass != nil {
			s.Options = overlay(options[s.Pass.Name], s.Options)
			flat = append(flat, s)
		} else if s.Repeat == 1 {
			flat = flatten(flat, s.Steps, options)
		} else if s.Steps = flatten(nil, s.Steps, options); len(s.Steps) > 0 {
			flat = append(flat, s)
		}
	}
	return flat
}

// overlay returns the options of a pass with those of one occurrence laid over them.
func overlay(common, own Options) Options {
	if len(own) == 0 {
		return common
	}
	all := Options{}
	maps.Copy(all, common)
	maps.Copy(all, own)
	return all
}

// endIn makes a plan end in the IR that a request wants, or reports why it cannot.
func (p *planner) endIn(where string, plan *Plan, request Request) {
	ir := request.To
	if request.inPostlude(ir) && !request.inPostlude(plan.To) && plan.To != request.Postlude[0].From.IR {
		ir, request.Truncate = request.Postlude[0].From.IR, false // the pipeline itself need go no further
	}
	end := stepsUpTo(ir, plan.Steps)
	if end == 0 && plan.From != ir {
		p.faultf(where, "ends in %s and never gives %s%s", plan.To.Name, ir.Name, p.route(plan.To, ir))
	} else if end < len(plan.Steps) && !request.Truncate && !request.inPostlude(plan.To) {
		dropped := passNames(appendPasses(nil, plan.Steps[end:]))
		p.faultf(where, "must end in %s, but goes on to %s, so %s would have no effect%s",
			ir.Name, plan.To.Name, list(dropped, "and"), p.route(plan.To, ir))
	}
	plan.Steps, plan.To = plan.Steps[:end], ir
}

func (s Step) from() *irdefs.IR {
	if s.Pass == nil {
		return s.Steps[0].from()
	}
	return s.Pass.From
}

func (s Step) to() *irdefs.IR {
	if s.Pass == nil {
		return s.Steps[len(s.Steps)-1].to()
	}
	return s.Pass.To
}
