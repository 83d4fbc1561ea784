// Joins the parts of the page, and keeps the address and the place in step.
import { beginVisit, onArrival, setFragment } from "./address.js";
import { connectControls, updateControls } from "./controls.js";
import { byId, fill, html } from "./dom.js";
import { createEventList } from "./events.js";
import { data, isComparison, isTimed, leadOf, studyOf, titleOf } from "./data.js";
import { createGameList, entryName } from "./games.js";
import { showScoreGraph } from "./graph.js";
import { frameAfter } from "./lines.js";
import { showScoreTable } from "./match.js";
import { connectMoves, listMoves, markMoves } from "./moves.js";
import { showNotices } from "./notices.js";
import { Player } from "./player.js";
import { buildScene } from "./scene.js";
import { prepare, stepName, stepNamed, stepOf } from "./steps.js";
import { copyText, saveDiagram } from "./tools.js";

/** @import { CreateStage, Scene } from "./scene.js" */
/** @import { Showing } from "./steps.js" */

const inputNames = data.about.inputs.map(({ name }) => name).join(" against ");
const rootData = document.documentElement.dataset;

/** Each stage's file ends by calling this. @param {CreateStage} createStage */
export function start(createStage) {
  /** @type {Showing} */
  let showing;
  /** @type {Scene} */
  let scene;
  /** @type {(ply: number) => void} */
  let markGraph;
  let markedStep = -1;
  let isFlipped = false;
  let chosenSide = 0;

  describeInputs();
  showScoreTable();
  const player = new Player(update);
  const events = createEventList((step) => player.goTo(step));
  const games = createGameList(chooseEntry);
  connectMoves(goToMove);
  connectControls(player, games, {
    current: () => showing,
    relist: () => [events.load(showing), markMoves(showing, player.index)],
    stepForward,
    enterVariation,
    leaveVariation,
    goToMainLine,
    goToVerdict,
    flip,
    switchTheme,
    copyFen: () => copyText(`FEN${ofSide()}`, scene.stages[sideInHand()]?.fen?.()),
    copyPdn: () => copyText(`PDN${ofSide()}`, studyOf(showing.entry.games[sideInHand()])?.pdn),
    saveDiagram: () =>
      saveDiagram(scene.stages[sideInHand()]?.diagram, `game-${entryName(showing.entry)}-ply-${player.time}`),
  });
  onArrival(followAddress);
  followAddress();

  /** Each game that the user chooses is one that Back returns to. @param {number} index */
  function chooseEntry(index) {
    if (data.entries[index] !== showing.entry) beginVisit();
    openEntry(index);
  }

  /** @param {number} index */
  function openEntry(index) {
    const entry = data.entries[index];
    show(prepare(entry));
    games.mark(index);
    showNotices(entry);
    listMoves(showing);
    markGraph = showScoreGraph(showing, (ply) => goToMove(0, 0, ply));
    document.title = [`Game ${leadOf(entry).number} ${titleOf(entry)}`.trim(), inputNames, "tabletape"].join(
      " · ",
    );
    player.goTo(entry.difference ? showing.keyStep : 0);
  }

  /** The caller then gives the player its place. @param {Showing} next */
  function show(next) {
    showing = next;
    player.steps = next.steps;
    scene = buildScene(next, player, createStage, isFlipped);
    events.load(next);
    markedStep = -1;
  }

  /** The side on which a move was last chosen, if it has a game. */
  function sideInHand() {
    return showing.sides[chosenSide].length > 0 || !isComparison ? chosenSide : 1 - chosenSide;
  }

  function ofSide() {
    return isComparison ? ` of ${data.about.inputs[sideInHand()].name}` : "";
  }

  function frameInHand() {
    return showing.sides[sideInHand()][showing.steps[player.index].at[sideInHand()]];
  }

  /** @param {number} side @param {number} line @param {number} ply */
  function goToMove(side, line, ply) {
    chosenSide = side;
    const lines = showing.lines.map((_, own) => (own === side ? line : 0));
    if (String(lines) !== String(showing.lines)) show(prepare(showing.entry, lines));
    player.goTo(stepOf(showing, side, frameAfter(showing.sides[side], ply)));
  }

  /** The next side line that replaces the move shown, or else one that goes on from it. */
  function enterVariation() {
    const { line = 0, time = 0 } = frameInHand() ?? {};
    const lines = studyOf(showing.entry.games[sideInHand()])?.lines ?? [];
    const from = (/** @type {number} */ parent, /** @type {number} */ ply) =>
      lines.findIndex((other, index) => index > line && other.parent === parent && other.after === ply);
    const sibling = line > 0 && time === lines[line].after + 1 ? from(lines[line].parent, time - 1) : -1;
    const next = [from(line, time - 1), sibling, from(line, time)].find((index) => index > 0);
    if (next) goToMove(sideInHand(), next, lines[next].after + 1);
  }

  /** The line with which a comment goes on from the end of the side line that is shown, or -1. */
  function sequel() {
    const { line = 0, time = 0 } = frameInHand() ?? {};
    const isAtEnd = line > 0 && player.index === player.last;
    const lines = isAtEnd ? studyOf(showing.entry.games[sideInHand()])?.lines : [];
    return lines?.findIndex(({ parent, after }) => parent === line && after === time) ?? -1;
  }

  function stepForward() {
    const line = sequel();
    if (line > 0) goToMove(sideInHand(), line, frameInHand().time + 1);
    else player.goTo(player.index + 1);
  }

  /** Goes to the move that the variation replaces. */
  function leaveVariation() {
    const side = sideInHand();
    const line = studyOf(showing.entry.games[side])?.lines[showing.lines[side]];
    if (line?.frames) goToMove(side, line.parent, line.after + 1);
  }

  function goToMainLine() {
    while (showing.lines.some(Boolean)) leaveVariation();
  }

  function goToVerdict() {
    goToMainLine();
    player.goTo(showing.keyStep >= 0 ? showing.keyStep : player.last);
  }

  function flip() {
    isFlipped = !isFlipped;
    show(showing);
    update();
  }

  function switchTheme() {
    const isDark = rootData.theme
      ? rootData.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    rootData.theme = isDark ? "light" : "dark";
    update();
  }

  function update() {
    const [side, frame] = [sideInHand(), frameInHand()];
    // Stepping back out of a variation returns to the line that it left.
    if (frame?.line !== undefined && frame.line !== showing.lines[side] && !player.isPlaying) {
      goToMove(side, frame.line, frame.time);
      return;
    }
    scene.update();
    updateControls(player, showing, sequel() > 0);
    if (markedStep !== player.index) {
      events.listbox.mark((markedStep = player.index));
      markMoves(showing, player.index);
      markGraph(player.time);
    }
    writeAddress();
  }

  function writeAddress() {
    const [step, time, side] = [showing.steps[player.index], Math.floor(player.time), sideInHand()];
    const parts = {
      game: entryName(showing.entry),
      line: showing.lines[side] > 0 && `${side ? "b" : ""}${showing.lines[side]}`,
      event: stepName(step),
      time: time > step.time && time,
      flip: isFlipped && 1,
      theme: rootData.theme,
    };
    const given = Object.entries(parts).filter(([, value]) => value);
    setFragment(`#${given.map((pair) => pair.join("=")).join("&")}`, player.isPlaying);
  }

  function followAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const named = data.entries.findIndex((entry) => entryName(entry) === wanted.get("game"));
    const theme = wanted.get("theme");
    if (theme === "dark" || theme === "light") rootData.theme = theme;
    isFlipped = wanted.has("flip");
    openEntry(named >= 0 ? named : firstWorthSeeing());
    if (named < 0 && wanted.has("game")) {
      showNotices(showing.entry, [
        `This page does not hold game ${wanted.get("game")}, which the address names.`,
      ]);
      return;
    }
    const [, mark, line] = /^(b?)(\d+)$/.exec(wanted.get("line") ?? "") ?? [];
    const side = mark ? 1 : 0;
    if (studyOf(showing.entry.games[side])?.lines[Number(line)]) goToMove(side, Number(line), Infinity);
    const step = stepNamed(showing, wanted.get("event") ?? "");
    const time = Number(wanted.get("time"));
    if (isTimed && time > 0) player.seek(time);
    else if (step >= 0 || wanted.get("event") === "start") player.goTo(step);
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
  document.body.classList.toggle("comparison", isComparison);
  fill(byId("source"), [html("span", "rules", data.about.rules), html("bdi", {}, inputNames)]);
}
