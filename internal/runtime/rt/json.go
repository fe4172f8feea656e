package rt

import (
	"fmt"
	"math"
	"strings"
)

// toJSON returns compact JSON for v, with keys sorted. A value that JSON has no
// form for becomes a string of its display text.
func (r *Runtime) toJSON(v Value) string {
	var w textWriter
	return w.write(v, func(v Value) {
		acyclic := true
		switch v.Kind() {
		case KindArray:
			acyclic = w.open(v, "[", ",", "]", v.Array().Len(), v.Array().Get)
		case KindMap:
			entries := v.Map().sorted()
			acyclic = w.open(v, "{", ",", "}", int64(len(entries)), func(i int64) Value {
				w.add(quoteJSON(entries[i].key.Str()) + ":")
				return entries[i].value
			})
		case KindFloat:
			if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
				v = Null()
			}
			w.add(r.Text(v))
		case KindNull, KindInt, KindBool:
			w.add(r.Text(v))
		default:
			w.add(quoteJSON(r.Text(v)))
		}
		if !acyclic {
			panic(Errorf("cannot convert to JSON: the %s contains itself", r.TypeName(v)))
		}
	})
}

// quoteJSON escapes only what JSON requires. encoding/json would also replace
// the bytes of a string that was cut inside a character.
func quoteJSON(s string) string {
	const special, letters = "\"\\\n\r\t\b\f", `"\nrtbf`
	out := append(make([]byte, 0, len(s)+2), '"')
	for _, c := range []byte(s) {
		if c >= ' ' && c != '"' && c != '\\' {
			out = append(out, c)
		} else if i := strings.IndexByte(special, c); i >= 0 {
			out = append(out, '\\', letters[i])
		} else {
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return string(append(out, '"'))
}
