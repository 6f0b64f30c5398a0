"""The short form of an analysis's summary, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len

from fourfall.analysis.explanation import THEME_NAMES
from fourfall.analysis.openings import Node, opening_errors
from fourfall.cli.console import printable
from fourfall.render.words import counted

_MOST_PLAYERS = 30
_MOST_OPENING_ERRORS = 5
_LONGEST_NAME = 40

_Players = list[tuple[str, dict[str, Any]]]  # each name as it is printed, and its totals


def _table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """The lines of a table after an empty one. Only the first column is set to the left.

    A heading may have a line break, which keeps the table narrow.
    """
    halves = [each.rpartition("\n") for each in heading]
    tops = [[top for top, _, _ in halves]] if any(top for top, _, _ in halves) else []
    texts = [*tops, [last for _, _, last in halves], *([str(each) for each in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    yield ""
    for first, *others in texts:
        cells = (text.rjust(width) for text, width in zip(others, widths[1:], strict=True))
        yield "  ".join([first + " " * (widths[0] - cell_len(first)), *cells]).rstrip()


def _standings(players: _Players, estimates: bool) -> Iterator[str]:
    kinds = ("proven", "estimated") if estimates else ("proven",)
    errors = [(kind, label) for kind in kinds for label in ("mistakes", "blunders")]
    heading = ["Standings", "points", "games", "won", "drawn", "lost", "accuracy"]
    heading += [f"{kind}\n{label}" if estimates else label for kind, label in errors]
    rows = [
        [
            name,
            f"{each['points']:g}",
            *(each[count] for count in ("games", "wins", "draws", "losses")),
            "-" if each["accuracy"] is None else f"{each['accuracy']:.1%}",
            *(each[f"{kind}_{label}"] for kind, label in errors),
        ]
        for name, each in players
    ]
    return _table(heading, rows)


def _errors(players: _Players) -> Iterator[str]:
    themes = ("\n".join(words.rsplit(" ", 1)) for words in THEME_NAMES.values())
    rows = [
        [name, *each["themes"].values(), each["first_error"]["median_ply"] or "-"]
        for name, each in players
    ]
    yield from _table(["Errors", *themes, "first error\nat move"], rows)
    yield "A trap is a forced win within 8 moves. Long term is any other error."


def _opening_errors(variant: str, tree: list[Node]) -> Iterator[str]:
    rows = [
        [
            " ".join([*line, node["move"] + ("?" if node["label"] == "mistake" else "??")]),
            node["games"],
            node["result"] or f"about {node['estimate']:.0%}",
            " or ".join(node["best_moves"][:3]),
        ]
        for line, node in opening_errors(tree)[:_MOST_OPENING_ERRORS]
    ]
    title = "Opening errors" + ("" if variant == "classic" else f" in {variant}")
    return _table([title, "games", "value", "best"], rows) if rows else iter(())


def summary_lines(summary: dict[str, Any], weak: bool = False) -> Iterator[str]:
    """The lines to print for a summary in its JSON form."""
    boards = summary["boards"]
    games = counted(summary["games"] - boards, "game")
    apart = f", {counted(boards, 'board')} without moves" if boards else ""
    yield f"{games} analysed{apart}, {summary['rejected']:,} rejected"
    yield f"{counted(summary['judged'], 'move')} judged, {summary['proven']:,} of them proven"
    names = summary["standings"]
    players = [(printable(name)[:_LONGEST_NAME], summary["players"][name]) for name in names]
    if boards == summary["games"] and not any(each["points"] for _, each in players):
        return
    yield from _standings(players[:_MOST_PLAYERS], summary["proven"] < summary["judged"])
    if len(players) > _MOST_PLAYERS:
        yield f"and {len(players) - _MOST_PLAYERS:,} more, whom --json and the report list"
    yield from _errors(players[:_MOST_PLAYERS])
    if weak:
        yield "Under --weak, most errors lack the distance to count as either."
    for variant, tree in summary["openings"].items():
        yield from _opening_errors(variant, tree)
    yield ""
    yield "A mistake (?) draws a won game, and a blunder (??) loses one that was not lost."
