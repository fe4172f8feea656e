// Lines of code on screen.

const ROW_HEIGHT = 18;

/** A scrolling list that has elements only for the rows near the visible ones. */
class Listing {
  static margin = 150;

  constructor(box) {
    this.box = box;
    this.sheet = box.appendChild(element("div", { class: "sheet" }));
    this.rows = [];
    box.addEventListener("scroll", () => {
      if (Math.abs(this.top - this.paintedAt) > Listing.margin / 2) this.paint();
    });
  }

  get top() { return Math.floor(this.box.scrollTop / ROW_HEIGHT); }
  get visible() { return Math.floor(this.box.clientHeight / ROW_HEIGHT); }

  /** Shows rows, of which render makes elements. Focus, if given, is the index of one to bring into view. */
  show(rows, render, columns, focus = -1) {
    Object.assign(this, { rows, render });
    Object.assign(this.sheet.style, { height: `${rows.length * ROW_HEIGHT}px`, width: `${columns + 10}ch`, paddingTop: 0 });
    this.sheet.replaceChildren();
    if (focus >= 0 && (focus < this.top || focus > this.top + this.visible - 3)) this.scrollTo(focus);
    this.paint();
  }

  /** The index of the row that scrollTo would have been given for the present position. */
  get mark() { return this.top + (this.visible >> 2); }

  scrollTo(index) {
    this.box.scrollTop = (index - (this.visible >> 2)) * ROW_HEIGHT;
  }

  /** Scrolls to a row, and draws the eye to it. */
  point(index) {
    this.scrollTo(index);
    this.paint();
    this.sheet.children[index - Math.max(0, this.top - Listing.margin)].classList.add("pointed");
  }

  paint() {
    this.paintedAt = this.top;
    const from = Math.max(0, this.top - Listing.margin), to = this.top + this.visible + Listing.margin;
    this.sheet.style.paddingTop = `${from * ROW_HEIGHT}px`;
    this.sheet.replaceChildren(...this.rows.slice(from, to).map((row, i) => this.render(row, from + i)));
  }
}

const widest = lines => lines.reduce((most, text) => Math.max(most, text.length), 0);

/** Each grammar is a list of token classes with their patterns. The last takes the rest. */
const GRAMMARS = Object.fromEntries(Object.entries({
  source: {
    comment: /\/\/.*|#.*|\/\*.*?(?:\*\/|$)/,
    string: /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/,
    keyword: /\b(?:and|await|birth|box|break|catch|cleanup|continue|else|enum|fini|flow|fn|for|from|function|global|if|in|init|local|loop|match|me|new|not|nowait|or|override|print|return|static|this|try|using|weak|while)\b/,
    number: /\d+(?:\.\d+)?|\b(?:true|false|null)\b/,
    plain: /[\p{L}\w]+|\s+|./u,
  },
  ast: {
    string: /"(?:\\.|[^"\\])*"/,
    keyword: /(?<=\()[^\s()]+/,
    number: /-?\d[^\s()]*|\b(?:true|false|null)\b/,
    type: /:[^\s()]+/,
    value: /[^\s()]+\.\d+\b/,
    plain: /[^\s()]+|\s+|./u,
  },
  instructions: {
    symbol: /@(?:"(?:\\.|[^"\\])*"|[^\s,()|:]+)/,
    string: /"(?:\\.|[^"\\])*"/,
    value: /%[\p{L}\w.]+/u,
    type: /[:|][a-z]+/,
    label: /\b(?:[bL]|[a-z_]+\.)\d+\b/,
    number: /-?\d[\w.+]*|\b(?:true|false|null)\b/,
    keyword: /[a-z]+\b(?<=(?:^\s*|= )[a-z]+)/,
    plain: /[\p{L}\w]+|\s+|./u,
  },
}).map(([name, tokens]) => [name, new RegExp(
  Object.entries(tokens).map(([kind, pattern]) => `(?<${kind}>${pattern.source})`).join("|"), "gsu")]));

/** A longer line is shown without colours. */
const MAX_COLOURED = 2000;

function tokenize(text, language) {
  if (text.length > MAX_COLOURED) return [{ text, kind: "plain" }];
  return Array.from(text.matchAll(GRAMMARS[language] ?? GRAMMARS.instructions), match => (
    { text: match[0], kind: Object.keys(match.groups).find(kind => match.groups[kind] !== undefined) }));
}

/** Colours a line. It marks the chosen value, and the words that its counterpart lacks. */
function colouredText(text, language, { counterpart, chosen } = {}) {
  const tokens = tokenize(text, language);
  if (counterpart !== undefined) {
    const words = line => line.filter(token => token.text.trim() && token.text !== ")");
    const mine = words(tokens), theirs = words(tokenize(counterpart, language));
    for (const token of mine) token.differs = true;
    for (const [i] of commonItems(mine.map(t => t.text), theirs.map(t => t.text))) mine[i].differs = false;
  }
  return element("span", { class: "text" }, tokens.map(({ text, kind, differs }) => kind === "plain" && !differs ? text :
    element("span", { class: classes(kind, differs && "differs", text === chosen && "chosen") }, text)));
}

function codeRow(attributes, gutter, sign, text) {
  return element("div", attributes, element("span", { class: "gutter" }, gutter), element("span", { class: "sign" }, sign), text);
}
