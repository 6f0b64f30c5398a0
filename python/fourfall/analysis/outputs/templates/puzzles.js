// The puzzles of a page. Once its one winning move is found, a puzzle steps through its solution.

const { puzzles, layouts } = JSON.parse(document.getElementById("data").textContent);
const solved = new Set();

function setUp(section, puzzle) {
  const part = (name) => section.querySelector(`.${name}`);
  const board = new Board(part("board"), { onMove: attempt });
  const line = puzzle.solution.map(({ move }) => move);
  let depth = 0; // how many moves of the solution are on the board
  let revealed = false;

  function show(wanted) {
    depth = wanted;
    const frame = puzzle.solution[depth - 1]?.frame ?? puzzle.frame;
    board.show(layouts[puzzle.variant], frame, { legal: depth ? [] : puzzle.legal });
    part("status")?.replaceChildren(...frame.status.slice(1).map((text) => ` · ${text}`));
    part("back").disabled = depth === 0;
    part("forward").disabled = !revealed || depth === line.length;
  }

  function say(kind, word, rest) {
    part("feedback").replaceChildren(element("span", { class: kind }, word), rest);
  }

  function reveal(word) {
    revealed = true;
    part("origin").hidden = false;
    say("right", word, ` ${line[0]} wins${line.length > 1 ? `: ${line.join(" ")}` : ""}.`);
    show(1);
  }

  function attempt(token) {
    if (token !== line[0]) return say("wrong", "No.", ` ${token} does not win. Try again.`);
    if (!revealed) solved.add(puzzle);
    document.getElementById("progress").textContent = `Solved: ${solved.size} of ${puzzles.length}.`;
    reveal("Right.");
  }

  part("mover").append(Board.piece("xo"[puzzle.frame.turn - 1]));
  part("back").onclick = () => show(depth - 1);
  part("forward").onclick = () => show(depth + 1);
  part("reveal").onclick = () => reveal("Solution:");
  show(0);
  addEventListener("beforeprint", () => show(0));
}

document.querySelectorAll(".puzzle").forEach((section, index) => setUp(section, puzzles[index]));
