"""The files of one report: NAME.html, then NAME.2.html and so on."""

from __future__ import annotations

import contextlib
import errno
import glob
import gzip
import os
import re
import shutil
import zlib
from collections.abc import Callable, Iterator

from markupsafe import escape

from fourfall.output import atomic_write

_ENDING = re.compile(r"\.html(\.gz)?$", re.IGNORECASE)
_HEAD_BYTES = 1 << 18  # reaches past the styles to the heading


def page_path(path: str, number: int | str) -> str:
    """Where page `number` of the report at `path` goes."""
    return path if number == 1 else _ENDING.sub(rf".{number}\g<0>", path)


def later_pages(path: str) -> dict[int, str]:
    """The files that exist under the name of a page after the first, by page number."""
    stem = len(_ENDING.sub(".", os.path.basename(path)))
    found = glob.glob(page_path(glob.escape(path), "[1-9]*"))
    digits = {os.path.basename(each)[stem:].partition(".")[0] for each in found}
    paths = {int(each): page_path(path, int(each)) for each in digits if each.isdecimal()}
    return {number: each for number, each in paths.items() if number > 1 and os.path.lexists(each)}


def _is_own_page(path: str, number: int) -> bool:
    """Whether the file under that page's name says, in its title and heading, that it is the page.

    A user's copy of the report, or another report that happens to have the name, does not.
    """
    page = page_path(path, number)
    if not os.path.isfile(page):
        return False
    try:
        with gzip.open(page) if page.lower().endswith(".gz") else open(page, "rb") as file:
            head = file.read(_HEAD_BYTES)
    except (OSError, EOFError, zlib.error):
        return False
    marks = (f"<title>{escape(os.path.basename(path))} · Fourfall</title>", f" on page {number};")
    return all(mark.encode(errors="backslashreplace") in head for mark in marks)


@contextlib.contextmanager
def page_writer(path: str) -> Iterator[Callable[[int, str], None]]:
    """Give a function that writes a page from its number and text, in any order.

    The pages replace an older report only when the block succeeds. Until then the later ones wait,
    closed, in a hidden folder, whose fixed name lets the next run clear up after a killed one.
    """
    folder, name = os.path.split(path)
    waiting = os.path.join(folder, f".fourfall-{zlib.crc32(os.fsencode(name)):08x}.pages")
    written: dict[int, str] = {}

    def write(number: int, text: str) -> None:
        if number == 1:
            first.write(text)
            return
        page = page_path(path, number)
        if os.path.lexists(page) and not _is_own_page(path, number):
            cause = f"page {number} of the report would replace this file, which is not part of it"
            raise FileExistsError(errno.EEXIST, cause, page)
        os.makedirs(waiting, exist_ok=True)
        written[number] = os.path.join(waiting, os.path.basename(page))
        with atomic_write(written[number]) as file:
            file.write(text)

    try:
        with atomic_write(path) as first:
            yield write
        for number, page in later_pages(path).items():
            if number not in written and _is_own_page(path, number):
                os.remove(page)
        for number, page in written.items():
            os.replace(page, page_path(path, number))
    finally:
        shutil.rmtree(waiting, ignore_errors=True)
