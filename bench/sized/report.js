const SIZE = 10;

class Random {
  constructor(seed) { this.seed = seed; }
  below(n) {
    this.seed = (this.seed * 1103 + 12345) % 999983;
    return this.seed % n;
  }
}

function render(template, row) {
  let out = "";
  let at = 0;
  for (;;) {
    const open = template.indexOf("{", at);
    if (open < 0) return out + template.substring(at, template.length);
    const close = template.indexOf("}", open);
    out = out + template.substring(at, open) + row.get(template.substring(open + 1, close));
    at = close + 1;
  }
}

const random = new Random(17);
const names = ["ada lovelace", "alan turing", "grace hopper", "edsger dijkstra", "barbara liskov"];
let total = 0;
for (let round = 0; round < SIZE; round++) {
  const lines = ["id, name, item, amount"];
  for (let i = 0; i < 6000; i++) {
    lines.push("" + i + ", " + names[random.below(5)] + ", part-" + random.below(900) + ", " + random.below(5000));
  }
  const rows = lines.join("\n").split("\n");
  const heads = rows[0].split(", ");
  const page = [];
  for (let r = 1; r < rows.length; r++) {
    const cells = rows[r].split(",");
    const row = new Map();
    for (let c = 0; c < cells.length; c++) row.set(heads[c], cells[c].trim());
    row.set("name", row.get("name").toUpperCase());
    total += Number(row.get("amount"));
    page.push(render("<li id=r{id}><b>{name}</b> bought {item} for {amount}</li>", row));
  }
  total += page.join("\n").length;
}
console.log(String(total));
