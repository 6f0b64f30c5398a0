// The dialogs: a new game, opening records, and saving one.
import { call, readGames } from "./api.js";
import { byId } from "./panels.js";
import { GameAgainstLevel } from "./tasks.js";

const MOST_GAMES_SHOWN = 300;
const TABLE = "table";
const option = (value, label) => element("option", { value }, label);

// Runs a dialog's work, and shows any problem in the dialog. Returns whether it went well.
async function attempt(dialog, work) {
  const problem = dialog.querySelector(".problem");
  problem.textContent = "";
  try {
    await work();
    return true;
  } catch (error) {
    problem.textContent = error.message;
    return false;
  }
}

function prepare(dialog, onSubmit) {
  dialog.querySelector(".close").onclick = () => dialog.close();
  dialog.onclose = () => (dialog.querySelector(".problem").textContent = "");
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    attempt(dialog, onSubmit);
  };
  return dialog;
}

export class NewGameDialog {
  #dialog = prepare(byId("new-dialog"), () => this.#start());
  #session;
  #replaceStudy;
  #levels;
  #fromHere = false;

  constructor(session, replaceStudy, { variants, levels }) {
    this.#session = session;
    this.#replaceStudy = replaceStudy;
    this.#levels = levels;
    byId("new-preset").append(...variants.map(({ name, description }) => option(name, description)),
      option("", "Other"));
    byId("new-preset").onchange = () =>
      this.#setVariant(byId("new-preset").value || byId("new-variant").value);
    byId("new-variant").oninput = () => this.#setVariant(byId("new-variant").value);
    byId("new-opponent").onchange = () => (byId("new-seat").disabled = !byId("new-opponent").value);
  }

  // With `fromHere`, the game goes on from the present position.
  async open(fromHere) {
    const { study, node } = this.#session;
    this.#fromHere = fromHere;
    byId("new-title").textContent = fromHere ? "Play from this position" : "New game";
    byId("new-game").hidden = fromHere;
    await this.#setVariant(study.variant);
    if (fromHere) byId("new-seat").value = node.position.turn;
    this.#dialog.showModal();
  }

  // Offers the choices that suit the variant. Text that is no variant yet leaves them as they are.
  async #setVariant(name) {
    if (byId("new-variant").value !== name) byId("new-variant").value = name;
    byId("new-preset").value = name;
    if (!byId("new-preset").value) byId("new-preset").value = "";
    const facts = await call("variant", { variant: name }).catch(() => null);
    if (!facts || byId("new-variant").value !== name) return;
    const offer = (select, options, fallback) => {
      const chosen = select.value;
      select.replaceChildren(...options.filter(Boolean));
      select.value = options.some((each) => each?.value === chosen) ? chosen : fallback;
    };
    offer(byId("new-opponent"), [
      !this.#fromHere && option("", "None: analyse"),
      !this.#fromHere && facts.tiles && option(TABLE, "People at a real table"),
      ...this.#levels.map((level) => option(level, `Engine: ${level}`)),
    ], this.#fromHere ? "club" : "");
    const seats = facts.tiles ? [1, 2, 3, 4].map((seat) => `Player ${seat}`)
      : ["Red, first", "Yellow, second"];
    offer(byId("new-seat"),
      seats.slice(0, facts.players).map((label, index) => option(index + 1, label)), "1");
    byId("new-seat").disabled = !byId("new-opponent").value;
    byId("new-fill-choice").hidden = this.#fromHere || !facts.fills;
  }

  async #start() {
    const session = this.#session;
    const [variant, opponent] = [byId("new-variant").value, byId("new-opponent").value];
    const seat = Number(byId("new-seat").value);
    if (!this.#fromHere) {
      await this.#setVariant(variant);
      const fill = !byId("new-fill-choice").hidden && byId("new-fill").checked;
      const study = await call("start", { variant, fill, seat: opponent === TABLE ? seat : null });
      for (let player = 1; this.#levels.includes(opponent) && player <= study.players; player++) {
        if (player !== seat)
          study.tags[`Player${player}`] = study.players > 2 ? `${opponent} ${player}` : opponent;
      }
      await this.#replaceStudy(study);
    }
    this.#dialog.close();
    if (!opponent || opponent === TABLE) return;
    session.act(() => session.setTask(new GameAgainstLevel(session, opponent, seat)));
  }
}

export class OpenDialog {
  #dialog = prepare(byId("open-dialog"), () => this.#read(byId("open-text").value, "text"));
  #session;
  #replaceStudy;
  #games = [];

  constructor(session, replaceStudy, files) {
    this.#session = session;
    this.#replaceStudy = replaceStudy;
    this.#games = files.games;
    byId("open-filter").oninput = () => this.#list();
    byId("open-filter").onkeydown = (event) => event.key === "Enter" && event.preventDefault();
    byId("open-file").onchange = async () => {
      const [file] = byId("open-file").files;
      if (file) await attempt(this.#dialog, () => this.#read(file, file.name));
      byId("open-file").value = "";
    };
  }

  open() {
    this.#list();
    this.#dialog.showModal();
  }

  // Opens a listed game at its start, and reviews it.
  async load(game) {
    await this.#replaceStudy(await call("open", { text: game.text }), (study) => study.root);
    this.#dialog.close();
    this.#session.act(() => this.#session.review());
  }

  async #read(content, name) {
    const { games, notices } = await readGames(content, name, this.#session.study.variant);
    if (games.length === 1 && !notices.length) return this.load(games[0]);
    this.#games = [...games, ...this.#games];
    byId("open-filter").value = "";
    this.#list();
    if (notices.length || !games.length)
      throw new Error(notices.join("\n") || "There is no game in that.");
  }

  #list() {
    const wanted = byId("open-filter").value.toLowerCase();
    const found = this.#games.filter(({ title, details }) =>
      `${title} ${details}`.toLowerCase().includes(wanted));
    const more = found.length - MOST_GAMES_SHOWN;
    byId("open-list").hidden = !this.#games.length;
    byId("open-games").replaceChildren(
      ...found.slice(0, MOST_GAMES_SHOWN).map((game) =>
        element("button",
          { type: "button", onclick: () => attempt(this.#dialog, () => this.load(game)) },
          game.title, element("span", { class: "quiet" }, game.details))),
      more > 0 ? element("p", { class: "quiet" }, `${more} more; filter to find them.`) : "");
  }
}

export class SaveDialog {
  #dialog = prepare(byId("save-dialog"), () => this.#download());
  #session;

  constructor(session, copy) {
    this.#session = session;
    byId("save-copy").onclick = () => attempt(this.#dialog, async () => {
      await copy(await this.#record(), "The record");
      this.#dialog.close();
    });
  }

  async open() {
    const { study } = this.#session;
    byId("save-names").replaceChildren(...Array.from({ length: study.players }, (_, index) => {
      const tag = `Player${index + 1}`;
      const oninput = ({ target }) => {
        if (target.value) study.tags[tag] = target.value;
        else delete study.tags[tag];
        this.#session.refresh();
        attempt(this.#dialog, () => this.#record());
      };
      return [
        element("label", { for: `save-${tag}` }, `Player ${index + 1}`),
        element("input", { id: `save-${tag}`, value: study.tags[tag] ?? "", oninput }),
      ];
    }).flat());
    await attempt(this.#dialog, () => this.#record());
    this.#dialog.showModal();
  }

  async #record() {
    const { layout, nodes, ...facts } = this.#session.study.toJSON();
    const { text } = await call("save", { ...facts, nodes: nodes.map(({ row, ...node }) => node) });
    return (byId("save-text").value = text);
  }

  async #download() {
    const href =
      URL.createObjectURL(new Blob([await this.#record()], { type: "application/x-chess-pgn" }));
    element("a", { href, download: "fourfall-game.pgn" }).click();
    this.#dialog.close();
  }
}
