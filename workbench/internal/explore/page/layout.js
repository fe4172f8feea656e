// A layered drawing of a control-flow graph, after Sugiyama: rank the nodes, give
// each long edge a lane in the layers that it crosses, order each layer to avoid
// crossings, and pull each node towards its neighbours. Edges bend only between
// layers, so none runs through a node.

const GAP = { node: 22, lane: 12, layer: 38, margin: 26 };

/** A graph with more nodes and lanes than this is not drawn. */
const MAX_SLOTS = 20000;

/**
 * Lays out nodes {width, height, to}, giving each x (its centre) and y (its top).
 * An edge to an index that no node has is left out.
 * Returns {width, height, edges}, or nothing if the graph is too large.
 */
function layOut(nodes) {
  const edges = nodes.flatMap(from => from.to.map((to, port) => ({ from, to: nodes[to], port }))).filter(edge => edge.to);
  rank(nodes, edges);
  if (edges.reduce((slots, e) => slots + Math.abs(e.to.rank - e.from.rank), nodes.length) > MAX_SLOTS) return;
  const layers = buildLayers(nodes, edges);
  orderLayers(layers);
  placeAcross(layers);

  let y = GAP.margin, left = Infinity, right = -Infinity;
  for (const layer of layers) {
    const bottom = y + Math.max(...layer.map(slot => slot.height));
    for (const slot of layer) {
      Object.assign(slot, { y, bottom });
      left = Math.min(left, slot.x - slot.width / 2);
      right = Math.max(right, slot.x + slot.width / 2);
    }
    y = bottom + GAP.layer;
  }
  for (const slot of layers.flat()) slot.x += GAP.lane - left;
  route(nodes, edges);
  return { width: right - left + 2 * GAP.lane, height: y, edges };
}

/** Marks the edges that close a loop, and ranks nodes by their longest path without those. */
function rank(nodes, edges) {
  for (const node of nodes) Object.assign(node, { out: [], into: [], rank: 0 });
  for (const edge of edges) {
    edge.from.out.push(edge);
    edge.to.into.push(edge);
  }
  const finished = [];
  let visits = 0;
  for (const root of nodes) {
    const path = root.visit ? [] : [root];
    while (path.length) {
      const node = path.at(-1);
      if (!node.visit) Object.assign(node, { visit: ++visits, open: true, next: 0 });
      const edge = node.out[node.next++];
      if (!edge) {
        node.open = false;
        finished.push(path.pop());
      } else if (edge.to.open) {
        edge.back = edge.to.loop = true;
      } else if (!edge.to.visit) {
        path.push(edge.to);
      }
    }
  }
  for (const node of finished.reverse()) {
    for (const edge of node.out) {
      if (!edge.back) edge.to.rank = Math.max(edge.to.rank, node.rank + 1);
    }
  }
}

/** Returns the slots, nodes and lanes, of each layer. A back edge also has lanes beside both its ends. */
function buildLayers(nodes, edges) {
  const layers = [];
  const add = (slot, rank, order) => {
    (layers[rank] ??= []).push(Object.assign(slot, { order, above: [], below: [] }));
    return slot;
  };
  const link = (upper, lower, bias) => {
    upper.below.push({ slot: lower, bias: 0 });
    lower.above.push({ slot: upper, bias });
  };
  for (const node of nodes) add(node, node.rank, node.visit);
  for (const edge of edges) {
    const { from, to, back } = edge;
    const [first, last] = back ? [to.rank, from.rank] : [from.rank + 1, to.rank - 1];
    edge.lanes = [];
    for (let rank = first; rank <= last; rank++) edge.lanes.push(add({ width: 0, height: 0 }, rank, 0));
    const chain = back ? edge.lanes : [from, ...edge.lanes, to];
    const side = from.out.length > 1 ? edge.port - 0.5 : 0;
    chain.slice(1).forEach((slot, i) => link(chain[i], slot, back || i ? 0 : side / 2));
    if (back) [edge.lanes[0].beside, edge.lanes.at(-1).beside] = [to, from];
  }
  return layers;
}

const mean = numbers => numbers.reduce((sum, n) => sum + n, 0) / numbers.length;

/** Sorts each layer by where its slots' neighbours are, sweeping down, up and down again. */
function orderLayers(layers) {
  const number = layer => layer.sort((a, b) => a.order - b.order).forEach((slot, i) => slot.order = i);
  layers.forEach(number);
  for (const side of ["above", "below", "above", "below", "above"]) {
    for (const layer of side === "above" ? layers : layers.toReversed()) {
      const anchored = layer.filter(slot => slot[side].length), loose = layer.filter(slot => !slot[side].length);
      // A slot with nothing to follow keeps its place after the one to its left.
      for (const slot of anchored) slot.order = mean(slot[side].map(({ slot, bias }) => slot.order + bias));
      layer.forEach((slot, i) => {
        if (!slot[side].length) slot.order = (layer[i - 1]?.order ?? -1) + 0.001;
      });
      for (const slot of loose) {
        if (slot.beside) slot.order = slot.beside.order - 0.0001;
      }
      number(layer);
    }
  }
}

function placeAcross(layers) {
  const rounds = 12;
  for (const layer of layers) pack(layer, () => 0);
  for (let round = 0; round < rounds; round++) {
    for (const layer of round % 2 ? layers.toReversed() : layers) {
      pack(layer, slot => {
        const neighbours = slot.above.concat(slot.below).map(link => link.slot.x);
        return neighbours.length ? mean(neighbours) : (slot.beside ?? slot).x;
      });
    }
  }
}

/** Puts the slots of a layer as near to where they want to be as their order allows. */
function pack(layer, wanted) {
  const runs = []; // of slots that touch, and move as one
  let offset = 0;
  layer.forEach((slot, i) => {
    const left = layer[i - 1];
    if (left) offset += (left.width + slot.width) / 2 + (left.width && slot.width ? GAP.node : GAP.lane);
    let run = { count: 1, sum: wanted(slot) - offset, start: i };
    slot.offset = offset;
    while (runs.length && runs.at(-1).sum / runs.at(-1).count > run.sum / run.count) {
      const last = runs.pop();
      run = { count: last.count + run.count, sum: last.sum + run.sum, start: last.start };
    }
    runs.push(run);
  });
  for (const { start, count, sum } of runs) {
    for (const slot of layer.slice(start, start + count)) slot.x = sum / count + slot.offset;
  }
}

/** Gives each edge its ends, spread along the nodes in the order of where it comes and goes, and its SVG path. */
function route(nodes, edges) {
  const spread = (node, ends, key, towards) => ends.toSorted((a, b) => towards(a) - towards(b)).forEach((edge, i) => {
    edge[key] = node.x + node.width * ((i + 1) / (ends.length + 1) - 0.5);
  });
  const heading = e => (e.lanes.at(e.back ? -1 : 0) ?? e.to).x;
  for (const node of nodes) {
    spread(node, node.out, "startX", heading);
    spread(node, node.into, "endX", e => (e.lanes.at(e.back ? 0 : -1) ?? e.from).x);
  }
  const arrow = 6, turn = GAP.layer * 0.55;
  for (const edge of edges) {
    const { from, to, startX, endX } = edge;
    let [x, y] = [startX, from.bottom], path = `M${x},${from.y + from.height}V${y}`;
    const bend = (toX, toY, reach = (toY - y) / 2, arrival = -reach) => {
      path += `C${x},${y + reach} ${toX},${toY + arrival} ${toX},${toY}`;
      [x, y] = [toX, toY];
    };
    for (const [i, lane] of (edge.back ? edge.lanes.toReversed() : edge.lanes).entries()) {
      if (!edge.back) bend(lane.x, lane.y);
      else if (i) bend(lane.x, lane.bottom);
      else bend(lane.x, lane.bottom, turn, turn);
      path += `V${y = edge.back ? lane.y : lane.bottom}`;
    }
    if (edge.back) bend(endX, to.y - arrow, -turn, -turn);
    else bend(endX, to.y - arrow);
    Object.assign(edge, { path, headsLeft: (edge.lanes.length ? heading(edge) : endX) < startX });
  }
}
