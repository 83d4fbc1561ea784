// The middle of the page: a game's heading, each side's stage and caption, and what is known about it.
import { differenceBanner, signOf } from "./banner.js";
import { byId, fill, html, unbroken, words } from "./dom.js";
import { aboutOf, data, isComparison, isTimed, leadOf, studyOf, timeLabel, titleOf } from "./data.js";
import { resultOf } from "./match.js";
import { commentOf } from "./moves.js";
import { stepOf } from "./steps.js";
import { verdictOf } from "./verdict.js";

/** @import { Frame, Game } from "./data.js" */
/** @import { Player } from "./player.js" */
/** @import { Showing } from "./steps.js" */
/**
 * @typedef {object} StageContext
 * @property {Frame[]} frames
 * @property {[name: string, value: string][]} tags
 * @property {number} duration The time of the last event on either side.
 * @property {number} length How many frames the longer side has.
 * @property {number | null} partsAt The time at which this game first differs from the other.
 * @property {(time: number) => void} seek
 * @property {(frame: number) => void} goToFrame
 * @property {boolean} isFlipped Whether the user has turned the board round.
 */
/**
 * @typedef {object} Stage Draws the pictures of one kind of game.
 * @property {Element} node
 * @property {(frame: number, isNext: boolean) => void} show `isNext` after a single step forward.
 * @property {(time: number) => void} [tick] Called after `show`, and as time passes.
 * @property {string[]} [lasting] The kinds of event that stay in the caption to the end of their instant.
 * @property {() => string} [fen] That of the frame shown.
 * @property {Element} [diagram] The SVG that can be saved.
 */
/** @typedef {(context: StageContext) => Stage} CreateStage */

/** @typedef {{ update: () => void, stages: (Stage | undefined)[] }} Scene `update` brings it up to the player's place. */

/**
 * @param {Showing} showing
 * @param {Player} player
 * @param {CreateStage} createStage
 * @param {boolean} isFlipped
 * @returns {Scene}
 */
export function buildScene(showing, player, createStage, isFlipped) {
  const { entry } = showing;
  const panes = entry.games.map((_, side) => buildPane(showing, side, player, createStage, isFlipped));
  const heading = html("h1", {}, html("span", "number", `Game ${leadOf(entry).number}`), " ", titleOf(entry));
  fill(byId("scene"), [
    html("div", "heading", heading, !isComparison && verdictButton(showing)),
    isComparison && !leadOf(entry).problem && differenceBanner(showing, player),
    html("div", "panes", ...panes.map((pane) => pane.node)),
  ]);
  fill(byId("facts"), entry.games.flatMap(factsOf));
  byId("about").hidden = !byId("facts").hasChildNodes();
  return { update: () => panes.forEach((pane) => pane.update()), stages: panes.map((pane) => pane.stage) };
}

/** The settings that the other side does not share. @param {number} side */
function ownSettings(side) {
  const [own, other] = [side, 1 - side].map((index) => words(data.about.inputs[index].settings ?? ""));
  return html(
    "small",
    {},
    ...own.filter((setting) => !other.includes(setting)).map((setting) => ` ${setting}`),
  );
}

/** @param {Showing} showing @param {number} side @param {Player} player @param {CreateStage} createStage @param {boolean} isFlipped */
function buildPane(showing, side, player, createStage, isFlipped) {
  const game = showing.entry.games[side];
  const frames = showing.sides[side];
  const { name } = data.about.inputs[side];
  const node = html("section", { class: "pane", "aria-label": name, "data-side": side });
  if (isComparison) {
    const number = game && game.number !== leadOf(showing.entry).number ? `, game ${game.number}` : "";
    node.append(html("header", {}, signOf(side), html("h2", {}, name, number, ownSettings(side))));
  }
  if (frames.length === 0) {
    node.append(html("p", "absent", game?.problem ?? "No game of this file is paired with it."));
    return { node, stage: undefined, update() {} };
  }
  const stage = createStage({
    frames,
    tags: aboutOf(game)?.tags ?? [],
    duration: showing.steps[showing.steps.length - 1].time,
    length: Math.max(...showing.sides.map((all) => all.length)),
    partsAt: showing.parting > 0 ? showing.steps[showing.keyStep].time : null,
    seek: (time) => player.seek(time),
    goToFrame: (frame) => player.goTo(stepOf(showing, side, frame)),
    isFlipped,
  });
  const caption = html("div", { class: "caption", tabindex: 0 });
  node.append(html("div", "play-area", html("div", "stage", stage.node), caption));
  let shown = NaN;
  return {
    node,
    stage,
    update() {
      const frame = showing.steps[player.index].at[side];
      // A screen reader cannot keep up with a game that is playing.
      caption.setAttribute("aria-live", player.isPlaying ? "off" : "polite");
      if (frame !== shown) {
        stage.show(frame, frame === shown + 1);
        fill(caption, captionOf(frames, frame, frame === showing.parting, stage.lasting ?? []));
        caption.scrollTop = 0;
        node.classList.toggle("parts-here", frame === showing.parting);
        shown = frame;
      }
      stage.tick?.(player.time);
    },
  };
}

/** @param {Frame[]} frames @param {number} index @param {boolean} isParting @param {string[]} lasting */
function captionOf(frames, index, isParting, lasting) {
  const frame = frames[index];
  let first = index;
  while (first > 0 && frames[first - 1].time === frame.time) first -= 1;
  const instant = frames.slice(first, index + 1);
  // The picture of a rejected move stays to the end of its ply, so its reason does too.
  const told = instant.filter((other) => other === frame || other.fault || lasting.includes(other.kind));
  const remarks = (isTimed ? [frame] : instant).flatMap((other) => other.remarks);
  const place = frame.line
    ? html("button", "to-main-line", "↩ Main line")
    : index > 0 && `#${index - 1} · ${timeLabel(frame.time)}`;
  return [
    html(
      "span",
      "when",
      frame.move && html("b", {}, frame.move),
      place,
      isParting && " · ≠ first difference",
    ),
    // In a small caption, a comment matters more than the words for a move that is on the board.
    ...told.map(({ text, fault }) =>
      html("p", `phrase${fault ? " fault" : remarks.length > 0 ? " minor" : ""}`, ...unbroken(text)),
    ),
    ...remarks.map(commentOf),
  ];
}

/** A click on it leads to the event that decides the verdict. @param {Showing} showing */
function verdictButton({ entry }) {
  const about = aboutOf(entry.games[0]);
  if (!about) return null;
  const kind = about.isPosition ? "Position" : about.outcome === null ? "Unfinished" : "Verdict";
  return html(
    "button",
    { class: `verdict${about.fault ? " fault" : ""}`, title: "Go to the event that decides the verdict" },
    html("small", {}, resultOf(entry.games[0]) ? "Result" : kind),
    html("span", {}, ...unbroken(verdictOf(entry.games[0]))),
  );
}

/** @param {Game | null} game @param {number} side */
function factsOf(game, side) {
  const about = aboutOf(game);
  if (!about) return [];
  const { name, settings } = data.about.inputs[side];
  const isLong = about.verdict.length > 24 || verdictOf(game) !== about.verdict;
  const study = studyOf(game);
  const facts = [
    ["Played as", study && `${study.variant}${study.isNamed ? "" : " (no tag names it)"}`],
    ...about.tags,
    ["Settings", settings],
    ["Verdict", isLong && about.verdict],
  ];
  const rows = facts.flatMap(([term, value]) => (value ? [html("dt", {}, term), html("dd", {}, value)] : []));
  if (rows.length === 0) return [];
  const list = html("dl");
  fill(list, rows);
  return isComparison ? [html("h3", {}, signOf(side), name), list] : [list];
}
