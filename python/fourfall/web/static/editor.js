// Setting up a position by hand. It only writes position text; the server judges that.
import { byId } from "./panels.js";

const ERASER = "erase";

export class Editor {
  isOpen = false;
  #board;
  #layout = null;
  #frame = null; // of the position that it began from, for the strips
  #stacks = []; // the pieces of each column, from the bottom
  #piece = null;
  #turnChosen = false;

  // `onDone(text)` is given the position, and `onCancel()` is called in its place.
  constructor(onDone, onCancel) {
    const root = element("div", { id: "editor-board" });
    byId("editor").prepend(root);
    this.#board = new Board(root, { onCell: (row, column) => this.#click(row, column) });
    byId("editor-turn").onchange = () => (this.#turnChosen = true);
    byId("editor-done").onclick = () => onDone(this.#text());
    byId("editor-cancel").onclick = onCancel;
    byId("editor-clear").onclick = () => {
      this.#stacks = this.#stacks.map(() => []);
      this.#changed();
    };
  }

  open(study, position) {
    const { columns, rows, strips, tiles, moves } = (this.#layout = study.layout);
    this.#frame = position.frame;
    const cells = this.#cells();
    const at = (height, column) =>
      cells[(rows - 1 - height) * (columns + 2 * strips) + strips + column];
    this.#stacks = Array.from({ length: columns }, (_, column) =>
      Array.from({ length: rows }, (_, height) => at(height, column))
        .filter((name) => name !== "."));
    const [, turn, ...fields] = position.text.split(" ");
    byId("editor-turn").replaceChildren(...Array.from({ length: study.players }, (_, index) =>
      element("option", { value: tiles ? index + 1 : "xo"[index] }, study.name(index + 1))));
    byId("editor-turn").value = turn;
    byId("editor-fields").value = fields.join(" ");
    byId("editor-fields").parentElement.hidden = !fields.length;
    // With fields, a game has turns of several moves, so the discs do not tell whose turn it is.
    this.#turnChosen = fields.length > 0;
    const pieces = tiles
      ? [...new Set(Object.values(moves).map(([, , , tile]) => tile).filter(Boolean))] : ["x", "o"];
    byId("editor-pieces").replaceChildren(...[...pieces, ERASER].map((name) =>
      element("button", { "data-piece": name, onclick: () => this.#select(name) },
        name === ERASER ? "Erase" : Board.piece(name))));
    this.#select(pieces[0]);
    this.#show(true);
    this.#draw();
  }

  close() {
    this.#show(false);
  }

  #show(isOpen) {
    this.isOpen = isOpen;
    document.body.classList.toggle("editing", isOpen);
    byId("editor").hidden = !isOpen;
  }

  #select(name) {
    this.#piece = name;
    for (const button of byId("editor-pieces").children)
      button.ariaPressed = button.dataset.piece === name;
  }

  // A click above the pieces adds one. A click on a piece replaces it, or removes it if it is the
  // same.
  #click(row, column) {
    const stack = this.#stacks[column];
    const height = this.#layout.rows - 1 - row;
    if (this.#piece === ERASER || stack[height] === this.#piece) stack.splice(height, 1);
    else stack[Math.min(height, stack.length)] = this.#piece;
    this.#changed();
  }

  #changed() {
    const count = (disc) => this.#stacks.flat().filter((name) => name === disc).length;
    if (!this.#turnChosen) byId("editor-turn").value = count("x") > count("o") ? "o" : "x";
    this.#draw();
  }

  #cells() {
    return this.#frame.cells.split(this.#layout.tiles ? "," : "");
  }

  #rows() {
    const { rows } = this.#layout;
    return Array.from({ length: rows }, (_, row) =>
      this.#stacks.map((stack) => stack[rows - 1 - row] ?? "."));
  }

  #draw() {
    const { columns, strips, tiles } = this.#layout;
    const cells = this.#cells();
    this.#rows().forEach((pieces, row) =>
      cells.splice(row * (columns + 2 * strips) + strips, columns, ...pieces));
    this.#board.show(this.#layout, { cells: cells.join(tiles ? "," : "") });
  }

  #text() {
    const grid = this.#layout.tiles
      ? this.#stacks.map((stack) => stack.join(",") || "-")
      : this.#rows().map((pieces) => pieces.join(""));
    return `${grid.join("/")} ${byId("editor-turn").value} ${byId("editor-fields").value}`.trim();
  }
}
