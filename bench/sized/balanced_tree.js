const SIZE = 10;

class Random {
  constructor(seed) { this.seed = seed; }
  below(n) {
    this.seed = (this.seed * 1103 + 12345) % 999983;
    return this.seed % n;
  }
}

class Node {
  constructor(left, key, value, right) {
    this.left = left;
    this.key = key;
    this.value = value;
    this.right = right;
    this.height = 1 + Math.max(height(left), height(right));
  }
}

function height(node) { return node === null ? 0 : node.height; }

function joined(left, node, right) { return new Node(left, node.key, node.value, right); }

function balanced(left, node, right) {
  const lean = height(left) - height(right);
  if (lean > 1) {
    if (height(left.left) >= height(left.right)) return joined(left.left, left, joined(left.right, node, right));
    const middle = left.right;
    return joined(joined(left.left, left, middle.left), middle, joined(middle.right, node, right));
  }
  if (lean < -1) {
    if (height(right.right) >= height(right.left)) return joined(joined(left, node, right.left), right, right.right);
    const middle = right.left;
    return joined(joined(left, node, middle.left), middle, joined(middle.right, right, right.right));
  }
  return joined(left, node, right);
}

function insert(node, key, value) {
  if (node === null) return new Node(null, key, value, null);
  if (key < node.key) return balanced(insert(node.left, key, value), node, node.right);
  if (key > node.key) return balanced(node.left, node, insert(node.right, key, value));
  return new Node(node.left, key, value, node.right);
}

function find(node, key) {
  while (node !== null) {
    if (key === node.key) return node.value;
    node = key < node.key ? node.left : node.right;
  }
  return 0;
}

const random = new Random(3);
let total = 0;
for (let round = 0; round < SIZE; round++) {
  let tree = null;
  for (let i = 0; i < 15000; i++) tree = insert(tree, random.below(40000), i);
  for (let key = 0; key < 40000; key++) total += find(tree, key);
  total += tree.height;
}
console.log(String(total));
