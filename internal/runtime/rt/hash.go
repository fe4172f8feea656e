package rt

import "math/bits"

// A map knows each key by one word, which is never zero. Most words are exact: they hold
// the whole key, so that comparing them is comparing keys. Compiled code computes those,
// and the words of Strings of up to 16 bytes.
//
//	an Integer n that fits 63 bits    n<<1 | 1
//	a String of 1 to 7 bytes          its packed bytes<<8 | length<<1
//	any other String                  a digest<<12 | (length+1, at most 255)<<4
//	any other Integer                 a digest<<12
const (
	// MaxExactKey is the length of the longest String whose word is exact.
	MaxExactKey = 7

	// NoWord is the word of no key, and of no empty bucket.
	NoWord = 1<<1 | 1<<63

	exactBits = 1<<4 - 1
	wordSize  = 8
)

func isExact(word uint64) bool { return word&exactBits != 0 }

// KeyWord returns the word of a String in a small map, and whether that is exact. It returns
// 0 for a String that spells an Integer.
func KeyWord(s string) (word uint64, exact bool) {
	if key, word := wordOf(String(s), 0); !key.IsInt() {
		return word, isExact(word)
	}
	return 0, false
}

// wordOf returns the stored form of a map's key, and its word.
func wordOf(key Value, seed uint64) (Value, uint64) {
	n := key.Int()
	if !key.IsInt() {
		s, isInt := key.Str(), false
		if len(s) > 0 && s[0]-FirstOfIntegers <= LastOfIntegers-FirstOfIntegers {
			n, isInt = SpelledInt(s)
		}
		switch length := uint64(len(s)); {
		case isInt:
			key = Int(n)
		case length > MaxExactKey:
			return key, digest(s, seed)<<DigestShift | min(length+1, 255)<<LengthShift
		case length >= 4:
			return key, (load32(s)|load32(s[length-4:])<<(8*(length-4)))<<8 | length<<1
		case length > 0:
			return key, (uint64(s[0])|uint64(s[length/2])<<8|uint64(s[length-1])<<16)<<8 | length<<1
		default:
			return key, 1 << LengthShift
		}
	}
	if n<<1>>1 != n {
		return key, (multiplyFold(uint64(n)^seed, hashPrime) | 1) << DigestShift
	}
	return key, uint64(n)<<1 | 1
}

// The text of every Integer starts with a byte in this range.
const FirstOfIntegers, LastOfIntegers = '-', '9'

// SpelledInt returns the Integer whose display text is s, if there is one.
func SpelledInt(s string) (int64, bool) {
	const maxDigits = 19
	digits, limit, sign := s, uint64(1<<63-1), int64(1)
	if len(s) > 0 && s[0] == '-' {
		digits, limit, sign = s[1:], 1<<63, -1
	}
	if digits == "" || digits[0] == '0' || len(digits) > maxDigits {
		return 0, s == "0"
	}
	var n uint64
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + uint64(digit)
	}
	return sign * int64(n), n <= limit
}

// sameKey compares two stored keys whose words are equal, but not exact.
func sameKey(a, b Value) bool { return a == b || !a.IsInt() && a.Str() == b.Str() }

const hashPrime = 0x9e3779b97f4a7c15

// The digest of a String of 8 to 16 bytes is the two halves of a signed product, xored. Its
// factors are the first eight bytes and the last eight, each xored with the seed and a salt.
const FirstSalt, LastSalt int64 = 0x67037ed1a0b428db, 0x1d8e4e27c47d124f

// The places of the digest and the length in the word of a long String.
const DigestShift, LengthShift = 12, 4

// digest folds a string of at least a word into one, in the manner of wyhash.
func digest(s string, seed uint64) uint64 {
	first, last, state := load64(s), load64(s[len(s)-wordSize:]), seed^uint64(LastSalt)
	for seed ^= uint64(FirstSalt); len(s) > 2*wordSize; {
		state = multiplyFold(first^seed, load64(s[wordSize:])^state) + uint64(len(s))
		if s, first = s[2*wordSize:], 0; len(s) > wordSize {
			first = load64(s)
		}
	}
	a, b := first^seed, last^state
	high, low := bits.Mul64(a, b)
	return (high - uint64(int64(a)>>63)&b - uint64(int64(b)>>63)&a) ^ low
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
