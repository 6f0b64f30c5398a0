// Users' text reaches the page only as text nodes. The address holds the game and the step.
"use strict";

const games = JSON.parse(document.getElementById("data").textContent);
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const DASHES = ["solid", "dashed", "dotted", "dash-dot"];
const CELL = 48;
const GRAPH = { left: 40, width: 352, top: 10, height: 104 };
let game = null;
let step = 0;

const byId = (id) => document.getElementById(id);
const link = (target, at) => `#${target.number}/${at}`;
const versus = (each) => each.names.join(" – ");

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Scrolls only the list, never the page.
function reveal(list, item) {
  if (item) list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

function markCurrent(list, index) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.children[index]?.setAttribute("aria-current", "true");
  reveal(list, list.children[index]);
}

function piece(name, x, y) {
  return svg("use", { href: `#piece-${name === "?" ? "hidden" : name}`, x, y });
}

function outline(x, y, size, kind) {
  const corner = game.tiles ? 6 : size;
  return svg("rect", {
    class: kind, x: x - size, y: y - size, width: 2 * size, height: 2 * size, rx: corner,
  });
}

function drawBoard(frame) {
  const [columns, rows, strip] = game.size;
  const width = columns + 2 * strip;
  const parts = [];
  for (let place = 0; place < width; place++) {
    const playable = place >= strip && place < columns + strip;
    parts.push(svg("rect", {
      class: playable ? "column" : "strip", "shape-rendering": "crispEdges",
      x: place * CELL, width: CELL, height: rows * CELL,
    }));
    if (!playable) continue;
    const at = { x: (place + 0.5) * CELL, y: rows * CELL + 16, "text-anchor": "middle" };
    parts.push(svg("text", at, place + 1 - strip));
  }
  frame.cells.split(",").forEach((name, cell) => {
    const x = ((cell % width) + 0.5) * CELL;
    const y = (Math.floor(cell / width) + 0.5) * CELL;
    parts.push(name ? piece(name, x, y) : outline(x, y, 19, "hole"));
    if (frame.winning?.includes(cell)) parts.push(outline(x, y, 21.5, "winning"));
    if (frame.last?.includes(cell))
      parts.push(svg("circle", { class: "last", cx: x + 16, cy: y - 16, r: 5.5 }));
  });
  let bottom = rows * CELL + 24;
  (frame.hands ?? []).forEach((hand, index) => {
    parts.push(svg("text", { x: 0, y: bottom + 28 }, game.sides[index]));
    hand.forEach((name, place) => parts.push(piece(name, (place + 2) * CELL, bottom + CELL / 2)));
    bottom += CELL;
  });
  const size = { viewBox: `0 0 ${width * CELL} ${bottom}` };
  filled(byId("board"), { ...size, "aria-label": `The board: ${frame.status[0]}` }, []);
  byId("board").replaceChildren(...parts);
  byId("status").textContent = frame.status.join(" · ");
}

function valueText([, estimate, result, distance, score]) {
  if (result === null) return `about ${Math.round(100 * estimate)}%`;
  return result + (distance ? ` in ${distance}` : "") + (score === null ? "" : ` (score ${score})`);
}

function drawValues(decision) {
  const rows = (decision?.values ?? []).map((value) => {
    const [token, estimate] = value;
    const bar = html("div", {});
    bar.style.width = `${100 * estimate}%`;
    const notes = [decision.best.includes(token) && "★ best", token === decision.move && "played"];
    return html("tr", { class: token === decision.move ? "played" : "" },
      html("td", {}, token), html("td", {}, valueText(value)), html("td", { class: "bar" }, bar),
      html("td", {}, notes.filter(Boolean).join(", ")));
  });
  byId("values").tBodies[0].replaceChildren(...rows);
  reveal(byId("values-frame"), byId("values").querySelector(".played"));
}

function drawVerdict(decision) {
  if (!decision) return byId("verdict").replaceChildren(`End of the record. Result: ${game.result}`);
  const certainty = decision.exact ? " (proven)" : " (estimated)";
  byId("verdict").replaceChildren(
    `Move ${decision.ply}: ${game.names[decision.player - 1]} plays ${decision.move} – `,
    html("span", { class: decision.label }, decision.label),
    decision.label === "skipped" ? "" : certainty);
}

const graphX = (at) => GRAPH.left + (GRAPH.width * at) / Math.max(1, game.decisions.length);
const graphY = (points) => GRAPH.top + GRAPH.height * (1 - points);

// With two players, one line tells it all. With more, each is judged only on their own moves.
function drawGraph() {
  const duel = game.names.length === 2;
  const lines = game.names.map(() => []);
  const errors = [];
  game.decisions.forEach((decision, at) => {
    if (!decision.values.length) return;
    const before = Math.max(...decision.values.map((value) => value[1]));
    const after = decision.values.find((value) => value[0] === decision.move)[1];
    const y = (points) => graphY(duel && decision.player === 2 ? 1 - points : points);
    lines[duel ? 0 : decision.player - 1].push([graphX(at), y(before)], [graphX(at + 1), y(after)]);
    if (decision.label === "mistake" || decision.label === "blunder")
      errors.push(svg("circle", { class: "error", cx: graphX(at), cy: y(before), r: 4 }));
  });
  const scale = [["win", 1], ["draw", 0.5], ["loss", 0]].flatMap(([name, points]) => [
    svg("path", { class: "rule", d: `M${GRAPH.left} ${graphY(points)}h${GRAPH.width}` }),
    svg("text", { x: 0, y: graphY(points) + 4 }, name),
  ]);
  byId("graph").replaceChildren(
    ...scale,
    ...lines.map((points, index) => svg("polyline", { class: `line-${index + 1}`, points })),
    ...errors,
    svg("path", { id: "cursor", class: "cursor" }));
  const legend = game.names.map((name, index) => `${name} ${DASHES[index]}`).join(", ");
  byId("graph-title").textContent =
    duel ? `The result for ${game.names[0]}` : `Expected points: ${legend}`;
}

function drawGame() {
  byId("game").hidden = false;
  byId("game-title").textContent = `Game ${game.number}: ${versus(game)}`;
  const sides = game.names.map((name, index) => `${name} is ${game.sides[index]}`);
  byId("game-facts").textContent =
    [game.variant, ...(game.tiles ? [] : sides), game.result, game.source].filter(Boolean).join(" · ");
  const deciding = game.decisions[game.deciding];
  byId("deciding").replaceChildren(deciding
    ? html("a", { href: link(game, game.deciding) },
      `Decided at move ${deciding.ply}: ${deciding.move}${MARKS[deciding.label]} by `,
      game.names[deciding.player - 1], deciding.exact ? "" : " (estimated)")
    : "No mistake or blunder was found.");
  byId("moves").replaceChildren();
  game.decisions.forEach((decision, at) => byId("moves").append(
    html("a", { href: link(game, at), class: decision.label, title: `Move ${decision.ply}` },
      decision.move + (MARKS[decision.label] ?? ""))));
  drawGraph();
  markCurrent(byId("games"), games.indexOf(game));
}

function show(wanted, at) {
  if (wanted !== game) {
    game = wanted;
    drawGame();
  }
  step = Math.max(0, Math.min(at, game.decisions.length));
  drawBoard(game.frames[step]);
  drawVerdict(game.decisions[step]);
  drawValues(game.decisions[step]);
  markCurrent(byId("moves"), step);
  byId("cursor").setAttribute("d", `M${graphX(step)} 0V124`);
  byId("first").disabled = byId("back").disabled = step === 0;
  byId("last").disabled = byId("forward").disabled = step === game.decisions.length;
}

function showAddress() {
  const [number, at] = location.hash.slice(1).split("/").map((part) => parseInt(part, 10));
  show(games.find((each) => each.number === number) ?? games[0], at || 0);
}

function go(wanted, at) {
  if (!wanted) return;
  show(wanted, at);
  location.replace(link(game, step));
}

function filterGames() {
  const wanted = byId("filter").value.toLowerCase();
  games.forEach((each, index) => {
    const text = `${versus(each)} ${each.variant}`.toLowerCase();
    byId("games").children[index].hidden = !text.includes(wanted);
  });
}

function neighbour(direction) {
  const listed = games.filter((each, index) => each === game || !byId("games").children[index].hidden);
  return listed[listed.indexOf(game) + direction];
}

const KEYS = {
  ArrowLeft: () => go(game, step - 1),
  ArrowRight: () => go(game, step + 1),
  Home: () => go(game, 0),
  End: () => go(game, Infinity),
  p: () => go(neighbour(-1), 0),
  n: () => go(neighbour(1), 0),
};

function listen() {
  addEventListener("hashchange", showAddress);
  addEventListener("keydown", (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (event.target === byId("filter") || modified || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    KEYS[event.key]();
  });
  const buttons = { first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End" };
  for (const [id, key] of Object.entries(buttons)) byId(id).onclick = KEYS[key];
  byId("graph").onclick = (event) => {
    const box = byId("graph").getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * 400;
    go(game, Math.round(((x - GRAPH.left) / GRAPH.width) * game.decisions.length));
  };
  // On a narrow screen the list is below the board.
  byId("games").onclick = () => byId("game").scrollIntoView({ block: "nearest" });
  byId("filter").oninput = filterGames;
  for (const button of document.querySelectorAll(".player")) {
    button.onclick = () => {
      byId("filter").value = button.textContent;
      filterGames();
    };
  }
}

if (games.length) {
  byId("games").append(...games.map((each) => html("a", { href: link(each, 0) },
    `${each.number}. ${versus(each)} `, html("span", { class: "quiet" }, each.result))));
  listen();
  showAddress();
}
