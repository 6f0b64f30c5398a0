"""The HTML report: pages that need nothing but a browser."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator
from typing import Any

import jinja2
from markupsafe import Markup

from fourfall.analysis.outputs.pages import page_path, page_writer
from fourfall.analysis.outputs.report_data import PageData
from fourfall.analysis.review import Review

GAMES_A_PAGE = 1000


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
    with page_writer(path) as write_page:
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
            write_page(number, text)
