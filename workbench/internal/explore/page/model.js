// The record of a compilation, as record.go describes it, and questions about it.

async function loadModel() {
  const text = atob(byId("record").textContent), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [record, ...funcs] = (await new Response(json).text()).trimEnd().split("\n").map(line => JSON.parse(line));
  return new Model({ ...record, funcs });
}

class Model {
  constructor(record) {
    Object.assign(this, record);
    this.places = record.places.map(([line, position, call]) => ({ line, position, call }));
    const paths = this.files.map(file => file.name.split(/[\\/]/));
    const shared = paths[0].findIndex((part, i) => paths.some(path => path[i] !== part || i === path.length - 1));
    let first = 1;
    this.files.forEach((file, i) => {
      Object.assign(file, { first, lines: file.text.split(/\r?\n/), label: paths[i].slice(shared).join("/"), base: paths[i].at(-1) });
      first += file.lines.length;
      if (file.lines.at(-1) === "") file.lines.pop();
    });
    for (const func of this.funcs) {
      let previous;
      func.history = func.versions.map(stored => (
        { stage: stored.stage, version: previous = stored.runs && new Version(stored, func, this.stages[stored.stage].ir, previous) }));
      func.versions = func.history.map(entry => entry.version).filter(Boolean);
      func.born = func.history[0].stage;
      func.home = this.places[func.versions[0].stored.places.find(Boolean) ?? 0].line;
    }
    // The entry file first, and each file from its top.
    this.funcs.sort((a, b) => (a.home || first) - (b.home || first));
  }

  fileOf(line) {
    return this.files.findLast(file => file.first <= line);
  }

  /** Returns a line's number in its own file. */
  localLine(line) {
    return line - this.fileOf(line).first + 1;
  }

  where(line) {
    return line ? `${this.fileOf(line).base}:${this.localLine(line)}` : "";
  }

  /** Returns the source line of a place, and then that of each call through which it was inlined. */
  linesAt(place) {
    const lines = [];
    for (; place; place = this.places[place].call) lines.push(this.places[place].line);
    return lines;
  }

  named(name) {
    return this.funcs.find(func => func.name === name);
  }

  /** Returns a function's Version at a stage, or undefined if it has none. */
  versionAt(func, stage) {
    return func.history.findLast(entry => entry.stage <= stage)?.version;
  }

  /** Returns every place that a function has code for at any stage. */
  placesOf(func) {
    if (func.places) return func.places;
    const places = new Set();
    for (const version of func.versions) version.stored.places?.forEach(place => places.add(place));
    places.delete(0);
    return func.places = [...places];
  }

  /** Returns the places that were written in a function: they are not inlined, and lie within its first version. */
  ownPlaces(func) {
    const lines = [...this.linesOf(func.versions[0])].sort((a, b) => a - b);
    return this.placesOf(func).map(place => this.places[place]).filter(({ line, call }) => !call && line >= lines[0] && line <= lines.at(-1));
  }

  /** Returns the set of source lines that a version has code for. */
  linesOf(version) {
    return version.sourceLines ??= new Set([...new Set(version.places)].flatMap(place => this.linesAt(place)));
  }

  /**
   * Returns the innermost function that was written around a source line. A declaration
   * that is taken apart before the first lowering, such as a class, is the last resort.
   */
  funcAt(line) {
    const holders = this.funcs.filter(func => this.placesOf(func).some(at => this.places[at].line === line && !this.places[at].call));
    const lowered = holders.filter(func => func.versions.at(-1).ir !== this.stages[0].ir);
    const distance = func => func.home <= line ? line - func.home : Infinity;
    return (lowered.length ? lowered : holders).sort((a, b) => distance(a) - distance(b) || a.born - b.born)[0];
  }

  /** Returns the function to show first. */
  mainFunc() {
    const blamed = this.stages.at(-1).faults?.[0].func;
    return [blamed, "Main.main", "main", "<script>"].map(name => this.named(name)).find(Boolean) ?? this.funcs[0];
  }
}
