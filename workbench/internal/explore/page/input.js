// The keys and the clicks.

function keysOf(explorer) {
  const { state, model } = explorer;
  const change = direction => () => explorer.selectStage(explorer.scene.nextChange(direction), "stage");
  const pass = direction => () => explorer.selectStage(state.stage + direction, "stage");
  const func = direction => () => explorer.selectFunc(model.funcs[model.funcs.indexOf(state.func) + direction], "func");
  const isLit = row => state.line && cellsOf(row).some(cell => onTrail(explorer.trail, cell));
  return {
    ArrowDown: change(1), j: change(1), ArrowUp: change(-1), k: change(-1), ArrowRight: pass(1), ArrowLeft: pass(-1),
    Home: () => explorer.selectStage(0), End: () => explorer.selectStage(model.stages.length - 1),
    n: () => explorer.scrollToNext(1, isChange), p: () => explorer.scrollToNext(-1, isChange),
    ".": () => explorer.scrollToNext(1, isLit), ",": () => explorer.scrollToNext(-1, isLit),
    "]": func(1), "[": func(-1), f: () => explorer.picker.open(), "/": () => explorer.picker.open(),
    v: () => explorer.update({ view: VIEWS[(VIEWS.indexOf(state.view) + 1) % VIEWS.length] }, { gesture: "view" }),
    g: () => explorer.toggle(explorer.graphSwitch), h: () => explorer.toggle("onlyChanges"), t: toggleTheme,
    "?": () => byId("help").showModal(), Escape: () => explorer.update({ line: 0, value: "" }, { refocus: false }),
  };
}

function listen(explorer) {
  const keys = keysOf(explorer), { state, model, ir } = explorer;
  addEventListener("hashchange", () => explorer.followAddress());
  addEventListener("resize", () => explorer.update({}, { refocus: false }));
  // The IR is wrapped to its pane, which also changes when the source pane is dragged.
  new ResizeObserver(() => showIR(explorer.scene, ir)).observe(byId("source-pane"));
  document.addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog[open], select") || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  const buttons = {
    pick: keys.f, "toggle-graph": keys.g, hide: keys.h, theme: keys.t, keys: keys["?"], labels: () => explorer.toggle("labelsOnly"),
    "zoom-in": () => explorer.update({ zoom: state.zoom * 1.25 }), "zoom-out": () => explorer.update({ zoom: state.zoom / 1.25 }),
  };
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", event => event.target === dialog && dialog.close());
  }
  byId("files").addEventListener("change", ({ target }) => {
    target.blur();
    explorer.update({}, { source: model.files[target.selectedIndex].first, refocus: false });
  });

  const selectingText = () => !getSelection().isCollapsed;
  onClick(byId("views"), "view", ({ view }) => explorer.update({ view }));
  onClick(byId("passes"), "stage", ({ stage }) => explorer.selectStage(Number(stage)));
  onClick(byId("source"), "line", ({ line }) => selectingText() || explorer.selectLine(Number(line) === state.line ? 0 : Number(line)));
  onClick(byId("notes"), "line", ({ line, func }) => selectingText() || explorer.selectLine(Number(line), model.named(func)));
  onClick(byId("copies"), "host", ({ host }) => explorer.selectHost(model.named(host)));
  onClick(byId("graph"), "head", ({ head }) => explorer.selectBlock(Number(head)));
  onClick(ir.box, "stage", ({ stage }) => explorer.update({ stage: Number(stage), view: "diff" }));
  onClick(ir.box, "func", ({ func }) => explorer.update({ func: model.named(func), host: undefined }));
  onClick(ir.box, "fold", ({ fold }) => explorer.unfold(fold));
  onClick(ir.box, "line", (_, target) => {
    const index = ir.indexOf(target), { cell, left, right } = ir.rows[index];
    const clicked = cell ?? (target.closest(".row").previousSibling ? right : left);
    if (!selectingText()) explorer.selectCell(index, clicked, target.matches(".value") ? target.textContent : "");
  });
}
