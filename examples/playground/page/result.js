// The chosen game: its verdict, and a tab each for the viewer and the story.
import { byId, counted, fill, html } from "../../../src/tools/viewer/page/dom.js";
import { ask, causeOf } from "./engine.js";

/** @import { Game, Input, Overview } from "./engine.js" */
/** @typedef {{ input: Input, overview: Overview, game: Game, changes: string[] }} Shown */

const TABS = ["viewer", "story"];
/** A browser takes seconds to lay out more. */
const LONGEST_STORY = 500_000;

/** @param {() => void} onChange */
export function connectTabs(onChange) {
  for (const chosen of TABS) {
    byId(`${chosen}-tab`).addEventListener("click", () => {
      for (const tab of TABS) {
        byId(`${tab}-tab`).ariaSelected = String(tab === chosen);
        byId(tab).hidden = tab !== chosen;
      }
      if (!byId(chosen).hasChildNodes()) onChange();
    });
  }
}

/** Shows these words in place of a game. @param {string} text */
export function showPlaceholder(text) {
  byId("placeholder").textContent = text;
  byId("placeholder").hidden = false;
  byId("judged").hidden = true;
}

/** @param {Shown} shown */
export function showVerdict({ overview, game, changes }) {
  const { rules, mismatches } = overview;
  const parts = [
    `Game ${game.number} of ${rules}`,
    game.title,
    mismatches === 0 && "the log is verified",
    mismatches && `the rules play ${counted(mismatches, "game")} of this log differently`,
    changes.length > 0 && "before the change",
  ];
  byId("game-name").textContent = parts.filter(Boolean).join(" · ");
  byId("verdict").textContent = game.verdict.trimEnd();
  byId("placeholder").hidden = true;
  byId("judged").hidden = false;
}

/** Empties the tab that cannot be seen. The other keeps its content until the next is ready. */
export function forgetHiddenTab() {
  for (const tab of TABS) if (byId(tab).hidden) fill(byId(tab), []);
}

/** Fills the tab that can be seen. @param {Shown} shown @param {AbortSignal} signal @param {(frame: Window) => void} onFrame */
export async function fillTab(shown, signal, onFrame) {
  const tab = byId("viewer").hidden ? "story" : "viewer";
  const made = tab === "viewer" ? viewerFrame(shown, signal, onFrame) : stories(shown, signal);
  const nodes = await made.catch((error) => [html("p", { class: "refusal", role: "alert" }, causeOf(error))]);
  signal.throwIfAborted();
  fill(byId(tab), nodes);
}

/** @param {Shown} shown @param {AbortSignal} signal @param {(frame: Window) => void} onFrame */
async function viewerFrame({ input, game, changes }, signal, onFrame) {
  if (!game.isReadable)
    return [html("p", "refusal", "This game cannot be read, so there is nothing to play.")];
  const { file } = await ask({ ask: "page", game: game.number, changes }, input, signal);
  // A new frame adds nothing to the browser's history, as a new page in the old one would.
  const attributes = { srcdoc: await file.text(), title: `Game ${game.number}` };
  const frame = /** @type {HTMLIFrameElement} */ (html("iframe", attributes));
  frame.addEventListener("load", () => frame.contentWindow && onFrame(frame.contentWindow));
  return [frame];
}

/** @param {Shown} shown @param {AbortSignal} signal */
function stories({ input, game, changes }, signal) {
  const tell = async (/** @type {string[]} */ own) => {
    const { file } = await ask({ ask: "story", game: game.number, changes: own }, input, signal);
    return html(
      "section",
      {},
      changes.length > 0 && html("h3", {}, own.length > 0 ? `With ${own.join(" ")}` : "Before the change"),
      html("pre", { tabindex: 0 }, await file.slice(0, LONGEST_STORY).text()),
      file.size > LONGEST_STORY &&
        html("p", "hint", "The story goes on; `tabletape replay` prints all of it."),
    );
  };
  return Promise.all((changes.length > 0 ? [[], changes] : [[]]).map(tell));
}
