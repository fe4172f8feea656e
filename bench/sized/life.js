const SIZE = 4;

class Random {
  constructor(seed) { this.seed = seed; }
  below(n) {
    this.seed = (this.seed * 1103 + 12345) % 999983;
    return this.seed % n;
  }
}

function step(cells) {
  const neighbours = new Map();
  for (const cell of cells.values()) {
    for (let dx = -1; dx < 2; dx++) {
      for (let dy = -1; dy < 2; dy++) {
        if (dx === 0 && dy === 0) continue;
        const key = (cell[0] + dx) * 100003 + cell[1] + dy;
        const seen = neighbours.get(key);
        if (seen === undefined) neighbours.set(key, [cell[0] + dx, cell[1] + dy, 1]); else seen[2] += 1;
      }
    }
  }
  const next = new Map();
  for (const [key, cell] of neighbours) {
    if (cell[2] === 3 || cell[2] === 2 && cells.has(key)) next.set(key, cell);
  }
  return next;
}

const random = new Random(41);
let total = 0;
for (let round = 0; round < SIZE; round++) {
  let cells = new Map();
  for (let i = 0; i < 2500; i++) {
    const x = random.below(79);
    const y = random.below(83);
    cells.set(x * 100003 + y, [x, y, 0]);
  }
  for (let generation = 0; generation < 60; generation++) cells = step(cells);
  total += cells.size;
}
console.log(String(total));
