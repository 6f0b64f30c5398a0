// Starts the page, and connects its buttons and keys to the session.
import { Address } from "./address.js";
import { call, getSetup } from "./api.js";
import { NewGameDialog, OpenDialog, SaveDialog } from "./dialogs.js";
import { Editor } from "./editor.js";
import { Panels, byId } from "./panels.js";
import { Session } from "./session.js";

let noticeTimer = null;

function notify(text, isProblem = false) {
  Object.assign(byId("notice"),
    { textContent: text, hidden: false, className: isProblem ? "problem" : "" });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), isProblem ? 10000 : 2000);
}

async function copy(text, what) {
  await navigator.clipboard.writeText(text);
  notify(`${what} is copied.`);
}

const session = new Session(() => {
  panels.draw();
  address.update();
}, (message) => notify(message, true));
const address = new Address(session);
const panels = new Panels(session,
  new Board(byId("board"), { keys: true, onMove: (token) => session.act(() => move(token)) }));
const editor = new Editor((position) => startFrom({ position }), () => editor.close());

// A move by the user. One that was clicked ahead may have ceased to be possible by its turn.
async function move(token) {
  if (!session.node.position.legal.includes(token)) return;
  if (!session.task) await session.play(token);
  else if (session.task.acceptsMove) await session.task.play(token);
}

function replaceStudy(study, place) {
  return session.act(async () => {
    address.remember();
    await session.load(study, place);
    editor.close();
    byId("notice").hidden = true;
  });
}

function startFrom(fields) {
  call("start", { variant: session.study.variant, ...fields })
    .then(replaceStudy, (error) => notify(error.message, true));
}

function switchVariation(direction) {
  const fork = session.node.path.findLast((node) => node.parent.children.length > 1);
  const choices = fork?.parent.children ?? [];
  return session.go(choices[choices.indexOf(fork) + direction]);
}

async function removeMove() {
  const { study, node, task } = session;
  if (task || !node.previous) return;
  address.remember();
  await session.go(node.previous);
  study.remove(node.lastMove);
}

const ACTIONS = {
  first: () => session.go(session.study.root),
  back: () => session.go(session.node.previous),
  forward: () => session.go(session.node.next),
  last: () => session.go(session.node.end),
  remove: removeMove,
  promote: () => session.study.promote(session.node),
  review: () => session.task || session.review(),
  link: () => copy(address.link, "The link"),
  help: () => byId("help-dialog").showModal(),
  "set-up": () => editor.open(session.study, session.node.position),
};

const KEYS = {
  Home: ACTIONS.first,
  ArrowLeft: ACTIONS.back,
  ArrowRight: ACTIONS.forward,
  End: ACTIONS.last,
  ArrowUp: () => switchVariation(-1),
  ArrowDown: () => switchVariation(1),
  Delete: ACTIONS.remove,
  " ": () => session.showsValues && move(session.node.analysis?.line[0]),
  v: () => session.task || (session.wantsValues = !session.wantsValues),
  r: ACTIONS.review,
  "?": ACTIONS.help,
};

function press(event) {
  const typing = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  // Space belongs to a control that the keyboard has reached.
  const onControl = event.key === " " && event.target.matches("button, input");
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (typing || onControl || modified || editor.isOpen || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  session.act(KEYS[event.key]);
}

function listen(dialogs) {
  for (const [id, action] of Object.entries({ ...ACTIONS, ...dialogs }))
    byId(id).onclick = () => session.act(action);
  // The header shows before the server has answered. Its buttons start disabled, or a click made
  // in that time would be lost.
  for (const button of document.querySelectorAll("nav button")) button.disabled = false;
  addEventListener("keydown", press);
  // A button that the mouse presses takes no focus, so that Space still plays the best move.
  document.querySelector("main").onmousedown = (event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    document.activeElement.blur();
  };
  byId("notice").onclick = () => (byId("notice").hidden = true);
  byId("show-threats").onchange = () => session.refresh();
  byId("show-values").onchange = ({ target }) => {
    session.wantsValues = target.checked;
    session.refresh();
  };
  byId("comment").onchange = ({ target }) => {
    session.node.lastMove.comments = target.value ? [target.value] : [];
    session.refresh();
  };
  const onEnter = (id, fields) => (byId(id).onkeydown = ({ key, target }) => {
    if (key !== "Enter") return;
    target.blur();
    startFrom(fields(target.value));
  });
  onEnter("position", (position) => ({ position }));
  onEnter("move-text", (moves) => ({ position: session.study.position, moves }));
}

async function start() {
  const setup = await getSetup();
  const newGame = new NewGameDialog(session, replaceStudy, setup);
  const opening = new OpenDialog(session, replaceStudy, setup.files);
  const saving = new SaveDialog(session, copy);
  // A bad link is reported, and the board opens empty.
  const restored = await address.restore().catch((error) => notify(error.message, true));
  if (!restored) await session.load(await call("start", { variant: setup.variant }));
  listen({
    new: () => newGame.open(false),
    "play-here": () => newGame.open(true),
    open: () => opening.open(),
    save: () => saving.open(),
  });
  const { games } = setup.files;
  if (restored || location.hash) return;
  if (games.length === 1) opening.load(games[0]).catch((error) => notify(error.message, true));
  else if (games.length) opening.open();
}

session.act(start);
