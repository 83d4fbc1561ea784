// Joins the parts of the playground, and keeps the address in step with them.
import { beginVisit, onArrival, setFragment } from "../../../src/tools/viewer/page/address.js";
import { byId, inputById } from "../../../src/tools/viewer/page/dom.js";
import { setBusy } from "./busy.js";
import { connectDownloads, offerDownloads } from "./downloads.js";
import { ask, causeOf } from "./engine.js";
import { showFaults } from "./faults.js";
import {
  LONGEST_LINKED_TEXT,
  connectForm,
  currentInput,
  fillForm,
  readingFields,
  typedText,
} from "./form.js";
import { createList } from "./list.js";
import { connectTabs, fillTab, forgetHiddenTab, showPlaceholder, showVerdict } from "./result.js";
import { connectSettings, readChanges, showSettings } from "./settings.js";

/** @import { Choices, Fault, Input, Overview } from "./engine.js" */
/** @import { Shown } from "./result.js" */

/** @param {Choices} choices */
function startPlayground(choices) {
  /** It is null while the input is being read, and if it cannot be. @type {{ input: Input, overview: Overview } | null} */
  let read = null;
  /** @type {Shown | null} */
  let shown = null;
  /** The game and the changes that are wanted. They outlast an edit, even one that cannot be read. */
  let wanted = { game: 0, changes: /** @type {string[]} */ ([]) };
  /** The changes whose verdicts the list shows, and why the rules refuse them. */
  let compared = { changes: "", refusal: /** @type {Fault | null} */ (null) };
  let running = new AbortController();
  /** After a click on a game the keys play it, as they do in the viewer's own list. */
  let isClicked = false;

  const form = connectForm(choices, (isOtherInput) => {
    if (isOtherInput) wanted = { game: 0, changes: [] };
    run(readInput);
  });
  const list = createList((index) => {
    if (!read) return;
    beginVisit();
    wanted.game = read.overview.games[index].number;
    run(showGame);
  });
  byId("games").addEventListener("click", () => (isClicked = true));
  // A reload must not lose what was typed before the pause that starts a job.
  byId("text").addEventListener("input", writeAddress);
  connectSettings(() => {
    wanted.changes = readChanges();
    if (read) run(showGame);
  });
  connectTabs(() => read && run(showGame));
  connectDownloads(() => shown);
  onArrival(followAddress);
  followAddress();

  /** Starts a job, and ends the one before it. @param {(signal: AbortSignal) => Promise<void>} job */
  async function run(job) {
    running.abort();
    const { signal } = (running = new AbortController());
    setBusy(run, true);
    writeAddress();
    await job(signal).catch((error) => signal.aborted || showFailure(causeOf(error)));
    if (!signal.aborted) setBusy(run, false);
  }

  /** @param {AbortSignal} signal */
  async function readInput(signal) {
    read = shown = null;
    if (typedText()?.trim() === "") {
      showNoGame([], "Type a game or open a file. Choosing the rules gives an example.");
      return;
    }
    const input = currentInput();
    /** @type {Overview} */
    const overview = (await ask({ ask: "overview", changes: [] }, input, signal)).facts;
    // Later requests need not guess again.
    read = { input: { ...input, reading: { ...input.reading, rules: overview.rules } }, overview };
    showHelp(overview.rules);
    list.load(overview);
    compared = { changes: "", refusal: null };
    showSettings(overview.settings ?? {}, wanted.changes);
    await showGame(signal);
  }

  /** @param {AbortSignal} signal */
  async function showGame(signal) {
    if (!read) return;
    const { games } = read.overview;
    const named = games.findIndex(({ number }) => number === wanted.game);
    const index = Math.max(0, named);
    const faults = faultsOf(read.overview, games[index]?.number, typedText() !== null);
    if (games.length === 0) {
      showNoGame(faults, "There is no game to show.");
      return;
    }
    shown = { ...read, game: games[index], changes: readChanges() };
    await compareVerdicts(shown, signal);
    showFaults(compared.refusal ? [compared.refusal, ...faults] : faults, typedText() !== null);
    list.mark(index);
    showVerdict(shown);
    offerDownloads(shown);
    forgetHiddenTab();
    await fillTab(shown, signal, (frame) => {
      form.acceptDropsIn(frame);
      if (isClicked && document.activeElement === byId("games")) frame.focus();
      isClicked = false;
    });
  }

  /** @param {Shown} shown @param {AbortSignal} signal */
  async function compareVerdicts({ input, overview, changes }, signal) {
    if (compared.changes === changes.join()) return;
    /** @type {Overview | null} */
    const changed =
      changes.length > 0 ? (await ask({ ask: "overview", changes }, input, signal)).facts : null;
    list.compare(changed?.games ?? []);
    compared = { changes: changes.join(), refusal: overview.error ? null : (changed?.error ?? null) };
  }

  /** @param {string} cause */
  function showFailure(cause) {
    showNoGame([{ isFailure: true, cause }], "There is no game to show.");
  }

  /** @param {Fault[]} faults @param {string} text */
  function showNoGame(faults, text) {
    const { rules } = currentInput().reading;
    const isDoubted = rules && faults.length > 0;
    showFaults(faults, typedText() !== null);
    list.load(null);
    showSettings({}, []);
    showPlaceholder(isDoubted ? `${text} If the input is not ${rules}, set the rules to Guess.` : text);
  }

  /** @param {string} rules */
  function showHelp(rules) {
    byId("help").hidden = false;
    byId("help-title").textContent = `The rules and the format of ${rules}`;
    byId("help-text").textContent = choices.rules.find(({ name }) => name === rules)?.help ?? "";
  }

  /** The address keeps the typed text behind an open file too, so that a reload brings it back. */
  function presentAddress() {
    const [text, address] = [inputById("text").value, new URLSearchParams(readingFields())];
    if (typedText() === null) address.append("file", "open");
    if (wanted.game > 1) address.append("game", String(wanted.game));
    for (const change of wanted.changes) address.append("set", change);
    if (text.length <= LONGEST_LINKED_TEXT) address.append("text", text);
    return address;
  }

  function writeAddress() {
    const address = presentAddress();
    byId("too-long").hidden = address.has("text");
    setFragment(`#${address}`, false);
  }

  function followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const isSameInput = read && withoutGame(address) === withoutGame(presentAddress());
    if (!isSameInput) fillForm(address, choices);
    // The game and the changes of a file that is no longer open say nothing about the text.
    const own = address.has("file") && typedText() !== null ? new URLSearchParams() : address;
    wanted = { game: Number(own.get("game")), changes: own.getAll("set") };
    run(isSameInput ? showGame : readInput);
  }
}

/** @param {URLSearchParams} address */
function withoutGame(address) {
  return String(new URLSearchParams([...address].filter(([key]) => key !== "game")));
}

/**
 * The faults of a game and of the input as a whole. Whoever types must also see at once if another game is wrong.
 * @param {Overview} overview @param {number | undefined} number @param {boolean} isTyped
 */
function faultsOf({ faults, error }, number, isTyped) {
  const own = faults.filter(({ game, isFailure }) => !game || game === number || (isTyped && isFailure));
  return error ? [error, ...own] : own;
}

ask({ ask: "choices" }).then(
  ({ facts }) => startPlayground(facts),
  (error) => {
    showPlaceholder(`The playground cannot start in this browser: ${causeOf(error)}`);
    setBusy(startPlayground, false);
  },
);
