// What outlives the page: the view in its address, and the theme.

/** Keeps the state in the address, so that a view can be reloaded, linked to, and gone back to. */
class Address {
  constructor(model) {
    this.model = model;
  }

  /** Returns the {func, stage, view, line} that the address names, with a default for any that it lacks. */
  read() {
    const { model } = this, { stages } = model, address = new URLSearchParams(location.hash.slice(1));
    const number = parseInt(address.get("line")), lastFile = model.files.at(-1), line = number > 0 && number < lastFile.first + lastFile.lines.length ? number : 0;
    const pass = address.get("pass"), named = stages.findIndex(stage => stageName(stage) === pass || stage.pass === `${pass}#1`);
    const stage = [named, parseInt(address.get("stage"))].find(index => stages[index]) ?? (stages.at(-1).faults ? stages.length - 1 : 0);
    const state = {
      func: model.named(address.get("func")) ?? (line ? model.funcAt(line) : undefined) ?? model.mainFunc(),
      view: VIEWS.find(view => view === address.get("view")) ?? VIEWS[0], stage, line,
    };
    clearTimeout(this.timer);
    Object.assign(this, { hash: this.hashOf(state), gesture: undefined, pending: false });
    return state;
  }

  /** A pass goes by its name, which holds in a later page of the program, unless two stages have that name. */
  hashOf({ func, stage, view, line }) {
    const { stages } = this.model, pass = stageName(stages[stage]), unique = stages.filter(other => stageName(other) === pass).length === 1;
    return "#" + new URLSearchParams({ func: func?.name ?? "", ...unique ? { pass } : { stage }, view, line });
  }

  /**
   * Makes the state an entry of the browser's history. Repeats of one gesture, such as
   * stepping through the passes, share an entry. Those wait, since browsers limit their rate.
   */
  write(state, gesture) {
    const hash = this.hashOf(state), repeated = gesture && gesture === this.gesture;
    if (hash === this.hash) return;
    if (!repeated) this.flush();
    Object.assign(this, { hash, gesture, pending: repeated });
    clearTimeout(this.timer);
    if (repeated) this.timer = setTimeout(() => this.flush(), 150);
    else history.pushState(null, "", hash);
  }

  flush() {
    if (this.pending) history.replaceState(null, "", this.hash);
    this.pending = false;
  }
}

/** Sets the theme and stores it, or with no argument restores it. */
function setTheme(theme) {
  try {
    if (theme) localStorage.setItem("explore-theme", theme);
    else theme = localStorage.getItem("explore-theme");
  } catch {
    // A browser may deny storage to a local file. The choice then lasts until a reload.
  }
  if (theme) document.documentElement.dataset.theme = theme;
}

function toggleTheme() {
  const { theme } = document.documentElement.dataset;
  setTheme((theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches) ? "light" : "dark");
}
