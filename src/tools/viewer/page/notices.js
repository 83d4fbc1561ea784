// What the page says above the game: first of the game that is shown, and then of the whole input.
import { byId, fill, html } from "./dom.js";
import { data, isComparison, studyOf } from "./data.js";

/** @import { Entry } from "./data.js" */

/** @param {Entry} entry @param {string[]} more */
export function showNotices(entry, more = []) {
  const own = entry.games.flatMap((game, side) => {
    const [{ name, hasGuess }, study] = [data.about.inputs[side], studyOf(game)];
    const isGuessed = hasGuess && study && !study.isNamed;
    const guess = isGuessed
      ? [`This game names no variant, and is taken for ${study.variant}; --variant names another.`]
      : [];
    const warnings = (game?.warnings ?? []).map((warning) => `Warning: ${warning}`);
    return [...guess, ...warnings].map((text) => (isComparison ? `${name}: ${text}` : text));
  });
  const node = byId("notices");
  fill(
    node,
    [...more, ...own, ...data.about.notices].map((text) => html("p", "notice", text)),
  );
  node.hidden = !node.hasChildNodes();
  node.scrollTop = 0;
}
