// The rows of the pane of IR, in its four views. A row is one of these:
//
//   {cell}          a line of IR, as {version, index, change, counterpart}
//   {left, right}   two cells, of which one may be missing
//   {section}       the name of a function
//   {step}          the title of a stage in a line's history
//   {fold, rows}    rows that are left out of an excerpt; fold is their key

function irRows(scene) {
  if (scene.view === "trail") return historyRows(scene.trail);
  const sections = scene.sections.filter(section => section.after || scene.view !== "result");
  return sections.flatMap(section => {
    const rows = sectionRows(scene, section), title = sections.length > 1 || !section.whole ? [{ section }] : [];
    return title.concat(section.whole ? rows : excerpt(scene, section, rows));
  });
}

const cellsOf = row => [row.cell, row.left, row.right].filter(Boolean);
const isChange = row => cellsOf(row).some(cell => cell.change);
const showsLine = (row, version, index) => cellsOf(row).some(cell => cell.version === version && cell.index === index);
const allCells = version => version?.lines.map((_, index) => ({ version, index })) ?? [];
const onTrail = (trail, { version, index }) => index >= version.start && trail.marks[version.places[index]] === 1;

function sectionRows({ model, view }, section) {
  const { before, after, lowered } = section, single = cells => cells.map(cell => ({ cell }));
  if (view === "result" || view === "diff" && !section.rewritten) return single(allCells(after));
  if (view === "diff" && !lowered) return single(section.diff.map(row => cellOf(section, row)));
  const pairs = lowered ? alignBySource(model, before, after) : section.diff ? hunksOf(section) : [[allCells(before), allCells(after)]];
  if (view === "diff") return pairs.flatMap(([left, right]) => single(left.map(cell => ({ ...cell, old: true })).concat(right)));
  return pairs.flatMap(([left, right]) => Array.from(
    { length: Math.max(left.length, right.length) }, (_, i) => ({ left: left[i] && { ...left[i], old: true }, right: right[i] })));
}

function cellOf({ before, after }, row) {
  if (row.new === undefined) return { version: before, index: row.old, old: true, change: "removed", counterpart: row.counterpart };
  return { version: after, index: row.new, change: row.old === undefined && "added", counterpart: row.counterpart };
}

/** Returns a diff as pairs of the cells that go on the left and on the right. */
function hunksOf(section) {
  const pairs = [[[], []]];
  for (const row of section.diff) {
    const cell = cellOf(section, row);
    if (cell.change) pairs.at(-1)[cell.old ? 0 : 1].push(cell);
    else pairs.push([[{ version: section.before, index: row.old }], [cell]], [[], []]);
  }
  return pairs;
}

/** Pairs the cells of two IRs that come from the same source line, as far as their order allows. */
function alignBySource(model, before, after) {
  const [a, b] = [before, after].map(version => runsBySource(model, version)), pairs = [];
  let i = 0, j = 0;
  for (const [x, y] of [...commonItems(a.map(run => run.key), b.map(run => run.key)), [a.length, b.length]]) {
    for (; i < x; i++) pairs.push([a[i].lead.concat(a[i].cells), []]);
    for (; j < y; j++) pairs.push([[], b[j].lead.concat(b[j].cells)]);
    if (x < a.length) pairs.push([a[i].lead, b[j].lead], [a[i++].cells, b[j++].cells]);
  }
  return pairs;
}

/** Cuts a version into runs {key, lead, cells} of one source line each. The lead is what has no position, such as a label. */
function runsBySource(model, version) {
  const runs = [];
  let loose = [];
  for (const cell of allCells(version)) {
    const key = model.linesAt(version.places[cell.index]).join();
    if (!key) {
      loose.push(cell);
      continue;
    }
    if (key !== runs.at(-1)?.key) runs.push({ key, lead: loose, cells: [] });
    else loose.forEach(cell => runs.at(-1).cells.push(cell));
    runs.at(-1).cells.push(cell);
    loose = [];
  }
  return [...runs, { key: "", lead: [], cells: loose }];
}

/** How many rows an excerpt keeps on each side of the trail's. */
const CONTEXT = 2;

/** Folds the rows that are far from the trail, but for those that the reader has opened. */
function excerpt({ trail, opened }, section, rows) {
  const near = new Uint8Array(rows.length), kept = [];
  rows.forEach((row, i) => cellsOf(row).some(cell => onTrail(trail, cell)) && near.fill(1, Math.max(0, i - CONTEXT), i + CONTEXT + 1));
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (end < rows.length && near[end] === near[start]) end++;
    const fold = `${start} ${section.func.name}`, run = rows.slice(start, end);
    kept.push(near[start] || run.length <= 2 || opened.has(fold) ? run : { fold, rows: run });
  }
  return kept.flat();
}

/** Lists the code of the selected line at each stage that changes it, in the functions where it does. */
function historyRows(trail) {
  return trail.history ??= trail.model.stages.flatMap((_, step) => {
    if (!trail.line) return [];
    const { sections } = trail.at(step), differs = ({ added, removed }) => added + removed > 0;
    const changed = sections.filter(section => section.holds && (!step || section.lowered || differs(section.trailChanges)));
    if (!changed.length) return [];
    return [{ step }, ...changed.flatMap(section => [
      ...sections.length > 1 || !section.whole ? [{ section }] : [],
      ...section.rows.map(index => ({ cell: { version: section.after, index } })),
    ])];
  });
}
