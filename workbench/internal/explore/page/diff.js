// Diffs of lines and of words.

/** The largest table that the exact algorithm fills in. */
const MAX_TABLE = 1 << 18;

/**
 * Returns pairs of indexes at which a and b agree, in order. A large problem is
 * first cut at the items that occur once on each side, as in patience diff.
 */
function commonItems(a, b) {
  const pairs = [];
  const solve = (i, iEnd, j, jEnd) => {
    while (i < iEnd && j < jEnd && a[i] === b[j]) pairs.push([i++, j++]);
    let tail = 0;
    while (i < iEnd && j < jEnd && a[iEnd - 1] === b[jEnd - 1]) iEnd--, jEnd--, tail++;
    if ((iEnd - i) * (jEnd - j) <= MAX_TABLE) {
      for (const [x, y] of longestCommon(a.slice(i, iEnd), b.slice(j, jEnd))) pairs.push([i + x, j + y]);
    } else {
      const anchors = uniqueAnchors(a.slice(i, iEnd), b.slice(j, jEnd)).map(([x, y]) => [i + x, j + y]);
      if (!anchors.length && iEnd - i > 1 && jEnd - j > 1) anchors.push([(i + iEnd) >> 1, (j + jEnd) >> 1]);
      for (const [x, y] of anchors) {
        solve(i, x, j, y);
        [i, j] = [x, y];
      }
      if (anchors.length) solve(i, iEnd, j, jEnd);
    }
    for (let k = 0; k < tail; k++) pairs.push([iEnd + k, jEnd + k]);
  };
  solve(0, a.length, 0, b.length);
  return pairs;
}

function longestCommon(a, b) {
  const width = b.length + 1, table = new Uint16Array((a.length + 1) * width), pairs = [];
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1, at = i * width + j; j >= 0; j--, at--) {
      table[at] = a[i] === b[j] ? table[at + width + 1] + 1 : Math.max(table[at + width], table[at + 1]);
    }
  }
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] === b[j]) pairs.push([i++, j++]);
    else if (table[(i + 1) * width + j] >= table[i * width + j + 1]) i++;
    else j++;
  }
  return pairs;
}

/** Returns the first index below length that passes a test, which all later ones pass too; or length. */
function firstIndex(length, test) {
  let low = 0, high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle; else low = middle + 1;
  }
  return low;
}

/** Returns the longest rising run of the items that each side has just once. */
function uniqueAnchors(a, b) {
  const once = items => items.reduce((at, item, i) => at.set(item, at.has(item) ? -1 : i), new Map());
  const inB = once(b), piles = [];
  for (const [item, i] of once(a)) {
    const j = inB.get(item) ?? -1;
    if (i < 0 || j < 0) continue;
    const low = firstIndex(piles.length, pile => piles[pile].j >= j);
    piles[low] = { i, j, previous: piles[low - 1] };
  }
  const anchors = [];
  for (let card = piles.at(-1); card; card = card.previous) anchors.push([card.i, card.j]);
  return anchors.reverse();
}

/** Matches the number in a block's label, or else a string, in which there is no label. */
const LABEL = /"(?:\\.|[^"\\])*"|(?<![%@\w.])(b|[a-z_]+\.)\d+\b/g;

const relabel = (text, rename) => text.replace(LABEL, (match, role) => role ? rename(match, role) : match);
const withoutLabelNumbers = text => relabel(text, (_, role) => role);

/** Returns a line without its indentation, and without the brackets that it closes for others. */
function plainLine(version, index) {
  const text = version.lines[index].trim();
  return version.isTree ? text.replace(/(?<!\))\)+$/, "") : text;
}

/**
 * Returns the diff of two versions as rows {old, new} of line indexes; a line
 * that was added or removed has only one. Being indented afresh, closing another
 * bracket or mentioning a block that was renumbered does not change a line.
 */
function diffLines(before, after) {
  const [a, b] = [before, after].map(version => version?.lines.map((_, index) => plainLine(version, index)) ?? []);
  let pairs;
  if (before?.blocks && after?.blocks) {
    const labelAt = text => text.match(/^[\w.]*/)[0], heads = new Set(before.blocks.map(block => block.head));
    pairs = commonItems(...[a, b].map(lines => lines.map(withoutLabelNumbers)));
    const renamed = new Map(pairs.filter(([i]) => heads.has(i)).map(([i, j]) => [labelAt(a[i]), labelAt(b[j])]));
    pairs = pairs.filter(([i, j]) => relabel(a[i], label => renamed.get(label) ?? label) === b[j]);
  } else {
    pairs = commonItems(a, b);
  }

  const rows = [];
  let i = 0, j = 0;
  for (const [x, y] of [...pairs, [a.length, b.length]]) {
    const removed = [], added = [];
    while (i < x) removed.push({ old: i++ });
    while (j < y) added.push({ new: j++ });
    pairUp(removed, added, a, b);
    for (const row of removed.concat(added)) rows.push(row);
    if (x < a.length) rows.push({ old: i++, new: j++ });
  }
  return rows;
}

/** Gives each changed line of a hunk the text of its counterpart, if one is near and alike. */
function pairUp(removed, added, a, b) {
  const lookahead = 8, words = text => text.match(/[^\s,():]+/g) ?? [];
  let next = 0;
  for (const row of removed) {
    const mine = words(a[row.old]);
    const offset = added.slice(next, next + lookahead).findIndex(candidate => {
      const theirs = words(b[candidate.new]), set = new Set(theirs);
      return mine[0] === theirs[0] && mine[0]?.startsWith("%") ||
        mine.filter(word => set.has(word)).length > 0.5 * Math.max(mine.length, theirs.length);
    });
    if (offset < 0) continue;
    next += offset + 1;
    row.counterpart = b[added[next - 1].new];
    added[next - 1].counterpart = a[row.old];
  }
}

/** Returns the diff that leads to a version, or to the end of a function. It is worked out once. */
function cachedDiff(before, after) {
  return after ? after.diff ??= diffLines(before, after) : before.removal ??= diffLines(before, after);
}

function countChanges(diff) {
  return { added: diff.filter(row => row.old === undefined).length, removed: diff.filter(row => row.new === undefined).length };
}
