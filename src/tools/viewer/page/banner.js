// How the two games of a comparison differ. The inputs are named by their signs and files, never as A and B.
import { html, unbroken } from "./dom.js";
import { SIDE_SIGNS, aboutOf, data, leadOf, timeLabel, titleOf } from "./data.js";
import { verdictOf } from "./verdict.js";

/** @import { Entry } from "./data.js" */
/** @import { Player } from "./player.js" */
/** @import { Showing } from "./steps.js" */

/** How many words are shown on each side of a change, and how many of the change itself. */
const [CONTEXT, LONGEST_CHANGE] = innerWidth < 600 ? [2, 8] : [4, 14];

/** @param {number} side */
export function signOf(side) {
  return html("span", `sign side-${side}`, SIDE_SIGNS[side]);
}

/** @param {Showing} showing @param {Player} player */
export function differenceBanner({ entry, sides, parting, keyStep }, player) {
  const changes = (entry.difference?.rows ?? []).map((row) => changeRow(row, false));
  if (parting > 0) {
    const told = sides.map(({ [parting]: frame }) =>
      frame ? `${timeLabel(frame.time)} · ${frame.text}` : "the log stops",
    );
    // The captions say it too.
    changes.push(changeRow([`Event ${parting - 1}`, ...told], true));
  }
  const button = html("button", { id: "to-parting", title: "Go to the first difference (D)" }, "Go there");
  button.addEventListener("click", () => player.goTo(keyStep));
  const verdicts = entry.games.map(verdictOf);
  const whole = entry.games.map((game) => aboutOf(game)?.verdict ?? "");
  const isPair = entry.games.every(Boolean);
  return html(
    "div",
    `banner${entry.difference ? "" : " equal"}`,
    html("header", {}, html("strong", {}, headlineOf(entry)), entry.difference && keyStep >= 0 && button),
    html(
      "div",
      { class: "changes", tabindex: 0 },
      changeRow(
        ["Verdict", ...(verdicts[0] === verdicts[1] && whole[0] !== whole[1] ? whole : verdicts)],
        false,
      ),
      ...(isPair ? changes : []),
    ),
  );
}

/** @param {Entry} entry */
function headlineOf(entry) {
  const title = titleOf(entry);
  const game = `Game ${leadOf(entry).number}${title && ` (${title})`}`;
  const { difference, games } = entry;
  if (!difference) return `= ${game}: the two games are equal`;
  if (difference.change === "moved") return `↕ ${game} is the same, but in another place`;
  if (difference.change !== "changed")
    return `≠ ${game} is only in ${data.about.inputs[games[0] ? 0 : 1].name}`;
  return `≠ ${game} ${difference.seq === null ? "has the same events, but differs" : `first differs at event ${difference.seq}`}`;
}

/**
 * Both sides of one thing, from a little before to a little after the words that differ, which are marked.
 * @param {string[]} row @param {boolean} isMinor Whether a small screen does without it.
 */
function changeRow([what, ...texts], isMinor) {
  const sides = texts.map((text) => text.match(/[\p{L}\p{N}/-]+|[^\p{L}\p{N}/-]+/gu) ?? []);
  const [first, second] = sides.map((parts) => [...parts]);
  let head = 0;
  while (head < first.length && first[head] === second[head]) head += 1;
  let tail = 0;
  while (head + tail < Math.min(first.length, second.length) && first.at(-tail - 1) === second.at(-tail - 1))
    tail += 1;
  const isEqual = texts[0] === texts[1];
  const start = Math.max(0, head - 2 * CONTEXT);
  const cells = sides.map((parts, side) => {
    const [before, changed, after] = isEqual
      ? [opening(parts, LONGEST_CHANGE), "", ""]
      : [
          (start > 0 ? "… " : "") + parts.slice(start, head).join(""),
          opening(parts.slice(head, parts.length - tail), LONGEST_CHANGE),
          opening(parts.slice(parts.length - tail), 2 * CONTEXT),
        ];
    const mark = changed && html("mark", {}, ...unbroken(changed));
    const shown = parts.length > 0 ? [...unbroken(before), mark, ...unbroken(after)] : ["nothing"];
    return html("p", { title: texts[side] }, signOf(side), html("span", {}, ...shown));
  });
  return html("div", `change${isMinor ? " minor" : ""}`, html("b", {}, what), ...cells);
}

/** The first words of a text. @param {string[]} parts Its words and the gaps between them. @param {number} most */
function opening(parts, most) {
  return parts.length > 2 * most + 1
    ? `${parts
        .slice(0, 2 * most)
        .join("")
        .trimEnd()} …`
    : parts.join("");
}
