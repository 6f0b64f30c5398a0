// The page's calls to the server: plain requests, and searches over a WebSocket (web/channel.py).

const GONE = "The server does not answer. Is fourfall serve still running?";

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => Promise.reject(new Error(GONE)));
  if (response.ok) return response.json();
  if (response.status === 413)
    throw new Error("That is over 2 MB. Give the file to fourfall serve instead.");
  throw new Error(response.status === 400 ? (await response.json()).error : await response.text());
}

export const getSetup = () => request("setup");
export const call = (name, fields) =>
  request(name, { method: "POST", body: JSON.stringify(fields) });

// The games in a file or a text, as web/listing.py lists them.
export const readGames = (content, name, variant) =>
  request(`read?${new URLSearchParams({ name, variant })}`, { method: "POST", body: content });

// The searches of this tab. It has one of each job at a time, and a new one stops the old.
export class Searches {
  #socket = null;
  #unsent = [];
  #lastId = 0;
  #running = new Map(); // job -> { id, onAnswer }
  #onFailure;

  // `onFailure(job, message)` is told when a search ends without its last answer.
  constructor(onFailure) {
    this.#onFailure = onFailure;
    this.#connect();
  }

  start(job, fields, onAnswer) {
    const id = ++this.#lastId;
    this.#running.set(job, { id, onAnswer, finished: false });
    this.#send({ job, id, ...fields });
  }

  isRunning(job) {
    return this.#running.get(job)?.finished === false;
  }

  stop(job) {
    if (this.#running.delete(job)) this.#send({ job });
  }

  #send(message) {
    if (!this.#socket) this.#connect();
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
    else this.#unsent.push(message);
  }

  #connect() {
    this.#socket = new WebSocket(`ws://${location.host}/api/searches`);
    this.#socket.onopen = () => this.#unsent.splice(0).forEach((message) => this.#send(message));
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => {
      const unfinished = [...this.#running].filter(([, search]) => !search.finished);
      [this.#socket, this.#unsent, this.#running] = [null, [], new Map()];
      for (const [job] of unfinished) this.#onFailure(job, `${GONE} It serves up to 32 tabs.`);
    };
  }

  #receive(answer) {
    const [job, search] = [...this.#running].find(([, { id }]) => id === answer.id) ?? [];
    if (!search) return; // an answer that was under way when its search was replaced
    search.finished = Boolean(answer.final || answer.error);
    if (answer.error) this.#onFailure(job, answer.error);
    else search.onAnswer(answer);
  }
}
