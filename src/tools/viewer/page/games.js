// The list of games, and its filter.
import { byId, counted, html, inputById } from "./dom.js";
import { aboutOf, data, isComparison, leadOf, plainText, studyOf, tagOf, titleOf } from "./data.js";
import { Listbox } from "./listbox.js";
import { resultOf } from "./match.js";
import { folded, matching } from "./search.js";
import { hasChangedVerdict, verdictOf } from "./verdict.js";

/** @import { Entry } from "./data.js" */

/** @type {Record<string, string>} */
const CHANGE_LABELS = {
  changed: "≠ Changed",
  moved: "↕ Moved",
  removed: `− Only in ${data.about.inputs[0].name}`,
  added: `+ Only in ${data.about.inputs[1]?.name}`,
};

/** @typedef {ReturnType<typeof createGameList>} GameList */

/** @param {(entry: number) => void} onChoose */
export function createGameList(onChoose) {
  const { entries } = data;
  const all = [...entries.keys()];
  const filter = inputById("game-filter");
  const [onlyNotable, onlyVerdicts] = ["only-notable", "only-verdicts"].map(inputById);
  const listbox = new Listbox(byId("games"), (index) => gameRow(entries[index]), onChoose);
  /** @type {string[]} */
  const texts = [];
  let chosen = 0;

  function refresh() {
    const ticked = all.filter(
      (index) =>
        (!onlyNotable.checked || isNotable(entries[index])) &&
        (!onlyVerdicts.checked || hasChangedVerdict(entries[index])),
    );
    const shown = matching(
      filter.value,
      ticked,
      (index) => (texts[index] ??= folded(searchableEntry(entries[index]))),
    );
    listbox.list(shown);
    const total = counted(entries.length, "game");
    byId("game-count").textContent = shown.length === entries.length ? total : `${shown.length} of ${total}`;
    markEnds();
  }

  /** A filter counts only while it can be seen. @param {1 | -1} direction */
  function neighbour(direction) {
    const listed = isLibraryShown() ? listbox.items : all;
    return direction > 0
      ? listed.find((index) => index > chosen)
      : listed.findLast((index) => index < chosen);
  }

  function markEnds() {
    byId("previous-game").ariaDisabled = String(neighbour(-1) === undefined);
    byId("next-game").ariaDisabled = String(neighbour(1) === undefined);
  }

  /** @param {boolean} isShown */
  function show(isShown) {
    const wasShown = isLibraryShown();
    byId("show-games").ariaExpanded = String(isShown);
    if (isShown && !wasShown) listbox.list(listbox.items);
    markEnds();
  }

  /** Once a game is picked, the arrows belong to its board, which the list must not cover. */
  function leave() {
    if (!hasRoomForLibrary()) show(false);
    byId("scene").focus({ preventScroll: true });
  }

  offerChoice("notable", `Only those ${isComparison ? "that differ" : "with a fault"}`, isNotable);
  offerChoice("verdict", "Only changed verdicts", hasChangedVerdict);
  byId("library").hidden = byId("game-choice").hidden = entries.length < 2;
  filter.addEventListener("input", refresh);
  filter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || listbox.items.length === 0) return;
    const numbered = listbox.items.find(
      (index) => String(leadOf(entries[index]).number) === filter.value.trim(),
    );
    onChoose(numbered ?? listbox.items[0]);
    // A filter that has led to one game would leave no previous or next one.
    if (numbered !== undefined || listbox.items.length === 1) filter.value = "";
    refresh();
    leave();
  });
  for (const box of [onlyNotable, onlyVerdicts]) box.addEventListener("change", refresh);
  byId("games").addEventListener("click", leave);
  byId("games").addEventListener("keydown", ({ key }) => key === "Enter" && leave());
  refresh();
  show(hasRoomForLibrary());
  return {
    show,
    toggle: () => show(!isLibraryShown()),
    /** @param {number} index */
    mark(index) {
      listbox.mark((chosen = index));
      markEnds();
    },
    /** @param {1 | -1} direction */
    step(direction) {
      const index = neighbour(direction);
      if (index !== undefined) onChoose(index);
    },
  };
}

function hasRoomForLibrary() {
  return innerWidth >= 1180;
}

function isLibraryShown() {
  return byId("show-games").ariaExpanded === "true";
}

/** Labels a box that narrows the list, or hides it if no game fits. @param {string} name @param {string} label @param {(entry: Entry) => boolean} fits */
function offerChoice(name, label, fits) {
  const fitting = data.entries.filter(fits).length;
  byId(`${name}-label`).textContent = `${label} (${fitting})`;
  byId(`${name}-choice`).hidden = fitting === 0;
}

/** An entry's name in the address: its number, after `b` if only the second side has it. @param {Entry} entry */
export function entryName(entry) {
  return `${entry.games[0] ? "" : "b"}${leadOf(entry).number}`;
}

/** @param {Entry} entry */
function isNotable(entry) {
  const lead = leadOf(entry);
  return Boolean(lead.problem ?? (isComparison ? entry.difference : aboutOf(lead)?.fault));
}

/** @param {Entry} entry */
function statusOf(entry) {
  const lead = leadOf(entry);
  const about = aboutOf(lead);
  if (!about) return `✕ ${lead.problem}`;
  if (hasChangedVerdict(entry)) return "≠ Verdict changed";
  if (isComparison) return entry.difference ? CHANGE_LABELS[entry.difference.change] : "= Equal";
  return `${about.fault ? "✕ " : ""}${verdictOf(lead)}`;
}

/** @param {Entry} entry */
function searchableEntry(entry) {
  const details = entry.games.flatMap((game) => {
    if (game?.film === undefined) return [];
    const { about, frames } = data.films[game.film];
    const faults = frames.map(([, phrase]) => data.phrases[phrase]).filter(({ fault }) => fault);
    const comments =
      studyOf(game)?.lines.flatMap(({ items }) => items.filter((item) => Array.isArray(item))) ?? [];
    const notes = [...about.tags, ...about.remarks].map(([, text]) => text);
    return [
      about.verdict,
      verdictOf(game),
      ...notes,
      ...(game.warnings ?? []).map((text) => `warning ${text}`),
      ...faults.map(({ text }) => `illegal ${text}`),
      ...comments.map(plainText),
    ];
  });
  return [`#${leadOf(entry).number}`, titleOf(entry), statusOf(entry), ...details].join(" ");
}

/** @param {Entry} entry */
function gameRow(entry) {
  const lead = leadOf(entry);
  const wanted = resultOf(lead) && !isComparison ? ["Event"] : ["Event", "Result"];
  const length = lead.film === undefined ? "" : counted(data.films[lead.film].frames.length - 1, "event");
  const title = titleOf(entry);
  const details = wanted.map((name) => tagOf(lead, name)).filter((value) => value && value !== title);
  const hasNews = isComparison || isNotable(entry) || Boolean(resultOf(lead));
  const status = html("span", "status", statusOf(entry));
  return html(
    "div",
    `game${isNotable(entry) ? " notable" : ""}`,
    html("span", "seq", `${entry.games[0] ? "" : "+"}${lead.number}`),
    html("span", "name", title || status),
    html("span", "detail", details.join(" · ") || length),
    Boolean(title) && hasNews && html("span", "detail", status),
    entry.games.some((game) => game?.warnings) && html("span", "detail warned", "Read with a warning"),
  );
}
