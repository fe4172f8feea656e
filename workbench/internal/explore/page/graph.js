// The control-flow graph, as SVG.

const BLOCK = { lineHeight: 15, padding: 6, maxLines: 8 };

/** The widths, in characters, at which to try cutting the lines of a block, and the least legible scale. */
const COLUMNS = [46, 36, 28, 21], MIN_SCALE = 0.85;

/** Returns the lines that a block shows, as {index, text}: with no columns, just its label. A long block keeps its ends. */
function blockLines(version, block, columns, ruler) {
  const line = index => ({ index, text: ruler.clip(version.lines[index].trim(), columns) });
  if (!columns) return [{ index: block.head, text: version.lines[block.head].trim().match(/[^\s(:]*/)[0] }];
  const count = block.end - block.head + 1, first = length => Array.from({ length }, (_, i) => line(block.head + i));
  if (count <= BLOCK.maxLines) return first(count);
  return [...first(BLOCK.maxLines - 2), { text: `… ${count - BLOCK.maxLines + 1} more` }, line(block.end)];
}

/** A browser takes seconds over thousands of blocks, so no more than this are drawn. */
const MAX_BLOCKS = 200;

/** Returns the index of the first block to draw, so that a line of the version is among them. */
function firstBlock({ blocks }, line) {
  const focus = blocks.findIndex(block => line <= block.end);
  return Math.max(0, Math.min(focus - MAX_BLOCKS / 2, blocks.length - MAX_BLOCKS));
}

function blockNodes(version, first, columns, ruler) {
  return version.blocks.slice(first, first + MAX_BLOCKS).map(block => {
    const lines = blockLines(version, block, columns, ruler);
    return {
      block, lines, to: block.to.map(index => index - first),
      width: Math.max(44, ruler.widest(lines.map(line => line.text)) * ruler.column + 2 * BLOCK.padding),
      height: lines.length * BLOCK.lineHeight + (columns ? 6 : 3),
    };
  });
}

/**
 * Draws a version. Lit and added are sets of its lines. The drawing is narrowed to
 * the room that there is, as far as it stays legible, and then scaled by zoom.
 */
function drawGraph(version, { lit, added, labelsOnly, room, zoom, ruler }) {
  const first = firstBlock(version, [...lit, ...added, 0][0]);
  let nodes, layout;
  for (const columns of labelsOnly ? [0] : COLUMNS) {
    layout = layOut(nodes = blockNodes(version, first, columns, ruler));
    if (!layout) return element("p", {}, `This graph of ${plural(nodes.length, "block")} is too large to draw.`);
    if (layout.width * MIN_SCALE <= room) break;
  }
  const scale = zoom * Math.min(1, Math.max(MIN_SCALE, room / layout.width));
  const drawing = svgElement("svg", {
    viewBox: `0 0 ${layout.width} ${layout.height}`, width: layout.width * scale, height: layout.height * scale,
    role: "img", "aria-label": `Control-flow graph of ${plural(nodes.length, "block")}`,
  }, layout.edges.map(drawEdge), nodes.map(node => drawBlock(node, version, lit, added)));
  if (nodes.length === version.blocks.length) return drawing;
  return element("div", {},
    element("p", { id: "excerpt" }, `${nodes.length} of ${version.blocks.length} blocks. Click a line of code to see those around it.`), drawing);
}

/** Draws an edge, under a wide and invisible line that takes its clicks. */
function drawEdge({ from, to, port, back, path, startX, endX, headsLeft }) {
  const branches = from.to.length === 2;
  return svgElement("g", { class: classes("edge", branches && (port ? "no" : "yes"), back && "back"), "data-head": to.block.head },
    svgElement("path", { d: path }),
    svgElement("path", { class: "reach", d: path }, svgElement("title", {}, `to ${to.lines[0].text}`)),
    svgElement("path", { class: "arrow", d: `M${endX},${to.y}l-4,-7h8z` }),
    branches && svgElement("text", { x: startX + (headsLeft ? 4 : -10), y: from.y + from.height + 10 }, port ? "F" : "T"));
}

function drawBlock({ block, lines, x, y, width, height, loop }, version, lit, added) {
  const all = version.lines.slice(block.head, block.end + 1), capHeight = BLOCK.lineHeight + 3;
  const isLit = all.some((_, i) => lit.has(block.head + i));
  const top = i => i * BLOCK.lineHeight + (i ? 4 : 1.5);
  return svgElement("g", {
    class: classes("block", loop && "loop", block.fragment && "fragment", isLit && "lit"),
    transform: `translate(${x - width / 2},${y})`, "data-head": block.head,
  },
    svgElement("title", {}, all.join("\n")),
    svgElement("rect", { class: "frame", width, height, rx: 4 }),
    svgElement("rect", { class: "cap", width, height: capHeight, rx: 4 }),
    lines.map(({ index }, i) => i && (lit.has(index) || added.has(index)) && svgElement("rect", {
      class: classes("stripe", added.has(index) ? "added" : "lit"), x: 1, y: top(i), width: width - 2, height: BLOCK.lineHeight,
    })),
    lines.map(({ text }, i) => svgElement("text", { class: i ? undefined : "head", x: BLOCK.padding, y: top(i) + 11 }, text)));
}

function showGraph({ focus, line, graphShown, labelsOnly, zoom }, ruler) {
  const box = byId("graph");
  byId("graph-pane").hidden = !graphShown || !focus?.after.blocks;
  if (byId("graph-pane").hidden) return;
  byId("graph-name").textContent = focus.func.name;
  const lit = new Set(line || !focus.whole ? focus.rows : []), added = new Set(focus.diff?.filter(row => row.old === undefined).map(row => row.new));
  box.replaceChildren(drawGraph(focus.after, { lit, added, labelsOnly, zoom, ruler, room: box.clientWidth - 4 }));
  revealBlock(box.querySelector(".block.lit") ?? box.querySelector(".stripe.added")?.parentNode);
}

/** Scrolls a block to the middle of its pane, unless it is in view or there is none. */
function revealBlock(block) {
  if (!block) return;
  const inner = block.getBoundingClientRect(), outer = byId("graph").getBoundingClientRect();
  const along = (start, end) => inner[start] < outer[start] || inner[end] > outer[end] ? "center" : "nearest";
  block.scrollIntoView({ block: along("top", "bottom"), inline: along("left", "right") });
}
