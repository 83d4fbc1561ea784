// Pile's hands and table. Rust gives each run of cards, with `+N` for the middle of a long one.

/** The widths that a card may have, in pixels, from the largest. */
const CARD_WIDTHS = [52, 46, 40, 35, 31, 27, 24, 21, 19, 17, 15, 14, 13, 12, 11, 10, 9, 8];

start(({ frames }) => {
  const node = html("div", "pile");
  const rooms = ["handA", "table", "handB"].map((part) =>
    frames.reduce((most, { picture }) => Math.max(most, words(picture[part]).length), 0),
  );
  let size = 0;
  /** Shrinks the cards until both hands are in view. Only a new room lets them grow again. */
  function fit() {
    for (; size < CARD_WIDTHS.length; size += 1) {
      node.style.setProperty("--card", `${CARD_WIDTHS[size]}px`);
      if (node.scrollHeight <= node.clientHeight) return;
    }
  }
  new ResizeObserver(() => {
    size = 0;
    fit();
  }).observe(node);
  return {
    node,
    show(index, isNext) {
      const { picture, kind } = frames[index];
      fill(node, [hand(picture, "A"), table(picture), hand(picture, "B")]);
      // Each run keeps the room that it will ever need, so that the others do not jump about.
      node.querySelectorAll("ol").forEach((list, run) => {
        while (list.children.length < rooms[run]) list.append(html("li", { "aria-hidden": "true" }));
      });
      fit();
      if (!isNext || kind === "ended") return;
      const towardB = picture.player === "A" ? -1 : 1;
      for (const card of node.querySelectorAll(".played")) slideIn(card, 0, 70 * towardB);
      for (const card of node.querySelectorAll(".gained")) slideIn(card, 0, -70 * towardB);
    },
  };
});

/** @param {string} word */
function sizeOfWord(word) {
  return word.startsWith("+") ? Number(word) : 1;
}

/** @param {string} run */
function sizeOf(run) {
  return words(run).reduce((size, word) => size + sizeOfWord(word), 0);
}

/** @param {string} run @param {(after: number) => string} classFor Given how many cards come after it. */
function cards(run, classFor) {
  let after = sizeOf(run);
  return words(run).map((word) => {
    after -= sizeOfWord(word);
    if (word.startsWith("+")) return html("li", "gap", `${Number(word).toLocaleString("en")} more`);
    return html("li", `card ${classFor(after)}${word.length > 2 ? " long" : ""}`, word);
  });
}

/** @param {string} name @param {string} run @param {string} order @param {string} news */
function runHeading(name, run, order, news) {
  const size = sizeOf(run);
  const summary = size > 0 ? `${counted(size, "card")}, ${order}` : "no cards";
  return html("header", {}, html("b", {}, name), html("span", {}, summary), news && html("em", {}, news));
}

/** @param {Picture} picture @param {string} player */
function hand(picture, player) {
  const run = picture[`hand${player}`];
  const gained = picture.player === player ? sizeOf(picture.taken) : 0;
  const news = picture.winner === player ? "★ wins" : gained > 0 ? `takes ${counted(gained, "card")}` : "";
  return html(
    "section",
    { class: "run", "data-place": player },
    runHeading(player, run, "from the front", news),
    html("ol", {}, ...cards(run, (after) => (after < gained ? "gained" : ""))),
  );
}

/** @param {Picture} picture */
function table({ table: run, player, matched, taken }) {
  const reach = Number(matched);
  const news = taken ? `taken by ${player}` : player && `${player} ${reach > 0 ? "matches" : "plays"}`;
  /** @param {number} after */
  function classFor(after) {
    if (after === 0 && player && !taken) return reach > 0 ? "played twin" : "played";
    return after === reach - 1 ? "twin" : after < reach ? "between" : "";
  }
  const traces = cards(taken, () => "gone").reverse();
  for (const trace of traces) trace.ariaHidden = "true";
  return html(
    "section",
    { class: "run table", "data-place": "table" },
    runHeading("Table", run, "from the bottom", news),
    html("ol", {}, ...cards(run, classFor), ...traces),
  );
}
