// The list of events, and its search.
import { byId, counted, html, inputById, unbroken } from "./dom.js";
import { SIDE_SIGNS, isComparison, plainText, timeLabel } from "./data.js";
import { Listbox } from "./listbox.js";
import { folded, matching } from "./search.js";

/** @import { Frame } from "./data.js" */
/** @import { Showing } from "./steps.js" */

/** @param {(step: number) => void} onChoose */
export function createEventList(onChoose) {
  /** @type {Showing} */
  let showing;
  const search = inputById("event-search");
  const listbox = new Listbox(byId("events"), (index) => eventRow(showing, index), onChoose);

  function refresh() {
    const wanted = search.value.trim();
    const all = showing.steps.map((_, index) => index);
    listbox.list(matching(wanted, all, (index) => folded(searchableStep(showing, index))));
    const totals = showing.sides.map((frames) => Math.max(0, frames.length - 1));
    byId("event-count").textContent = wanted
      ? `${listbox.items.length} found`
      : isComparison
        ? totals.join(" and ")
        : counted(totals[0], "event");
  }

  search.addEventListener("input", refresh);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || listbox.move(event.shiftKey ? -1 : 1)) return;
    const wrapped = listbox.items.at(event.shiftKey ? -1 : 0);
    if (wrapped !== undefined) onChoose(wrapped);
  });
  return {
    listbox,
    /** @param {Showing} next */
    load(next) {
      showing = next;
      refresh();
    },
  };
}

/** Each side's new event in a step. @param {Showing} showing @param {number} index */
function eventsAt({ sides, steps }, index) {
  const { at, moved } = steps[index];
  return sides.flatMap((frames, side) =>
    moved[side] ? [{ side, seq: at[side] - 1, frame: frames[at[side]] }] : [],
  );
}

/** @param {Showing} showing @param {number} index */
function searchableStep(showing, index) {
  const texts = eventsAt(showing, index).flatMap(({ side, seq, frame }) => {
    const next = showing.sides[side][seq + 2];
    const endsMove =
      frame.move && frame.kind !== "ended" && (next?.time !== frame.time || next.kind === "ended");
    const spellings = endsMove ? [frame.move, ...spellingsOf(frame.picture.path)] : [];
    return [`#${seq}`, timeLabel(frame.time), frame.kind, wording(frame), ...spellings];
  });
  return texts.join(" ");
}

/** A move may be sought with all its squares or with its ends, and with any sign. @param {string} path */
function spellingsOf(path) {
  const squares = path.split("-");
  return ["-", "x", ":"].flatMap((sign) => [squares.join(sign), [squares[0], squares.at(-1)].join(sign)]);
}

/** @param {Frame} frame */
function wording(frame) {
  return [frame.text, ...frame.remarks.map(plainText)].join("\n");
}

/** @param {Showing} showing @param {number} index */
function eventRow(showing, index) {
  const events = eventsAt(showing, index);
  const isShared = events.length === 2 && wording(events[0].frame) === wording(events[1].frame);
  const isSigned = isComparison && !isShared;
  const lines = (isShared ? events.slice(0, 1) : events).map(({ side, seq, frame }) =>
    html(
      "div",
      { class: `line${frame.fault ? " fault" : ""}`, "data-kind": frame.kind },
      html("span", "seq", seq >= 0 && `#${seq}`),
      isComparison && html("span", isSigned ? `sign side-${side}` : "sign", isSigned && SIDE_SIGNS[side]),
      html(
        "span",
        "words",
        html("span", "phrase", ...unbroken(frame.text)),
        ...frame.remarks.map((text) => html("q", {}, plainText(text))),
      ),
    ),
  );
  const { time } = showing.steps[index];
  const opensInstant = index === 1 || (index > 0 && showing.steps[index - 1].time !== time);
  const isParting = showing.parting > 0 && index === showing.keyStep;
  return html(
    "div",
    `event${opensInstant ? " opens" : ""}`,
    isParting && html("strong", "parting", "≠ First difference"),
    html("div", "lines", ...lines),
    html("span", "when", opensInstant && timeLabel(time)),
  );
}
