// The graph of what the engines of a match thought.
import { byId, fill, html, svg } from "./dom.js";
import { isComparison, leadOf, plainText, studyOf, tagOf } from "./data.js";
import { searchOf } from "./match.js";

/** @import { Showing } from "./steps.js" */

const [GRAPH_WIDTH, GRAPH_HEIGHT] = [300, 96];
/** A score of this many men reaches half way to the edge. */
const HALF_WAY = 1.5;
/** The scores that have a line and a label. They are about evenly spaced. */
const SCALE = [5, 1, 0, -1, -5];

/**
 * Both engines' scores, from White's side.
 * @param {Showing} showing @param {(ply: number) => void} goToPly @returns {(ply: number) => void} Moves its marker.
 */
export function showScoreGraph({ entry }, goToPly) {
  const game = leadOf(entry);
  const { lines: [line] = [], sides = [] } = studyOf(game) ?? {};
  /** @type {Record<string, [ply: number, score: number][]>} */
  const scores = { White: [], Black: [] };
  let plies = 0;
  for (const item of line?.items ?? []) {
    plies += Number(typeof item === "string");
    const score = Array.isArray(item) ? searchOf(plainText(item))?.score : undefined;
    const isWhites = sides[(line.first + plies + 1) % 2] === "White";
    if (score !== undefined) scores[isWhites ? "White" : "Black"].push([plies, isWhites ? score : -score]);
  }
  const x = (/** @type {number} */ ply) => (GRAPH_WIDTH * ply) / (plies || 1);
  const y = (/** @type {number} */ score) =>
    (GRAPH_HEIGHT / 2) * (1 - (0.95 * score) / (Math.abs(score) + HALF_WAY));
  const scored = Object.entries(scores).filter(([, points]) => points.length > 0);
  const marker = svg("path", { class: "marker", d: `M0 0V${GRAPH_HEIGHT}` });
  const graph = svg(
    "svg",
    {
      viewBox: `0 0 ${GRAPH_WIDTH} ${GRAPH_HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": "Graph of the engines' scores",
    },
    ...SCALE.map((score) =>
      svg("path", { class: score ? "level" : "axis", d: `M0 ${y(score)}H${GRAPH_WIDTH}` }),
    ),
    ...scored.map(([side, points]) =>
      svg("polyline", { class: side, points: points.map(([ply, score]) => [x(ply), y(score)]).join(" ") }),
    ),
    marker,
  );
  graph.addEventListener("click", (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const { clientX } = /** @type {MouseEvent} */ (event);
    goToPly(Math.round((plies * (clientX - left)) / width));
  });
  const levels = SCALE.map((score) => {
    const label = html("span", {}, score > 0 ? `+${score}` : String(score).replace("-", "−"));
    label.style.top = `${y(score)}px`;
    return label;
  });
  const ends = [1, plies].map((ply) => `move ${Math.floor(((line?.first ?? 0) + ply - 1) / 2) + 1}`);
  const key = scored.map(([side]) => html("span", side, `${side}: ${tagOf(game, side) ?? "?"}`));
  fill(byId("graph"), [
    html("div", "scale", ...levels),
    graph,
    html("div", "moves-scale", ...ends.map((end) => html("span", {}, end))),
    html("figcaption", {}, ...key, html("span", {}, "Each engine's score, in men; up favours White")),
  ]);
  byId("graph").hidden = isComparison || scored.length === 0;
  return (ply) => marker.setAttribute("transform", `translate(${x(ply)})`);
}
