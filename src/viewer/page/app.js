// Joins the parts of the page, and keeps the address and the place in step.
import { setFragment } from "./address.js";
import { connectControls, updateControls } from "./controls.js";
import { byId, fill, html } from "./dom.js";
import { createEventList } from "./events.js";
import { data, isComparison, isTimed } from "./data.js";
import { createGameList, entryName } from "./games.js";
import { Player } from "./player.js";
import { buildScene } from "./scene.js";
import { prepare, stepName, stepNamed } from "./steps.js";

/** @import { CreateStage } from "./scene.js" */
/** @import { Showing } from "./steps.js" */

/** Each stage's file ends by calling this. @param {CreateStage} createStage */
export function start(createStage) {
  /** @type {Showing} */
  let showing;
  let updateScene = () => {};
  let markedStep = -1;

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
    if (!player.isPlaying) writeAddress();
  }

  function writeAddress() {
    const step = showing.steps[player.index];
    const time = Math.floor(player.time);
    const between = time > step.time ? `&time=${time}` : "";
    setFragment(`#game=${entryName(showing.entry)}&event=${stepName(step)}${between}`);
  }

  function followAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const named = data.entries.findIndex((entry) => entryName(entry) === wanted.get("game"));
    openEntry(named >= 0 ? named : firstWorthSeeing());
    const isAbsent = named < 0 && wanted.has("game");
    showNotices(
      isAbsent ? [`This page does not hold game ${wanted.get("game")}, which the address names.`] : [],
    );
    if (isAbsent) return;
    const step = stepNamed(showing, wanted.get("event") ?? "");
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
  const { rules, inputs } = data.about;
  const names = inputs.map(({ name }) => name).join(" against ");
  document.title = `${names} · tabletape`;
  document.body.classList.toggle("comparison", isComparison);
  fill(byId("source"), [html("span", "rules", rules), html("bdi", {}, names)]);
}

/** @param {string[]} more */
function showNotices(more) {
  fill(
    byId("notices"),
    [...data.about.notices, ...more].map((text) => html("p", "notice", text)),
  );
}
