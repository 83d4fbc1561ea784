// A match: how its games ended, and its score table.
import { byId, fill, html } from "./dom.js";
import { aboutOf, data, isComparison, leadOf, plainText, studyOf, tagOf } from "./data.js";

/** @import { Game } from "./data.js" */

/** The figures in the comment that `match` gives a move. @param {string} comment */
export function searchOf(comment) {
  const [, score, depth, time, rest = ""] =
    /^(?:score=(-?[\d.]+) )?(?:depth=(\d+) )?time=([\d.]+)(?:; (.*))?$/.exec(comment) ?? [];
  if (!time) return undefined;
  const label = [score, depth].filter(Boolean).join("/") || `${time} s`;
  return { score: score ? Number(score) : undefined, label, rest };
}

/** The result of a game that says how it ended, and the reason. @param {Game | null} game */
export function resultOf(game) {
  const [about, study, termination] = [aboutOf(game), studyOf(game), tagOf(game, "Termination")];
  if (!about || about.outcome === null || !study?.victor || !termination) return undefined;
  // An illegal move outranks a result that does not account for it.
  if (about.fault && termination !== "illegal move") return undefined;
  // Only in the games of `match` is the last comment known to be the reason.
  const last = study.lines[0].items.at(-1);
  const comment = tagOf(game, "Event") === "Match" && Array.isArray(last) ? plainText(last) : "";
  const reason = (searchOf(comment)?.rest ?? comment) || termination;
  const outcome = study.victor === "Neither" ? "drawn" : `${study.victor} wins`;
  const result = tagOf(game, "Result");
  return `${result ? `${result}, ` : ""}${reason.startsWith(outcome) ? reason : `${outcome}: ${reason}`}`;
}

export function showScoreTable() {
  const games = data.entries
    .map(leadOf)
    .filter((game) => tagOf(game, "Termination") && studyOf(game)?.victor);
  /** Wins, draws and losses. @type {Map<string, number[]>} */
  const scores = new Map();
  for (const game of games) {
    for (const side of ["White", "Black"]) {
      const [name, victor] = [tagOf(game, side) ?? "?", studyOf(game)?.victor];
      const counts = scores.get(name) ?? [0, 0, 0];
      counts[victor === side ? 0 : victor === "Neither" ? 1 : 2] += 1;
      scores.set(name, counts);
    }
  }
  byId("score").hidden = isComparison || scores.size !== 2;
  const row = (/** @type {string} */ tag, /** @type {(string | number)[]} */ cells) =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, String(cell))));
  const rows = [...scores].map(([name, [wins, draws, losses]]) =>
    row("td", [name, wins, draws, losses, `${wins + draws / 2}/${games.length}`]),
  );
  fill(byId("score"), [row("th", ["Match score", "Won", "Drawn", "Lost", "Points"]), ...rows]);
}
