// The control-flow graph, as SVG.

const BLOCK = { lineHeight: 15, charWidth: 6.65, padding: 6, maxColumns: 34, maxLines: 7 };

/** Returns the lines that a block shows, as {index, text}. A long block keeps its ends. */
function blockLines(version, block, labelsOnly) {
  const line = index => {
    const text = version.lines[index].trim();
    return { index, text: text.length > BLOCK.maxColumns ? text.slice(0, BLOCK.maxColumns - 1) + "…" : text };
  };
  if (labelsOnly) return [{ index: block.head, text: line(block.head).text.match(/^[\w.?]*/)[0] }];
  const count = block.end - block.head + 1, first = length => Array.from({ length }, (_, i) => line(block.head + i));
  if (count <= BLOCK.maxLines) return first(count);
  return [...first(BLOCK.maxLines - 2), { text: `… ${count - BLOCK.maxLines + 1} more` }, line(block.end)];
}

/**
 * Draws a version. Lit and added are sets of its lines. The drawing is scaled to
 * the room that there is, as far as it stays legible, and then by zoom.
 */
function drawGraph(version, { lit, added, labelsOnly, room, zoom }) {
  const nodes = version.blocks.map(block => {
    const lines = blockLines(version, block, labelsOnly);
    return {
      block, lines, to: block.to,
      width: Math.max(44, widest(lines.map(line => line.text)) * BLOCK.charWidth + 2 * BLOCK.padding),
      height: lines.length * BLOCK.lineHeight + (labelsOnly ? 3 : 6),
    };
  });
  const layout = layOut(nodes);
  if (!layout) return element("p", {}, `This graph of ${plural(nodes.length, "block")} is too large to draw.`);
  const scale = zoom * Math.min(1, Math.max(0.72, room / layout.width));
  return svgElement("svg", {
    viewBox: `0 0 ${layout.width} ${layout.height}`, width: layout.width * scale, height: layout.height * scale,
    role: "img", "aria-label": `Control-flow graph of ${plural(nodes.length, "block")}`,
  }, layout.edges.map(drawEdge), nodes.map(node => drawBlock(node, version, lit, added)));
}

function drawEdge({ from, to, port, back, path, startX, endX }) {
  const branches = from.to.length > 1;
  return svgElement("g", { class: classes("edge", branches && (port ? "no" : "yes"), back && "back") },
    svgElement("path", { d: path }),
    svgElement("path", { class: "arrow", d: `M${endX},${to.y}l-4,-7h8z` }),
    branches && svgElement("text", { x: startX + (startX < from.x ? -10 : 4), y: from.y + from.height + 10 }, port ? "F" : "T"));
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
