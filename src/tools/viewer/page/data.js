// The page's data, and turning a game's stored edits back into whole frames.
import { byId } from "./dom.js";

/** @typedef {{ text: string, kind: string, fault?: boolean }} Phrase */
/** @typedef {0 | string | [start: number, removed: number, inserted: string]} Edit */
/**
 * @typedef {object} About
 * @property {string | null} title
 * @property {string} verdict
 * @property {number | null} outcome The phrase of the last event, unless the log stops early.
 * @property {boolean} fault
 * @property {boolean} [isPosition] It has no moves, and `verdict` describes its position.
 * @property {[name: string, value: string][]} tags
 * @property {[frame: number, text: string][]} remarks
 */
/** `film` is the index of its frames in `Data.films`. @typedef {{ number: number, film?: number, title?: string | null, problem?: string, warnings?: string[] }} Game */
/** `rows` has what differs besides the events. @typedef {{ change: string, seq: number | null, verdictChanged: boolean, rows: [what: string, ...sides: string[]][] }} Difference */
/** @typedef {{ games: (Game | null)[], difference?: Difference }} Entry One game, or a pair. */
/** @typedef {[time: number, phrase: number, ...Edit[]]} StoredFrame */
/** A part of a comment: words, or a move that plays. @typedef {string | [move: string, line: number, ply: number]} Words */
/**
 * @typedef {object} Line The main line, a variation, or a run of moves in a comment.
 * @property {number} parent
 * @property {number} after How many plies of the game come before it.
 * @property {boolean} [set_up] It starts from a position of its own.
 * @property {number} first Its first move's number, in half moves from 0.
 * @property {(string | Words[] | number)[]} items Moves, comments, and variations by their place in `lines`.
 * @property {StoredFrame[]} [frames] The main line's are the game's.
 */
/**
 * @typedef {object} Study
 * @property {Line[]} lines
 * @property {string} pdn
 * @property {string[]} sides
 * @property {"White" | "Black" | "Neither" | null} victor
 * @property {string} variant
 * @property {boolean} isNamed A tag of the game names its variant.
 */
/**
 * @typedef {object} Data
 * @property {{ rules: string, clock: "ms" | "ply", parts: string[], notices: string[],
 *   inputs: { name: string, settings: string | null, hasGuess: boolean }[] }} about
 * @property {Entry[]} entries
 * @property {Phrase[]} phrases
 * @property {{ about: About, frames: StoredFrame[], study: Study | null }[]} films
 */
/** @typedef {Record<string, string>} Picture */
/** @typedef {Phrase & { time: number, picture: Picture, remarks: Words[][], move?: string, line?: number }} Frame */

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");
export const isComparison = data.about.inputs.length === 2;
export const isTimed = data.about.clock === "ms";
/** Not A and B, which are players. These are the signs that `diff` uses. */
export const SIDE_SIGNS = ["−", "+"];

/** @param {Game | null} game */
function storedOf(game) {
  return game?.film === undefined ? undefined : data.films[game.film];
}

/** @param {Game | null} game */
export function aboutOf(game) {
  return storedOf(game)?.about;
}

/** @param {Game | null} game */
export function studyOf(game) {
  return storedOf(game)?.study ?? undefined;
}

/** A tag's value, unless it is a placeholder such as `?`. @param {Game | null} game @param {string} name */
export function tagOf(game, name) {
  const value =
    aboutOf(game)
      ?.tags.find(([own]) => own === name)?.[1]
      .trim() ?? "";
  return /[\p{L}\p{N}]/u.test(value) && value.toLowerCase() !== name.toLowerCase() ? value : undefined;
}

/** The game that names an entry. @param {Entry} entry */
export function leadOf(entry) {
  return /** @type {Game} */ (entry.games.find(Boolean));
}

/** The players, or else the Event tag. @param {Entry} entry */
export function titleOf(entry) {
  const lead = leadOf(entry);
  const hasNoNames = studyOf(lead) && !tagOf(lead, "White") && !tagOf(lead, "Black");
  return (hasNoNames ? null : (aboutOf(lead)?.title ?? lead.title)) ?? tagOf(lead, "Event") ?? "";
}

/** @param {number} time */
export function timeLabel(time) {
  return isTimed ? `${Math.round(time)} ms` : `ply ${time}`;
}

/** Frame 0 is the start, and frame n follows event n - 1. @param {Game | null} game @returns {Frame[]} */
export function framesOf(game) {
  const stored = storedOf(game);
  const frames = unpacked(stored?.frames ?? []);
  for (const [frame, text] of stored?.about.remarks ?? []) frames[frame].remarks.push([text]);
  return frames;
}

/** @param {StoredFrame[]} stored @returns {Frame[]} */
export function unpacked(stored) {
  let picture = Object.fromEntries(data.about.parts.map((part) => [part, ""]));
  return stored.map(([time, phrase, ...edits]) => {
    picture = { ...picture };
    edits.forEach((edit, index) => {
      const part = data.about.parts[index];
      picture[part] = edited(picture[part], edit);
    });
    return { ...data.phrases[phrase], time, picture, remarks: [] };
  });
}

/** @param {Words[]} comment */
export function plainText(comment) {
  return comment.map((part) => (typeof part === "string" ? part : part[0])).join("");
}

/** @param {string} text @param {Edit} edit */
function edited(text, edit) {
  if (!Array.isArray(edit)) return edit === 0 ? text : edit;
  const [start, removed, inserted] = edit;
  return text.slice(0, start) + inserted + text.slice(start + removed);
}
