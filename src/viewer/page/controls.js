// The buttons, the scrubber and the keys.
import { byId, inputById } from "./dom.js";
import { timeLabel } from "./data.js";

/** @import { Listbox } from "./listbox.js" */
/** @import { Player } from "./player.js" */
/** @import { Showing } from "./steps.js" */

const scrubber = inputById("scrubber");
const speedChoice = /** @type {HTMLSelectElement} */ (byId("speed"));
const keysDialog = /** @type {HTMLDialogElement} */ (byId("keys"));

/** @param {Player} player @param {Listbox} games @param {() => Showing} current */
export function connectControls(player, games, current) {
  /** @param {number} change */
  function changeSpeed(change) {
    speedChoice.selectedIndex = Math.max(
      0,
      Math.min(speedChoice.selectedIndex + change, speedChoice.length - 1),
    );
    player.speed = Number(speedChoice.value);
  }

  function filterGames() {
    showLibrary(true, games);
    byId("game-filter").focus();
  }

  /** @type {[button: string | null, keys: string[], act: () => void][]} */
  const commands = [
    ["play", [" "], () => player.toggle()],
    ["back", ["arrowleft"], () => player.goTo(player.index - 1)],
    ["forward", ["arrowright"], () => player.goTo(player.index + 1)],
    ["first", ["home"], () => player.goTo(0)],
    ["last", ["end"], () => player.goTo(player.last)],
    ["theme", ["t"], switchTheme],
    ["show-keys", ["?"], () => keysDialog.showModal()],
    ["close-keys", [], () => keysDialog.close()],
    ["show-games", [], () => showLibrary(byId("show-games").ariaExpanded !== "true", games)],
    [null, ["d"], () => current().keyStep >= 0 && player.goTo(current().keyStep)],
    [null, ["-"], () => changeSpeed(-1)],
    [null, ["+", "="], () => changeSpeed(1)],
    [null, ["["], () => games.move(-1)],
    [null, ["]"], () => games.move(1)],
    [null, ["/"], () => byId("event-search").focus()],
    [null, ["g"], filterGames],
  ];
  for (const [button, , act] of commands) if (button) byId(button).addEventListener("click", act);
  scrubber.addEventListener("input", () => player.goTo(scrubber.valueAsNumber));
  speedChoice.addEventListener("change", () => changeSpeed(0));
  byId("games").addEventListener("click", () => showLibrary(hasRoomForLibrary(), games));
  showLibrary(hasRoomForLibrary(), games);
  // A browser may have restored the choice from before a reload.
  changeSpeed(0);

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
    const isTargets = event.key === " " && target.matches("button, summary, select, [type=checkbox]");
    const command = commands.find(([, keys]) => keys.includes(event.key.toLowerCase()));
    if (!command || isBrowsers || isTargets || keysDialog.open) return;
    event.preventDefault();
    command[2]();
  });
}

/** @param {Player} player @param {Showing} showing */
export function updateControls(player, { keyStep, parting }) {
  const place = `${timeLabel(player.time)} of ${player.steps[player.last].time}`;
  byId("place").textContent = place;
  scrubber.max = String(player.last);
  scrubber.valueAsNumber = player.index;
  scrubber.ariaValueText = `step ${player.index} of ${player.last}, ${timeLabel(player.steps[player.index].time)}`;
  scrubber.style.setProperty("--share", String(player.index / (player.last || 1)));
  byId("play").ariaLabel = player.isPlaying ? "Pause" : "Play";
  // Not `disabled`, which would take the focus away from someone who has stepped to the end.
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(player.index === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(player.index === player.last);
  const mark = byId("track-mark");
  mark.hidden = keyStep < 0;
  mark.textContent = parting > 0 ? "≠" : "✕";
  mark.style.setProperty("--share", String(keyStep / (player.last || 1)));
}

function hasRoomForLibrary() {
  return innerWidth >= 1180;
}

/** @param {boolean} isShown @param {Listbox} games */
function showLibrary(isShown, games) {
  const wasHidden = byId("games").clientHeight === 0;
  byId("show-games").ariaExpanded = String(isShown);
  if (isShown && wasHidden) games.list(games.items);
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}
