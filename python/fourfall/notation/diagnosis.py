"""Looks over the first records of a file for signs that it is being read the wrong way.

Games in the other base or from a larger grid often replay without an error, as different games. The
ones that do fail give the rest away. An option is advised only if the sample then reads as games.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from fourfall.errors import NotationError, VariantError, ambiguous
from fourfall.game import Game
from fourfall.notation.raw_record import RawRecord, Settings
from fourfall.notation.record import Record
from fourfall.notation.replaying import attempt
from fourfall.variant import Variant

# Between them these hold most games that people play: (columns, rows).
_ROOMY_GRIDS = ((9, 13), (12, 9), (16, 7), (7, 16))
_NO_OPTION = "but no option makes games of the whole file, so it may hold something else"


def replayed_games(raws: Sequence[RawRecord], settings: Settings) -> list[Game]:
    """The games of those records that replay with these settings."""
    entries = (attempt(raw, settings) for raw in raws)
    return [entry.main_line for entry in entries if isinstance(entry, Record)]


def are_plausible_games(
    raws: Sequence[RawRecord], settings: Settings, usual_length: int = 4
) -> bool:
    """Whether all but a stray few replay, and most are longer than small numbers would give."""
    lengths = sorted(game.native.length for game in replayed_games(raws, settings))
    strays = max(len(raws) // 20, len(raws) > 3)
    if not lengths or len(raws) - len(lengths) > strays:
        return False
    return len(raws) == 1 or lengths[len(lengths) // 2] >= usual_length


def _other_base(settings: Settings) -> Settings:
    return replace(settings, zero_based=not settings.zero_based)


def _base_advice(settings: Settings) -> str:
    if settings.zero_based:
        return "without --zero-based"
    return "with --zero-based (zero_based=True in Python)"


def _wrong_base(good: list[RawRecord], bad: list[RawRecord], settings: Settings) -> str | None:
    """The evidence, if the columns seem to count from the other number."""
    mended = replayed_games(bad, _other_base(settings))
    if not mended:
        return None
    spoilt = len(good) - len(replayed_games(good, _other_base(settings)))
    if len(mended) == 1:  # enough only if nothing at all speaks against it
        is_lone_line = not good and (bad[0].label is not None or isinstance(bad[0].moves, list))
        likely = not (spoilt or is_lone_line) and len(bad) == 1 and mended[0].native.length > 3
    else:
        likely = spoilt <= len(mended) // 10 or spoilt == 1 < len(mended) / 2
    evidence = (
        f"the columns seem to count from {int(settings.zero_based)}: {len(mended)} of the first "
        f"{len(good) + len(bad)} games replay only that way"
    )
    return evidence if likely else None


def _smallest_grid(games: list[Game], variant: Variant) -> Variant:
    columns, rows = variant.columns, variant.rows
    for game in games:
        width = game.variant.columns
        for index, cell in enumerate(game.native.cells()):
            if cell:
                columns = max(columns, index % width + 1)
                rows = max(rows, game.variant.rows - index // width)
    return variant.with_options(f"size={columns}x{rows}")


def _larger_grids(
    total: int, bad: list[RawRecord], settings: Settings
) -> list[tuple[int, Settings]]:
    """Settings with a larger grid that mend most bad games, each with how many it mends."""
    found = []
    variant = settings.variant
    for base in (settings, _other_base(settings)):
        for columns, rows in _ROOMY_GRIDS:
            try:
                roomy = variant.with_options(f"size={columns}x{rows - 2 * bool(variant.strips)}")
                games = replayed_games(bad, replace(base, variant=roomy))
                larger = _smallest_grid(games, variant)
            except VariantError:
                continue
            # A few overfull columns are just bad games.
            many = len(games) > max(1, total / 2) or len(games) >= max(5, total / 5)
            if many and 2 * len(games) > len(bad) and larger != variant:
                found.append((len(games), replace(base, variant=larger)))
    return found


def _check_failures(good: list[RawRecord], bad: list[RawRecord], settings: Settings) -> None:
    sample = good + bad
    evidence = _wrong_base(good, bad, settings)
    if evidence and are_plausible_games(sample, _other_base(settings), usual_length=1):
        raise NotationError(f"{evidence}; read the file {_base_advice(settings)}")
    for mended, larger in _larger_grids(len(sample), bad, settings) if len(bad) > 1 else ():
        evidence = f"{mended} of the first {len(sample)} games replay only on a larger grid"
        if are_plausible_games(sample, larger):
            same_base = larger.zero_based == settings.zero_based
            raise NotationError(
                f"{evidence}; read the file with --variant {larger.variant}, or the size that it "
                f"was played on{'' if same_base else ', and ' + _base_advice(settings)}"
            )
    if evidence:
        raise NotationError(f"{evidence}, {_NO_OPTION}")


def _counts_from_one(raw: RawRecord, settings: Settings) -> bool:
    """Whether the record is in a form of ours: the notation, with a variant, or a batch's line."""
    names_variant = any(name.lower() == "variant" for name in raw.tags or ())
    return isinstance(raw.moves, list) or names_variant or (settings.positions and bool(raw.label))


def _base_is_unshown(good: list[RawRecord], settings: Settings) -> bool:
    """Whether the games are as legal in the other base, and yet other games there."""
    other = _other_base(settings)
    differs = False
    for raw in good:
        entry = attempt(raw, other)
        if not isinstance(entry, Record):
            return False
        differs = differs or entry != raw.replayed
    return differs


def diagnose_settings(sample: list[RawRecord], settings: Settings) -> None:
    """Replay the sample, and raise if it needs other settings. A lone bad record is only that."""
    good: list[RawRecord] = []
    bad: list[RawRecord] = []
    for raw in sample:
        if raw.error is None and raw.moves:
            raw.replayed = attempt(raw, settings)
            (good if isinstance(raw.replayed, Record) else bad).append(raw)
    if bad:
        _check_failures(good, bad, settings)
    foreign = [raw for raw in good if not _counts_from_one(raw, settings)]
    if settings.zero_based or not _base_is_unshown(foreign, settings):
        return
    if settings.format is None and any(raw.claims and raw.claims.base_is_doubtful for raw in good):
        raise ambiguous(
            "no move shows whether the columns count from 0 or from 1; for 0, read the file "
            f"{_base_advice(settings)}, and for 1, name its format"
        )
    settings.note("no move shows whether the columns count from 0 or from 1; they are read from 1")
