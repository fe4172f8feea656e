package difftest

import (
	"math/rand/v2"
	"slices"

	"github.com/hkc/hkc/internal/recipe"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// edits is how many changes Shuffle tries. The plan checker refuses about half.
const edits = 90

// Shuffle returns a random pipeline that the plan checker accepts, and that ends
// in the same IR as base, as fit to encode as that is. Passes are dropped, repeated,
// moved and added, and their options changed. Nothing but their contracts limits that.
func Shuffle(c *workbench.Driver, base *registry.Plan, seed uint64) *registry.Plan {
	random := rand.New(rand.NewPCG(seed, 0))
	plan, passes, all := base, base.Passes(), c.Registry.Passes()
	for range edits {
		edited := edit(random, slices.Clone(passes), all)
		names := make([]string, len(edited))
		for i, pass := range edited {
			names[i] = pass.Name
		}
		if accepted, err := c.Plan(fileName, workbench.Choice{Passes: names}); err == nil && accepted.To == base.To &&
			accepted.Checks(machine.Encodable()) == base.Checks(machine.Encodable()) {
			plan, passes = accepted, edited
		}
	}
	if plan != base {
		options := map[*registry.Pass]registry.Options{}
		for i, step := range plan.Steps {
			if options[step.Pass] == nil {
				options[step.Pass] = randomOptions(random, step.Pass)
			}
			plan.Steps[i].Options = options[step.Pass]
		}
	}
	return plan
}

func edit(random *rand.Rand, passes, all []*registry.Pass) []*registry.Pass {
	from := random.IntN(len(passes))
	pass := passes[from]
	switch random.IntN(6) {
	case 0:
		return slices.Delete(passes, from, from+1)
	case 1:
		passes[from] = all[random.IntN(len(all))]
		return passes
	case 2:
		pass = all[random.IntN(len(all))]
	case 3: // repeated
	default: // moved
		passes = slices.Delete(passes, from, from+1)
	}

	var places []int // where the program is in the IR that the pass takes
	for i := range len(passes) + 1 {
		if i < len(passes) && passes[i].From == pass.From || i > 0 && passes[i-1].To == pass.From {
			places = append(places, i)
		}
	}
	if places == nil {
		return passes
	}
	return slices.Insert(passes, places[random.IntN(len(places))], pass)
}

func randomOptions(random *rand.Rand, pass *registry.Pass) registry.Options {
	options := registry.Options{}
	for _, option := range pass.Options {
		switch name, _, byDefault := option.Declaration(); byDefault := byDefault.(type) {
		case bool:
			options[name] = random.IntN(2) == 0
		case int:
			options[name] = []int{0, 1, byDefault, byDefault, 4 * byDefault}[random.IntN(5)]
		}
	}
	return options
}

// Describe returns a configuration that repeats a plan from [Shuffle].
func Describe(plan *registry.Plan) string {
	var steps recipe.Steps
	for _, step := range plan.Steps {
		if step.Pass != nil {
			steps = append(steps, step)
		}
	}
	text, err := steps.TOML(nil)
	if err != nil {
		return err.Error()
	}
	return text
}
