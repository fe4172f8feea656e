package profile

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
)

// A message is an encoded protocol buffer. Importing pprof's own package would add a tenth to
// every start of hkc, so only the tests use it, to read what this file writes.
type message []byte

func (m message) number(field int, n int64) message {
	return binary.AppendUvarint(binary.AppendUvarint(m, uint64(field)<<3), uint64(n))
}

func (m message) bytes(field int, content []byte) message {
	const lengthDelimited = 2
	return append(binary.AppendUvarint(binary.AppendUvarint(m, uint64(field)<<3|lengthDelimited), uint64(len(content))), content...)
}

// The fields of the messages in pprof's profile.proto, each named after its message.
const (
	profileSampleType, profileSample, profileMapping, profileLocation, profileFunction = 1, 2, 3, 4, 5
	profileString, profileTime, profileDuration, profilePeriodType, profilePeriod      = 6, 9, 10, 11, 12

	typeName, typeUnit                              = 1, 2
	sampleLocation, sampleValue                     = 1, 2
	mappingID, mappingHasFunctions, mappingHasFiles = 1, 7, 8
	mappingHasLines                                 = 9
	locationID, locationMapping, locationLine       = 1, 2, 4
	lineFunction, lineNumber                        = 1, 2
	functionID, functionName, functionFile          = 1, 2, 4
)

// A pprofWriter numbers strings, functions and locations as it first meets them.
type pprofWriter struct {
	out                  message
	strings              map[string]int64
	functions, locations map[Call]int64
}

func (w *pprofWriter) add(field int, content []byte) { w.out = w.out.bytes(field, content) }

func (w *pprofWriter) text(s string) int64 {
	if _, known := w.strings[s]; !known {
		w.strings[s] = int64(len(w.strings))
		w.add(profileString, []byte(s))
	}
	return w.strings[s]
}

func (w *pprofWriter) valueType(name, unit string) message {
	return message{}.number(typeName, w.text(name)).number(typeUnit, w.text(unit))
}

// function gives no system name, with which pprof would take the <> of a lambda for a C++ template.
func (w *pprofWriter) function(call Call) int64 {
	fn := call.function()
	if w.functions[fn] == 0 {
		w.functions[fn] = int64(len(w.functions) + 1)
		w.add(profileFunction, message{}.number(functionID, w.functions[fn]).
			number(functionName, w.text(call.Func)).number(functionFile, w.text(call.File.Name)))
	}
	return w.functions[fn]
}

func (w *pprofWriter) location(call Call) int64 {
	if w.locations[call] == 0 {
		w.locations[call] = int64(len(w.locations) + 1)
		line := message{}.number(lineFunction, w.function(call)).number(lineNumber, int64(call.Line))
		w.add(profileLocation, message{}.number(locationID, w.locations[call]).number(locationMapping, 1).bytes(locationLine, line))
	}
	return w.locations[call]
}

// Pprof returns the profile as a file for `go tool pprof`.
func (p Profile) Pprof() ([]byte, error) {
	w := &pprofWriter{strings: map[string]int64{}, functions: map[Call]int64{}, locations: map[Call]int64{}}
	w.text("") // which the format wants first
	wall := w.valueType("wall", "nanoseconds")
	w.add(profileSampleType, w.valueType("samples", "count"))
	w.add(profileSampleType, wall)
	w.add(profilePeriodType, wall)
	w.add(profileMapping, message{}.number(mappingID, 1).number(mappingHasFunctions, 1).number(mappingHasFiles, 1).number(mappingHasLines, 1))
	w.out = w.out.number(profilePeriod, int64(period)).number(profileTime, p.Start.UnixNano()).number(profileDuration, int64(p.Duration))
	for _, stack := range p.Stacks {
		sample := message{}.number(sampleValue, stack.Samples).number(sampleValue, int64(stack.Time))
		for _, call := range stack.Calls {
			sample = sample.number(sampleLocation, w.location(call))
		}
		w.add(profileSample, sample)
	}

	var file bytes.Buffer
	zip := gzip.NewWriter(&file)
	_, err := zip.Write(w.out)
	err = errors.Join(err, zip.Close())
	return file.Bytes(), err
}
