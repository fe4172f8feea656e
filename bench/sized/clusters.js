const SIZE = 12;

class Random {
  constructor(seed) { this.seed = seed; }
  below(n) {
    this.seed = (this.seed * 1103 + 12345) % 999983;
    return this.seed % n;
  }
}

class List {
  constructor() { this.items = []; }
  add(item) { this.items.push(item); }
  each(visit) {
    for (let i = 0; i < this.items.length; i++) visit(this.items[i]);
  }
  least(cost) {
    let best = null;
    let lowest = 0.0;
    this.each((item) => {
      const c = cost(item);
      if (best === null || c < lowest) { best = item; lowest = c; }
    });
    return best;
  }
}

class Point {
  constructor(x, y) { this.x = x; this.y = y; }
  plus(p) { return new Point(this.x + p.x, this.y + p.y); }
  minus(p) { return new Point(this.x - p.x, this.y - p.y); }
  over(n) { return new Point(this.x / n, this.y / n); }
  norm() { return Math.sqrt(this.x * this.x + this.y * this.y); }
}

class Cluster {
  constructor(centre) { this.centre = centre; this.members = new List(); }
  settle() {
    let sum = this.centre;
    this.members.each((p) => { sum = sum.plus(p); });
    this.centre = sum.over(this.members.items.length + 1.0);
    this.members = new List();
  }
}

const random = new Random(23);
const points = new List();
const clusters = new List();
for (let i = 0; i < 20000; i++) points.add(new Point(random.below(1000) * 0.5, random.below(997) * 0.25));
for (let i = 0; i < 24; i++) clusters.add(new Cluster(points.items[i]));
for (let round = 0; round < SIZE; round++) {
  points.each((p) => clusters.least((c) => c.centre.minus(p).norm()).members.add(p));
  clusters.each((c) => c.settle());
}
let total = 0.0;
clusters.each((c) => { total += c.centre.norm(); });
console.log(String(Math.floor(total * 1000)));
