const SIZE = 8;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz .";

class Random {
  constructor(seed) { this.seed = seed; }
  below(n) {
    this.seed = (this.seed * 1103 + 12345) % 999983;
    return this.seed % n;
  }
}

function compress(text) {
  const codes = new Map();
  for (let i = 0; i < ALPHABET.length; i++) codes.set(ALPHABET.charAt(i), i);
  const output = [];
  let word = "";
  for (let i = 0; i < text.length; i++) {
    const c = text.charAt(i);
    const longer = word + c;
    if (codes.has(longer)) {
      word = longer;
    } else {
      output.push(codes.get(word));
      codes.set(longer, codes.size);
      word = c;
    }
  }
  output.push(codes.get(word));
  return output;
}

function expand(input) {
  const words = ALPHABET.split("");
  let last = words[input[0]];
  const parts = [last];
  for (let i = 1; i < input.length; i++) {
    const word = input[i] < words.length ? words[input[i]] : last + last.charAt(0);
    parts.push(word);
    words.push(last + word.charAt(0));
    last = word;
  }
  return parts.join("");
}

const random = new Random(9);
const vocabulary = "the quick brown fox jumps over a lazy dog. and runs into every wood".split(" ");
let total = 0;
for (let round = 0; round < SIZE; round++) {
  const words = [];
  for (let i = 0; i < 30000; i++) words.push(vocabulary[random.below(vocabulary.length)]);
  const text = words.join(" ");
  const packed = compress(text);
  if (expand(packed) === text) total += packed.length;
}
console.log(String(total));
