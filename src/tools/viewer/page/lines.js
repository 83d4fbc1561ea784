// The frames of a game along one of its lines, with its moves and comments attached.
import { framesOf, studyOf, unpacked } from "./data.js";

/** @import { Frame, Game, Line } from "./data.js" */

/** `12.` or `12…`. @param {number} halfMoves */
export function moveNumber(halfMoves) {
  return `${Math.floor(halfMoves / 2) + 1}${halfMoves % 2 ? "…" : "."}`;
}

/** From the start of the game to the end of a line. @param {Game | null} game @param {number} index @returns {Frame[]} */
export function framesAlong(game, index) {
  const line = studyOf(game)?.lines[index];
  if (!line) return framesOf(game);
  if (!line.frames) return annotated(framesOf(game), line, index);
  const shared = framesAlong(game, line.parent).filter(
    ({ time, kind }) => time <= line.after && kind !== "ended",
  );
  const own = unpacked(line.frames).map((frame) => ({ ...frame, time: frame.time + line.after }));
  const frames = annotated(own, line, index);
  if (line.set_up) return [...shared, { ...frames[0], text: "a new position" }, ...frames.slice(1)];
  frames[1]?.remarks.unshift(...frames[0].remarks);
  return [...shared, ...frames.slice(1)];
}

/** @param {Frame[]} frames @param {Line} line @param {number} index */
function annotated(frames, line, index) {
  const lastOfPly = new Map(
    frames.filter(({ kind }) => kind !== "ended").map((frame) => [frame.time, frame]),
  );
  /** @type {Map<number, string>} */
  const moves = new Map();
  for (const item of line.items) {
    const ply = line.after + moves.size;
    if (typeof item === "string") moves.set(ply + 1, `${moveNumber(line.first + moves.size)} ${item}`);
    else if (Array.isArray(item)) lastOfPly.get(ply)?.remarks.push(item);
  }
  return frames.map((frame) => ({ ...frame, move: moves.get(frame.time), line: index }));
}

/** The frame that shows the board after a ply. @param {Frame[]} frames @param {number} ply */
export function frameAfter(frames, ply) {
  return Math.max(
    0,
    frames.findLastIndex(({ time, kind }) => time <= ply && kind !== "ended"),
  );
}
