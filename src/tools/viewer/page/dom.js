// Building the document. A string only ever becomes a text node, so users' text stays text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes | string} attributes A string is the class.
 * @param {Child[]} children
 */
function build(node, attributes, children) {
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) node.setAttribute(name, String(value));
  fill(node, children);
  return node;
}

/** Replaces a node's children. @param {Element} node @param {Child[]} children */
export function fill(node, children) {
  node.replaceChildren();
  for (const child of children) if (child) node.append(child);
}

/** @param {string} tag @param {Attributes | string} attributes @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes | string} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** `1 card`, `1,000 cards`. @param {number} number @param {string} noun */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function words(text) {
  return text.split(" ").filter(Boolean);
}

/** A text's parts, of which each short move is kept on one line. @param {string} text */
export function unbroken(text) {
  const parts = text.split(/\b([a-l]?\d{1,2}(?:-[a-l]?\d{1,2}){1,3})\b/);
  return parts.map((part, index) => (index % 2 ? html("span", "unbroken", part) : part));
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersReducedMotion() {
  return reducedMotion.matches;
}

/** Slides a node from an offset to its place. @param {Element} node @param {number} x @param {number} y */
export function slideIn(node, x, y) {
  if (prefersReducedMotion()) return;
  node.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: 240, easing: "ease-out" });
}
