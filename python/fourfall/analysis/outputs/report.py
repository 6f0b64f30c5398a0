"""The HTML report: pages that need nothing but a browser."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

import jinja2
from markupsafe import Markup

from fourfall.analysis.outputs.report_data import PageData
from fourfall.analysis.review import Review
from fourfall.output import atomic_write

GAMES_A_PAGE = 1000

_ENDING = re.compile(r"\.html(\.gz)?$", re.IGNORECASE)


def page_path(path: str, number: int | str) -> str:
    return path if number == 1 else _ENDING.sub(rf".{number}\g<0>", path)


def _pages(reviews: Iterator[Review]) -> Iterator[tuple[PageData, bool]]:
    """Each page, and whether another follows. There is always one."""
    ahead = list(itertools.islice(reviews, 1))
    while True:
        page = PageData()
        for review in itertools.chain(ahead, itertools.islice(reviews, GAMES_A_PAGE - 1)):
            page.add(review)
        ahead = list(itertools.islice(reviews, 1))
        yield page, bool(ahead)
        if not ahead:
            return


def write(reviews: Iterable[Review], path: str) -> None:
    """Later pages go beside the first, as NAME.2.html and so on."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates")),
        autoescape=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    template = environment.get_template("report.html")
    # No page replaces an older one until all are written.
    with contextlib.ExitStack() as files:
        for number, (page, more) in enumerate(_pages(iter(reviews)), 1):
            neighbours: dict[str, Any] = {
                name: os.path.basename(page_path(path, other)) if exists else None
                for name, other, exists in (
                    ("previous_page", number - 1, number > 1),
                    ("next_page", number + 1, more),
                )
            }
            text = template.render(
                title=os.path.basename(path),
                page_number=number,
                summary=page.summary,
                games=page.games,
                pieces={name: Markup(shape) for name, shape in page.piece_shapes().items()},
                **neighbours,
            )
            files.enter_context(atomic_write(page_path(path, number))).write(text)
