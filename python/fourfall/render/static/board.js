// The board that the live page, the report and the puzzles share. It knows no rules: it draws the
// layouts, frames and values of render/board.py, and reports which of the given moves was chosen.
//
//   const board = new Board(element, { onMove: (token) => ..., keys: true });
//   board.show(layout, frame, { values, best, played, legal, names });
//
// Users' text reaches the page only as text nodes.
"use strict";

// An element with attributes and children. An attribute that is false or null is left out, and one
// such as `onclick` is a handler.
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

class Board {
  static COLOURS = { R: "red", G: "green", Y: "yellow", B: "blue" };
  static ACTIONS = { s: "swap", p: "push", m: "−2" };
  // With more kinds of move than this, only the selected kind gets a row under the columns.
  static MOST_ROWS = 6;

  // A disc ("x" or "o") or a tile ("R3s", or "?" for a hidden one). It also fits in a line of text.
  static piece(name) {
    const attributes = (kind) =>
      ({ class: `ff-piece ${kind}`, role: "img", "aria-label": Board.pieceName(name),
        "data-piece": name });
    if (name === "x" || name === "o") return element("span", attributes(`ff-${name}`));
    return element("span", attributes(`ff-tile ff-${name === "?" ? "hidden" : name[0]}`),
      element("span", { class: "ff-number" }, name[1] ?? "?"),
      name[2] && element("span", { class: "ff-action" }, Board.ACTIONS[name[2]]));
  }

  static pieceName(name) {
    if (name.length === 1) return { x: "red x", o: "yellow o", "?": "hidden tile" }[name];
    return `${Board.COLOURS[name[0]]} ${name[1]} ${Board.ACTIONS[name[2]] ?? ""}`.trim();
  }

  // A value in words, such as "win in 25" or "about 54% (at least a draw)".
  static valueText([, estimate, result, distance]) {
    if (Board.isProven(result)) return distance ? `${result} in ${distance}` : result;
    const bound = { "no loss": " (at least a draw)", "no win": " (at most a draw)" }[result] ?? "";
    return `about ${Math.round(100 * estimate)}%${bound}`;
  }

  // A value that fits under a column: "W25", "D", "L4", or an estimate such as "54%".
  static shortValueText([, estimate, result, distance]) {
    if (!Board.isProven(result)) return `${Math.round(100 * estimate)}%`;
    return result[0].toUpperCase() + (result === "draw" ? "" : distance ?? "");
  }

  static isProven(result) {
    return result === "win" || result === "draw" || result === "loss";
  }

  #root;
  #onMove;
  #onCell;
  #layout = null;
  #frame = null;
  #marks = {};
  #drawn = ""; // what the elements were built from, to tell when they can stay
  #cells = []; // the element of each cell
  #columns = []; // the element of each playable column
  #rows = new Map(); // a kind of move, or a tile -> its token for each column
  #others = []; // the tokens of the moves that have no single column
  #selected = null; // the row that a click on a column, or a digit, plays from
  #picked = null; // the first column of a move that needs two

  // Without `onMove` the board only shows. `onCell(row, column)` takes clicks on cells in its
  // place, to set up a position. With `keys`, a digit plays that column, and t selects the next
  // row.
  constructor(root, { onMove = null, onCell = null, keys = false } = {}) {
    this.#root = root;
    this.#onMove = onMove;
    this.#onCell = onCell;
    root.classList.add("ff-board");
    if (keys) addEventListener("keydown", (event) => this.#press(event));
  }

  // Every mark is optional:
  //   values  the value of each move, to show under its column
  //   legal   the tokens that may be chosen; by default, those that have values
  //   best    the tokens of the best moves
  //   played  the token of the move that was played here
  //   names   the players' names, for Quatro's hands
  show(layout, frame, marks = {}) {
    const legal = marks.legal ?? (marks.values ?? []).map(([token]) => token);
    const drawn = JSON.stringify([frame, [...legal].sort(), marks.names]);
    const before = layout === this.#layout ? this.#frame : null;
    this.#marks = marks;
    // New values alone leave the elements in place, so that no click or focus is lost.
    if (!before || drawn !== this.#drawn) {
      [this.#layout, this.#frame, this.#drawn, this.#picked] = [layout, frame, drawn, null];
      this.#sortMoves(legal);
      this.#build();
      if (before) this.#animateDrop(before);
    }
    this.#mark();
  }

  #details(token) {
    const [kind, column, otherColumn, tile] = this.#layout.moves[token] ?? [token];
    return { kind, column: column ?? null, otherColumn: otherColumn ?? null, tile };
  }

  #sortMoves(legal) {
    const order = Object.keys(this.#layout.moves);
    this.#rows = new Map();
    this.#others = [];
    const inOrder = [...legal].sort((one, other) => order.indexOf(one) - order.indexOf(other));
    for (const token of inOrder) {
      const { kind, column, otherColumn, tile } = this.#details(token);
      const row = tile ?? kind;
      if (column === null || otherColumn !== null) this.#others.push(token);
      else this.#rows.set(row, Object.assign(this.#rows.get(row) ?? [], { [column]: token }));
    }
    this.#selected = this.#rows.size > Board.MOST_ROWS ? null : [...this.#rows.keys()][0];
  }

  #pieces(frame) {
    return frame.cells.split(this.#layout.tiles ? "," : "");
  }

  // Whether rows of moves need a label, which goes under the left strip or in a margin.
  #hasLabels() {
    const columnar = Object.values(this.#layout.moves).filter(([, column]) => column !== null);
    return columnar.length > this.#layout.columns;
  }

  #build() {
    const { columns, rows, strips, tiles } = this.#layout;
    const focused = this.#root.contains(document.activeElement) && document.activeElement.dataset;
    const margin = strips || this.#hasLabels() ? 1 : 0;
    const numbers = Array.from({ length: columns }, (_, column) =>
      this.#under(column, margin, element("span", {}, column + 1)));
    const body = element("div", { class: `ff-body${tiles ? " ff-tiles" : ""}` },
      this.#grid(margin - strips),
      element("div", { class: "ff-row ff-numbers", "aria-hidden": "true" }, ...numbers),
      this.#moves(margin),
      this.#frame.hands && this.#hands());
    body.style.setProperty("--tracks", margin + columns + strips);
    body.style.setProperty("--rows", rows);
    this.#root.replaceChildren(body);
    const same = (button) =>
      button.dataset.move === focused.move && button.dataset.row === focused.row;
    if (focused) [...body.querySelectorAll("button")].find(same)?.focus({ preventScroll: true });
  }

  #under(column, margin, item) {
    item.style.gridColumn = margin + column + 1;
    return item;
  }

  #grid(margin) {
    const { columns, rows, strips } = this.#layout;
    const { last = [], winning = [], threats = [], status = [] } = this.#frame;
    const width = columns + 2 * strips;
    const pieces = this.#pieces(this.#frame);
    this.#cells = pieces.map((name, number) => {
      const signs = threats.flatMap((cells, index) =>
        cells.includes(number) ? [element("span", { class: `ff-threat ff-by-${index + 1}` })] : []);
      const cell = element("div", { class: "ff-cell" },
        name !== "." && Board.piece(name),
        signs.length > 0 &&
          element("span", { class: "ff-threats", title: "Completes a line" }, ...signs));
      cell.classList.toggle("ff-last", last.includes(number));
      cell.classList.toggle("ff-winning", winning.includes(number));
      return cell;
    });
    const words = [];
    const all = Array.from({ length: width }, (_, place) => {
      const column = place - strips;
      const inColumn = (_, number) => number % width === place;
      const cells = this.#cells.filter(inColumn);
      const made = this.#under(place, margin, element("div", { class: "ff-column" }, ...cells));
      if (column < 0 || column >= columns) {
        made.classList.add("ff-strip");
        return made;
      }
      made.dataset.column = column + 1;
      made.onclick = () => this.#choose(column);
      if (this.#onCell)
        cells.forEach((cell, row) => (cell.onclick = () => this.#onCell(row, column)));
      const stack = pieces.filter(inColumn).filter((name) => name !== ".").reverse();
      words.push(`Column ${column + 1}: ${stack.map(Board.pieceName).join(", ") || "empty"}`);
      return made;
    });
    this.#columns = all.slice(strips, strips + columns);
    const label = [`A board of ${rows} rows, read upwards`, ...status, ...words].join(". ");
    return element("div", { class: "ff-grid", role: "img", "aria-label": label }, ...all);
  }

  #moves(margin) {
    const crowded = this.#rows.size > Board.MOST_ROWS;
    const shown = [...this.#rows].filter(([row]) => !crowded || row === this.#selected);
    const face = (row) => (this.#layout.tiles ? Board.piece(row) : row);
    const rows = shown.map(([row, tokens]) => element("div", { class: "ff-row" },
      this.#hasLabels() && this.#selector(row, { class: "ff-label" }, face(row)),
      ...tokens.flatMap((token, column) => [this.#under(column, margin, this.#move(token))])));
    const palettes = this.#palettes(crowded ? [...this.#rows.keys()] : [], (row) => row,
      (row) => this.#selector(row, {}, face(row)));
    return element("div", { class: `ff-moves${rows.length > 3 ? " ff-many" : ""}` },
      ...rows, crowded && !rows.length && element("div", { class: "ff-row ff-vacant" }),
        ...palettes, ...this.#otherMoves());
  }

  // Buttons for many tiles, with a line for each colour.
  #palettes(items, tileOf, button) {
    const colours =
      Map.groupBy(items, (item) => (items.length > Board.MOST_ROWS ? tileOf(item)[0] : ""));
    return [...colours.values()].map((line) =>
      element("div", { class: "ff-palette" }, ...line.map(button)));
  }

  // Moves without a column. Many that differ only in their tile, as draws do, make a palette.
  #otherMoves() {
    const kinds = Map.groupBy(this.#others, (token) => this.#details(token).kind);
    const palettes = [];
    const moves = [];
    for (const [kind, tokens] of kinds) {
      const tileOf = (token) => this.#details(token).tile;
      const label = (token) => {
        const { column, otherColumn } = this.#details(token);
        return otherColumn === null ? token.replace(":?", "") : `${column + 1}⇄${otherColumn + 1}`;
      };
      if (!tokens.every(tileOf))
        moves.push(...tokens.map((token) => this.#move(token, label(token))));
      else if (kind === "discard") {
        moves.push(...tokens.map((token) => this.#move(token, kind, Board.piece(tileOf(token)))));
      } else {
        palettes.push(...this.#palettes(tokens, tileOf, (token) =>
          element("button",
            { "data-move": token, title: token, onclick: () => this.#onMove?.(token) },
            Board.piece(tileOf(token)))));
      }
    }
    return [...palettes, moves.length > 0 && element("div", { class: "ff-others" }, ...moves)];
  }

  #move(token, ...label) {
    const action = this.#onMove && { type: "button", onclick: () => this.#onMove(token) };
    return element(action ? "button" : "span", { class: "ff-move", "data-move": token, ...action },
      ...label, element("span", { class: "ff-value" }));
  }

  #selector(row, attributes, face) {
    if (!this.#onMove) return element("span", attributes, face);
    const choice = { type: "button", "data-row": row, onclick: () => this.#select(row) };
    return element("button", { ...attributes, ...choice }, face);
  }

  #hands() {
    const hands = this.#frame.hands.map((tiles, index) => {
      const moving = this.#frame.turn === index + 1;
      const piece = (tile) =>
        moving && this.#rows.has(tile) ? this.#selector(tile, {}, Board.piece(tile))
          : Board.piece(tile);
      return element("div", { class: `ff-hand${moving ? " ff-to-move" : ""}` },
        element("span", { class: "ff-name" }, this.#marks.names?.[index] ?? `Player ${index + 1}`),
        ...tiles.map(piece));
    });
    return element("div", { class: "ff-hands" }, ...hands);
  }

  // The cell that a move in a column is drawn at: the bottom one for a pop, else the lowest free
  // one.
  #cellOf(token) {
    const { kind, column, otherColumn } = this.#details(token);
    if (column === null || otherColumn !== null) return undefined;
    const cells = [...this.#columns[column].children];
    return cells.findLast((cell) =>
      kind === "pop" || !cell.querySelector(".ff-piece:not(.ff-preview)"));
  }

  // Draws all that may change while the position stays: values, rings and the selection.
  #mark() {
    const { values = [], best = [], played = null } = this.#marks;
    const valueOf = new Map(values.map((value) => [value[0], value]));
    for (const old of this.#root.querySelectorAll(".ff-ring")) old.remove();
    for (const move of this.#root.querySelectorAll(".ff-move")) {
      const token = move.dataset.move;
      this.#markMove(move, valueOf.get(token), best.includes(token), token === played);
    }
    // When many moves are best, rings round them all would say nothing that the stars do not.
    const ringed = best.includes(played) ? [] : best.slice(0, best.length > 3 ? 1 : 3);
    for (const token of new Set([...ringed, played])) {
      const cell = token && this.#cellOf(token);
      if (!cell || (token !== played && cell.querySelector(".ff-ring"))) continue;
      const { kind, tile } = this.#details(token);
      const what = kind === "drop" ? "best" : tile ?? kind;
      const label = (best.includes(token) ? "★ " : "") + (token === played ? "played" : what);
      const ring = element("span", { class: "ff-ring" }, element("span", {}, label));
      ring.classList.toggle("ff-best", best.includes(token));
      ring.classList.toggle("ff-played", token === played);
      cell.querySelector(".ff-ring")?.remove();
      cell.append(ring);
    }
    this.#markSelection();
  }

  #markMove(move, value, isBest, isPlayed) {
    const result = value && (Board.isProven(value[2]) ? value[2] : "estimate");
    const token = move.dataset.move;
    const blank = move.closest(".ff-row") ? this.#arrow(token) : "";
    const text = value ? Board.shortValueText(value) : blank;
    const shown = move.querySelector(".ff-value");
    if (shown.textContent !== text) shown.textContent = text;
    shown.hidden = !text;
    move.className =
      ["ff-move", result && `ff-${result}`, isBest && "ff-best", isPlayed && "ff-played"]
      .filter(Boolean).join(" ");
    move.style.setProperty("--points", `${100 * (value?.[1] ?? 0)}%`);
    move.title = [token, value && Board.valueText(value), isBest && "best", isPlayed && "played"]
      .filter(Boolean).join(", ");
    move.setAttribute("aria-label", move.title);
  }

  #arrow(token) {
    return this.#details(token).kind === "pop" ? "▽" : "▲";
  }

  #markSelection() {
    for (const button of this.#root.querySelectorAll("[data-row]"))
      button.setAttribute("aria-pressed", button.dataset.row === this.#selected);
    const pairs = this.#others.some((token) => this.#details(token).otherColumn !== null);
    this.#columns.forEach((made, column) => {
      const token = this.#onMove && this.#rows.get(this.#selected)?.[column];
      made.classList.toggle("ff-open", Boolean(token || this.#onCell || (this.#onMove && pairs)));
      made.classList.toggle("ff-picked", column === this.#picked);
      const { kind, tile } = token ? this.#details(token) : {};
      const name = token && kind !== "pop" ? tile ?? "xo"[this.#frame.turn - 1] : undefined;
      const old = made.querySelector(".ff-preview");
      if (old?.dataset.piece === name) return;
      old?.remove();
      const preview = name && Board.piece(name);
      preview?.classList.add("ff-preview");
      if (preview) this.#cellOf(token)?.append(preview);
    });
  }

  #select(row) {
    this.#selected = row;
    if (this.#rows.size > Board.MOST_ROWS) this.#build();
    this.#mark();
  }

  // A click on a column, or its digit.
  #choose(column) {
    if (!this.#onMove) return;
    const single = this.#rows.get(this.#selected)?.[column];
    if (single) return this.#onMove(single);
    const pairs = this.#others.filter((token) => this.#details(token).otherColumn !== null);
    const pair = pairs.find((token) => {
      const ends = [this.#details(token).column, this.#details(token).otherColumn];
      return column !== this.#picked && ends.includes(column) && ends.includes(this.#picked);
    });
    this.#picked = pair || column === this.#picked || !pairs.length ? null : column;
    this.#markSelection();
    if (pair) this.#onMove(pair);
  }

  #press(event) {
    const typing = event.target.closest?.("input:not([type=checkbox]), textarea, select, dialog");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (typing || modified || !this.#layout || !this.#root.offsetParent) return;
    const rows = [...this.#rows.keys()];
    if (/^\d$/.test(event.key)) this.#choose((Number(event.key) + 9) % 10);
    else if (event.key === "t" && rows.length)
      this.#select(rows[(rows.indexOf(this.#selected) + 1) % rows.length]);
  }

  // Lets the last piece fall into place, if it is all that changed.
  #animateDrop(before) {
    const [number] = this.#frame.last ?? [];
    const [then, now] = [this.#pieces(before), this.#pieces(this.#frame)];
    if (then[number] !== "." || now.some((name, cell) => cell !== number && name !== then[cell]))
      return;
    const piece = this.#cells[number].firstChild;
    piece.style.setProperty("--fall", Math.floor(number / (now.length / this.#layout.rows)));
    piece.classList.add("ff-falling");
  }
}
