// Speed's cards and its timeline. Rust says which card goes from where to where, and when it is due.

/** @typedef {[x: number, y: number]} Point */
/**
 * @typedef {object} Trip One action: a card on its way.
 * @property {string} card
 * @property {string} action
 * @property {Point} from
 * @property {Point} to
 * @property {number} begins
 * @property {number} due
 * @property {number} ends When it lands, is aborted, or is overtaken by the end of the log.
 * @property {"finished" | "aborted" | "unfinished"} outcome
 * @property {number} firstFrame
 * @property {number} lastFrame
 */

const ROBOTS = ["A", "B"];
const [WIDTH, HEIGHT] = [720, 470];
/** @type {Record<string, string>} */
const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };
/** @type {Record<string, string>} */
const ACTION_SIGNS = { right: "R", left: "L", draw: "+", return: "↩\ufe0e" };
/** @type {Record<string, string>} */
const ACTION_NAMES = { right: "placing right", left: "placing left", draw: "drawing", return: "returning" };

/** A seek by the pointer must not scroll any timeline from under it. */
let isPointing = false;

start((context) => {
  const { frames } = context;
  const trips = ROBOTS.map((robot) => tripsOf(frames, robot));
  const [resting, flying] = [svg("g"), svg("g")];
  const felt = svg("svg", { class: "felt", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" }, resting, flying);
  const timeline = buildTimeline(trips, context);
  /** @type {{ trip: Trip, node: Element }[]} */
  let underWay = [];
  let frameTime = 0;
  return {
    node: html("div", "speed", felt, timeline.node),
    lasting: ["action_aborted", "deadlock"],
    show(index) {
      const { picture, kind, time } = frames[index];
      frameTime = time;
      underWay = ROBOTS.flatMap((robot, lane) => {
        const trip = trips[lane].find(
          ({ firstFrame, lastFrame }) => firstFrame <= index && index <= lastFrame,
        );
        return trip
          ? [{ trip, node: flyingCard(trip, robot, picture[`task${robot}`].endsWith("aborted")) }]
          : [];
      });
      const stamp = kind === "deadlock" && label([WIDTH / 2, HEIGHT / 2 + 6], "stamp", "Deadlock");
      const routes = underWay.map(({ trip }) => route(trip));
      fill(resting, [...routes, ...ROBOTS.flatMap((robot) => robotSide(picture, robot)), stamp]);
      fill(
        flying,
        underWay.map(({ node }) => node),
      );
      felt.ariaLabel = ROBOTS.map((robot) => describeRobot(picture, robot)).join(" ");
    },
    tick(time) {
      // Under reduced motion a card moves only when an event happens.
      const shown = prefersReducedMotion() ? frameTime : time;
      for (const { trip, node } of underWay)
        node.setAttribute("transform", `translate(${pointAt(trip, shown)})`);
      timeline.tick(shown);
    },
  };
});

/** A sits at the bottom, and B's side is A's turned half way round. @param {string} robot @param {Point} point @returns {Point} */
function facing(robot, [x, y]) {
  return robot === "A" ? [x, y] : [WIDTH - x, HEIGHT - y];
}

/** @param {string} robot @param {string} place `deck`, `slot0` to `slot3`, `tableA` or `tableB`. */
function placeOf(robot, place) {
  if (place.startsWith("table")) return facing(place.slice(-1), [470, HEIGHT / 2]);
  return facing(robot, [place === "deck" ? 610 : 486 - 84 * Number(place.slice(-1)), 384]);
}

/**
 * A card flies only to the near edge of a table, so that a rival card there can still be read.
 * @param {string} robot @param {string} place @returns {Point}
 */
function approachTo(robot, place) {
  const [x, y] = placeOf(robot, place);
  if (!place.startsWith("table")) return [x, y];
  return robot === "A" ? [x, y + 44] : [x + 30, y - 44];
}

/** @param {Trip} trip @param {number} time @returns {Point} */
function pointAt({ from, to, begins, due, ends }, time) {
  const share = Math.min(1, (Math.min(time, ends) - begins) / (due - begins || 1));
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** @param {Frame[]} frames @param {string} robot */
function tripsOf(frames, robot) {
  /** @type {Trip[]} */
  const trips = [];
  let previous = "";
  frames.forEach(({ picture, time }, index) => {
    const task = picture[`task${robot}`];
    const [card, action, from, to, due, aborted] = words(task);
    const latest = trips.at(-1);
    if (latest?.outcome === "unfinished") {
      latest.ends = time;
      if (task !== previous) latest.outcome = aborted ? "aborted" : "finished";
    }
    if (task && !aborted && task !== previous) {
      const origin = from === "air" && latest ? pointAt(latest, time) : placeOf(robot, from);
      const times = { begins: time, due: Number(due), ends: time, firstFrame: index, lastFrame: index };
      trips.push({ card, action, from: origin, to: approachTo(robot, to), outcome: "unfinished", ...times });
    } else if (task && latest) {
      latest.lastFrame = index;
    }
    previous = task;
  });
  return trips;
}

/** @param {Point} point @param {string} name @param {Child[]} text */
function label([x, y], name, ...text) {
  return svg("text", { class: name, x, y }, ...text);
}

/** @param {string} name @param {number} [offset] */
function cardShape(name, offset = 0) {
  return svg("rect", { class: name, x: offset - 34, y: offset - 47, width: 68, height: 94, rx: 8 });
}

/** @param {string} card */
function cardFace([suit, rank]) {
  // A seat's page has `?` for a card that lies face down.
  if (suit === "?") return svg("g", "card", cardShape("paper"), label([0, 22], "pip", "?"));
  return svg(
    "g",
    `card suit-${suit}`,
    cardShape("paper"),
    label([-27, -22], "rank", rank === "X" ? "10" : rank),
    label([0, 22], "pip", SUITS[suit]),
    label([28, 40], "code", suit + rank),
  );
}

/** @param {string} robot @param {string} place @param {string | undefined} card @param {number} height */
function stack(robot, place, card, height) {
  const name = place.startsWith("table") ? place : `${place}${robot}`;
  const beneath = [6, 3].map((offset) => height > offset / 3 && cardShape("paper beneath", offset));
  return svg(
    "g",
    { transform: `translate(${placeOf(robot, place)})`, "data-place": name, "data-card": card ?? "" },
    ...beneath,
    card ? cardFace(card) : cardShape("slot"),
  );
}

/** @param {Picture} picture @param {string} robot */
function robotSide(picture, robot) {
  const deck = words(picture[`deck${robot}`]);
  const [top, height = "0"] = words(picture[`table${robot}`]);
  const [, action, , , , aborted] = words(picture[`task${robot}`]);
  const doing = picture.winner === robot ? "★ wins" : aborted ? "✕ aborted" : ACTION_NAMES[action];
  const upcoming =
    deck.length > 12 ? `${deck.slice(0, 10).join(" ")} and ${deck.length - 10} more` : deck.join(" ");
  /** Text is upright on both sides. @param {Point} point @param {number} [down] @returns {Point} */
  const near = (point, down = 0) => [facing(robot, point)[0], facing(robot, point)[1] + down];
  return [
    ...words(picture[`row${robot}`]).map((card, slot) =>
      stack(robot, `slot${slot}`, card === "-" ? undefined : card, 1),
    ),
    stack(robot, "deck", deck[0], deck.length),
    stack(robot, `table${robot}`, top, Number(height)),
    label(near([100, 384], -2), "robot", robot),
    label(near([100, 384], 26), picture.winner === robot ? "note won" : "note", doing),
    label(near([646, 451], 5), `note deck-${robot}`, `Deck: ${upcoming || "empty"}`),
    label(near([590, HEIGHT / 2], -18), "note strong", `Table ${robot}`),
    label(near([590, HEIGHT / 2], 6), "note", `${robot}'s right`),
    label(near([590, HEIGHT / 2], 29), "note", counted(Number(height), "card")),
  ];
}

/** @param {Trip} trip @param {string} robot @param {boolean} isAborted */
function flyingCard({ card }, robot, isAborted) {
  return svg(
    "g",
    { class: isAborted ? "flying aborted" : "flying", "data-place": `air${robot}`, "data-card": card },
    cardFace(card),
    svg("circle", { class: "badge", cx: 30, cy: -43, r: 13 }),
    label([30, -38], "badge-text", isAborted ? "✕" : robot),
  );
}

/** @param {Trip} trip */
function route({ from, to }) {
  return svg("path", { class: "route", d: `M${from}L${to}` });
}

/** @param {Picture} picture @param {string} robot */
function describeRobot(picture, robot) {
  const [card, action] = words(picture[`task${robot}`]);
  const holds = card ? `; holds ${card}, ${ACTION_NAMES[action]}` : "";
  const table = words(picture[`table${robot}`])[0] ?? "empty";
  return `${robot}: row from its right ${picture[`row${robot}`]}; deck ${picture[`deck${robot}`] || "empty"}${holds}. Table ${robot}: ${table}.`;
}

/** @param {Trip[][]} trips @param {StageContext} context */
function buildTimeline(trips, { frames, duration, length, partsAt, seek, goToFrame }) {
  const span = duration || 1;
  /** @param {HTMLElement} node @param {number} begins @param {number} [ends] */
  function placed(node, begins, ends) {
    node.style.left = `${(100 * begins) / span}%`;
    if (ends !== undefined) node.style.width = `${(100 * (ends - begins)) / span}%`;
    return node;
  }
  /** @param {Trip} trip */
  function bar({ card, action, begins, ends, outcome, firstFrame }) {
    const title = `${card} ${ACTION_NAMES[action]}, ${begins} to ${ends} ms, ${outcome}`;
    const sign = outcome === "aborted" ? "✕" : ACTION_SIGNS[action];
    const node = html("span", { class: `trip ${action} ${outcome}`, title }, html("i", {}, sign), card);
    const isAbort = (/** @type {Frame} */ { picture }) =>
      ROBOTS.some((robot) => new RegExp(`^${card} .*aborted`).test(picture[`task${robot}`]));
    if (outcome === "aborted")
      node.dataset.frame = String(firstFrame + frames.slice(firstFrame).findIndex(isAbort));
    return placed(node, begins, ends);
  }
  const [laneA, laneB] = trips.map((own, lane) => html("div", `lane lane-${ROBOTS[lane]}`, ...own.map(bar)));
  const deadlocks = frames.flatMap(({ kind, time }, frame) => (kind === "deadlock" ? [{ time, frame }] : []));
  const playhead = html("span", "playhead");
  const strip = html(
    "div",
    "strip",
    laneB,
    laneA,
    ...tickTimes(span, Math.max(4, length / 8)).map((time) =>
      placed(html("span", "tick", String(time)), time),
    ),
    ...deadlocks.map(({ time, frame }) =>
      placed(html("span", { class: "deadlock", title: `Deadlock at ${time} ms`, "data-frame": frame }), time),
    ),
    partsAt !== null && placed(html("span", { class: "parts", title: "The first difference" }, "≠"), partsAt),
    playhead,
  );
  strip.style.minWidth = `${length * 13}px`;
  const scroller = html("div", { class: "scroller", tabindex: -1 }, strip);
  /** @param {PointerEvent} event */
  function point(event) {
    const { left, width } = strip.getBoundingClientRect();
    const frame =
      event.type !== "pointermove" &&
      /** @type {Element} */ (event.target).closest("[data-frame]")?.getAttribute("data-frame");
    isPointing = true;
    if (frame) goToFrame(Number(frame));
    else seek(Math.round(((event.clientX - left) / width) * span));
    isPointing = false;
  }
  let pressedAt = NaN;
  strip.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.pointerType === "touch") return;
    pressedAt = event.clientX;
    strip.setPointerCapture(event.pointerId);
    point(event);
  });
  // A finger scrolls the timeline, which cancels its pointer, so only a tap gets this far.
  strip.addEventListener("pointerup", (event) => event.pointerType === "touch" && point(event));
  strip.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    if (!strip.hasPointerCapture(event.pointerId) || Math.abs(event.clientX - pressedAt) < 4) return;
    pressedAt = NaN;
    point(event);
  });
  scroller.addEventListener("scroll", () => {
    for (const other of document.querySelectorAll(".scroller"))
      if (other !== scroller) other.scrollLeft = scroller.scrollLeft;
  });
  const keys = [
    ["right", "R", "right"],
    ["left", "L", "left"],
    ["draw", "+", "draw"],
    ["return", ACTION_SIGNS.return, "return"],
    ["aborted", "✕", "aborted"],
    ["stuck", "◆", "deadlock"],
  ];
  const key = html(
    "div",
    "key",
    ...keys.map(([name, sign, text]) => html("span", {}, html("i", `trip ${name}`, sign), text)),
  );
  const names = html("div", "lane-names", html("b", {}, "B"), html("b", {}, "A"), html("small", {}, "ms"));
  return {
    node: html("div", { class: "timeline", role: "group", "aria-label": "Timeline" }, names, scroller, key),
    /** @param {number} time */
    tick(time) {
      const left = placed(playhead, time).offsetLeft - scroller.scrollLeft;
      if (!isPointing && (left < 0 || left > scroller.clientWidth - 24))
        scroller.scrollLeft += left - scroller.clientWidth / 4;
    },
  };
}

/** Round times, no more than `most` of them. @param {number} span @param {number} most */
function tickTimes(span, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(span / most)));
  const gap = power * ([1, 2, 5].find((factor) => span / (power * factor) <= most + 2) ?? 10);
  return Array.from({ length: Math.ceil((span * 0.96) / gap) }, (_, place) => place * gap);
}
