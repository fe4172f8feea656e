package main

import (
	"math/rand/v2"
	"regexp"
)

// templates holds the ways to write a statement (S), an expression (E), an atom (A) and
// a variable (V). Each loop ends, since nothing else assigns to its counter.
var templates = map[string][]string{
	"S": {"(print E)", "(set V E)", "(let V E)", "(print V)", "(if E (do\nS\nS\n) (do\nS\n))", "(if E (do\nS\n))",
		"(for V 0 3 (do\nS\nS\n))", "(do (let n 2) (while n (do (set n (- n 1))\nS\n)))"},
	"E": {"A", "A", "A", "A", "(+ E E)", "(- E E)", "(* E A)", "(/ E A)", "(< E E)", "(= E A)", "(neg E)", "(not E)"},
	"A": {"V", "V", "V", "0", "1", "2", "7"},
	"V": {"a", "b"},
}

// generate returns a random program.
func generate(seed uint64) string {
	random, text := rand.New(rand.NewPCG(seed, 0)), "(program\n(let a 3)\n(let b -5)\nS\nS\nS\nS\n)\n"
	for round, holes := 0, regexp.MustCompile("[SEAV]"); holes.MatchString(text); round++ {
		text = holes.ReplaceAllStringFunc(text, func(hole string) string {
			if round > 4 { // the first four ways of each are small
				return templates[hole][random.IntN(min(4, len(templates[hole])))]
			}
			return templates[hole][random.IntN(len(templates[hole]))]
		})
	}
	return text
}
