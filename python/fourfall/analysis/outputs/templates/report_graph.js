// The graph of a game's expected points, move by move.

class Graph {
  static AREA = { left: 40, width: 352, top: 10, height: 84 };
  static DASHES = ["solid", "dashed", "dotted", "dash-dot"];

  #root;
  #title;
  #steps = 0;
  #cursor;

  // `onStep` is given the step that was clicked.
  constructor(root, title, onStep) {
    this.#root = root;
    this.#title = title;
    root.onclick = (event) => {
      const box = root.getBoundingClientRect();
      const x = ((event.clientX - box.left) / box.width) * root.viewBox.baseVal.width;
      onStep(Math.round(((x - Graph.AREA.left) / Graph.AREA.width) * this.#steps));
    };
  }

  // With two players, one line tells it all. With more, each is judged only on their own moves.
  draw(steps, names) {
    this.#steps = steps.length;
    const duel = names.length === 2;
    const lines = names.map(() => []);
    const errors = [];
    steps.forEach(({ points, player, label }, at) => {
      if (!points) return;
      const [before, after] = points.map((each) => this.#y(duel && player === 2 ? 1 - each : each));
      lines[duel ? 0 : player - 1].push([this.#x(at), before], [this.#x(at + 1), after]);
      if (label === "mistake" || label === "blunder")
        errors.push(Graph.#shape("circle", { class: "error", cx: this.#x(at), cy: before, r: 4 }));
    });
    const scale = [["win", 1], ["draw", 0.5], ["loss", 0]].flatMap(([name, points]) => [
      Graph.#shape("path", { class: "rule", d: `M${Graph.AREA.left} ${this.#y(points)}h${Graph.AREA.width}` }),
      Graph.#shape("text", { x: 0, y: this.#y(points) + 4 }, name),
    ]);
    this.#cursor = Graph.#shape("path", { class: "cursor" });
    this.#root.replaceChildren(
      ...scale,
      ...lines.map((points, index) => Graph.#shape("polyline", { class: `line-${index + 1}`, points })),
      ...errors,
      this.#cursor);
    const legend = names.map((name, index) => `${name} ${Graph.DASHES[index]}`).join(", ");
    this.#title.textContent = duel ? `The result for ${names[0]}` : `Expected points: ${legend}`;
  }

  pointAt(step) {
    this.#cursor.setAttribute("d", `M${this.#x(step)} 0V${this.#root.viewBox.baseVal.height}`);
  }

  #x(step) {
    return Graph.AREA.left + (Graph.AREA.width * step) / Math.max(1, this.#steps);
  }

  #y(points) {
    return Graph.AREA.top + Graph.AREA.height * (1 - points);
  }

  static #shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }
}
