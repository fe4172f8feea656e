package profile

import (
	"bytes"

	"github.com/google/pprof/profile"
)

// Pprof returns the profile as a file for `go tool pprof`.
func (p Profile) Pprof() ([]byte, error) {
	wall := &profile.ValueType{Type: "wall", Unit: "nanoseconds"}
	out := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, wall}, PeriodType: wall, Period: int64(period),
		TimeNanos: p.Start.UnixNano(), DurationNanos: int64(p.Duration),
		Mapping: []*profile.Mapping{{ID: 1, HasFunctions: true, HasFilenames: true, HasLineNumbers: true}},
	}
	functions, locations := map[Call]*profile.Function{}, map[Call]*profile.Location{}
	for _, stack := range p.Stacks {
		sample := &profile.Sample{Value: []int64{stack.Samples, int64(stack.Time)}}
		for _, call := range stack.Calls {
			fn := call.function()
			if functions[fn] == nil {
				// With a system name of its own, pprof would take the <> of a lambda for a C++ template.
				functions[fn] = &profile.Function{ID: uint64(len(functions) + 1), Name: call.Func, Filename: call.File.Name}
				out.Function = append(out.Function, functions[fn])
			}
			if locations[call] == nil {
				lines := []profile.Line{{Function: functions[fn], Line: int64(call.Line)}}
				locations[call] = &profile.Location{ID: uint64(len(locations) + 1), Mapping: out.Mapping[0], Line: lines}
				out.Location = append(out.Location, locations[call])
			}
			sample.Location = append(sample.Location, locations[call])
		}
		out.Sample = append(out.Sample, sample)
	}
	var file bytes.Buffer
	err := out.Write(&file)
	return file.Bytes(), err
}
