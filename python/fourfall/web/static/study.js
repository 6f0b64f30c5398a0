// A study: a start position, tags, and a tree of moves. web/studies.py describes how it travels.

// A move in the tree, or the start. Its first child is its main line.
export class Node {
  constructor(parent,
    { token = null, player = 0, automatic = false, glyphs, comments, preface, row }) {
    Object.assign(this, { parent, token, player, automatic, preface, row });
    this.glyphs = glyphs ?? [];
    this.comments = comments ?? [];
    this.ply = parent ? parent.ply + 1 : 0;
    this.children = [];
    this.position = null; // the server's description of the position after the move, once asked for
    this.analysis = null; // the latest values of the moves from that position
    parent?.children.push(this);
  }

  // The moves from the start to here.
  get path() {
    const nodes = [];
    for (let node = this; node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  // The page never rests before an automatic move, such as a random draw. This is the node after
  // any.
  get settled() {
    let node = this;
    while (node.children[0]?.automatic) node = node.children[0];
    return node;
  }

  // The move that led here, leaving out automatic ones.
  get lastMove() {
    let node = this;
    while (node.automatic) node = node.parent;
    return node;
  }

  get previous() {
    return this.lastMove.parent;
  }

  get next() {
    return this.children[0]?.settled ?? null;
  }

  get end() {
    let node = this;
    while (node.children.length) node = node.children[0];
    return node;
  }

  get isMainLine() {
    return this.path.every((node) => node.parent.children[0] === node);
  }
}

export class Study {
  constructor({ nodes, ...facts }) {
    Object.assign(this, facts); // variant, position, players, layout, tags and result
    const made = [];
    for (const fields of nodes) made.push(new Node(made[fields.parent] ?? null, fields));
    this.root = made[0];
  }

  // Every node, each after its parent and its elder siblings.
  get nodes() {
    const nodes = [this.root];
    for (const node of nodes) nodes.push(...node.children);
    return nodes;
  }

  get mainLine() {
    return this.root.end.path;
  }

  toJSON() {
    const { root, ...facts } = this;
    const nodes = this.nodes;
    const index = new Map(nodes.map((node, place) => [node, place]));
    return {
      ...facts,
      nodes: nodes.map(({ parent, token, player, automatic, glyphs, comments, preface, row }) =>
        ({ parent: index.get(parent), token, player, automatic, glyphs, comments, preface, row })),
    };
  }

  // How a request names the position at a node, or after one more move.
  request(node, token = null) {
    const moves = [...node.path.map((each) => each.token), token ?? ""].join(" ").trim();
    return { variant: this.variant, position: this.position, moves };
  }

  name(player) {
    return this.tags[`Player${player}`] ||
      (this.layout.tiles ? `Player ${player}` : ["Red", "Yellow"][player - 1]);
  }

  get names() {
    return Array.from({ length: this.players }, (_, index) => this.name(index + 1));
  }

  // Adds the server's steps after a node, and returns the last.
  extend(node, steps) {
    return this.#changing(() => steps.reduce((parent, step) => new Node(parent, step), node));
  }

  promote(node) {
    this.#changing(() => {
      for (const each of node.path) {
        const siblings = each.parent.children;
        siblings.unshift(...siblings.splice(siblings.indexOf(each), 1));
      }
    });
  }

  remove(node) {
    this.#changing(() => node.parent.children.splice(node.parent.children.indexOf(node), 1));
  }

  // A result that was declared, as by resignation, belongs to the main line as it was.
  #changing(change) {
    const lastMove = this.root.end.lastMove;
    const outcome = change();
    if (this.root.end.lastMove !== lastMove) this.result = null;
    return outcome;
  }
}
