// The panes around the IR: passes, source, notes and graph.

const stageName = stage => (stage.pass || "input") + (stage.round > 1 ? ` (${stage.round})` : "");

function showPasses(scene) {
  const { model, track, line } = scene, items = [];
  model.stages.forEach((stage, i) => {
    if (stage.ir !== model.stages[i - 1]?.ir) items.push(element("h3", {}, stage.ir));
    const changed = scene.changedAt(i), diff = scene.diffAt(i) ?? [];
    const added = diff.filter(row => row.old === undefined).length, removed = diff.filter(row => row.new === undefined).length;
    items.push(element("div", {
      class: classes("stage", !changed && "same", i === scene.stage && "current", stage.faults && "failed"),
      "data-stage": i, title: `${stageName(stage)}: ${stage.doc}`,
    },
      element("span", { class: "name" }, stage.faults && "✕ ", stageName(stage)),
      scene.remarksAt(i).length && element("small", { class: "remarked", title: "has remarks" }, "●"),
      added && element("small", { class: "plus" }, `+${added}`),
      removed && element("small", { class: "minus" }, `−${removed}`),
      line && changed && element("small", { class: "count", title: `lines of IR for ${model.where(line)}` },
        String(model.linesFrom(track[i], line).length))));
  });
  byId("passes").replaceChildren(...items);
  byId("passes").classList.toggle("only-changes", scene.onlyChanges);
  byId("passes").querySelector(".current").scrollIntoView({ block: "nearest" });
}

/** Shows a file, with the line focus in view unless that is 0. */
function showSource({ model, after, line }, listing, file, focus) {
  byId("files").selectedIndex = model.files.indexOf(file);
  const own = after ? model.linesOf(after) : new Set();
  listing.show(file.lines, (text, i) => codeRow({
    class: classes("row", own.has(file.first + i) && "own", file.first + i === line && "lit"), "data-line": file.first + i,
  }, String(i + 1), "", colouredText(text, "source")), file.width ??= widest(file.lines), focus ? focus - file.first : -1);
}

/** No more notes of one kind than this are listed. */
const MAX_NOTES = 200;

function showNotes(scene) {
  const { model, pass, stage } = scene;
  const notes = (list, kind) => [list.slice(0, MAX_NOTES).map(({ place, message, func, instr }) => {
    const line = model.places[place][0] ?? 0;
    return element("div", { class: classes("note", kind), "data-line": line, "data-func": func },
      element("span", {}, model.where(line)), element("span", {}, func && `in ${func}: `, message, instr && `, at ${instr}`));
  }), list.length > MAX_NOTES && `and ${list.length - MAX_NOTES} more`].flat();
  const chips = indexes => indexes.map(i => element("span", { class: "chip", title: model.invariants[i].doc }, model.invariants[i].name));
  const group = (name, indexes) => indexes?.length && element("div", { class: `group ${name}` }, element("span", {}, name), chips(indexes));
  const folded = (id, summary, content) => element("details", { id, open: byId(id)?.open ? "" : undefined }, element("summary", {}, summary), content);

  const mine = new Set(scene.remarksAt(stage)), others = (pass.remarks ?? []).filter(remark => !mine.has(remark));
  const previous = model.stages[stage - 1], comparable = previous?.ir === pass.ir && !pass.faults;
  byId("notes").replaceChildren(element("div", {},
    notes(pass.faults ?? [], "fault"),
    notes([...mine], "remark"),
    others.length && folded("elsewhere", `${plural(others.length, "remark")} on other functions`, notes(others, "other")),
    group("requires", pass.requires),
    group("establishes", pass.establishes),
    group("breaks", comparable && previous.inForce.filter(i => !pass.inForce.includes(i))),
    folded("in-force", `${plural(pass.inForce.length, "invariant")} in force`, group("all", pass.inForce))));
}

function showGraph({ model, after, diff, line, graph, labelsOnly, zoom }) {
  const box = byId("graph");
  byId("graph-pane").hidden = !graph || !after?.blocks;
  if (byId("graph-pane").hidden) return;
  const added = new Set(diff?.filter(row => row.old === undefined).map(row => row.new));
  box.replaceChildren(drawGraph(after, { lit: new Set(model.linesFrom(after, line)), added, labelsOnly, zoom, room: box.clientWidth - 4 }));
  (box.querySelector(".block.lit") ?? box.querySelector(".stripe.added")?.parentNode)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
