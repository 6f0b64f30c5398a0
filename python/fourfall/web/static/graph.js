// The value of the game move by move, from the rows of a review.
import { isError } from "./tasks.js";

const AREA = { left: 34, width: 358, top: 8, height: 68, whole: 400 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// It shows the points of one player. With more than two, only that player's own moves tell them.
export function drawGraph(graph, study, current, onChoose) {
  const line = study.mainLine;
  const judged = line.filter((node) => node.row);
  if (!judged.length) return graph.replaceChildren();
  const player = Math.min(...judged.map((node) => node.player));
  const x = (ply) => AREA.left + (AREA.width * ply) / line.length;
  const y = (points) => AREA.top + AREA.height * (1 - points);
  const height = (node, points) => y(node.player === player ? points : 1 - points);
  const told = judged.filter((node) => study.players === 2 || node.player === player);
  const points = told.map((node) =>
    [x(node.ply - 1), height(node, node.row.estimate_before), x(node.ply),
      height(node, node.row.estimate_after)]);
  const onMainLine = current.path.findLast((node) => line[node.ply - 1] === node);
  graph.replaceChildren(
    shape("title", {}, `The result for ${study.name(player)}`),
    ...[["win", 1], ["draw", 0.5], ["loss", 0]].flatMap(([name, level]) => [
      shape("path", { class: "rule", d: `M${AREA.left} ${y(level)}h${AREA.width}` }),
      shape("text", { x: 0, y: y(level) + 4 }, name),
    ]),
    shape("polyline", { points: points.join(" ") }),
    ...told.filter(isError).map((node) =>
      shape("circle", { cx: x(node.ply), cy: height(node, node.row.estimate_after), r: 4 })),
    shape("path", { class: "cursor", d: `M${x(onMainLine?.ply ?? 0)} 0V84` }));
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    const share = (((event.clientX - box.left) / box.width) * AREA.whole - AREA.left) / AREA.width;
    onChoose(line[Math.min(line.length, Math.round(share * line.length)) - 1] ?? study.root);
  };
}
