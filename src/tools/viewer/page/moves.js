// The list of moves, as players read it: two columns, with comments and variations in place.
import { byId, fill, html, unbroken } from "./dom.js";
import { signOf } from "./banner.js";
import { data, framesOf, isComparison, plainText, studyOf } from "./data.js";
import { moveNumber } from "./lines.js";
import { searchOf } from "./match.js";

/** @import { Line, Words } from "./data.js" */
/** @import { Showing } from "./steps.js" */
/** @typedef {(side: number, line: number, ply: number) => void} GoToMove */

/** Clicks on any move, here or in a caption, go to it. @param {GoToMove} goToMove */
export function connectMoves(goToMove) {
  document.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("[data-move]");
    const side = Number(button?.closest("[data-side]")?.getAttribute("data-side"));
    const [line, ply] = button?.getAttribute("data-move")?.split(" ").map(Number) ?? [];
    if (!button) return;
    goToMove(side, line, ply);
    // On a phone the list is below the board.
    byId("scene").scrollIntoView({ block: "nearest" });
  });
}

/** @param {Showing} showing */
export function listMoves({ entry }) {
  const lists = entry.games.map((game, side) => {
    const study = studyOf(game);
    const title = html("h3", {}, signOf(side), data.about.inputs[side].name);
    // Two lists side by side have no room for what a name says in brackets.
    const names = (study?.sides ?? []).map((name) => (isComparison ? name.split(" (")[0] : name));
    const heads = [html("span"), ...names.map((name) => html("span", "side-name", name))];
    const list = html("div", { class: "score-sheet", "data-side": side });
    fill(list, [isComparison && title, ...heads, ...(study ? mainLine(study.lines) : [])]);
    const faultAt = framesOf(game).find(({ fault }) => fault)?.time ?? Infinity;
    list.querySelectorAll(":scope > .move").forEach((move, index) => {
      if (index + 1 >= faultAt) move.classList.add(index + 1 === faultAt ? "illegal" : "unplayed");
    });
    return study && list;
  });
  fill(byId("moves"), lists);
}

/** @param {Showing} showing @param {number} step */
export function markMoves({ sides, steps }, step) {
  const list = byId("moves");
  for (const marked of list.querySelectorAll("[aria-current]")) marked.removeAttribute("aria-current");
  steps[step].at.forEach((frame, side) => {
    const { line, time } = sides[side][frame] ?? {};
    const move = list.querySelector(`[data-side="${side}"] [data-move="${line} ${time}"]`);
    move?.setAttribute("aria-current", "true");
  });
  // Not `scrollIntoView`, which on a phone would drag the board out of sight.
  const current = list.querySelector("[aria-current]")?.getBoundingClientRect();
  const { top, height } = list.getBoundingClientRect();
  if (!current) list.scrollTop = 0;
  else if (current.top < top + 30 || current.bottom > top + height - 30)
    list.scrollTop += current.top - top - height / 3;
}

/** @param {Words[]} comment */
export function commentOf(comment) {
  const node = html("q");
  fill(
    node,
    comment.flatMap((part) => (typeof part === "string" ? unbroken(part) : moveButton(...part))),
  );
  return node;
}

/** Arrow keys step through them, so they stay out of the tab order. @param {string} text @param {number} line @param {number} ply */
function moveButton(text, line, ply) {
  return html("button", { class: "move", "data-move": `${line} ${ply}`, tabindex: -1 }, text);
}

/** @param {Line[]} lines */
function mainLine(lines) {
  /** @type {Element[]} */
  const cells = [];
  let ply = 0;
  let isRowOpen = false;
  for (const item of lines[0].items) {
    if (typeof item === "string") {
      const halfMoves = lines[0].first + ply;
      if (!isRowOpen) cells.push(html("span", "move-number", moveNumber(halfMoves - (halfMoves % 2))));
      if (!isRowOpen && halfMoves % 2) cells.push(html("span", "skipped", "…"));
      cells.push(moveButton(item, 0, (ply += 1)));
      isRowOpen = halfMoves % 2 === 0;
      continue;
    }
    // An engine's figures go beside its move, so that they do not break every row.
    const search = Array.isArray(item) && ply > 0 ? searchOf(plainText(item)) : undefined;
    if (search) cells.at(-1)?.append(html("small", {}, search.label));
    if (search && !search.rest) continue;
    cells.push(typeof item === "number" ? variation(lines, item) : commentOf(search ? [search.rest] : item));
    isRowOpen = false;
  }
  return cells;
}

/** @param {Line[]} lines @param {number} index @returns {Element} */
function variation(lines, index) {
  const { items, first, after } = lines[index];
  let played = 0;
  const parts = items.flatMap((item, place) => {
    if (typeof item !== "string")
      return [typeof item === "number" ? variation(lines, item) : commentOf(item), " "];
    const needsNumber = (first + played) % 2 === 0 || typeof items[place - 1] !== "string";
    const number = needsNumber ? `${moveNumber(first + played)} ` : "";
    return [moveButton(number + item, index, after + (played += 1)), " "];
  });
  const node = html("div", "variation");
  fill(node, parts);
  return node;
}
