// What the reader has chosen, and all that follows from it. Each pane draws a Scene.

class Scene {
  /** State is {func, stage, view, line, value, ...}; line is 0 if none is selected. */
  constructor(model, state) {
    Object.assign(this, state, { model });
    this.track = model.track(state.func);
    this.pass = model.stages[state.stage];
    this.after = this.track[state.stage];
    this.before = this.track[Math.max(0, state.stage - 1)];
    this.diff = this.diffAt(state.stage);
  }

  changedAt(stage) {
    return stage === 0 || this.track[stage] !== this.track[stage - 1] || Boolean(this.model.stages[stage].faults);
  }

  /** Returns the diff of a stage, or nothing if the two sides have no lines in common. */
  diffAt(stage) {
    const before = this.track[Math.max(0, stage - 1)], after = this.track[stage];
    if (before === after) return undefined;
    if (before && after && (before.ir !== after.ir || before.func !== after.func)) return undefined;
    return cachedDiff(before, after);
  }

  /** Returns the next stage in a direction that changes the function, or the present one. */
  nextChange(direction) {
    for (let stage = this.stage + direction; this.model.stages[stage]; stage += direction) {
      if (this.changedAt(stage)) return stage;
    }
    return this.stage;
  }

  /** Returns the remarks of a stage that concern the function. */
  remarksAt(stage) {
    const versions = [this.track[stage - 1], this.track[stage]].filter(Boolean);
    return (this.model.stages[stage].remarks ?? []).filter(({ place }) =>
      !place || versions.some(v => this.model.places[place].every(line => this.model.linesOf(v).has(line))));
  }

  /** Says what the reader might not expect of what is shown. */
  get notice() {
    const { func, before, after } = this;
    if (!func) return "The program has no functions.";
    if (this.view === "trail") return this.line ? "" : "Click a source line to follow it through the passes.";
    const unborn = this.stage < func.versions[0].stage;
    if (!after) return unborn ? `${func.name} does not exist yet.` : `${func.name} has been removed.`;
    if (after.func !== func) return `${func.name} is ${unborn ? "still" : "now"} part of ${after.func.name}.`;
    if (before && before.func !== func) return `This pass takes ${func.name} out of ${before.func.name}.`;
    if (before && before.ir !== after.ir) return `This pass lowers ${before.ir} to ${after.ir}.`;
    return this.changedAt(this.stage) ? "" : `This pass leaves ${func.name} as it was.`;
  }
}
