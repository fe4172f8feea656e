// The text of one function at one stage. It is unpacked when first asked for.

class Version {
  /** Stored is a version of record.go, and previous the Version that it differs from. */
  constructor(stored, func, ir, previous) {
    Object.assign(this, { stored, func, ir, previous, stage: stored.stage });
    /** Two versions with the same original read the same, though their positions may differ. */
    this.original = stored.moved ? previous.original : this;
  }

  get lines() { return this.unpacked("lines"); }

  /** The place of each line. */
  get places() { return this.unpacked("places"); }

  /** The nodes {head, end, fragment, to} of the control-flow graph, or undefined in a tree. Head and end are lines. */
  get blocks() {
    const numbers = this.stored.blocks;
    if (this.graph || !numbers) return this.graph;
    const blocks = [];
    for (let at = 0, next = 0; at < numbers.length; at += 4 + numbers[at + 3]) {
      const head = next + numbers[at], end = head + numbers[at + 1];
      const to = numbers.slice(at + 4, at + 4 + numbers[at + 3]).map(distance => blocks.length + distance);
      blocks.push({ head, end, fragment: numbers[at + 2], to });
      next = end + 1;
    }
    return this.graph = blocks;
  }

  /** The first line that is code. Above the first block there is only the signature. */
  get start() { return this.stored.blocks?.[0] ?? 0; }

  /** Whether the text is an S-expression. */
  get isTree() { return this.lines[0].startsWith("("); }

  unpacked(field) {
    const cache = `${field}Cache`, waiting = [];
    for (let version = this; version && !version[cache]; version = version.previous) waiting.push(version);
    for (const version of waiting.reverse()) {
      const { runs, [field]: fresh } = version.stored, before = version.previous?.[cache], items = [];
      for (let at = 0, next = 0; at < runs.length; at += 2) {
        for (let i = 0; i < runs[at + 1]; i++) items.push(runs[at] < 0 ? fresh[next++] : before[runs[at] + i]);
      }
      version[cache] = items;
    }
    return this[cache];
  }
}
