// Draws the session: the board, the verdict, the task's card, the moves and the review.
import { drawGraph } from "./graph.js";
import { drawMoves, markOf } from "./move_list.js";
import { Retry, isError } from "./tasks.js";

export const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export class Panels {
  #session;
  #board;
  #drawnFrom = new Map(); // a part of the page -> what it was last drawn from

  constructor(session, board) {
    this.#session = session;
    this.#board = board;
  }

  draw() {
    const { study, node, task } = this.#session;
    if (!study) return;
    document.querySelector("main").hidden = false;
    byId("variant").textContent = study.variant;
    this.#drawBoard();
    this.#drawEngine();
    this.#drawTask();
    this.#drawTree();
    byId("first").disabled = byId("back").disabled = !node.previous;
    byId("last").disabled = byId("forward").disabled = !node.next;
    // The texts would give a level's hand away.
    byId("texts").hidden = Boolean(task?.viewer && study.layout.tiles);
    this.#ifChanged("texts", [study.request(node), node.lastMove.comments], () => {
      byId("position").value = node.position.text;
      byId("move-text").value = study.request(node).moves;
      byId("comment").value = node.lastMove.comments.join(" ");
    });
  }

  // Answers arrive several times a second. Redrawing only what they change keeps a click from
  // landing on an element that has just been replaced.
  #ifChanged(part, sources, draw) {
    const key = JSON.stringify(sources);
    const last = this.#drawnFrom.get(part);
    if (last?.key === key && last.study === this.#session.study) return;
    this.#drawnFrom.set(part, { key, study: this.#session.study });
    draw();
  }

  #who(player) {
    const { study } = this.#session;
    return study.layout.tiles ? [study.name(player)]
      : [Board.piece("xo"[player - 1]), " ", study.name(player)];
  }

  get #players() {
    return Array.from({ length: this.#session.study.players }, (_, index) => index + 1);
  }

  get #analysis() {
    return this.#session.showsValues ? this.#session.node.analysis : null;
  }

  #drawBoard() {
    const { study, node, task, showsValues } = this.#session;
    const { frame, legal, turn, outcome } = node.position;
    const showsThreats = byId("show-threats").checked && (!task || showsValues);
    this.#board.show(study.layout, showsThreats ? frame : { ...frame, threats: undefined }, {
      legal: !task || task.acceptsMove ? legal : [],
      values: this.#analysis?.values,
      best: this.#analysis?.best,
      played: task?.viewer || !node.children[0]?.player ? null : node.children[0].token,
      names: study.names,
    });
    // On a wide screen the grid leaves room for as many rows of moves as the variant can have.
    const kinds = new Set(Object.values(study.layout.moves).filter(([, column]) => column !== null)
      .map(([kind]) => kind));
    byId("board").style.setProperty("--below-grid",
      `${study.layout.tiles ? 210 : 30 * (kinds.size - 1)}px`);
    // Quatro's hands show the players, which leaves this line free to say what is to be entered.
    const prompt = study.layout.tiles && this.#prompt();
    const names = (study.layout.tiles ? [] : this.#players).map((player) =>
      element("span", { class: !outcome && turn === player && "to-move" }, ...this.#who(player)));
    this.#ifChanged("players", [prompt, turn, outcome, study.tags], () =>
      byId("players").replaceChildren(...(prompt ? [element("b", {}, prompt)] : names)));
  }

  #prompt() {
    const { study, node, task } = this.#session;
    const { turn, legal, hidden } = node.position;
    if (!legal.length || (task && !task.acceptsMove)) return null;
    const [kind] = study.layout.moves[legal[0]] ?? [];
    if (!turn) return kind === "lose" ? "Which tile did you lose?" : "Which tile did you draw?";
    if (kind === "swap") return "Click the two trays to swap.";
    return hidden.includes(turn) ? `Which tile did ${study.name(turn)} place, and where?` : null;
  }

  #verdict() {
    const { study, node } = this.#session;
    const { outcome, turn, frame } = node.position;
    if (outcome?.winner) return [...this.#who(outcome.winner), " has won"];
    if (outcome) return [frame.status[0].replace("draw", "Draw")];
    if (!turn) return ["Enter your tiles"];
    if (!this.#analysis) return [...this.#who(turn), " to move"];
    const [, , result, distance] = this.#analysis.value;
    if (result === "draw") return ["A draw with best play"];
    if (!Board.isProven(result))
      return [...this.#who(turn), `: ${Board.valueText(this.#analysis.value)}`];
    const winner = result === "win" ? turn : (turn % study.players) + 1;
    return [...this.#who(winner), distance ? ` wins in ${counted(distance, "move")}` : " wins"];
  }

  // The share of the points: the first player's in a disc game, and in Quatro the mover's.
  #share() {
    const { study, node } = this.#session;
    const { outcome, turn } = node.position;
    if (outcome) return study.layout.tiles ? null : { 1: 1, 2: 0 }[outcome.winner] ?? 0.5;
    const points = this.#analysis?.value[1] ?? null;
    return points === null || study.layout.tiles || turn === 1 ? points : 1 - points;
  }

  #drawEngine() {
    const session = this.#session;
    const { study, node, task } = session;
    const analysis = this.#analysis;
    const verdict = this.#verdict();
    this.#ifChanged("verdict", verdict.map(String), () =>
      byId("verdict").replaceChildren(...verdict));
    const share = this.#share();
    const searching = session.searches.isRunning("values");
    // While the first answer is awaited the meter stays as it was, so that it does not flicker.
    byId("meter").hidden = share === null && !searching;
    byId("meter").classList.toggle("tiles", study.layout.tiles);
    if (share !== null) {
      byId("meter").firstChild.style.width = `${100 * share}%`;
      const player = study.layout.tiles ? node.position.turn : 1;
      byId("meter").ariaLabel =
        `${study.name(player)} has ${Math.round(100 * share)}% of the points`;
    }
    byId("line").hidden = !session.showsValues || !node.position.advisable;
    this.#ifChanged("line", [analysis?.line, study.request(node)], () => {
      const line = analysis ? this.#playable("Best: ", node, analysis.line) : [];
      byId("line").replaceChildren(...line);
    });
    const proven = analysis?.values.every(([, , result]) => Board.isProven(result));
    const certainty = proven ? "proven" : "% is an estimate";
    byId("depth").textContent = searching ? "searching…" : analysis ? certainty : "";
    byId("status").textContent = node.position.frame.status.slice(1).join("\n");
    byId("show-values").checked = session.showsValues;
    byId("show-values").disabled = byId("show-threats").disabled = Boolean(task);
    byId("threats-choice").hidden = study.layout.tiles;
  }

  // A line of moves from a node. A click plays it up to that move.
  #playable(caption, from, tokens) {
    const session = this.#session;
    const playUpTo = (count) => session.act(async () => {
      if (session.task?.viewer) return session.node === from && session.task.play(tokens[0]);
      await session.go(from);
      for (const token of tokens.slice(0, count)) await session.play(token);
    });
    return [
      element("span", { class: "quiet" }, caption),
      ...tokens.map((token, index) =>
        element("button", { class: "move", onclick: () => playUpTo(index + 1) }, token)),
    ];
  }

  #button(label, action, style) {
    const onclick = () => this.#session.act(action);
    return element("button", { class: style || null, disabled: !action && "", onclick }, label);
  }

  #drawTask() {
    const card = this.#session.task?.card;
    byId("task").hidden = !card;
    if (!card) return this.#drawnFrom.delete("task");
    const states = card.buttons.map(([label, action]) => [label, Boolean(action)]);
    return this.#ifChanged("task", [card.text, states], () => {
      const hadFocus = byId("task").contains(document.activeElement);
      byId("task-text").textContent = card.text;
      byId("task-buttons").replaceChildren(...card.buttons.map((button) =>
        this.#button(...button)));
      if (hadFocus) byId("task-buttons").querySelector(":enabled").focus({ preventScroll: true });
    });
  }

  #drawTree() {
    const session = this.#session;
    const { study, node, task, reviewing } = session;
    const nodes = study.nodes;
    const go = (chosen) => session.act(() => session.go(chosen));
    const secret = (move) =>
      task?.viewer && move.player !== task.viewer &&
        study.layout.moves[move.token]?.[0] === "discard";
    const shape =
      nodes.map((each) => [each.token, each.children.length, each.glyphs, each.comments]);
    const place = [nodes.indexOf(node), task?.viewer, study.tags];
    this.#ifChanged("moves", [shape, place], () =>
      drawMoves(byId("moves"), study, node, secret, go));
    drawGraph(byId("graph"), study, node, go);
    const last = node.lastMove;
    byId("judgement").hidden = !last.row || Boolean(task && !task.showsValues && task.acceptsMove);
    if (last.row) this.#ifChanged("judgement", [last.row, place, session.showsValues], () =>
      this.#drawJudgement(last));
    const errors = study.mainLine.filter(isError);
    const reviewed = !reviewing && !task && study.mainLine.some((each) => each.row);
    this.#ifChanged("errors", [reviewed, errors.map((each) => each.row), study.tags], () =>
      byId("errors").replaceChildren(...(reviewed ? this.#errorsByPlayer(errors) : [])));
    byId("tools").hidden = Boolean(task);
    byId("review").textContent = reviewing ? "Reviewing…" : "Review game";
    byId("review").disabled = reviewing || !study.mainLine.some((each) => each.player);
    byId("play-here").disabled = !node.position.advisable || node.position.hidden.length > 0;
    byId("promote").hidden = node.isMainLine;
    byId("remove").disabled = !node.previous;
  }

  #drawJudgement(node) {
    const { label, exact, best_moves: best, refutation, explanation } = node.row;
    const article = { best: "a best move", inaccuracy: "an inaccuracy" }[label] ?? `a ${label}`;
    // During a retry or a game, the rest would give the answer away.
    const hidden = this.#session.task && !this.#session.showsValues;
    const parts = [
      element("b", { class: label }, `${node.token}${markOf(node)} is ${article}`),
      exact ? ". " : " (estimated). ",
      hidden ? "" : `${explanation} `,
    ];
    const lines = element("span", { class: "playable" },
      ...(label === "best" ? []
        : this.#playable("Better: ", node.parent, best.split(" ").slice(0, 1))), " ",
      ...(refutation ? this.#playable("Refutation: ", node, refutation.split(" ")) : []));
    byId("judgement").replaceChildren(...parts, hidden ? "" : lines);
  }

  #errorsByPlayer(errors) {
    const session = this.#session;
    const judged =
      new Set(session.study.mainLine.filter((node) => node.row).map((node) => node.player));
    return this.#players.filter((player) => judged.has(player)).flatMap((player) => {
      const own = errors.filter((node) => node.player === player);
      const count = (label) =>
        counted(own.filter((node) => node.row.label === label).length, label);
      const retry = async () => {
        await session.setTask(new Retry(session, own));
        await session.task.ask();
      };
      const text =
        element("span", {}, ...this.#who(player), `: ${count("mistake")}, ${count("blunder")}`);
      const button = this.#button("Retry", retry);
      button.ariaLabel = `Retry the mistakes of ${session.study.name(player)}`;
      return own.length ? [text, button] : [text];
    });
  }
}
