package rt

import (
	"math/bits"
	"math/rand/v2"
	"strconv"
)

// hashSeed keeps a program's input from choosing keys that collide.
var hashSeed = rand.Uint64()

const (
	hashPrime = 0x9e3779b97f4a7c15
	wordSize  = 8
)

// hashKey returns the stored form of a map's key, and its hash. Among Strings of
// one length up to wordSize, no two have the same hash.
func hashKey(key Value) (Value, uint64) {
	word := uint64(key.Int())
	if !key.IsInt() {
		switch s := key.Str(); {
		case startsLikeInt(s) && spellsInt(s):
			n, _ := strconv.ParseInt(s, 10, 64) // spellsInt has checked it
			key, word = Int(n), uint64(n)
		case len(s) > wordSize:
			word = digest(s)
		case len(s) >= 4:
			word = load32(s) | load32(s[len(s)-4:])<<32
		case s != "":
			word = uint64(s[0])<<16 | uint64(s[len(s)/2])<<8 | uint64(s[len(s)-1]) | uint64(len(s))<<24
		}
	}
	// Each step can be undone, so distinct words stay distinct.
	word = (word ^ hashSeed) * hashPrime
	word = (word ^ word>>32) * hashPrime
	return key, word ^ word>>32
}

// sameKey compares two stored keys whose hashes are equal.
func sameKey(a, b Value) bool {
	if a.IsInt() || b.IsInt() {
		return a == b
	}
	return a.StrLen() == b.StrLen() && (a.StrLen() <= wordSize || a.Str() == b.Str())
}

func startsLikeInt(s string) bool { return s != "" && s[0] <= '9' }

// spellsInt reports whether s is the display text of some Integer.
func spellsInt(s string) bool {
	digits, limit := s, "9223372036854775807"
	if s[0] == '-' {
		digits, limit = s[1:], "9223372036854775808"
	}
	if digits == "" || digits[0] == '0' || len(digits) > len(limit) {
		return s == "0"
	}
	for i := range len(digits) {
		if digits[i]-'0' > 9 {
			return false
		}
	}
	return len(digits) < len(limit) || digits <= limit
}

// digest folds a string longer than a word into one, in the manner of wyhash.
func digest(s string) uint64 {
	state, last := hashSeed*hashPrime+uint64(len(s)), load64(s[len(s)-wordSize:])
	for ; len(s) > 2*wordSize; s = s[2*wordSize:] {
		state = multiplyFold(load64(s)^hashSeed, load64(s[wordSize:])^state)
	}
	first := uint64(0)
	if len(s) > wordSize {
		first = load64(s)
	}
	return multiplyFold(first^hashSeed, last^state)
}

func multiplyFold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
