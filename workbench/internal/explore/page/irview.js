// The pane of IR, in its four views. A cell is {version, index, change, counterpart};
// a row is a cell, two cells {left, right}, or the title {stage} of a step in a line's history.

function irRows(scene) {
  const { before, after, diff, view } = scene;
  const cells = version => version?.lines.map((_, index) => ({ version, index })) ?? [];
  if (view === "trail") return trailRows(scene);
  if (view === "split") return diff ? splitRows(scene) : sideBySide(cells(before), cells(after));
  return view === "diff" && diff ? diff.map(row => cellOf(scene, row)) : cells(after);
}

function cellOf({ before, after }, row) {
  if (row.new === undefined) return { version: before, index: row.old, change: "removed", counterpart: row.counterpart };
  return { version: after, index: row.new, change: row.old === undefined && "added", counterpart: row.counterpart };
}

function sideBySide(left, right) {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, i) => ({ split: true, left: left[i], right: right[i] }));
}

function splitRows(scene) {
  const hunks = [];
  let hunk = { removed: [], added: [] };
  for (const row of scene.diff) {
    const cell = cellOf(scene, row);
    if (cell.change) {
      hunk[cell.change].push(cell);
    } else {
      hunks.push(hunk, { removed: [{ version: scene.before, index: row.old }], added: [cell] });
      hunk = { removed: [], added: [] };
    }
  }
  return [...hunks, hunk].flatMap(({ removed, added }) => sideBySide(removed, added));
}

/** Lists the code of the selected line at each stage that changes it. */
function trailRows({ model, track, line }) {
  let last;
  return track.flatMap((version, stage) => {
    if (!line || stage && version === track[stage - 1]) return [];
    const indexes = model.linesFrom(version, line);
    const text = indexes.map(i => version.lines[i].trim().replace(LABEL, (match, role) => role ?? match).replace(/\)+$/, "")).join("\n");
    if (text === last) return [];
    last = text;
    return [{ stage, empty: !indexes.length }, ...indexes.map(index => ({ version, index }))];
  });
}

const cellsOf = row => (row.split ? [row.left, row.right] : [row]).filter(cell => cell?.version);
const isChange = row => cellsOf(row).some(cell => cell.change);
const linesOfCell = (model, cell) => model.places[cell.version.places[cell.index]];

function renderIRRow(scene, row) {
  if (row.split) return element("div", { class: "row" }, renderCell(scene, row.left), renderCell(scene, row.right));
  if (row.version) return renderCell(scene, row);
  const stage = scene.model.stages[row.stage];
  return element("div", { class: "row title", "data-stage": row.stage }, `${stageName(stage)} · ${stage.ir}${row.empty ? " · no code" : ""}`);
}

function renderCell({ model, line, value, view, pass, after }, cell) {
  if (!cell) return element("div", { class: "row gap" });
  const { version, index, change, counterpart } = cell, lines = linesOfCell(model, cell), text = version.lines[index];
  const broken = version === after && pass.faults?.some(fault => fault.func === version.func.name && fault.instr === text.trim());
  return codeRow({
    class: classes("row", change, view !== "trail" && lines.includes(line) && "lit", lines.length > 1 && "inlined", broken && "broken"),
    "data-line": lines[0] ?? 0,
    title: lines.length > 1 ? lines.map(line => model.where(line)).join(", inlined at ") : undefined,
  }, lines.length && String(model.localLine(lines[0])), { added: "+", removed: "−" }[change],
    colouredText(text, version.ir, { counterpart, chosen: value }));
}

/** Draws the pane. If refocus is set, it scrolls to a fault, the selected line or the first change. */
function showIR(scene, listing, refocus) {
  const { model, pass, line } = scene, rows = irRows(scene);
  byId("pass").textContent = stageName(pass);
  byId("doc").textContent = byId("doc").title = pass.doc;
  byId("cost").textContent = pass.micros ? `${(pass.micros / 1000).toFixed(2)} ms` : "";
  byId("notice").textContent = scene.notice;
  byId("notice").hidden = !scene.notice;

  const some = test => rows.findIndex(row => cellsOf(row).some(test));
  const focus = () => scene.view === "trail" ? rows.findLastIndex(row => row.stage <= scene.stage) : [
    some(cell => cell.version.lines[cell.index].trim() === pass.faults?.[0].instr),
    some(cell => linesOfCell(model, cell).includes(line)),
    some(cell => cell.change),
  ].find(index => index >= 0);
  const columns = scene.view === "split" ? 0 : widest(rows.flatMap(cellsOf).map(cell => cell.version.lines[cell.index]));
  listing.show(rows, row => renderIRRow(scene, row), columns, refocus ? focus() : -1);
}
