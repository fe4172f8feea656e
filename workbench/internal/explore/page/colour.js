// Colouring a line of source or IR.

/**
 * Each grammar is a list of token classes with their patterns. The last takes the rest.
 * The one for source has the comments, strings and keywords that many languages share.
 */
const GRAMMARS = Object.fromEntries(Object.entries({
  source: {
    comment: /\/\/.*|#.*|^\s*;.*|\/\*.*?(?:\*\/|$)/,
    string: /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/,
    keyword: /\b(?:and|await|birth|box|break|catch|cleanup|continue|def|do|else|enum|fini|flow|fn|for|from|func|function|global|if|in|init|let|local|loop|match|me|new|not|nowait|or|override|print|return|static|then|this|try|using|var|weak|while)\b/,
    number: /\d+(?:\.\d+)?|\b(?:true|false|null)\b/,
    plain: /[\p{L}\w]+|\s+|./u,
  },
  tree: {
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
  return Array.from(text.matchAll(GRAMMARS[language]), match => (
    { text: match[0], kind: Object.keys(match.groups).find(kind => match.groups[kind] !== undefined) }));
}

/** Colours a line. It marks the chosen value, and the words that its counterpart lacks. Breaks and hang come from Ruler.wrap. */
function colouredText(text, language, { counterpart, chosen, breaks = [], hang = 0 } = {}) {
  const tokens = tokenize(text, language);
  if (counterpart !== undefined) {
    const words = line => line.filter(token => token.text.trim() && token.text !== ")");
    const mine = words(tokens), theirs = words(tokenize(counterpart, language));
    for (const token of mine) token.differs = true;
    for (const [i] of commonItems(mine.map(t => t.text), theirs.map(t => t.text))) mine[i].differs = false;
  }
  let end = 0, next = 0;
  const pieces = token => {
    const parts = [];
    let start = end;
    for (end += token.length; breaks[next] < end; start = breaks[next++]) parts.push(text.slice(start, breaks[next]), element("br", {}));
    return [...parts, text.slice(start, end)];
  };
  return element("span", { class: "text", style: breaks.length ? `--hang: ${hang}ch` : undefined },
    tokens.flatMap(({ text, kind, differs }) => kind === "plain" && !differs ? pieces(text) :
      element("span", { class: classes(kind, differs && "differs", text === chosen && "chosen") }, pieces(text))));
}
