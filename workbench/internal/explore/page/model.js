// The record of a compilation, as record.go describes it, and questions about it.

async function loadModel() {
  const bytes = Uint8Array.from(atob(byId("record").textContent), c => c.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Model(await new Response(json).json());
}

class Model {
  constructor(record) {
    Object.assign(this, record);
    this.funcs ??= [];
    let first = 1;
    for (const file of this.files) {
      file.lines = file.text.split(/\r?\n/);
      file.first = first;
      first += file.lines.length;
      if (file.lines.at(-1) === "") file.lines.pop();
    }
    for (const func of this.funcs) {
      for (const version of func.versions) Object.assign(version, { func, ir: this.stages[version.stage].ir });
      func.home = this.places[func.versions[0].places.find(Boolean) ?? 0][0] ?? 0;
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
    return line ? `${this.fileOf(line).name.split(/[\\/]/).at(-1)}:${this.localLine(line)}` : "";
  }

  named(name) {
    return this.funcs.find(func => func.name === name);
  }

  /** Returns a function's text at a stage, or undefined if it has none. */
  versionAt(func, stage) {
    const version = func.versions.findLast(v => v.stage <= stage);
    return version?.lines && version;
  }

  /** Returns the set of source lines that a version has code for. */
  linesOf(version) {
    return version.sourceLines ??= new Set(version.places.flatMap(place => this.places[place]));
  }

  /** Returns the indexes of those lines of a version that come from a source line. */
  linesFrom(version, line) {
    if (!version || !this.linesOf(version).has(line)) return [];
    return version.places.flatMap((place, i) => this.places[place].includes(line) ? [i] : []);
  }

  /**
   * Returns, for each stage, the version that holds a function's code. That is the
   * function's own, or else that of its box, its host or a caller that inlined it.
   */
  track(func) {
    if (!func) return this.stages.map(() => undefined);
    if (func.track) return func.track;
    const own = this.linesOf(func.versions[0]), shares = new Map();
    const share = version => {
      if (!shares.has(version)) {
        shares.set(version, version.places.reduce((sum, place) => sum + own.has(this.places[place][0]), 0));
      }
      return shares.get(version);
    };
    const host = stage => this.versionsAt(stage).reduce((best, v) => share(v) > (best ? share(best) : 0) ? v : best, undefined);
    return func.track = this.stages.map((_, stage) => this.versionAt(func, stage) ?? host(stage));
  }

  versionsAt(stage) {
    return this.funcs.map(func => this.versionAt(func, stage)).filter(Boolean);
  }

  /** Returns the innermost function that was written around a source line. */
  funcAt(line) {
    const holders = this.funcs.filter(func => this.linesOf(func.versions[0]).has(line));
    const compiled = holders.filter(func => func.versions.some(v => v.lines && v.ir !== "ast"));
    return (compiled.length ? compiled : holders).at(-1);
  }

  /** Returns the function to show first. */
  mainFunc() {
    const blamed = this.stages.at(-1).faults?.[0].func;
    return [blamed, "Main.main", "main", "<script>"].map(name => this.named(name)).find(Boolean) ?? this.funcs[0];
  }
}
