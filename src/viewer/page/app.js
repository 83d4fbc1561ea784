// Joins the parts of the page, and keeps the address and the place in step.
import { connectControls, updateControls } from "./controls.js";
import { byId, fill, html } from "./dom.js";
import { createEventList } from "./events.js";
import { data, isComparison, isTimed } from "./film.js";
import { createGameList, entryName } from "./games.js";
import { Player } from "./player.js";
import { buildScene } from "./scene.js";
import { prepare, stepName } from "./steps.js";

/** @import { CreateStage } from "./scene.js" */
/** @import { Showing } from "./steps.js" */

/** Safari refuses more than about three changes of the address a second. */
const ADDRESS_INTERVAL_MS = 350;

/** Each stage's file ends by calling this. @param {CreateStage} createStage */
export function start(createStage) {
  /** @type {Showing} */
  let showing;
  let updateScene = () => {};
  let markedStep = -1;
  let addressTimer = 0;

  describeInputs();
  const player = new Player(update);
  const events = createEventList((step) => player.goTo(step));
  const games = createGameList(openEntry);
  connectControls(player, games, () => showing);
  addEventListener("hashchange", followAddress);
  followAddress();

  /** @param {number} index */
  function openEntry(index) {
    showing = prepare(data.entries[index]);
    player.steps = showing.steps;
    updateScene = buildScene(showing, player, createStage);
    games.mark(index);
    events.load(showing);
    markedStep = -1;
    player.goTo(showing.parting > 0 ? showing.keyStep : 0);
  }

  function update() {
    updateScene();
    updateControls(player, showing);
    if (markedStep !== player.index) events.listbox.mark((markedStep = player.index));
    addressTimer ||= setTimeout(writeAddress, ADDRESS_INTERVAL_MS);
  }

  function writeAddress() {
    addressTimer = 0;
    const step = showing.steps[player.index];
    const time = Math.floor(player.time);
    const between = time > step.time ? `&time=${time}` : "";
    history.replaceState(null, "", `#game=${entryName(showing.entry)}&event=${stepName(step)}${between}`);
  }

  function followAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const named = data.entries.findIndex((entry) => entryName(entry) === wanted.get("game"));
    openEntry(named >= 0 ? named : firstWorthSeeing());
    if (named < 0 && wanted.has("game")) return;
    const step = showing.steps.findIndex((candidate) => stepName(candidate) === wanted.get("event"));
    const time = Number(wanted.get("time"));
    if (isTimed && time > 0) player.seek(time);
    else if (step >= 0) player.goTo(step);
  }
}

/** The first pair whose events part, or that differs at all; or else the first game that can be played. */
function firstWorthSeeing() {
  const candidates = [
    data.entries.findIndex(({ difference }) => typeof difference?.seq === "number"),
    data.entries.findIndex(({ difference }) => difference),
    data.entries.findIndex(({ games }) => games.some((game) => game?.film !== undefined)),
  ];
  return candidates.find((index) => index >= 0) ?? 0;
}

function describeInputs() {
  const { rules, inputs, notices } = data.about;
  const names = inputs.map(({ name }) => name).join(" against ");
  document.title = `${names} · tabletape`;
  document.body.classList.toggle("comparison", isComparison);
  fill(byId("source"), [html("span", "rules", rules), html("bdi", {}, names)]);
  fill(byId("notices"), notices.map((text) => html("p", "notice", text)));
}
