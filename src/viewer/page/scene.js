// The middle of the page: a game's heading, each side's stage and caption, and what is known about it.
import { byId, fill, html, words } from "./dom.js";
import {
  SIDE_SIGNS,
  aboutOf,
  data,
  isComparison,
  isTimed,
  leadOf,
  shortVerdict,
  timeLabel,
  titleOf,
} from "./data.js";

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
 */
/**
 * @typedef {object} Stage Draws the pictures of one kind of game.
 * @property {Element} node
 * @property {(frame: number, isNext: boolean) => void} show `isNext` after a single step forward.
 * @property {(time: number) => void} [tick] Called after `show`, and as time passes.
 */
/** @typedef {(context: StageContext) => Stage} CreateStage */

/**
 * @param {Showing} showing
 * @param {Player} player
 * @param {CreateStage} createStage
 * @returns {() => void} Brings the scene up to the player's place.
 */
export function buildScene(showing, player, createStage) {
  const { entry } = showing;
  const panes = entry.games.map((_, side) => buildPane(showing, side, player, createStage));
  const heading = html("h1", {}, html("span", "number", `Game ${leadOf(entry).number}`), " ", titleOf(entry));
  fill(byId("scene"), [
    html("div", "heading", heading, !isComparison && verdictButton(showing, 0, player)),
    isComparison && !leadOf(entry).problem && differenceBanner(showing, player),
    html("div", "panes", ...panes.map((pane) => pane.node)),
  ]);
  const facts = entry.games.flatMap(factsOf);
  fill(byId("facts"), [...facts, entry.difference?.details && html("pre", {}, entry.difference.details)]);
  byId("about").hidden = !byId("facts").hasChildNodes();
  return () => panes.forEach((pane) => pane.update());
}

/** @param {number} side */
function signOf(side) {
  return html("span", `sign side-${side}`, SIDE_SIGNS[side]);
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

/** @param {Showing} showing @param {number} side @param {Player} player @param {CreateStage} createStage */
function buildPane(showing, side, player, createStage) {
  const game = showing.entry.games[side];
  const frames = showing.sides[side];
  const { name } = data.about.inputs[side];
  const node = html("section", { class: "pane", "aria-label": name });
  if (isComparison) {
    const number = game && game.number !== leadOf(showing.entry).number ? `, game ${game.number}` : "";
    node.append(
      html(
        "header",
        {},
        signOf(side),
        html("h2", {}, name, number, ownSettings(side)),
        verdictButton(showing, side, player),
      ),
    );
  }
  if (frames.length === 0) {
    node.append(html("p", "absent", game?.problem ?? "No game of this file is paired with it."));
    return { node, update() {} };
  }
  const stage = createStage({
    frames,
    tags: aboutOf(game)?.tags ?? [],
    duration: showing.steps[showing.steps.length - 1].time,
    length: Math.max(...showing.sides.map((all) => all.length)),
    partsAt: showing.parting > 0 ? showing.steps[showing.keyStep].time : null,
    seek: (time) => player.seek(time),
  });
  const caption = html("div", "caption");
  node.append(stage.node, caption);
  let shown = NaN;
  return {
    node,
    update() {
      const frame = showing.steps[player.index].at[side];
      // A screen reader cannot keep up with a game that is playing.
      caption.setAttribute("aria-live", player.isPlaying ? "off" : "polite");
      if (frame !== shown) {
        stage.show(frame, frame === shown + 1);
        fill(caption, captionOf(frames, frame, frame === showing.parting));
        node.classList.toggle("parts-here", frame === showing.parting);
        shown = frame;
      }
      stage.tick?.(player.time);
    },
  };
}

/** @param {Frame[]} frames @param {number} index @param {boolean} isParting */
function captionOf(frames, index, isParting) {
  const frame = frames[index];
  let first = index;
  while (!isTimed && first > 0 && frames[first - 1].time === frame.time) first -= 1;
  const ply = frames.slice(first, index + 1);
  // The picture of a rejected move stays to the end of its ply, so its reason does too.
  const told = ply.filter((other) => other === frame || other.fault);
  return [
    html(
      "span",
      "when",
      index > 0 && `#${index - 1} · ${timeLabel(frame.time)}`,
      isParting && " · ≠ first difference",
    ),
    ...told.map(({ text, fault }) => html("p", fault ? "phrase fault" : "phrase", text)),
    ...ply.flatMap(({ remarks }) => remarks.map((text) => html("q", {}, text))),
  ];
}

/** It leads to the event that decides the verdict. @param {Showing} showing @param {number} side @param {Player} player */
function verdictButton({ entry, sides, steps }, side, player) {
  const about = aboutOf(entry.games[side]);
  if (!about) return null;
  const button = html(
    "button",
    { class: `verdict${about.fault ? " fault" : ""}`, title: "Go to the event that decides the verdict" },
    html("small", {}, about.outcome === null ? "Unfinished" : "Verdict"),
    html("span", {}, shortVerdict(about)),
  );
  const frame = about.fault ? sides[side].findIndex(({ fault }) => fault) : sides[side].length - 1;
  button.addEventListener("click", () => player.goTo(steps.findIndex(({ at }) => at[side] === frame)));
  return button;
}

/** @param {Showing} showing @param {Player} player */
function differenceBanner({ entry, sides, parting, keyStep }, player) {
  if (!entry.difference) return html("div", "banner equal", html("strong", {}, "= The two games are equal"));
  const banner = html("div", "banner", html("strong", {}, `≠ ${entry.difference.headline}`));
  if (parting < 0) return banner;
  const button = html("button", { id: "to-parting", title: "Go to the first difference (D)" }, "Go there");
  button.addEventListener("click", () => player.goTo(keyStep));
  const tellings = sides.map((frames, side) => {
    const frame = frames[parting];
    return html("p", {}, signOf(side), frame ? `${timeLabel(frame.time)} · ${frame.text}` : "the log stops");
  });
  banner.append(button, ...tellings);
  return banner;
}

/** @param {Game | null} game @param {number} side */
function factsOf(game, side) {
  const about = aboutOf(game);
  if (!about) return [];
  const { name, settings } = data.about.inputs[side];
  const isLong = about.verdict.length > 24 || shortVerdict(about) !== about.verdict;
  const facts = [...about.tags, ["Settings", settings], ["Verdict", isLong && about.verdict]];
  const rows = facts.flatMap(([term, value]) => (value ? [html("dt", {}, term), html("dd", {}, value)] : []));
  if (rows.length === 0) return [];
  const list = html("dl");
  fill(list, rows);
  return isComparison ? [html("h3", {}, signOf(side), name), list] : [list];
}
