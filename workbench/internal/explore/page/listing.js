// Lines of code on screen.

const LINE_HEIGHT = 18;

/** A scrolling list that has elements only for the rows near the visible ones. Distances are in lines of text. */
class Listing {
  static margin = 60;

  constructor(box) {
    Object.assign(this, { box, rows: [], starts: [0], ruler: new Ruler(box) });
    this.sheet = box.appendChild(element("div", { class: "sheet" }));
    box.addEventListener("scroll", () => {
      if (Math.abs(this.top - this.paintedAt) > Listing.margin / 2) this.paint();
    });
  }

  get top() { return Math.round(this.box.scrollTop / LINE_HEIGHT); }
  get visible() { return Math.floor(this.box.clientHeight / LINE_HEIGHT); }

  /** Shows rows, of which render makes elements. Height gives the lines of a row, and columns the width to scroll over. */
  show(rows, render, { height = () => 1, columns = 0 }) {
    Object.assign(this, { rows, render, starts: [0] });
    for (const row of rows) this.starts.push(this.starts.at(-1) + height(row));
    Object.assign(this.sheet.style, { height: `${this.starts.at(-1) * LINE_HEIGHT}px`, width: `${columns}ch`, paddingTop: 0 });
    this.sheet.replaceChildren();
    this.paintSoon();
  }

  /** Returns the index of the row at a line. */
  rowAt(line) {
    return Math.max(0, firstIndex(this.rows.length, i => this.starts[i] > line) - 1);
  }

  /** Returns the index of the row that an element is part of. */
  indexOf(node) {
    return this.first + [...this.sheet.children].findIndex(row => row.contains(node));
  }

  /** Returns how far below the top of the box a row is. */
  offsetOf(index) {
    return this.starts[index] - this.box.scrollTop / LINE_HEIGHT;
  }

  /** The index of the row that scrollTo would have been given for the present position. */
  get mark() { return this.rowAt(this.top + (this.visible >> 2)); }

  scrollTo(index, offset = this.visible >> 2) {
    this.box.scrollTop = (this.starts[index] - offset) * LINE_HEIGHT;
    this.paintSoon();
  }

  /** Scrolls to a row, unless it is in view or there is none. */
  reveal(index) {
    if (index in this.rows && (this.offsetOf(index) < 0 || this.offsetOf(index + 1) > this.visible - 2)) this.scrollTo(index);
  }

  /** Scrolls to a row, and draws the eye to it. */
  point(index) {
    this.scrollTo(index);
    this.paint();
    this.sheet.children[index - this.first].classList.add("pointed");
  }

  /** Paints once the present event has been handled, however often it has asked. */
  paintSoon() {
    this.stale = true;
    queueMicrotask(() => this.stale && this.paint());
  }

  paint() {
    const { starts, top } = this, first = this.rowAt(top - Listing.margin), last = this.rowAt(top + this.visible + Listing.margin);
    Object.assign(this, { first, paintedAt: top, stale: false });
    this.sheet.style.paddingTop = `${starts[first] * LINE_HEIGHT}px`;
    this.sheet.replaceChildren(...this.rows.slice(first, last + 1).map((row, i) => {
      const node = this.render(row, first + i);
      node.style.height = `${(starts[first + i + 1] - starts[first + i]) * LINE_HEIGHT}px`;
      return node;
    }));
  }
}

function codeRow(attributes, gutter, sign, text) {
  return element("div", attributes, element("span", { class: "gutter" }, gutter), element("span", { class: "sign" }, sign), text);
}
