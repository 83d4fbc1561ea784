// The buttons, the scrubber and the keys.
import { byId, inputById } from "./dom.js";
import { data, timeLabel } from "./data.js";

/** @import { GameList } from "./games.js" */
/** @import { Player } from "./player.js" */
/** @import { Showing } from "./steps.js" */

const scrubber = inputById("scrubber");
const speedChoice = /** @type {HTMLSelectElement} */ (byId("speed"));
const keysDialog = /** @type {HTMLDialogElement} */ (byId("keys"));

/**
 * @typedef {"relist" | "stepForward" | "enterVariation" | "leaveVariation" | "goToMainLine" | "goToVerdict" | "flip"
 *   | "switchTheme" | "copyFen" | "copyPdn" | "saveDiagram"} Action
 */

/** @param {Player} player @param {GameList} games @param {Record<Action, () => void> & { current: () => Showing }} app */
export function connectControls(player, games, app) {
  const hasMoves = data.films.some(({ study }) => study);

  /** @param {"moves" | "events"} name */
  function showTab(name) {
    for (const tab of ["moves", "events"]) {
      byId(`${tab}-tab`).ariaSelected = String(tab === name);
      byId(`${tab}-panel`).hidden = tab !== name;
    }
    if (player.steps.length > 0) app.relist();
  }

  function searchEvents() {
    showTab("events");
    byId("event-search").focus();
  }

  function goToKeyStep() {
    app.goToMainLine();
    if (app.current().keyStep >= 0) player.goTo(app.current().keyStep);
  }

  /** @param {number} change */
  function changeSpeed(change) {
    speedChoice.selectedIndex = Math.max(
      0,
      Math.min(speedChoice.selectedIndex + change, speedChoice.length - 1),
    );
    player.speed = Number(speedChoice.value);
  }

  function filterGames() {
    games.show(true);
    byId("game-filter").focus();
  }

  /** @type {[button: string | null, keys: string[], act: () => void][]} */
  const commands = [
    ["play", [" "], () => player.toggle()],
    ["back", ["arrowleft"], () => player.goTo(player.index - 1)],
    ["forward", ["arrowright"], app.stepForward],
    ["first", ["home"], () => player.goTo(0)],
    ["last", ["end"], () => player.goTo(player.last)],
    ["theme", ["t"], app.switchTheme],
    ["flip", ["f"], app.flip],
    ["copy-fen", ["c"], app.copyFen],
    ["copy-pdn", ["p"], app.copyPdn],
    ["save-diagram", ["s"], app.saveDiagram],
    ["moves-tab", ["m"], () => hasMoves && showTab("moves")],
    ["events-tab", ["e"], () => showTab("events")],
    [null, hasMoves ? ["v", "arrowdown"] : [], app.enterVariation],
    [null, hasMoves ? ["backspace", "arrowup"] : [], app.leaveVariation],
    [null, ["escape"], app.goToMainLine],
    ["show-keys", ["?"], () => keysDialog.showModal()],
    ["close-keys", [], () => keysDialog.close()],
    ["show-games", [], games.toggle],
    [null, ["d"], goToKeyStep],
    [null, ["-"], () => changeSpeed(-1)],
    [null, ["+", "="], () => changeSpeed(1)],
    ["previous-game", ["["], () => games.step(-1)],
    ["next-game", ["]"], () => games.step(1)],
    [null, ["/"], searchEvents],
    [null, ["g"], filterGames],
  ];
  for (const [button, , act] of commands) if (button) byId(button).addEventListener("click", act);
  scrubber.addEventListener("input", () => player.goTo(scrubber.valueAsNumber));
  speedChoice.addEventListener("change", () => changeSpeed(0));
  byId("moves-tab").hidden = !hasMoves;
  showTab(hasMoves ? "moves" : "events");
  // A browser may have restored the choice from before a reload.
  changeSpeed(0);

  document.addEventListener("click", (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("button, summary");
    if (button?.matches(".to-main-line")) app.goToMainLine();
    if (button?.matches(".verdict")) app.goToVerdict();
    // After a click with a pointer, Space plays or pauses, and does not press the button again.
    if (event.detail > 0 && button instanceof HTMLElement) button.blur();
  });
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches("[type=search]")) {
      if (event.key !== "Escape") return;
      event.preventDefault();
      byId(target.id === "game-filter" ? "games" : "events").focus();
      return;
    }
    // Many keyboards need AltGr, which is Ctrl and Alt together, for brackets.
    const isBrowsers = event.metaKey || event.ctrlKey !== event.altKey;
    const isTargets =
      event.key === " "
        ? target.matches("button:not(#transport *), summary, select, [type=checkbox]")
        : /^Arrow(Up|Down)$/.test(event.key) &&
          target.matches("select, .caption, .changes, #facts, #notices");
    const command = commands.find(([, keys]) => keys.includes(event.key.toLowerCase()));
    if (
      !command ||
      isBrowsers ||
      isTargets ||
      event.defaultPrevented ||
      document.querySelector("dialog[open]")
    )
      return;
    event.preventDefault();
    command[2]();
  });
  // Firefox presses a button when Space is let go, whatever became of the press.
  byId("transport").addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
}

/** @param {Player} player @param {Showing} showing @param {boolean} hasSequel Whether a comment goes on from the line's end. */
export function updateControls(player, { entry, keyStep }, hasSequel) {
  const place = `${timeLabel(player.time)} of ${player.steps[player.last].time}`;
  byId("place").textContent = place;
  scrubber.max = String(player.last);
  scrubber.valueAsNumber = player.index;
  scrubber.ariaValueText = `step ${player.index} of ${player.last}, ${timeLabel(player.steps[player.index].time)}`;
  scrubber.style.setProperty("--share", String(player.index / (player.last || 1)));
  byId("play").ariaLabel = player.isPlaying ? "Pause" : "Play";
  // Not `disabled`, which would take the focus away from someone who has stepped to the end.
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(player.index === 0);
  byId("last").ariaDisabled = String(player.index === player.last);
  byId("forward").ariaDisabled = String(player.index === player.last && !hasSequel);
  const mark = byId("track-mark");
  mark.hidden = keyStep < 0;
  mark.textContent = entry.difference ? "≠" : "✕";
  mark.style.setProperty("--share", String(keyStep / (player.last || 1)));
}
