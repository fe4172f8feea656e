// What the reader has chosen, and all that follows from it. Each pane draws a Scene.

class Scene {
  /** State is {func, stage, view, line, value, host, ...}; line is 0 if none is selected. */
  constructor(trail, state) {
    Object.assign(this, state, trail.at(state.stage), { trail, model: trail.model });
    this.pass = this.model.stages[state.stage];
    const present = this.sections.filter(section => section.after);
    this.copies = present.filter(section => section.rows.length);
    /** The section whose graph is drawn. */
    this.focus = present.find(section => section.func === state.host) ?? (state.line ? this.copies[0] : undefined) ?? present[0];
  }

  /** Whether the list of passes keeps a stage when it shows only changes. */
  matters(stage) {
    const { changed, remarks } = this.trail.at(stage);
    return changed || remarks.length > 0;
  }

  /** Returns the next stage in a direction that changes the code, or else the present one. The short list is walked whole. */
  nextChange(direction) {
    for (let stage = this.stage + direction; this.model.stages[stage]; stage += direction) {
      if (this.onlyChanges ? this.matters(stage) : this.trail.at(stage).changed) return stage;
    }
    return this.stage;
  }

  /** Says where the code is, and what the reader might not expect of what is shown. */
  get notice() {
    if (!this.func) return "The program has no functions.";
    if (this.view === "trail") return this.line ? "" : "Click a source line to follow it through the passes.";
    const lowered = this.sections.find(section => section.lowered), [first] = this.sections;
    return [
      this.line ? this.lineNotice : this.funcNotice,
      lowered && `This pass lowers ${lowered.before.ir} to ${lowered.after.ir}.`,
      first && !this.changed && `This pass leaves ${first.whole ? this.func.name : "that code"} as it was.`,
    ].filter(Boolean).join(" ");
  }

  get lineNotice() {
    const { model, line, count, copies } = this, where = model.where(line);
    if (count) {
      const amount = plural(count, copies[0].after.blocks ? "instruction" : "line");
      return `${where} has ${amount} in ${copies.length > 1 ? plural(copies.length, "function") : copies[0].func.name}.`;
    }
    if (line === this.func.home && this.focus?.whole) return `${where} declares ${this.func.name}.`;
    const stage = this.trail.removedBy(this.stage);
    return `${where} has no code${stage ? ` since ${stageName(model.stages[stage])}` : ""}.`;
  }

  get funcNotice() {
    const { func, copies, stage } = this, [first, ...rest] = this.sections, unborn = stage < func.born;
    const names = sections => sections[0].func.name + (sections.length > 1 ? ` and ${plural(sections.length - 1, "other function")}` : "");
    if (first?.whole && first.after) {
      const sources = rest.filter(section => section.size.removed);
      return sources.length ? `This pass takes ${func.name} out of ${names(sources)}.` : "";
    }
    if (copies.length) return `${func.name} is ${unborn ? "still" : "now"} part of ${names(copies)}.`;
    return unborn ? `${func.name} does not exist yet.` : `${func.name} has been removed.`;
  }
}
