// The board of checkers and draughts. Rust says what stands where, and which moves were legal.

/** @typedef {[x: number, y: number]} Point */
/** A square that is played on. @typedef {{ name: string, centre: Point }} Square */

const CELL = 100;
const CROWN = "M-19 12L-22-11L-10-1L0-17L10-1L22-11L19 12Z";
/** @type {Record<string, string>} */
const SIDE_NAMES = { r: "Red", b: "Black", w: "White" };

/** In pixels. */
const SMALLEST_NAME = 8.5;

start(({ frames, tags, isFlipped }) => {
  // The grid lists each row's squares, with a gap for those not played on.
  const { grid, sides } = frames[0].picture;
  const rows = grid.split("/").map((row) => row.split(","));
  const [far, near] = isFlipped ? [...sides].reverse() : sides;
  const squares = squaresOf(rows, isFlipped);
  const [underlay, pieces, overlay] = [svg("g"), svg("g"), svg("g")];
  const viewBox = `0 0 ${rows[0].length * CELL} ${rows.length * CELL}`;
  const board = svg("svg", { class: "board", viewBox, role: "img" });
  const ground = svg("rect", { class: "light", width: "100%", height: "100%" });
  fill(board, [ground, emptyBoard(squares), underlay, pieces, overlay, squareNames(squares)]);
  const [farBar, nearBar, legend] = [html("div", "player"), html("div", "player"), html("div", "legend")];
  /** The squares of a text that are on the board. @param {string} text */
  const squaresIn = (text) =>
    text.split(/[-x: ]/).flatMap((name) => squares.find((square) => square.name === name) ?? []);
  /** @param {string} side */
  const playerOf = (side) => {
    const tag = side === "w" ? "White" : "Black";
    return tags.find(([name, value]) => name === tag && value !== tag)?.[1];
  };
  const node = html("div", "checkers", farBar, board, nearBar, legend);
  node.style.setProperty("--shape", String(rows[0].length / rows.length));
  new ResizeObserver(([{ contentRect }]) => {
    const unitsInPixel = (rows[0].length * CELL) / (contentRect.width || Infinity);
    node.style.setProperty("--name-size", `${Math.max(18, SMALLEST_NAME * unitsInPixel)}px`);
  }).observe(board);
  let shownPly = 0;
  return {
    node,
    diagram: board,
    // The middle of a capture is no position.
    fen: () => fenOf(frames.findLast(({ time }) => time === shownPly)?.picture ?? frames[0].picture, squares),
    show(index, isNext) {
      const { picture, kind, time } = frames[index];
      shownPly = time;
      const path = squaresIn(picture.path);
      fill(underlay, [
        ...path.map(highlight),
        arrow(path, "last"),
        ...squaresIn(picture.captured).map(captureMark),
      ]);
      fill(
        pieces,
        [...picture.board].map((letter, place) => letter !== "." && piece(letter, squares[place])),
      );
      fill(overlay, [
        ...squaresIn(picture.crowned).map(halo),
        ...rejection(squaresIn(picture.attempt), words(picture.legal).map(squaresIn)),
      ]);
      fill(farBar, playerBar(picture, far, playerOf(far)));
      fill(nearBar, playerBar(picture, near, playerOf(near)));
      fill(legend, legendOf(picture));
      board.ariaLabel = [far, near].map((side) => describeSide(side, picture.board, squares)).join(" ");
      const mover = pieces.querySelector(`[data-square="${path.at(-1)?.name}"]`);
      if (isNext && kind === "moved" && mover && path.length > 1) {
        const [from, to] = path.slice(-2).map(({ centre }) => centre);
        pieces.append(mover);
        slideIn(mover, from[0] - to[0], from[1] - to[1]);
      }
    },
  };
});

/** In the order of a picture's `board`. @param {string[][]} rows @param {boolean} isFlipped @returns {Square[]} */
function squaresOf(rows, isFlipped) {
  const along = (/** @type {number} */ place, /** @type {number} */ size) =>
    (isFlipped ? size - place - 0.5 : place + 0.5) * CELL;
  return rows.flatMap((names, row) =>
    names.flatMap((name, column) =>
      name ? [{ name, centre: [along(column, names.length), along(row, rows.length)] }] : [],
    ),
  );
}

/** @param {Square} square @param {string} name @param {Child[]} shapes */
function onSquare(square, name, ...shapes) {
  return svg(
    "g",
    { class: name, transform: `translate(${square.centre})`, "data-square": square.name },
    ...shapes,
  );
}

function cell() {
  return svg("rect", { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL });
}

/** @param {Square[]} squares */
function emptyBoard(squares) {
  return svg("g", {}, ...squares.map((square) => onSquare(square, "dark", cell())));
}

/** @param {Square[]} squares */
function squareNames(squares) {
  const label = (/** @type {Square} */ { name }) => svg("text", { x: -47, y: -47, dy: "0.8em" }, name);
  return svg("g", {}, ...squares.map((square) => onSquare(square, "square-number", label(square))));
}

/** @param {Square} square */
function highlight(square) {
  return onSquare(square, "visited", cell());
}

/** @param {Square} square */
function halo(square) {
  return onSquare(square, "crowned", svg("circle", { r: 43 }));
}

/** @param {Square} square */
function captureMark(square) {
  return onSquare(
    square,
    "captured",
    svg("circle", { r: 27 }),
    svg("path", { d: "M-11-11L11 11M11-11L-11 11" }),
  );
}

/** @param {string} letter @param {Square} square */
function piece(letter, square) {
  const side = letter.toLowerCase();
  const face =
    side === letter ? svg("circle", { class: "groove", r: 22 }) : svg("path", { class: "crown", d: CROWN });
  const node = onSquare(
    square,
    `piece ${side}`,
    svg("circle", { class: "edge", r: 34, cy: 4 }),
    svg("circle", { class: "top", r: 34 }),
    face,
  );
  node.setAttribute("data-piece", letter);
  return node;
}

/**
 * @param {Square[]} squares
 * @param {string} name
 * @param {number} [shift] Moves it aside, so that two arrows along one route both show.
 */
function arrow(squares, name, shift = 0) {
  const points = squares.filter((square, place) => square !== squares[place - 1]).map(({ centre }) => centre);
  if (points.length < 2) return null;
  const [[fromX, fromY], [toX, toY]] = points.slice(-2);
  const angle = Math.atan2(toY - fromY, toX - fromX);
  const short = { last: 58, attempt: 50 }[name] ?? 20;
  const end = [toX - short * Math.cos(angle), toY - short * Math.sin(angle)];
  // It starts at the edge of the piece, so that a crown stays in sight.
  const heading = Math.atan2(points[1][1] - points[0][1], points[1][0] - points[0][0]);
  const gap = name === "last" ? 0 : 34;
  const origin = [points[0][0] + gap * Math.cos(heading), points[0][1] + gap * Math.sin(heading)];
  const line = `M${[origin, ...points.slice(1, -1), end].join("L")}`;
  return svg(
    "g",
    {
      class: `arrow ${name}`,
      transform: `translate(${shift} ${shift / 3})`,
      "data-path": squares.map((square) => square.name).join("-"),
    },
    svg("path", { class: "casing", d: line }),
    svg("path", { class: "shaft", d: line }),
    svg("path", {
      class: "head",
      d: "M-4-16L22 0L-4 16Z",
      transform: `translate(${end}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}

/** @param {Square[]} tried @param {Square[][]} routes Those of the legal moves. */
function rejection(tried, routes) {
  const shift = routes.some((route) => route.filter((square) => tried.includes(square)).length > 1) ? 16 : 0;
  const cross = [svg("circle", { r: 16 }), svg("path", { d: "M-6-6L6 6M6-6L-6 6" })];
  // The legal moves lie on top, and the cross in a corner, so that the attempt hides nothing.
  return [
    arrow(tried, "attempt", shift),
    ...tried
      .slice(-1)
      .map((square) => onSquare(square, "refused", svg("g", { transform: "translate(31 31)" }, ...cross))),
    ...routes.map((route) => arrow(route, "legal", -shift)),
  ];
}

/** White and then Black, each ascending. @param {Picture} picture @param {Square[]} squares */
function fenOf({ board, turn, path }, squares) {
  const held = squares.map(({ name }, place) => ({
    name,
    letter: board[place].replace("r", "b").replace("R", "B"),
  }));
  held.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const list = (/** @type {string} */ side) =>
    held.flatMap(({ name, letter }) =>
      letter.toLowerCase() === side ? [letter === side ? name : `K${name}`] : [],
    );
  const lastMover = held.find(({ name }) => name === path.split("-").at(-1))?.letter.toLowerCase();
  const isWhites = turn ? turn.toLowerCase() === "w" : lastMover !== "w";
  return `${isWhites ? "W" : "B"}:W${list("w")}:B${list("b")}`;
}

/** @param {Picture} picture */
function legendOf({ attempt, legal }) {
  if (!attempt) return [];
  // The legend has one line. Each move is an item of its own, so one that does not fit is left out whole.
  const moves = words(legal).map((move, index, all) => (index + 1 < all.length ? `${move},` : move));
  return [
    html("span", "attempt", "Tried"),
    html("b", {}, attempt),
    html("span", "legal", "Legal"),
    ...(moves.length > 0 ? moves : ["none"]).map((move) => html("b", {}, move)),
  ];
}

/** @param {Picture} picture @param {string} side @param {string | undefined} player */
function playerBar({ board, turn }, side, player) {
  const held = [...board].filter((letter) => letter.toLowerCase() === side).length;
  return [
    html("span", `disc ${side}`),
    html("b", {}, SIDE_NAMES[side]),
    html("bdi", {}, player),
    turn.toLowerCase() === side && html("span", "turn", turn === side ? "moving" : "to move"),
    html("span", "held", counted(held, "piece")),
  ];
}

/** @param {string} side @param {string} board @param {Square[]} squares */
function describeSide(side, board, squares) {
  const held = [...board].flatMap((letter, place) =>
    letter.toLowerCase() === side ? [`${letter === side ? "" : "king "}${squares[place].name}`] : [],
  );
  return `${SIDE_NAMES[side]}: ${held.join(", ") || "none"}.`;
}
