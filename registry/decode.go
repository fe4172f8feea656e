package registry

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/internal/util/tomlfile"
)

// maxUnknownKeys is how many unknown keys of one file are reported. Finding the
// line of each takes a pass over the file.
const maxUnknownKeys = 20

// A decoder reads one TOML file a table at a time. The library's own decoding
// into structs would match keys in any letter case, and name no line for a key
// that matches nothing.
type decoder struct {
	file string
	text string
	meta toml.MetaData

	err         error // the first syntax error, or value of the wrong type
	unknownKeys []error
}

// A table is a TOML table whose values have not been decoded yet.
type table map[string]toml.Primitive

// fields maps each key that a table may have to a pointer that takes its value.
type fields map[string]any

// parse returns the top-level table of a file.
func (d *decoder) parse() (top table) {
	var err error
	if d.meta, err = tomlfile.Decode(d.text, &top); err != nil {
		d.fail(err)
	} else {
		d.checkTables()
	}
	return top
}

func (d *decoder) fail(err error) {
	if d.err != nil {
		return
	}
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		d.err = fmt.Errorf("%s:%d:%d: %s", d.file, syntax.Position.Line, syntax.Position.Col, syntax.Message)
	} else {
		d.err = fmt.Errorf("%s: %s", d.file, strings.TrimPrefix(err.Error(), "toml: "))
	}
}

// checkTables refuses a list or a plain value where a table belongs, which the
// library would take for an empty table.
func (d *decoder) checkTables() {
	for _, key := range d.meta.Keys() {
		isTable := len(key) <= 2 && (key[0] == "pass" || key[0] == "group" || key[0] == "pipeline")
		if key[0] == "pipeline" && len(key) > 2 {
			isTable = len(key) == 3 && slices.Contains([]string{"replace", "before", "after", "options"}, key[2]) ||
				len(key) == 4 && key[2] == "options"
		}
		if isTable && d.meta.Type(key...) != "Hash" {
			d.fail(fmt.Errorf("%s must be a table, such as { name = ... }", key))
		}
	}
}

// decode stores the values of a table. Owner names the table in messages, as in
// "group tidy", and is empty for the top level.
func (d *decoder) decode(owner string, t table, into fields) {
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if into[key] == nil {
			d.unknownKey(owner, key, t[key], into)
		} else if err := d.meta.PrimitiveDecode(t[key], into[key]); err != nil {
			d.fail(err)
		}
	}
}

func (d *decoder) unknownKey(owner, key string, value toml.Primitive, known fields) {
	if len(d.unknownKeys) == maxUnknownKeys {
		return
	}
	problem := fmt.Sprintf("unknown key %q", key)
	if key == "default" {
		problem = `the key "default" belongs at the top of the file, above every table`
	} else if near := spell.Nearest(key, slices.Sorted(maps.Keys(known))); near != "" {
		problem += fmt.Sprintf("; did you mean %q?", near)
	}
	if owner != "" {
		problem = owner + ": " + problem
	}
	d.unknownKeys = append(d.unknownKeys, fmt.Errorf("%s:%d: %s", d.file, d.line(value), problem))
}

// line returns a line on which a value is written.
func (d *decoder) line(value toml.Primitive) int {
	line := d.position(value).Line
	var inner table
	if line == 0 && d.meta.PrimitiveDecode(value, &inner) == nil && len(inner) > 0 {
		// A table that only a dotted key implies has no position, but its keys do.
		return d.line(inner[slices.Min(slices.Collect(maps.Keys(inner)))])
	}
	return line
}

// position decodes into a type that always fails, because the library tells
// positions only in its errors.
func (d *decoder) position(value toml.Primitive) toml.Position {
	refusal, _ := errors.AsType[toml.ParseError](d.meta.PrimitiveDecode(value, &undecodable{}))
	return refusal.Position
}

type undecodable struct{}

func (*undecodable) UnmarshalTOML(any) error { return errors.ErrUnsupported }
