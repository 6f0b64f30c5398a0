// The tree of moves as text to click on, with each variation indented under the move it replaces.

const MARKS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!" };
const LABELS = { 2: "mistake", 4: "blunder" };

export const markOf = (node) => node.glyphs.map((glyph) => MARKS[glyph] ?? "").join("");

// `secret(node)` says whether a move's tile must not be shown.
export function drawMoves(list, study, current, secret, onChoose) {
  const comments = (texts = []) => texts.map((text) => element("span", { class: "comment" }, text));
  const shown = current.lastMove;

  function move(node) {
    const isChoice = node.parent.children.length > 1;
    if (node.automatic && !isChoice) return comments(node.comments);
    const kind = node.player ? LABELS[node.glyphs[0]] ?? "" : "event";
    const side = study.layout.tiles ? "" : `by-${"xo"[node.player - 1]}`;
    const attributes = {
      class: `move ${kind} ${side}`,
      "aria-current": node === shown && "true",
      onclick: () => onChoose(node),
      title: node.player ? study.name(node.player) : null,
    };
    const token = secret(node) ? "discard:?" : node.token;
    return [
      ...comments(node.preface),
      element("button", attributes, node.player > 0 && element("small", {}, `${node.ply}.`),
        token + markOf(node)),
      ...comments(node.comments),
    ];
  }

  // The line from `first` on. The alternatives to `first` itself are its caller's to draw.
  function line(first, withAlternatives) {
    const parts = [];
    for (let node = first; node; node = node.children[0]) {
      parts.push(...move(node));
      if (node === first && !withAlternatives) continue;
      for (const other of node.parent.children.slice(1))
        parts.push(element("div", { class: "variation" }, ...line(other, false)));
    }
    return parts;
  }

  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...comments(study.root.comments), ...line(study.root.children[0], true));
  const item = list.querySelector("[aria-current]");
  if (hadFocus) item?.focus({ preventScroll: true });
  // Scrolls only the list, never the page.
  list.scrollTop = item ? item.offsetTop - (list.clientHeight - item.offsetHeight) / 2 : 0;
}
