package rt

import (
	"strings"
	"testing"
)

func BenchmarkCountWords(b *testing.B) {
	r, counts := NewRuntime(nil), NewMap()
	syllables := NewArray()
	for syllable := range strings.FieldsSeq("a be cat do e fig go hi i jo key lo me no o pa qua re so to u vim we") {
		syllables.Push(String(syllable))
	}
	seed := int64(1)
	for b.Loop() {
		seed = seed * 48271 % 2147483647
		word, count := r.Concat(syllables.Get(seed%23), syllables.Get(seed%19), syllables.Get(seed%17)), int64(0)
		if counts.Has(word) {
			count = counts.Get(word).Int()
		}
		counts.Set(word, Int(count+1))
	}
}

func BenchmarkAppendCharacters(b *testing.B) {
	r := NewRuntime(nil)
	for b.Loop() {
		s := String("")
		for range 200 {
			s = r.Append(s, String("x"))
		}
	}
}
