// The page's state, and the ways in which it changes.

const VIEWS = ["diff", "split", "result", "trail"];

async function start() {
  setTheme();
  listen(window.explorer = new Explorer(await loadModel()));
  document.body.dataset.ready = "";
}

class Explorer {
  constructor(model) {
    this.model = model;
    this.source = new Listing(byId("source"));
    this.ir = new Listing(byId("ir"));
    this.passes = new PassList(model);
    this.graphRuler = new Ruler(byId("graph"));
    this.address = new Address(model);
    this.picker = new Picker(model, func => this.selectFunc(func));
    this.file = model.files[0];

    const failed = model.stages.at(-1).faults;
    document.title = `${this.file.name} · ${model.compiler} explore`;
    byId("compiler").textContent = model.compiler;
    byId("summary").textContent = `${plural(model.stages.length - 1, "pass run")}${failed ? ", of which the last failed" : ""}`;
    byId("toggle-graph").hidden = !model.funcs.some(func => func.versions.some(version => version.stored.blocks));
    byId("files").append(...model.files.map(file => element("option", {}, file.label)));
    // Side by side needs the room of the graph, so it has a switch of its own for that.
    this.state = { value: "", graph: true, graphInSplit: false, labelsOnly: false, onlyChanges: false, zoom: 1, opened: new Set() };
    this.followAddress();
  }

  followAddress() {
    const state = this.address.read();
    this.update(state, { source: state.line || state.func?.home });
  }

  get graphSwitch() { return this.state.view === "split" ? "graphInSplit" : "graph"; }

  /**
   * Changes the state and redraws. The options give the source line to scroll to, whether
   * to scroll the IR, and the gesture for Address.write.
   */
  update(changes, { source = 0, refocus = true, gesture } = {}) {
    const { state, model, file } = this, differs = name => name in changes && changes[name] !== state[name];
    const newFunc = differs("func"), moved = newFunc || differs("line");
    if (moved || differs("stage") || differs("view")) state.opened.clear();
    if (moved) state.host = undefined;
    Object.assign(state, changes);
    if (moved) this.trail = new Trail(model, state.func, state.line);
    if (source) this.file = model.fileOf(source);

    const scene = this.scene = new Scene(this.trail, { ...state, graphShown: state[this.graphSwitch] });
    byId("func").textContent = state.func?.name ?? "";
    byId("hide").checked = state.onlyChanges;
    byId("toggle-graph").ariaPressed = scene.graphShown;
    byId("labels").ariaPressed = state.labelsOnly;
    for (const button of byId("views").children) button.ariaPressed = button.dataset.view === state.view;
    this.passes.show(scene);
    showGraph(scene, this.graphRuler);
    showNotes(scene);
    showSource(scene, this.source, this.file);
    showIR(scene, this.ir);

    if (source) this.source.reveal(source - this.file.first);
    if (this.file !== file || newFunc) this.source.box.scrollLeft = 0;
    if (refocus) this.ir.reveal(rowOfInterest(scene, this.ir.rows));
    this.address.write(state, gesture);
  }

  selectFunc(func, gesture) {
    if (!func) return;
    this.ir.scrollTo(0);
    this.update({ func, line: 0, value: "" }, { source: func.home, gesture });
  }

  /** Selects a source line, and goes to its function unless the present one has code for it. */
  selectLine(line, func = this.state.func) {
    const holds = func && [this.model.versionAt(func, this.state.stage), func.versions[0]].some(v => v && this.model.linesOf(v).has(line));
    this.update({ line, func: holds ? func : this.model.funcAt(line) ?? func }, { source: line });
  }

  /** Selects the source line of a cell in a row of IR, and a value. The row stays under the pointer. */
  selectCell(index, cell, value) {
    const { version } = cell, offset = this.ir.offsetOf(index), from = this.model.places[version.places[cell.index]].line;
    const line = !from || this.state.line && onTrail(this.trail, cell) ? this.state.line : from;
    this.update({ line, value, host: version.func }, { source: from, refocus: false });
    const now = this.rowOf(version, cell.index);
    if (now >= 0) this.ir.scrollTo(now, offset);
  }

  selectStage(stage, gesture) {
    if (this.model.stages[stage]) this.update({ stage }, { gesture });
  }

  /** Goes to one of the functions that have a copy of the code. */
  selectHost(host) {
    this.update({ host }, { refocus: false });
    this.ir.point(this.ir.rows.findIndex(row => cellsOf(row).some(cell => !cell.old && cell.version.func === host && onTrail(this.trail, cell))));
  }

  /** Goes to the block of the graph whose label is at a line, in the graph and in the listing. */
  selectBlock(head) {
    const { after } = this.scene.focus, graph = byId("graph"), { scrollLeft, scrollTop } = graph;
    if (this.state.view === "trail") this.update({ view: "result" });
    const fold = this.ir.rows.find(row => row.rows?.some(hidden => showsLine(hidden, after, head)));
    if (fold) this.unfold(fold.fold);
    this.ir.point(this.rowOf(after, head));
    graph.scrollTo(scrollLeft, scrollTop);
    graph.querySelector(".pointed")?.classList.remove("pointed");
    const block = graph.querySelector(`.block[data-head="${head}"]`);
    block.classList.add("pointed");
    revealBlock(block);
  }

  rowOf(version, index) {
    return this.ir.rows.findIndex(row => showsLine(row, version, index));
  }

  unfold(fold) {
    this.state.opened.add(fold);
    showIR(this.scene, this.ir);
  }

  /** Scrolls to the next or previous run of rows that pass a test. */
  scrollToNext(direction, test) {
    const { rows, mark } = this.ir, starts = (row, i) => test(row) && !(i && test(rows[i - 1]));
    const index = direction > 0 ? rows.findIndex((row, i) => i > mark && starts(row, i)) : rows.findLastIndex((row, i) => i < mark && starts(row, i));
    if (index >= 0) this.ir.scrollTo(index);
  }

  toggle(name) {
    this.update({ [name]: !this.state[name] }, { refocus: false });
  }
}
