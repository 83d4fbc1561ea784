// The list of an input's games, and its filter. It holds any number, which the viewer's own does not.
import { byId, counted, html, inputById } from "../../../src/tools/viewer/page/dom.js";
import { Listbox } from "../../../src/tools/viewer/page/listbox.js";
import { folded, matching } from "../../../src/tools/viewer/page/search.js";

/** @import { Game, Overview } from "./engine.js" */

const LISTED_TAGS = ["Event", "Date", "Result"];

/** @param {(index: number) => void} onChoose */
export function createList(onChoose) {
  const [filter, onlyFaulty] = ["game-filter", "only-faulty"].map(inputById);
  const listbox = new Listbox(byId("games"), (index) => row(games[index]), onChoose);
  /** @type {Game[]} */
  let games = [];
  /** @type {string[]} */
  let texts = [];
  /** The numbers of the games that are illegal or cannot be read. @type {Set<unknown>} */
  let faulty = new Set();

  function narrow() {
    const ticked = [...games.keys()].filter(
      (index) => !onlyFaulty.checked || faulty.has(games[index].number),
    );
    const shown = matching(filter.value, ticked, (index) => (texts[index] ??= searchable(games[index])));
    listbox.list(shown);
    const part = shown.length < games.length ? `${shown.length.toLocaleString("en")} of ` : "";
    byId("game-count").textContent = part + counted(games.length, "game");
  }

  /** @param {Game} game */
  function row({ number, title, tags, verdict }) {
    const isFaulty = faulty.has(number);
    const status = html("span", "status", (isFaulty ? "✕ " : "") + verdict.trim().replaceAll("\n", " / "));
    const details = tags.filter(([name, value]) => LISTED_TAGS.includes(name) && /[\p{L}\p{N}]/u.test(value));
    return html(
      "div",
      isFaulty ? "game notable" : "game",
      html("span", "seq", String(number)),
      html("span", "name", title ?? status),
      details.length > 0 && html("span", "detail", details.map(([, value]) => value).join(" · ")),
      title !== null && isFaulty && html("span", "detail", status),
    );
  }

  filter.addEventListener("input", narrow);
  onlyFaulty.addEventListener("change", narrow);
  filter.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" || listbox.items.length === 0) return;
    const numbered = listbox.items.find((index) => String(games[index].number) === filter.value.trim());
    onChoose(numbered ?? listbox.items[0]);
    byId("games").focus();
  });
  return {
    /** @param {Overview | null} overview */
    load(overview) {
      games = overview?.games ?? [];
      texts = [];
      faulty = new Set(overview?.faults.filter(({ isFailure }) => isFailure).map(({ game }) => game));
      filter.value = "";
      onlyFaulty.checked = false;
      byId("listing").hidden = games.length < 2;
      byId("faulty-choice").hidden = faulty.size === 0;
      byId("faulty-label").textContent = `Only those with a fault (${faulty.size})`;
      narrow();
    },
    mark: (/** @type {number} */ index) => listbox.mark(index),
  };
}

/** @param {Game} game */
function searchable({ number, title, tags, verdict }) {
  return folded([`#${number}`, title, verdict, ...tags.map(([, value]) => value)].join(" "));
}
