// A game's verdict in the few words that its heading and the lists have room for.
import { aboutOf, data, studyOf } from "./data.js";
import { moveNumber } from "./lines.js";
import { resultOf } from "./match.js";

/** @import { Entry, Game } from "./data.js" */

/** @param {Game | null} game */
export function verdictOf(game) {
  const about = aboutOf(game);
  if (!about) return "";
  // A verdict of several lines is told by the game's last event.
  const { verdict, outcome } = about;
  const short = verdict.includes(" / ") && outcome !== null ? data.phrases[outcome].text : verdict;
  return resultOf(game) ?? illegalMoveOf(game) ?? short;
}

/** A verdict counts plies, so this names the move as the file numbers it. @param {Game | null} game */
function illegalMoveOf(game) {
  const line = studyOf(game)?.lines[0];
  const ply = Number(/^Move (\d+) /.exec(aboutOf(game)?.verdict ?? "")?.[1]);
  const move = line?.items.filter((item) => typeof item === "string")[ply - 1];
  return line && move ? `${moveNumber(line.first + ply - 1)} ${move} is illegal (ply ${ply})` : undefined;
}

/** In a match, the result counts as the verdict too. @param {Entry} entry */
export function hasChangedVerdict({ difference, games }) {
  if (difference?.change !== "changed") return false;
  return difference.verdictChanged || resultOf(games[0]) !== resultOf(games[1]);
}
