// The opening tree of a report. The address is #openings/TREE/MOVE/MOVE..., with a tree for each variant.

class OpeningsView {
  #data;
  #variants;
  #tree = 0;
  #board = new Board(byId("opening-board"), { onMove: (token) => this.#onMove(token), keys: true });
  #onMove;

  constructor(data) {
    this.#data = data;
    this.#variants = Object.keys(data.openings);
    const choice = byId("opening-variant");
    choice.append(...this.#variants.map((name, index) => element("option", { value: index }, name)));
    choice.hidden = this.#variants.length < 2;
    choice.onchange = () => (location.hash = `openings/${choice.value}`);
  }

  show([tree, ...tokens]) {
    this.#tree = Object.hasOwn(this.#variants, tree) ? parseInt(tree, 10) || 0 : 0;
    const variant = this.#variants[this.#tree];
    const root = this.#data.openings[variant];
    const path = OpeningsView.#path(root, tokens);
    const line = path.map((node) => node.move);
    const here = path.at(-1) ?? root;
    const judged = here.replies.filter((node) => node.label !== "skipped");

    this.#onMove = (token) => (location.hash =
      this.#address([...line, here.replies.find((node) => node.tokens.includes(token)).move]));
    this.#board.show(this.#data.layouts[variant], here.frame, {
      legal: here.replies.flatMap((node) => node.tokens),
      values: judged.flatMap((node) => node.tokens.map((token) => OpeningsView.#value(node, token))),
      best: judged[0]?.best_moves,
    });
    byId("opening-variant").value = this.#tree;
    byId("opening-line").replaceChildren(
      element("a", { class: "start", href: this.#address([]) }, "Start"),
      ...path.map((node, index) => moveLink(this.#address(line.slice(0, index + 1)), index + 1,
        node.move + (MARKS[node.label] ?? ""), { class: node.label })));
    byId("opening-mover").replaceChildren(...(here.replies.length
      ? [`Move ${line.length + 1}, by `, Board.piece("xo"[here.replies[0].player - 1]),
        judged.length ? `. Best is ${judged[0].best_moves.join(" or ")}.` : ""]
      : ["The tree ends here."]));
    byId("opening-moves").tBodies[0].replaceChildren(...here.replies.map((node) => OpeningsView.#row(
      this.#link([...line, node.move], node, node.move), node,
      OpeningsView.#results(node), OpeningsView.#valueText(node))));
    byId("opening-errors").tBodies[0].replaceChildren(...root.errors.map((moves) => {
      const node = OpeningsView.#path(root, moves).at(-1);
      return OpeningsView.#row(this.#link(moves.slice(0, -1), node, moves.join(" ")), node,
        OpeningsView.#valueText(node), node.best_moves.join(" or "));
    }));
  }

  #address(tokens) {
    return `#${["openings", this.#tree, ...tokens].join("/")}`;
  }

  #link(tokens, node, text) {
    return element("a", { href: this.#address(tokens) }, text + (MARKS[node.label] ?? ""));
  }

  // The nodes along some moves, as far as the tree has them.
  static #path(root, tokens) {
    const path = [];
    for (const token of tokens) {
      const node = (path.at(-1) ?? root).replies.find((each) => each.move === token);
      if (!node) break;
      path.push(node);
    }
    return path;
  }

  static #value(node, token = node.move) {
    return [token, node.estimate, node.result, node.distance];
  }

  static #valueText(node) {
    return node.label === "skipped" ? "not judged" : Board.valueText(OpeningsView.#value(node));
  }

  static #row(link, node, ...others) {
    const text = (content) => element("td", { class: "text" }, content);
    return element("tr", {}, text(link), element("td", {}, node.games), ...others.map(text));
  }

  static #results({ wins, draws, losses }) {
    const parts = Object.entries({ won: wins, drawn: draws, lost: losses });
    const title = parts.map(([kind, count]) => `${count} ${kind}`).join(", ");
    return element("div", { class: "results", role: "img", title, "aria-label": title },
      ...parts.map(([kind, count]) => count > 0 && element("span", { class: kind, style: `flex: ${count}` },
        count / (wins + draws + losses) > 0.15 && count)));
  }
}
