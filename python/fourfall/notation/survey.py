"""Looks over the first records of a file for signs that it is being read the wrong way.

Games in the other base or from a larger grid often replay without an error, as different games. The
ones that do fail give the rest away.
"""

from __future__ import annotations

from dataclasses import replace

from fourfall.errors import FourfallError, NotationError, VariantError
from fourfall.game import Game
from fourfall.notation.draft import Draft, Settings, build
from fourfall.variant import with_options

# Between them these hold most games that people play: (columns, rows).
_ROOMY_GRIDS = ((9, 13), (12, 9), (16, 7), (7, 16))


def _replayed(drafts: list[Draft], settings: Settings) -> list[Game]:
    games = []
    for draft in drafts:
        try:
            games.append(build(draft, settings).main_line)
        except FourfallError:
            continue
    return games


def _base_advice(settings: Settings) -> str:
    return (
        "without --zero-based"
        if settings.zero_based
        else "with --zero-based (zero_based=True in Python)"
    )


def _check_base(good: list[Draft], bad: list[Draft], settings: Settings) -> None:
    other = replace(settings, zero_based=not settings.zero_based)
    mended = len(_replayed(bad, other))
    if mended < 2:
        return
    spoilt = len(good) - len(_replayed(good, other))
    if spoilt <= mended // 10 or spoilt == 1 < mended / 2:
        base = 1 if settings.zero_based else 0
        raise NotationError(
            f"the columns seem to count from {base}: {mended} of the first {len(good) + len(bad)} "
            f"games replay only that way; read the file {_base_advice(settings)}"
        )


def _smallest_size(games: list[Game], settings: Settings) -> str:
    columns, rows = settings.variant.columns, settings.variant.rows
    for game in games:
        width = game.variant.columns
        for index, cell in enumerate(game.native.cells()):
            if cell:
                columns = max(columns, index % width + 1)
                rows = max(rows, game.variant.rows - index // width)
    return f"size={columns}x{rows}"


def _check_grid(total: int, bad: list[Draft], settings: Settings) -> None:
    for zero_based in (settings.zero_based, not settings.zero_based):
        for columns, rows in _ROOMY_GRIDS:
            try:
                roomy = replace(
                    settings,
                    zero_based=zero_based,
                    variant=with_options(
                        settings.variant,
                        f"size={columns}x{rows - 2 * bool(settings.variant.strips)}",
                    ),
                )
                games = _replayed(bad, roomy)
                larger = with_options(settings.variant, _smallest_size(games, settings))
            except VariantError:
                continue
            # A few overfull columns are just bad games.
            many = len(games) > max(1, total / 2) or len(games) >= max(5, total / 5)
            if many and 2 * len(games) > len(bad) and larger != settings.variant:
                also = (
                    "" if zero_based == settings.zero_based else f", and {_base_advice(settings)}"
                )
                raise NotationError(
                    f"{len(games)} of the first {total} games replay only on a larger grid; "
                    f"read the file with --variant {larger}, or the size that it was played "
                    f"on{also}"
                )


def survey(drafts: list[Draft], settings: Settings) -> None:
    """Raise if the drafts, as a whole, need other settings. A lone bad record is only that."""
    if len(drafts) < 2:
        return
    good: list[Draft] = []
    bad: list[Draft] = []
    for draft in drafts:
        if draft.error is None and draft.moves:
            (good if _replayed([draft], settings) else bad).append(draft)
    if len(bad) > 1:
        _check_base(good, bad, settings)
        _check_grid(len(good) + len(bad), bad, settings)
