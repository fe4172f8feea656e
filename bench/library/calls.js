// The twin of calls.hako, for the calls that Node.js has too.
const fs = require("fs");
let sink = 0;

/** @type {(name: string, items: number, work: () => unknown) => void} */
function time(name, items, work) {
  for (const warm = performance.now() + 10; performance.now() < warm; ) sink = work();
  const start = performance.now();
  let calls = 0;
  for (let batch = 1; performance.now() - start < 60; batch *= 2) {
    for (let i = 0; i < batch; i++) sink = work();
    calls += batch;
  }
  console.log(name + "\t" + (((performance.now() - start) * 1e6) / calls / items).toFixed(2));
}

/** @type {(n: number) => number[]} */
function numbers(n) {
  const all = [];
  for (let i = 0, x = 1; i < n; i++) all.push((x = ((x * 48271) % 2147483647) | 0));
  return all;
}

/** @type {(n: number) => void} */
function arrays(n) {
  const a = numbers(n);
  time("map", n, () => a.map((x) => x * 2).length);
  time("filter", n, () => a.filter((x) => x % 8 === 0).length);
  time("reduce", n, () => a.reduce((sum, x) => sum + x, 0));
  time("for x in", n, () => {
    let sum = 0;
    for (const x of a) sum += x;
    return sum;
  });
  time("find", n, () => a.find((x) => x < 0));
  time("any", n, () => a.some((x) => x < 0));
  time("all", n, () => a.every((x) => x > 0));
  time("sort(f)", n, () => a.slice().sort((x, y) => x - y)[0]);
  const words = a.map((x) => "w" + x);
  time("sort(f), Strings", n, () => words.slice().sort((x, y) => (x < y ? -1 : x > y ? 1 : 0)).length);
  time("new ArrayBox(n, v)", n, () => new Array(n).fill(1).length);
  time("concat", 2 * n, () => a.concat(a).length);
  time("copy", n, () => a.slice().length);
  const m = new Map(words.map((word) => [word, 1]));
  time("copy of a map", n, () => new Map(m).size);
  time("get(key, fallback)", n, () => words.reduce((sum, word) => sum + (m.get(word) ?? 0), 0));
  time("toFixed", n, () => a.reduce((sum, x) => sum + (x / 7).toFixed(2).length, 0));
  time("max", n, () => a.reduce((most, x) => Math.max(most, x), 0));
}

/** @type {(n: number) => void} */
function text(n) {
  const s = "aé漢 12-34\n".repeat(n / 10);
  time("chars", n, () => [...s].length);
  time("codePointAt", n, () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += s.codePointAt(i);
    return sum;
  });
  time("fromCodePoint", n, () => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += String.fromCodePoint(0x3000 + (i % 100)).length;
    return sum;
  });
  // Reading a character makes V8 write the string out.
  time("padStart, padEnd", n, () => "a".padStart(n / 2).padEnd(n).charCodeAt(0));
  time("repeat", n, () => "a".repeat(n).charCodeAt(0));
  const spaces = " ".repeat(n / 2) + "a" + " ".repeat(n / 2);
  time("trimStart, trimEnd", n, () => spaces.trimStart().trimEnd().length);
  time("lines", n, () => s.split(/\r?\n/).length);
  const last = "a".repeat(n - 5) + "12-34";
  time("captures", n, () => new RegExp("(\\d+)-(\\d+)").exec(last).length);
  time("findAll", n, () => s.match(/(\d+)-(\d+)/g).length);
  time("split by a regex", n, () => s.split(/\d+-\d+/).length);
}

/** @type {(n: number) => void} */
function data(n) {
  const records = numbers(n).map((x) => ({ active: x % 2 === 0, id: x, name: "user " + x, score: (x % 1000) / 8, tags: ["a", "b\n"] }));
  const json = JSON.stringify(records);
  time("Json.parse", n, () => JSON.parse(json).length);
  time("Json.stringify", n, () => JSON.stringify(records).length);
}

/** @type {(n: number, folder: string) => void} */
function files(n, folder) {
  const content = ("x".repeat(99) + "\n").repeat(n);
  const path = folder + "/text";
  time("Fs.write", n, () => (fs.writeFileSync(path + ".new", content), fs.renameSync(path + ".new", path)));
  time("Fs.read", n, () => fs.readFileSync(path, "utf8").length);
  time("Fs.append, remove", n, () => (fs.appendFileSync(path, content), fs.unlinkSync(path)));
  const tree = folder + "/" + n;
  fs.mkdirSync(tree);
  for (let i = 0; i < n / 10; i++) fs.appendFileSync(tree + "/" + i, "");
  time("Fs.list", n / 10, () => fs.readdirSync(tree).length);
  time("Fs.walk", n / 10, () => fs.readdirSync(tree, { recursive: true }).length);
  const one = tree + "/0";
  time("Fs.exists, isDir, size, modified", 4, () => fs.existsSync(one) && !fs.statSync(one).isDirectory() && fs.statSync(one).size + fs.statSync(one).mtimeMs);
  time("Fs.mkdir, rename, remove", 3, () => (fs.mkdirSync(tree + "/a"), fs.renameSync(tree + "/a", tree + "/b"), fs.rmdirSync(tree + "/b")));
}

for (const n of [10, 10000, 100000]) {
  arrays(n);
  text(n);
  data(n);
  files(n, process.argv[2]);
}
