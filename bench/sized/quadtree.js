const SIZE = 40;

class Random {
  constructor(seed) { this.seed = seed; }
  below(n) {
    this.seed = (this.seed * 1103 + 12345) % 999983;
    return this.seed % n;
  }
}

function grow(depth, random) {
  if (depth === 0) {
    const leaf = [];
    for (let i = 0, n = 1 + random.below(4); i < n; i++) leaf.push(random.below(10));
    return leaf;
  }
  const children = [];
  for (let i = 0; i < 4; i++) children.push(grow(depth - 1, random));
  return children;
}

function weigh(tree, depth) {
  let sum = 0;
  for (let i = 0; i < tree.length; i++) sum += depth === 0 ? tree[i] : weigh(tree[i], depth - 1);
  return sum;
}

const random = new Random(5);
let total = 0;
for (let round = 0; round < SIZE; round++) total += weigh(grow(7, random), 7);
console.log(String(total));
