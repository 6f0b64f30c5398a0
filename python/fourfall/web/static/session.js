// What the user is doing: the study, the place in it, and the searches that go with them.
import { Searches, call } from "./api.js";
import { Study } from "./study.js";

const GLYPHS = { inaccuracy: 6, mistake: 2, blunder: 4 }; // their numbers in PGN

export class Session {
  study = null;
  node = null;
  // A game against a level or a retry of mistakes (tasks.js), or null when just analysing.
  task = null;
  wantsValues = true;
  reviewing = false;
  searches;
  #actions = Promise.resolve();
  #searched = null; // the node whose values are being searched for
  #onChange;
  #onProblem;

  constructor(onChange, onProblem) {
    this.#onChange = onChange;
    this.#onProblem = onProblem;
    this.searches = new Searches((job, message) => {
      if (job === "review") this.reviewing = false;
      onProblem(message);
      onChange();
    });
  }

  // Runs an action after all earlier ones, so that quick clicks are played in their order.
  act(action) {
    this.#actions = this.#actions.then(action).finally(() => this.refresh())
      .catch((error) => this.#onProblem(error.message));
    return this.#actions;
  }

  get showsValues() {
    return this.task ? this.task.showsValues : this.wantsValues;
  }

  // Replaces the study, and goes to the node that `place` picks from it.
  async load(data, place = (study) => study.root.end) {
    const study = new Study(data);
    const node = await this.#described(study, place(study).settled, null);
    for (const job of ["review", "attempt", "reply"]) this.searches.stop(job);
    Object.assign(this, { study, node, task: null, reviewing: false });
  }

  async go(node) {
    if (node)
      this.node = await this.#described(this.study, node.settled, this.task?.viewer ?? null);
  }

  // Plays a move from the present node: along the tree if it is there, and else as a new variation.
  async play(token) {
    const known = this.node.children.find((child) => child.token === token);
    if (known) return this.go(known);
    this.node = await this.#ask(this.study, this.node, token, this.task?.viewer ?? null);
  }

  async setTask(task) {
    for (const job of ["attempt", "reply"]) this.searches.stop(job);
    this.task = task;
    await this.go(this.node);
  }

  async #described(study, node, viewer) {
    return node.position && node.position.viewer === viewer ? node
      : this.#ask(study, node, null, viewer);
  }

  // Asks for the position after `token`, and adds that move and any automatic ones to the tree.
  async #ask(study, node, token, viewer) {
    // The search of the position that is being left would only slow the answer.
    this.searches.stop("values");
    this.#searched = null;
    const { steps, ...position } =
      await call("position", { ...study.request(node, token), known: node.ply, viewer });
    const reached = study.extend(node, steps);
    reached.position = { ...position, viewer };
    return reached;
  }

  // Judges every move of the main line. The rows come from the last move back.
  review() {
    const line = this.study.mainLine;
    const skip = Number(this.study.tags.OpeningPlies) || 0;
    const names = this.study.names;
    this.reviewing = true;
    const request = { ...this.study.request(this.study.root.end), skip, names };
    this.searches.start("review", request, ({ row, final }) => {
      if (row) this.judge(line[row.ply - 1], row);
      this.reviewing = !final;
      this.#onChange();
    });
  }

  judge(node, row) {
    // A mark that an earlier review gave is replaced, but one that the record came with stays.
    const ours = !node.glyphs.length ||
      (node.row && `${node.glyphs}` === `${GLYPHS[node.row.label]}`);
    if (ours) node.glyphs = GLYPHS[row.label] ? [GLYPHS[row.label]] : [];
    node.row = row;
  }

  // Brings the searches and the page into line with the state.
  refresh() {
    if (!this.study) return;
    const node = this.node;
    const unfinished = node.position.advisable && !node.analysis?.final;
    const wanted = this.showsValues && unfinished ? node : null;
    if (wanted && wanted !== this.#searched) {
      this.searches.start("values", this.study.request(node), (analysis) => {
        // On a return to a position the rounds start again, and the short ones know less.
        if (analysis.final || !(analysis.seconds < node.analysis?.seconds))
          node.analysis = analysis;
        this.#onChange();
      });
    } else if (!wanted) this.searches.stop("values");
    this.#searched = wanted;
    this.task?.update();
    this.#onChange();
  }
}
