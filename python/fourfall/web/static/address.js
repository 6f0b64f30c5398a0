// Keeps the browser's address and history in step with the session.
//
// The address names the position, so it can be sent as a link. The history entry holds the whole
// study, so that a reload loses no variation, and Back returns to the study before.
import { call } from "./api.js";

// Browsers refuse to rewrite the history many times a second.
const MILLISECONDS_BETWEEN_UPDATES = 350;

export class Address {
  #session;
  #timer = null;

  constructor(session) {
    this.#session = session;
    addEventListener("pagehide", () => this.#write());
    addEventListener("popstate", () => {
      this.#cancel();
      session.act(() => this.restore());
    });
  }

  get link() {
    const { study, node } = this.#session;
    const fields = Object.entries({ ...study.request(node), ...node.position.seen })
      .filter(([, text]) => text);
    // These signs are safe in a fragment, and a link is easier to read with them.
    const text = `${new URLSearchParams(fields)}`.replace(/%(2F|2C|3A|40|3F)/g, decodeURIComponent);
    return `${location.origin}/#${text}`;
  }

  // Loads what the history entry or the address holds, and returns whether there was anything.
  async restore() {
    const saved = history.state;
    const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (saved) await this.#session.load(saved.study, (study) => study.nodes[saved.place]);
    else if (location.hash) {
      const { variant = "classic", position, moves } = fields;
      await this.#session.load(await call("start", { variant, position, moves }));
    }
    return Boolean(saved || location.hash);
  }

  update() {
    this.#timer ??= setTimeout(() => this.#write(), MILLISECONDS_BETWEEN_UPDATES);
  }

  // Leaves the study as it is now in the history, for Back to return to.
  remember() {
    this.#write();
    if (history.state) history.pushState(history.state, "");
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  #write() {
    this.#cancel();
    const { study, node } = this.#session;
    if (study) history.replaceState({ study: study.toJSON(), place: study.nodes.indexOf(node) }, "",
      this.link);
  }
}
