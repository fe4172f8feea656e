// Making elements. Text only ever enters the page as a text node or an attribute.

const byId = id => document.getElementById(id);

/** Makes an element. Children are nodes or strings; other values are left out. */
function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child) node.append(child);
  }
  return node;
}

/** Joins those class names that are not false. */
const classes = (...names) => names.filter(Boolean).join(" ");

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Calls act with the data of the nearest element, around a click, that has the attribute. */
function onClick(container, attribute, act) {
  container.addEventListener("click", event => {
    const target = event.target.closest(`[data-${attribute}]`);
    if (target) act(target.dataset, event.target);
  });
}

/** Renders the first items of a list, and a button that opens the rest. */
function longList(items, render, limit, from = 0) {
  const end = from + limit, nodes = items.slice(from, end).map((item, i) => render(item, from + i));
  if (items.length <= end) return nodes;
  const mostAtOnce = 5000, more = element("button", { class: "more" }, `and ${items.length - end} more`);
  more.addEventListener("click", () => more.replaceWith(...longList(items, render, mostAtOnce, end)));
  return [...nodes, more];
}
