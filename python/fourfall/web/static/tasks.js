// The two things to do besides analysing: a game against a level, and a retry of one's mistakes.
//
// A task says whether values are shown (`showsValues`), whose hand is seen (`viewer`) and whether
// the user may move (`acceptsMove`). It takes the user's moves (`play`), reacts to each change
// (`update`), and gives its card a text and buttons (`card`).

export const isError = (node) => ["mistake", "blunder"].includes(node.row?.label);

export class GameAgainstLevel {
  #session;
  #level;
  #hinted = null; // the node for which a hint was asked
  #asked = null; // the node for which the level's move was asked
  #front; // the latest node of the game: only there does the level move

  constructor(session, level, player) {
    this.#session = session;
    this.#level = level;
    this.viewer = player;
    this.#front = session.node;
  }

  get showsValues() {
    return this.#hinted === this.#session.node;
  }

  get acceptsMove() {
    const { turn, outcome } = this.#session.node.position;
    return turn === this.viewer && !outcome;
  }

  // The moves of a game become the main line. What they replace stays as a variation.
  async play(token) {
    await this.#session.play(token);
    this.#session.study.promote(this.#session.node);
    this.#front = this.#session.node;
    this.#asked = null;
  }

  update() {
    const session = this.#session;
    const node = session.node;
    if (node !== this.#front || node === this.#asked) return;
    if (node.position.outcome) return this.#finish();
    if (this.acceptsMove) return;
    this.#asked = node;
    const request = { ...session.study.request(node), level: this.#level };
    session.searches.start("reply", request, ({ move }) =>
      session.act(() => {
        this.#asked = null; // if the user has stepped back, it is asked again on their return
        return session.task === this && session.node === node && this.play(move);
      }));
  }

  #finish() {
    this.#session.act(async () => {
      if (this.#session.task !== this) return;
      await this.#session.setTask(null);
      this.#session.review();
    });
  }

  #lastOwnMove() {
    return this.#session.node.path.findLast((node) => node.player === this.viewer);
  }

  get card() {
    const session = this.#session;
    const thinking = this.#asked === session.node;
    return {
      text: this.acceptsMove ? `Your move against ${this.#level}.`
        : thinking ? `${this.#level} is thinking…` : "An earlier position of your game.",
      buttons: [
        ["Hint", this.acceptsMove && (() => (this.#hinted = session.node))],
        ["Take back", this.#lastOwnMove() && (() => session.go(this.#lastOwnMove()?.parent))],
        ["Stop and analyse", () => session.setTask(null)],
      ],
    };
  }
}

export class Retry {
  viewer = null;
  #session;
  #errors; // the nodes of the moves to do better than
  #index = 0;
  #stage = "asking"; // then "judging", and "right", "wrong" or "shown"
  #attempt = null;
  #found = new Set();

  constructor(session, errors) {
    this.#session = session;
    this.#errors = errors;
  }

  get #error() {
    return this.#errors[this.#index];
  }

  get showsValues() {
    return this.#stage === "shown";
  }

  get acceptsMove() {
    return this.showsValues ||
      (this.#stage === "asking" && this.#session.node === this.#error.parent);
  }

  async ask(index = this.#index) {
    this.#index = index;
    await this.#return("asking");
  }

  async #return(stage) {
    this.#session.searches.stop("attempt");
    this.#stage = stage;
    await this.#session.go(this.#error.parent);
  }

  async play(token) {
    const session = this.#session;
    await session.play(token);
    if (this.showsValues) return;
    const attempt = (this.#attempt = session.node.lastMove);
    this.#stage = "judging";
    const request =
      { ...session.study.request(attempt), skip: attempt.ply - 1, names: session.study.names };
    if (attempt.row) return this.#conclude();
    session.searches.start("attempt", request, ({ row }) => {
      if (!row) return;
      session.judge(attempt, row);
      this.#conclude();
      session.refresh();
    });
  }

  #conclude() {
    this.#stage = isError(this.#attempt) ? "wrong" : "right";
    if (this.#stage === "right") this.#found.add(this.#error);
  }

  update() {}

  get #text() {
    const { token, player, row } = this.#error;
    const name = this.#session.study.name(player);
    const tried = this.#attempt?.token;
    const { label, exact } = this.#attempt?.row ?? {};
    const certainty = exact === false ? ", by the engine's estimate" : "";
    const fault = this.#attempt === this.#error ? "what was played" : `a ${label} too${certainty}`;
    return {
      asking: `${name} played ${token} here, a ${row.label}. Find a better move.`,
      judging: `Judging ${tried}…`,
      right: `✓ ${tried} is ${label === "best" ? "best" : "good enough"}${certainty}.`,
      wrong: `✗ ${tried} is ${fault}.`,
      shown: `Best was ${row.best_moves.replaceAll(" ", " or ")}.`,
    }[this.#stage];
  }

  get card() {
    const count = this.#errors.length;
    const isLast = this.#index === count - 1;
    const settled = ["right", "shown"].includes(this.#stage);
    const score = isLast && settled ? ` You found ${this.#found.size} of ${count}.` : "";
    const next = () => this.ask(Math.min(this.#index + 1, count - 1));
    const strayed = this.#stage === "asking" && !this.acceptsMove;
    return {
      text: `${this.#index + 1} of ${count}: ${this.#text}${score}`,
      buttons: [
        (this.#stage === "wrong" || strayed) && ["Try again", () => this.ask(), "primary"],
        this.#stage !== "shown" &&
          [settled ? "Show values" : "Solution", () => this.#return("shown")],
        !isLast && [settled ? "Next" : "Skip", next, settled && "primary"],
        ["Done", () => this.#session.setTask(null), isLast && settled && "primary"],
      ].filter(Boolean),
    };
  }
}
