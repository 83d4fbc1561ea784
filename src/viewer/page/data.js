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
 * @property {[name: string, value: string][]} tags
 * @property {[frame: number, text: string][]} remarks
 */
/** `film` is the index of its frames in `Data.films`. @typedef {{ number: number, film?: number, title?: string | null, problem?: string }} Game */
/** @typedef {{ change: string, seq: number | null, headline: string, details: string }} Difference */
/** @typedef {{ games: (Game | null)[], difference?: Difference }} Entry One game, or a pair. */
/**
 * @typedef {object} Data
 * @property {{ rules: string, clock: "ms" | "ply", parts: string[], notices: string[],
 *   inputs: { name: string, settings: string | null }[] }} about
 * @property {Entry[]} entries
 * @property {Phrase[]} phrases
 * @property {{ about: About, frames: [time: number, phrase: number, ...Edit[]][] }[]} films
 */
/** @typedef {Record<string, string>} Picture */
/** @typedef {Phrase & { time: number, picture: Picture, remarks: string[] }} Frame */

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

/** The game that names an entry. @param {Entry} entry */
export function leadOf(entry) {
  return /** @type {Game} */ (entry.games.find(Boolean));
}

/** The players, or else the Event tag unless that is a placeholder such as `?`. @param {Entry} entry */
export function titleOf(entry) {
  const about = aboutOf(leadOf(entry));
  const event = about?.tags.find(([name, value]) => name === "Event" && /[\p{L}\p{N}]/u.test(value));
  return about?.title ?? leadOf(entry).title ?? event?.[1] ?? "";
}

/** A verdict of several lines is told by the game's last event. @param {About} about */
export function shortVerdict({ verdict, outcome }) {
  return verdict.includes(" / ") && outcome !== null ? data.phrases[outcome].text : verdict;
}

/** @param {number} time */
export function timeLabel(time) {
  return isTimed ? `${Math.round(time)} ms` : `ply ${time}`;
}

/** Frame 0 is the start, and frame n follows event n - 1. @param {Game | null} game @returns {Frame[]} */
export function framesOf(game) {
  const stored = storedOf(game);
  if (!stored) return [];
  let picture = Object.fromEntries(data.about.parts.map((part) => [part, ""]));
  /** @type {Frame[]} */
  const frames = stored.frames.map(([time, phrase, ...edits]) => {
    picture = { ...picture };
    edits.forEach((edit, index) => {
      const part = data.about.parts[index];
      picture[part] = edited(picture[part], edit);
    });
    return { ...data.phrases[phrase], time, picture, remarks: [] };
  });
  for (const [frame, text] of stored.about.remarks) frames[frame].remarks.push(text);
  return frames;
}

/** @param {string} text @param {Edit} edit */
function edited(text, edit) {
  if (!Array.isArray(edit)) return edit === 0 ? text : edit;
  const [start, removed, inserted] = edit;
  return text.slice(0, start) + inserted + text.slice(start + removed);
}
