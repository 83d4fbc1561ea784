// What is wrong with the input, and where.
import { byId, fill, html } from "../../../src/tools/viewer/page/dom.js";
import { pointAt } from "./form.js";

/** @import { Fault } from "./engine.js" */

const MOST_FAULTS_SHOWN = 20;

/** @param {Fault[]} faults @param {boolean} isTyped Whether the places are in the text box. */
export function showFaults(faults, isTyped) {
  const ordered = faults.toSorted((a, b) => Number(b.isFailure) - Number(a.isFailure));
  const more = faults.length - MOST_FAULTS_SHOWN;
  fill(byId("faults"), [
    ...ordered.slice(0, MOST_FAULTS_SHOWN).map((fault) => faultNode(fault, isTyped)),
    more > 0 && html("p", "hint", `And ${more.toLocaleString("en")} more.`),
  ]);
  byId("text").ariaInvalid = String(isTyped && faults.some(({ isFailure }) => isFailure));
}

/** @param {Fault} fault @param {boolean} isTyped */
function faultNode({ isFailure, line, column, cause, excerpt }, isTyped) {
  const place = line && column ? placeNode(line, column, isTyped) : null;
  return html(
    "div",
    isFailure ? "finding failure" : "finding",
    html("p", {}, html("b", {}, isFailure ? "✕ " : "Note: "), place, place && ": ", html("bdi", {}, cause)),
    isFailure && excerpt && html("pre", { tabindex: 0 }, excerpt),
  );
}

/** @param {number} line @param {number} column @param {boolean} isTyped */
function placeNode(line, column, isTyped) {
  const node = html(isTyped ? "button" : "b", "place", `Line ${line}, column ${column}`);
  if (isTyped) node.addEventListener("click", () => pointAt(line, column));
  return node;
}
