// Following code through the passes by its positions, whichever functions it ends up in.

/**
 * The code of a source line, or of a whole function if line is 0. An instruction belongs
 * to it if it comes from there, or was inlined through a call there.
 */
class Trail {
  constructor(model, func, line) {
    Object.assign(this, { model, func, line, rowCache: new Map(), steps: [] });
    const own = func && !line ? model.ownPlaces(func) : [], positions = new Set(own.map(place => place.position));
    this.sourceLines = new Set(line ? [line] : own.map(place => place.line));
    this.marks = new Uint8Array(model.places.length);
    model.places.forEach((place, i) => this.marks[i] = this.marks[place.call] || (line ? place.line === line : positions.has(place.position)));
    this.holders = model.funcs.filter(func => model.placesOf(func).some(place => this.marks[place]));
  }

  /** Returns the indexes of those lines of a version that belong to the trail. */
  rowsOf(version) {
    if (!version) return [];
    if (!this.rowCache.has(version)) {
      const { places, start } = version, rows = [];
      for (let i = start; i < places.length; i++) {
        if (this.marks[places[i]]) rows.push(i);
      }
      this.rowCache.set(version, rows);
    }
    return this.rowCache.get(version);
  }

  /** Returns what a stage does to the trail: {sections, changed, count, remarks}. */
  at(stage) {
    if (this.steps[stage]) return this.steps[stage];
    const sections = this.sectionsAt(stage);
    return this.steps[stage] = {
      sections,
      changed: stage === 0 || Boolean(this.model.stages[stage].faults) || sections.some(section => section.changed),
      count: sections.reduce((sum, section) => sum + section.rows.length, 0),
      remarks: (this.model.stages[stage].remarks ?? []).filter(remark => this.concerns(remark, sections)),
    };
  }

  /**
   * Lists the functions to show. The chosen one is first, unless the line has left it for
   * others. Without a line, others are shown only while the chosen function does not exist.
   */
  sectionsAt(stage) {
    if (!this.func) return [];
    const chosen = new Section(this, this.func, stage);
    if (!this.line && chosen.before && chosen.after) return [chosen];
    const others = this.holders.filter(func => func !== this.func).map(func => new Section(this, func, stage)).filter(section => section.holds);
    return chosen.holds || (chosen.before || chosen.after) && !(this.line && others.length) ? [chosen, ...others] : others;
  }

  concerns({ place }, sections) {
    const lines = this.model.linesAt(place), whole = sections.find(section => section.whole);
    return !place || lines.some(line => this.sourceLines.has(line)) && (this.line || !whole) ||
      [whole?.before, whole?.after].some(version => version && lines.every(line => this.model.linesOf(version).has(line)));
  }

  /** Returns the stage, up to the given one, that removed the last of the code; or undefined. */
  removedBy(stage) {
    for (; stage > 0 && !this.at(stage).count; stage--) {
      if (this.at(stage - 1).count) return stage;
    }
  }
}

/** One function before and after a stage. The chosen function is shown whole, and any other in excerpts. */
class Section {
  constructor(trail, func, stage) {
    Object.assign(this, { trail, func, whole: func === trail.func });
    this.before = trail.model.versionAt(func, Math.max(0, stage - 1));
    this.after = trail.model.versionAt(func, stage);
    this.rows = trail.rowsOf(this.after);
    this.holds = this.rows.length + trail.rowsOf(this.before).length > 0;
    this.rewritten = this.before?.original !== this.after?.original;
    this.lowered = Boolean(this.before && this.after && this.before.ir !== this.after.ir);
  }

  /** Whether the stage changes the function, or in an excerpt the trail's part of it. */
  get changed() {
    if (this.whole) return this.rewritten || Boolean(this.trail.line) && this.rows.length !== this.trail.rowsOf(this.before).length;
    return this.lowered || this.size.added + this.size.removed > 0;
  }

  /** The rows of diffLines, or undefined if the text is the same or in another IR. */
  get diff() {
    return this.rewritten && !this.lowered ? cachedDiff(this.before, this.after) : undefined;
  }

  /** How many lines are {added, removed}. In an excerpt only those of the trail count. */
  get size() {
    return this.sizeCache ??= this.whole ? countChanges(this.diff ?? []) : this.trailChanges;
  }

  /** How many of the trail's own lines are {added, removed}, in whatever order they stand. */
  get trailChanges() {
    const size = { added: 0, removed: 0 }, balance = new Map();
    if (this.before === this.after || this.lowered) return size;
    for (const [version, step] of [[this.before, -1], [this.after, 1]]) {
      for (const index of this.trail.rowsOf(version)) {
        const text = withoutLabelNumbers(plainLine(version, index));
        balance.set(text, (balance.get(text) ?? 0) + step);
      }
    }
    for (const count of balance.values()) size[count > 0 ? "added" : "removed"] += Math.abs(count);
    return size;
  }
}
