const SIZE = 12;
const PUZZLE = "800000000003600000070090200050007000000045700000100030001000068008500010090000400";

class Solver {
  constructor(text, shift) {
    this.grid = [];
    this.steps = 0;
    for (let row = 0; row < 9; row++) {
      const cells = [];
      for (let column = 0; column < 9; column++) {
        const digit = text.charCodeAt(9 * row + column) - 48;
        cells.push(digit === 0 ? 0 : 1 + (digit + shift) % 9);
      }
      this.grid.push(cells);
    }
  }
  taken(row, column) {
    let mask = 0;
    for (let i = 0; i < 9; i++) {
      mask = mask | 1 << this.grid[row][i] | 1 << this.grid[i][column];
      mask = mask | 1 << this.grid[(row / 3 | 0) * 3 + (i / 3 | 0)][(column / 3 | 0) * 3 + i % 3];
    }
    return mask;
  }
  solve() {
    this.steps += 1;
    let best = null;
    for (let row = 0; row < 9; row++) {
      for (let column = 0; column < 9; column++) {
        if (this.grid[row][column] !== 0) continue;
        const mask = this.taken(row, column);
        let free = 0;
        for (let digit = 1; digit < 10; digit++) free += 1 - (mask >> digit & 1);
        if (best === null || free < best.free) best = { row, column, mask, free };
      }
    }
    if (best === null) return true;
    for (let digit = 1; digit < 10; digit++) {
      if ((best.mask >> digit & 1) === 1) continue;
      this.grid[best.row][best.column] = digit;
      if (this.solve()) return true;
    }
    this.grid[best.row][best.column] = 0;
    return false;
  }
}

let total = 0;
for (let round = 0; round < SIZE; round++) {
  const solver = new Solver(PUZZLE, round % 3);
  if (solver.solve()) total += solver.steps + solver.grid[0][1];
}
console.log(String(total));
