"""The HTML report: pages that need nothing but a browser."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from fourfall.analysis.explanation import THEME_NAMES
from fourfall.analysis.openings import opening_errors
from fourfall.analysis.outputs.html_parts import templates
from fourfall.analysis.outputs.pages import page_path, page_writer
from fourfall.analysis.outputs.report_data import details_of, heading_of
from fourfall.analysis.outputs.target import Add, Target
from fourfall.analysis.review import Review
from fourfall.game import Game
from fourfall.render.board import frame_of, layout_of
from fourfall.variant import Variant

GAMES_A_PAGE = 1000
# Long games, or those with many legal moves, fill a page sooner.
_MOST_CHARACTERS_A_PAGE = 30_000_000


@dataclass
class _Page:
    """The games of one page. Each game's details are JSON of their own, parsed only when shown."""

    number: int
    headings: list[dict[str, Any]] = field(default_factory=list)
    details: list[Markup] = field(default_factory=list)
    variants: set[Variant] = field(default_factory=set)
    characters: int = 0

    @property
    def is_full(self) -> bool:
        return len(self.details) >= GAMES_A_PAGE or self.characters >= _MOST_CHARACTERS_A_PAGE

    def add(self, review: Review, target: Target) -> None:
        self.headings.append(heading_of(review, target.summary))
        self.details.append(htmlsafe_json_dumps(details_of(review), separators=(",", ":")))
        self.variants.add(review.game.variant)
        self.characters += len(self.details[-1])


def _add_frames(game: Game, nodes: list[dict[str, Any]]) -> None:
    """Give each node of an opening tree the board after its move, and each token that it counts."""
    variant = game.variant
    merged = nodes and variant.is_symmetric and game.mirrored().position == game.position
    for node in nodes:
        game.play(node["move"])
        image = variant.moves[variant.mirror_actions[game.moves[-1].action]].token
        node["tokens"] = sorted({node["move"], image}) if merged else [node["move"]]
        node["frame"] = frame_of(game)
        _add_frames(game, node["replies"])
        game.undo()


def _collection(target: Target, variants: set[Variant]) -> dict[str, Any]:
    """The summary of all the games, with what it takes to draw their openings."""
    collection, openings = target.summary.to_json(), {}
    for name, tree in collection["openings"].items():
        start = Game(name)
        variants.add(start.variant)
        _add_frames(start, tree)
        errors = [[*line, node["move"]] for line, node in opening_errors(tree)[:10]]
        openings[name] = {"frame": frame_of(start), "replies": tree, "errors": errors}
    return {**collection, "openings": openings}


def _text(page: _Page, target: Target, more: bool) -> str:
    """A page's HTML. The first also has the summary of the whole collection."""

    def name_of_page(number: int) -> str:
        return os.path.basename(page_path(target.path, number))

    collection = _collection(target, page.variants) if page.number == 1 else None
    return (
        templates()
        .get_template("report.html")
        .render(
            title=name_of_page(1),
            page=page,
            previous_page=name_of_page(page.number - 1) if page.number > 1 else None,
            next_page=name_of_page(page.number + 1) if more else None,
            collection=collection,
            theme_names=THEME_NAMES,
            layouts={str(each): layout_of(each) for each in sorted(page.variants, key=str)},
        )
    )


@contextlib.contextmanager
def report_writer(target: Target) -> Iterator[Add]:
    """Write the report. The first page waits until the end, for the summary of all the games."""
    first = current = _Page(1)

    def add(review: Review) -> None:
        nonlocal current
        if current.is_full:
            if current is not first:
                write_page(current.number, _text(current, target, more=True))
            current = _Page(current.number + 1)
        current.add(review, target)

    with page_writer(target.path) as write_page:
        yield add
        if current is not first:
            write_page(current.number, _text(current, target, more=False))
        write_page(1, _text(first, target, more=current is not first))
