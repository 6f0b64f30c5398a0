// The games of a report. The address is #GAME/STEP, or #GAME/STEP/LINE/MOVES within the refutation
// or the best line of that step. Users' text reaches the page only as text nodes.

const byId = (id) => document.getElementById(id);
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const LINE_NAMES = { line: "Best line", refutation: "Refutation" };

// A link to a move, under the one number that it has in the rows too.
function moveLink(href, ply, text, attributes = {}) {
  return element("a", { href, ...attributes }, element("small", {}, ply), text);
}

// Marks one item of a list, and scrolls the list, never the page, to it.
function markCurrent(list, item) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item?.setAttribute("aria-current", "true");
  if (item) list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

class GamesView {
  #data;
  #board = new Board(byId("board"));
  #graph = new Graph(byId("graph"), byId("graph-title"), (step) => this.#go(this.#game, step));
  #listed; // each game in the list -> the step that it opens at
  #game = null;
  #step = 0;
  #line = null; // the name of the line that the board is in, if it has left the game
  #depth = 0; // how many moves of that line have been played

  #keys = {
    ArrowLeft: () => (this.#line ? this.#enter(this.#line, this.#depth - 1) : this.#go(this.#game, this.#step - 1)),
    ArrowRight: () => (this.#line ? this.#enter(this.#line, this.#depth + 1) : this.#go(this.#game, this.#step + 1)),
    Home: () => this.#go(this.#game, 0),
    End: () => (this.#line ? this.#enter(this.#line, Infinity) : this.#go(this.#game, Infinity)),
    Escape: () => this.#go(this.#game, this.#step),
    e: () => this.#go(this.#game, this.#nextError() ?? this.#step),
    r: () => this.#enter("refutation", 1),
    b: () => this.#enter("line", 1),
    p: () => this.#goToNeighbour(-1),
    n: () => this.#goToNeighbour(1),
  };

  constructor(data) {
    this.#data = data;
    this.#listed = new Map(data.games.map((game) => [game, 0]));
    byId("games").append(...data.games.map((game) => element("a", { href: `#${game.number}/0` },
      `${game.number}. ${game.names.join(" – ")} `, element("span", { class: "quiet" }, game.result))));
    addEventListener("keydown", (event) => {
      const modified = event.altKey || event.ctrlKey || event.metaKey;
      const busy = byId("games-view").hidden || event.target.matches("input");
      if (busy || modified || !Object.hasOwn(this.#keys, event.key)) return;
      event.preventDefault();
      this.#keys[event.key]();
    });
    const buttons = { first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End", "next-error": "e" };
    for (const [id, key] of Object.entries(buttons)) byId(id).onclick = this.#keys[key];
    // On a narrow screen the list is below the board.
    byId("games").onclick = () => byId("game").scrollIntoView({ block: "nearest" });
    byId("filter").oninput = ({ target }) => this.#filter((game) =>
      (`${game.names.join(" – ")} ${game.variant}`.toLowerCase().includes(target.value.toLowerCase()) ? 0 : undefined));
    byId("copy").onclick = () => {
      byId("position").select();
      navigator.clipboard?.writeText(byId("position").value).catch(() => {}); // else it stays selected
    };
  }

  // Shows the place that the parts of an address name, or else stays where it was.
  show([number, step, line, depth]) {
    const game = this.#data.games.find((each) => each.number === Number(number));
    if (game) this.#show(game, parseInt(step, 10) || 0, line, parseInt(depth, 10) || 0);
    else this.#show(this.#game ?? this.#data.games.find((each) => each.moves) ?? this.#data.games[0], this.#step);
  }

  // Lists the games of one player, or those in which they erred by a theme, and opens the first.
  showPlayer(name, theme = null) {
    byId("filter").value = theme ? `${name}: ${this.#data.themes[theme]}` : name;
    this.#filter((game) => game.names
      .map((each, seat) => (each !== name ? undefined : theme ? game.themes[`${seat + 1}/${theme}`] : 0))
      .find((step) => step !== undefined));
    const [first] = this.#listed;
    location.hash = first ? `${first[0].number}/${first[1]}` : "review";
  }

  // `stepOf` gives the step to open a game at, or undefined to leave it out of the list.
  #filter(stepOf) {
    const links = [...byId("games").children];
    this.#listed = new Map();
    this.#data.games.forEach((game, index) => {
      const step = stepOf(game);
      links[index].hidden = step === undefined;
      links[index].setAttribute("href", `#${game.number}/${step ?? 0}`);
      if (step !== undefined) this.#listed.set(game, step);
    });
  }

  #goToNeighbour(direction) {
    const games = this.#data.games.filter((game) => game === this.#game || this.#listed.has(game));
    const game = games[games.indexOf(this.#game) + direction];
    this.#go(game, this.#listed.get(game));
  }

  #nextError() {
    const isError = (step) => step.theme || step.label === "mistake" || step.label === "blunder";
    const errors = this.#game.steps.flatMap((step, at) => (isError(step) ? [at] : []));
    return errors.find((at) => at > this.#step) ?? errors[0];
  }

  #enter(line, depth) {
    this.#go(this.#game, this.#step, line, depth);
  }

  #go(game, step, line, depth) {
    if (!game) return;
    this.#show(game, step, line, depth);
    location.replace(this.#address(this.#step, this.#line, this.#depth));
  }

  #address(step, line = null, depth = 0) {
    return `#${this.#game.number}/${step}${line ? `/${line}/${depth}` : ""}`;
  }

  #show(game, at, line = null, depth = 0) {
    if (game !== this.#game) this.#open(game);
    this.#step = Math.max(0, Math.min(at, game.steps.length));
    const step = game.steps[this.#step];
    const moves = (Object.hasOwn(LINE_NAMES, line) && step?.[line]) || [];
    this.#depth = Math.max(0, Math.min(depth, moves.length));
    this.#line = this.#depth ? line : null;

    const frame = moves[this.#depth - 1]?.frame ?? step?.frame ?? game.end;
    const marks = step && !this.#line ? { values: step.values, best: step.best, played: step.move } : {};
    this.#board.show(this.#data.layouts[game.variant], frame, { ...marks, names: game.names });
    const place = this.#line && `${LINE_NAMES[line]}, after move ${step.ply + this.#depth - 1}`;
    byId("status").textContent = [place, ...frame.status].filter(Boolean).join(" · ");
    byId("position").value = step?.position ?? "";
    byId("copying").hidden = !step || Boolean(this.#line);
    this.#drawVerdict(step);
    this.#drawLines(step);
    this.#drawValues(step);
    markCurrent(byId("moves"), byId("moves").children[this.#step]);
    this.#graph.pointAt(this.#step);
    byId("first").disabled = byId("back").disabled = this.#step === 0 && !this.#line;
    byId("last").disabled = byId("forward").disabled = this.#line ? this.#depth === moves.length : !step;
  }

  // A player's name, after their disc if they have one.
  #player(number) {
    const disc = !this.#data.layouts[this.#game.variant].tiles && Board.piece("xo"[number - 1]);
    return element("span", {}, disc, disc && "\u00a0", this.#game.names[number - 1]);
  }

  #open(game) {
    const index = this.#data.games.indexOf(game);
    if (!game.steps) Object.assign(game, JSON.parse(document.querySelectorAll(".details")[index].textContent));
    this.#game = game;
    byId("game-title").replaceChildren(`Game ${game.number}: `,
      ...game.names.flatMap((_, seat) => [seat ? " – " : "", this.#player(seat + 1)]));
    byId("game-facts").textContent = [game.variant, game.result, game.source].filter(Boolean).join(" · ");
    const deciding = game.steps[game.deciding];
    byId("deciding").replaceChildren(deciding
      ? element("a", { href: this.#address(game.deciding) },
        `Decided at move ${deciding.ply}: ${deciding.move}${MARKS[deciding.label]} by `,
        game.names[deciding.player - 1], !deciding.exact && " (estimated)")
      : "No mistake or blunder was found.");
    byId("moves").replaceChildren(...game.steps.map((step, at) =>
      moveLink(this.#address(at), step.ply, step.move + (MARKS[step.label] ?? ""), { class: step.label })));
    byId("next-error").disabled = this.#nextError() === undefined;
    this.#graph.draw(game.steps, game.names);
    markCurrent(byId("games"), byId("games").children[index]);
  }

  #drawVerdict(step) {
    byId("sentence").textContent = step?.sentence ?? "";
    const result = this.#game.result === "*" ? "The game is unfinished." : `Result: ${this.#game.result}`;
    if (!step) return byId("verdict").replaceChildren(`End of the record. ${result}`);
    byId("verdict").replaceChildren(
      `Move ${step.ply}: `, this.#player(step.player), ` plays ${step.move} – `,
      element("span", { class: step.label }, step.label),
      step.label === "skipped" ? "" : step.exact ? " (proven) " : " (estimated) ",
      step.theme ? element("span", { class: "theme" }, this.#data.themes[step.theme]) : "");
  }

  #drawLines(step) {
    const lines = Object.keys(LINE_NAMES).filter((line) => step?.[line]);
    byId("lines").replaceChildren(...lines.map((line) => element("div", { id: line, class: "moves" },
      element("a", { class: "start", href: this.#address(this.#step, line, 1) }, LINE_NAMES[line]),
      ...step[line].map(({ move }, index) => moveLink(
        this.#address(this.#step, line, index + 1), step.ply + index, move,
        { "aria-current": line === this.#line && index + 1 === this.#depth && "true" })))));
  }

  // Where there are more moves than columns, the best are hard to spot, so they are also listed.
  #drawValues(step) {
    const layout = this.#data.layouts[this.#game.variant];
    byId("values-frame").hidden = Object.keys(layout.moves).length <= layout.columns;
    const merit = ([token, estimate, result, distance]) =>
      step.best.includes(token) + estimate + (result === "win" ? -(distance ?? 999) : distance ?? 0) / 1e6;
    const values = [...(step?.values ?? [])].sort((one, other) => merit(other) - merit(one));
    byId("values").tBodies[0].replaceChildren(...values.map((value) => {
      const notes = [step.best.includes(value[0]) && "★ best", value[0] === step.move && "played"];
      const cells = [value[0], Board.valueText(value), notes.filter(Boolean).join(", ")];
      return element("tr", { class: value[0] === step.move && "played" },
        ...cells.map((text) => element("td", {}, text)));
    }));
  }
}
