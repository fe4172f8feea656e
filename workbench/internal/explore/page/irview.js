// The pane of IR. The file rows.js says what its rows are.

/** The room, in pixels, that the line number, the sign and a margin take in a row. */
const GUTTER = 66;

/** Draws the pane, with long lines wrapped. */
function showIR(scene, listing) {
  const { pass, view, copies, line } = scene;
  byId("pass").textContent = stageName(pass);
  byId("doc").textContent = pass.doc;
  byId("cost").textContent = pass.micros ? `${(pass.micros / 1000).toFixed(2)} ms` : "";
  byId("notice").textContent = scene.notice;
  byId("copies").replaceChildren(...(copies.length > 1 && view !== "trail" ? copies : []).map(({ func, rows }) => element("button", {
    "data-host": func.name, "aria-pressed": func === scene.focus.func,
  }, func.name, line && element("small", { class: "count" }, String(rows.length)))));

  const columns = Math.max(12, Math.floor((listing.box.clientWidth / (view === "split" ? 2 : 1) - GUTTER) / listing.ruler.column));
  const wrap = cell => listing.ruler.wrap(cell.version.lines[cell.index], columns);
  const height = row => 1 + Math.max(0, ...cellsOf(row).map(cell => wrap(cell).breaks.length));
  listing.show(irRows(scene), row => renderRow(scene, row, wrap), { height });
}

/** Returns the index of the row to look at first: a fault, the selected line or the first change. */
function rowOfInterest({ view, stage, pass, trail, line, focus }, rows) {
  if (view === "trail") return rows.findLastIndex(row => row.step <= stage);
  const tests = [
    cell => cell.version.lines[cell.index].trim() === pass.faults?.[0].instr,
    cell => line && cell.version === focus?.after && onTrail(trail, cell),
    cell => line && onTrail(trail, cell),
    cell => cell.change && (cell.version.func === trail.func || onTrail(trail, cell)),
  ];
  return tests.map(test => rows.findIndex(row => cellsOf(row).some(test))).find(index => index >= 0) ?? -1;
}

function renderRow(scene, row, wrap) {
  if (row.cell) return renderCell(scene, row.cell, wrap);
  if (row.section) return renderName(scene, row.section);
  if (row.fold) {
    const changed = row.rows.filter(isChange).length;
    return element("div", { class: "row fold", "data-fold": row.fold }, `⋯ ${plural(row.rows.length, "line")}`, changed && `, ${changed} changed`);
  }
  if (row.step === undefined) return element("div", { class: "row" }, renderCell(scene, row.left, wrap), renderCell(scene, row.right, wrap));
  const stage = scene.model.stages[row.step], { count } = scene.trail.at(row.step);
  return element("div", { class: "row title", "data-stage": row.step }, `${stageName(stage)} · ${stage.ir} · ${count ? plural(count, "line") : "no code"}`);
}

function renderName({ view }, { func, before, after, rows }) {
  const fate = !after ? "removed" : !before ? "new" : view === "trail" && !rows.length && "no code";
  return element("div", { class: "row function", "data-func": func.name, title: `Show all of ${func.name}` },
    element("span", { class: "name" }, func.name), fate && element("small", {}, fate));
}

function renderCell({ model, trail, line, value, view, pass }, cell, wrap) {
  if (!cell) return element("div", { class: "row gap" });
  const { version, index, old, change, counterpart } = cell, lines = model.linesAt(version.places[index]), { text, breaks, hang } = wrap(cell);
  const lit = line && view !== "trail" && onTrail(trail, cell), superseded = old && !change && view === "diff";
  const broken = !old && pass.faults?.some(fault => fault.func === version.func.name && fault.instr === text.trim());
  return codeRow({
    class: classes("row", change, superseded && "superseded", lit && (old ? "was-lit" : "lit"),
      !line && version.func !== trail.func && onTrail(trail, cell) && "own", lines.length > 1 && "inlined", broken && "broken"),
    "data-line": lines[0] ?? 0,
    title: lines.length > 1 ? lines.map(line => model.where(line)).join(", inlined at ") : undefined,
  }, lines.length && String(model.localLine(lines[0])), superseded ? "−" : { added: "+", removed: "−" }[change],
    colouredText(text, version.isTree ? "tree" : "instructions", { counterpart, chosen: value, breaks, hang }));
}
