// Joins the parts of the playground, and keeps the address in step with them.
import { onArrival, setFragment } from "../../../src/tools/viewer/page/address.js";
import { byId } from "../../../src/tools/viewer/page/dom.js";
import { connectDownloads, offerDownloads } from "./downloads.js";
import { ask, causeOf } from "./engine.js";
import { showFaults } from "./faults.js";
import { connectForm, currentInput, fillForm, readingFields, typedText } from "./form.js";
import { createList } from "./list.js";
import { connectTabs, fillTab, forgetHiddenTab, showPlaceholder, showVerdict } from "./result.js";
import { connectSettings, readChanges, showSettings } from "./settings.js";

/** @import { Choices, Fault, Input, Overview } from "./engine.js" */
/** @import { Shown } from "./result.js" */

/** Browsers refuse addresses from about a million characters. */
const LONGEST_LINKED_TEXT = 50_000;

/** @param {Choices} choices */
function startPlayground(choices) {
  /** It is null while the input is being read, and if it cannot be. @type {{ input: Input, overview: Overview } | null} */
  let read = null;
  /** @type {Shown | null} */
  let shown = null;
  /** The game and the changes that are wanted. They outlast an edit, even one that cannot be read. */
  let wanted = { game: 0, changes: /** @type {string[]} */ ([]) };
  let running = new AbortController();

  const form = connectForm(choices, (isOtherInput) => {
    if (isOtherInput) wanted = { game: 0, changes: [] };
    run(readInput);
  });
  const list = createList((index) => {
    if (!read) return;
    wanted.game = read.overview.games[index].number;
    run(showGame);
  });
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
    byId("result").ariaBusy = "true";
    writeAddress();
    await job(signal).catch((error) => signal.aborted || showFailure(causeOf(error)));
    if (!signal.aborted) byId("result").ariaBusy = "false";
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
    const overview = (await ask({ ask: "overview" }, input, signal)).facts;
    // Later requests need not guess again.
    read = { input: { ...input, reading: { ...input.reading, rules: overview.rules } }, overview };
    showHelp(overview.rules);
    list.load(overview);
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
    showFaults(faults, typedText() !== null);
    list.mark(index);
    showVerdict(shown);
    offerDownloads(shown);
    forgetHiddenTab();
    await fillTab(shown, signal, form.acceptDropsIn);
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

  function writeAddress() {
    const [text, address] = [typedText(), new URLSearchParams(readingFields())];
    const isLinked = text !== null && text.length <= LONGEST_LINKED_TEXT;
    if (isLinked) {
      if (wanted.game > 1) address.append("game", String(wanted.game));
      for (const change of wanted.changes) address.append("set", change);
      address.append("text", text);
    }
    byId("too-long").hidden = isLinked;
    setFragment(`#${address}`, false);
  }

  function followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    fillForm(address, choices);
    wanted = { game: Number(address.get("game")), changes: address.getAll("set") };
    run(readInput);
  }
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
    byId("result").ariaBusy = "false";
  },
);
