// The page's state, and the keys and clicks that change it.

const VIEWS = ["diff", "split", "result", "trail"];

async function start() {
  new Explorer(await loadModel());
  document.body.dataset.ready = "";
}

class Explorer {
  constructor(model) {
    this.model = model;
    this.source = new Listing(byId("source"));
    this.ir = new Listing(byId("ir"));
    this.picker = new Picker(model, func => this.selectFunc(func));
    this.file = model.files[0];

    const failed = model.stages.at(-1).faults;
    document.title = `${this.file.name} · hkc explore`;
    byId("summary").textContent = `${plural(model.stages.length - 1, "pass run")}${failed ? ", of which the last failed" : ""}`;
    byId("files").append(...model.files.map(file => element("option", {}, file.name)));
    this.state = { value: "", graph: true, labelsOnly: false, onlyChanges: false, zoom: 1 };
    this.followAddress();
    this.listen();
  }

  /** Takes the state from the address, so that a view can be reloaded and linked to. */
  followAddress() {
    const { model } = this, address = new URLSearchParams(location.hash.slice(1)), last = model.stages.length - 1;
    const func = model.named(address.get("func")) ?? model.mainFunc(), line = Math.max(0, parseInt(address.get("line")) || 0);
    const stage = parseInt(address.get("stage")), view = VIEWS.find(view => view === address.get("view")) ?? VIEWS[0];
    this.update({ func, line, view, stage: model.stages[stage] ? stage : model.stages[last].faults ? last : 0 }, { source: line || func?.home });
  }

  /** Changes the state and redraws. The options say which source line to scroll to, and whether to scroll the IR. */
  update(changes, { source = 0, refocus = true } = {}) {
    const state = Object.assign(this.state, changes), scene = this.scene = new Scene(this.model, state);
    byId("func").textContent = state.func?.name ?? "";
    byId("hide").checked = state.onlyChanges;
    byId("toggle-graph").ariaPressed = state.graph;
    byId("labels").ariaPressed = state.labelsOnly;
    for (const button of byId("views").children) button.ariaPressed = button.dataset.view === state.view;
    if (source) this.file = this.model.fileOf(source);
    showPasses(scene);
    showNotes(scene);
    showGraph(scene);
    showSource(scene, this.source, this.file, source);
    showIR(scene, this.ir, refocus);

    // Browsers limit how often the address may change.
    const { func, stage, view, line } = state;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => history.replaceState(null, "", "#" + new URLSearchParams({ func: func?.name, stage, view, line })), 150);
  }

  selectFunc(func) {
    if (!func) return;
    this.ir.scrollTo(0);
    this.update({ func, line: 0, value: "" }, { source: func.home });
  }

  /** Selects a source line, and goes to its function unless the present one has code for it. */
  selectLine(line, func = this.state.func) {
    const holds = func && [this.model.versionAt(func, this.state.stage), func.versions[0]].some(v => v && this.model.linesOf(v).has(line));
    this.update({ line, func: holds ? func : this.model.funcAt(line) ?? func }, { source: line });
  }

  selectStage(stage) {
    if (this.model.stages[stage]) this.update({ stage });
  }

  scrollToChange(direction) {
    const { rows, mark } = this.ir, starts = (row, i) => isChange(row) && !(i && isChange(rows[i - 1]));
    const index = direction > 0 ? rows.findIndex((row, i) => i > mark && starts(row, i)) : rows.findLastIndex((row, i) => i < mark && starts(row, i));
    if (index >= 0) this.ir.scrollTo(index);
  }

  toggle(name) {
    this.update({ [name]: !this.state[name] }, { refocus: false });
  }

  toggleTheme() {
    const { dataset } = document.documentElement;
    const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
  }

  keys() {
    const { state, model } = this;
    const change = direction => () => this.selectStage(this.scene.nextChange(direction));
    const func = direction => () => this.selectFunc(model.funcs[model.funcs.indexOf(state.func) + direction]);
    return {
      ArrowDown: change(1), j: change(1), ArrowUp: change(-1), k: change(-1),
      ArrowRight: () => this.selectStage(state.stage + 1), ArrowLeft: () => this.selectStage(state.stage - 1),
      Home: () => this.selectStage(0), End: () => this.selectStage(model.stages.length - 1),
      n: () => this.scrollToChange(1), p: () => this.scrollToChange(-1),
      "]": func(1), "[": func(-1), f: () => this.picker.open(), "/": () => this.picker.open(),
      v: () => this.update({ view: VIEWS[(VIEWS.indexOf(state.view) + 1) % VIEWS.length] }),
      g: () => this.toggle("graph"), h: () => this.toggle("onlyChanges"), t: () => this.toggleTheme(),
      "?": () => byId("help").showModal(), Escape: () => this.update({ line: 0, value: "" }, { refocus: false }),
    };
  }

  listen() {
    const keys = this.keys(), { state } = this;
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("resize", () => this.update({}, { refocus: false }));
    document.addEventListener("keydown", event => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog[open], select") || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key]();
    });
    const buttons = {
      pick: keys.f, "toggle-graph": keys.g, hide: keys.h, theme: keys.t, keys: keys["?"], labels: () => this.toggle("labelsOnly"),
      "zoom-in": () => this.update({ zoom: state.zoom * 1.25 }), "zoom-out": () => this.update({ zoom: state.zoom / 1.25 }),
    };
    for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.addEventListener("click", event => event.target === dialog && dialog.close());
    }
    byId("files").addEventListener("change", ({ target }) => {
      target.blur();
      this.update({}, { source: this.model.files[target.selectedIndex].first, refocus: false });
    });

    const selectingText = () => !getSelection().isCollapsed;
    onClick(byId("views"), "view", ({ view }) => this.update({ view }));
    onClick(byId("passes"), "stage", ({ stage }) => this.selectStage(Number(stage)));
    onClick(byId("ir"), "stage", ({ stage }) => this.update({ stage: Number(stage), view: "diff" }));
    onClick(byId("source"), "line", ({ line }) => selectingText() || this.selectLine(Number(line) === state.line ? 0 : Number(line)));
    onClick(byId("notes"), "line", ({ line, func }) => this.selectLine(Number(line), this.model.named(func)));
    onClick(byId("ir"), "line", (data, target) => {
      const line = Number(data.line) || state.line, value = target.matches(".value") ? target.textContent : "";
      if (!selectingText()) this.update({ line, value }, { source: line, refocus: false });
    });
    onClick(byId("graph"), "head", ({ head }) => {
      const index = this.ir.rows.findIndex(row => cellsOf(row).some(cell => cell.version === this.scene.after && cell.index === Number(head)));
      if (index >= 0) this.ir.point(index);
    });
  }
}
