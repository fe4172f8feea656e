// The width of text, which for scripts such as Japanese does not follow from its length.

const NOT_PLAIN = /[^ -~]/;

class Ruler {
  /** Measures in the font of an element, which must be monospaced. */
  constructor(sample) {
    const { fontSize, fontFamily } = getComputedStyle(sample);
    this.context = Object.assign(element("canvas", {}).getContext("2d"), { font: `${fontSize} ${fontFamily}`, textRendering: "geometricPrecision" });
    this.column = this.context.measureText("0".repeat(100)).width / 100;
    this.widths = new Map([["\t", 4]]);
  }

  /** Returns the width of some text in columns, of which a Latin letter takes one. */
  columns(text) {
    if (!NOT_PLAIN.test(text)) return text.length;
    let sum = 0;
    for (const char of text) {
      if (!this.widths.has(char)) this.widths.set(char, NOT_PLAIN.test(char) ? this.context.measureText(char).width / this.column : 1);
      sum += this.widths.get(char);
    }
    return sum;
  }

  widest(lines) {
    return lines.reduce((most, text) => Math.max(most, this.columns(text)), 0);
  }

  /** Returns where the longest piece of text from start that fits in some columns ends. The piece is never empty. */
  fit(text, start, columns) {
    let end = start;
    while (end < text.length) {
      const char = String.fromCodePoint(text.codePointAt(end));
      if ((columns -= this.columns(char)) < 0 && end > start) break;
      end += char.length;
    }
    return end;
  }

  /** Cuts text short, with an ellipsis, if it is wider than some columns. */
  clip(text, columns) {
    return this.fit(text, 0, columns) === text.length ? text : text.slice(0, this.fit(text, 0, columns - 1)) + "…";
  }

  /**
   * Wraps a line, at a space where it can. Returns {text, breaks, hang}: the line with no more
   * indentation than there is room for, where each later piece starts, and the indentation of those.
   */
  wrap(line, columns) {
    const depth = line.search(/[^ ]|$/), indent = Math.min(depth, columns >> 1), text = line.slice(depth - indent);
    const hang = indent + 4, breaks = [];
    if (this.columns(text) <= columns) return { text, breaks, hang };
    for (let start = 0, end; (end = this.fit(text, start, start ? columns - hang : columns)) < text.length; breaks.push(start)) {
      const from = start || indent, space = text.slice(from, end).lastIndexOf(" ");
      start = space > (end - from) / 3 ? from + space + 1 : end;
    }
    return { text, breaks, hang };
  }
}
