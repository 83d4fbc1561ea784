// The list of an input's games, and its filter. It holds any number, which the viewer's own does not.
import { byId, counted, html, inputById } from "../../../src/tools/viewer/page/dom.js";
import { Listbox } from "../../../src/tools/viewer/page/listbox.js";
import { folded, matching } from "../../../src/tools/viewer/page/search.js";

/** @import { Game, Overview } from "./engine.js" */

const LISTED_TAGS = ["Event", "Date", "Result"];
/** The words of each tick box. */
const KINDS = { faulty: "a fault", warned: "a warning", changed: "a changed verdict" };

/** @param {(index: number) => void} onChoose */
export function createList(onChoose) {
  const filter = inputById("game-filter");
  const listbox = new Listbox(byId("games"), (index) => row(games[index]), onChoose);
  /** @type {Game[]} */
  let games = [];
  /** @type {string[]} */
  let texts = [];
  /** The numbers of the games of each kind. @type {Map<string, Set<unknown>>} */
  const numbersOf = new Map();
  /** The verdicts that the changed settings alter, by the number of their game. @type {Map<number, string>} */
  let newVerdicts = new Map();

  /** @param {keyof typeof KINDS} kind @param {Iterable<unknown>} numbers */
  function setKind(kind, numbers) {
    const distinct = new Set(numbers);
    numbersOf.set(kind, distinct);
    inputById(`only-${kind}`).checked &&= distinct.size > 0;
    byId(`${kind}-choice`).hidden = distinct.size === 0;
    byId(`${kind}-label`).textContent = `Only those with ${KINDS[kind]} (${distinct.size})`;
  }

  function narrow() {
    const wanted = [...numbersOf].filter(([kind]) => inputById(`only-${kind}`).checked);
    const ticked = [...games.keys()].filter((index) =>
      wanted.every(([, numbers]) => numbers.has(games[index].number)),
    );
    const shown = matching(filter.value, ticked, (index) => (texts[index] ??= searchable(games[index])));
    listbox.list(shown);
    const part = shown.length < games.length ? `${shown.length.toLocaleString("en")} of ` : "";
    byId("game-count").textContent = part + counted(games.length, "game");
  }

  /** @param {Game} game */
  function row({ number, title, tags, verdict }) {
    const isFaulty = numbersOf.get("faulty")?.has(number);
    const verdicts = [verdict, newVerdicts.get(number)].flatMap(
      (text) => text?.trim().replaceAll("\n", " / ") ?? [],
    );
    const status = html("span", "status", (isFaulty ? "✕ " : "") + verdicts.join(" → "));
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
  for (const kind of Object.keys(KINDS)) byId(`only-${kind}`).addEventListener("change", narrow);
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
      newVerdicts = new Map();
      filter.value = "";
      for (const kind of Object.keys(KINDS)) inputById(`only-${kind}`).checked = false;
      /** @param {boolean} isFailure */
      const gamesWith = (isFailure) =>
        overview?.faults.flatMap((fault) => (fault.isFailure === isFailure && fault.game) || []) ?? [];
      setKind("faulty", gamesWith(true));
      setKind("warned", gamesWith(false));
      setKind("changed", []);
      byId("listing").hidden = games.length < 2;
      narrow();
    },
    /** @param {Game[]} changed The same games under the changed settings, or none. */
    compare(changed) {
      const altered = changed.filter(({ verdict }, index) => verdict !== games[index]?.verdict);
      newVerdicts = new Map(altered.map(({ number, verdict }) => [number, verdict]));
      setKind("changed", newVerdicts.keys());
      narrow();
    },
    mark: (/** @type {number} */ index) => listbox.mark(index),
  };
}

/** @param {Game} game */
function searchable({ number, title, tags, verdict }) {
  return folded([`#${number}`, title, verdict, ...tags.map(([, value]) => value)].join(" "));
}
