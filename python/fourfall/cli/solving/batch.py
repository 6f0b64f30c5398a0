"""`fourfall solve --batch`: many positions in, an answer for each out, in order and at once."""

from __future__ import annotations

import dataclasses
import itertools
import json
import math
import sys
from collections.abc import Callable
from typing import Any

from fourfall import core
from fourfall.cli.console import print_error, printable
from fourfall.cli.options import Search
from fourfall.cli.solving import values
from fourfall.cli.solving.options import DEFAULT_SECONDS, SolveOptions
from fourfall.errors import FourfallError, NotationError
from fourfall.evaluation import Evaluation, moves_to_json, position_value
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.notation.raw_record import RawRecord
from fourfall.notation.reading import raw_records, settings_from
from fourfall.notation.replaying import entry_of
from fourfall.notation.source import Source
from fourfall.notation.values import UNKNOWN
from fourfall.render.words import counted
from fourfall.variant import Move, Variant

# Positions are solved together so that each can have a thread of its own.
_MOST_WAITING = 2048
_LONGEST_ECHO = 1000


def _write(text: str) -> None:
    """Print at once, since a program may be waiting for the answer."""
    sys.stdout.write(text)
    sys.stdout.flush()


def _bad_label(raw: RawRecord) -> str:
    """What is echoed for a bad record: its text, or else its number behind a `#`.

    A bare number would read as moves.
    """
    if raw.label is not None:
        return raw.label
    return raw.moves if isinstance(raw.moves, str) and raw.moves else f"#{raw.number}"


def _position(record: Record) -> Game:
    """The game to solve. A Quatro record may lack its last hidden draws, which `game` adds."""
    return record.game() if record.variant.is_quatro else record.main_line


class Batch:
    """One run over a file or a pipe of positions.

    Positions wait in a list until it is full or the input pauses, and are then solved together.
    """

    def __init__(self, source: Source, search: Search, options: SolveOptions) -> None:
        self._source = source
        self._settings = dataclasses.replace(
            settings_from(**options.read_arguments()),
            format="pons-protocol" if options.pons else options.format,
            positions=True,
            look_ahead=not source.interactive,
        )
        self._search = search
        self._options = options
        self._gap = " " if options.pons else "\t"
        # Only one of the two lists is in use at a time, which keeps the answers in order.
        self._waiting: list[tuple[str, Record]] = []
        self._waiting_digits: list[tuple[RawRecord, str]] = []
        self._failed = False
        self._checked = 0
        self._agreed = 0

    def run(self) -> int:
        """Answer every position, and return the exit status."""
        options = self._options
        if self._source.interactive:
            self._source.before_waiting = self._solve_waiting
        try:
            self._read()
        except FourfallError as error:
            self._solve_waiting()
            self._fail(error)
        self._solve_waiting()
        if options.check:
            print(f"{self._agreed:,} of {counted(self._checked, 'value')} agree", file=sys.stderr)
            if not self._checked:
                self._fail("there were no expected values to check")
        return 1 if self._failed else 0

    def _read(self) -> None:
        """Put each position of the input on the list that suits it."""
        in_bulk = self._only_scores_wanted()
        for raw in raw_records(self._source, self._settings):
            digits = raw.bare_digits() if in_bulk else None
            if digits and digits == raw.label:
                if self._waiting or len(self._waiting_digits) >= _MOST_WAITING:
                    self._solve_waiting()
                self._waiting_digits.append((raw, digits))
            else:
                self._solve_digits()
                self._take(raw)

    def _only_scores_wanted(self) -> bool:
        """Whether runs of digits can go to the core as text.

        They then need not become games, which takes longer than a late search.
        """
        variant = self._settings.variant
        limit = self._search.limit_for(variant, DEFAULT_SECONDS)
        plain = not (self._options.as_json or self._options.all_moves)
        endless = limit.nodes is None and limit.time in (None, math.inf)
        return plain and endless and variant.native.has_digit_runs

    def _solve_digits(self) -> None:
        """Solve and print the runs of digits that are waiting."""
        if not self._waiting_digits:
            return
        waiting, self._waiting_digits = self._waiting_digits, []
        unanswered = iter(waiting)

        def answer(scores: list[int]) -> None:
            lines: list[str] = []
            for score, (raw, digits) in zip(scores, unanswered, strict=False):
                if score == core.ILLEGAL:
                    _write("".join(lines))
                    lines.clear()
                    self._take(raw)
                else:
                    lines.append(f"{digits}{self._gap}{score}\n")
            _write("".join(lines))

        self._search.solver.score_digit_runs(
            self._settings.variant,
            [digits for _, digits in waiting],
            self._settings.zero_based,
            self._options.weak,
            answer,
        )

    def _take(self, raw: RawRecord) -> None:
        """Replay a record and put it on the list, or report it in its turn if it is bad."""
        label, entry = raw.label, entry_of(raw, self._settings)
        if isinstance(entry, Record):
            try:
                self._search.solver.check(_position(entry))
            except FourfallError as error:
                entry = error.at(entry.source or "", entry.line, entry.number)
        if isinstance(entry, FourfallError):
            self._solve_waiting()
            self._fail(entry)
            self._print(_bad_label(raw)[:_LONGEST_ECHO], UNKNOWN, lambda: {"error": str(entry)})
            return
        self._waiting.append((entry.main_line.move_text or "-" if label is None else label, entry))
        if len(self._waiting) >= _MOST_WAITING:
            self._solve_waiting()

    def _solve_waiting(self) -> None:
        """Solve and print all that is waiting."""
        self._solve_digits()
        waiting, self._waiting = self._waiting, []
        for variant, group in itertools.groupby(waiting, lambda item: item[1].variant):
            self._solve(variant, list(group))

    def _solve(self, variant: Variant, items: list[tuple[str, Record]]) -> None:
        """Solve labelled records of one variant, and print each answer as it comes."""
        solver, weak = self._search.solver, self._options.weak
        games = [_position(record) for _, record in items]
        limit = self._search.limit_for(variant, DEFAULT_SECONDS)
        advice = self._options.as_json
        if self._options.all_moves:
            solver.score_moves_many(
                games,
                limit,
                weak,
                advice=advice,
                on_result=lambda index, moves: self._answer_moves(*items[index], moves),
            )
        else:
            solver.solve_many(
                games,
                limit,
                weak,
                advice=advice,
                on_result=lambda index, found: self._answer(*items[index], found),
            )

    def _answer(self, label: str, record: Record, found: Evaluation) -> None:
        """Print a position's value, and check it."""
        weak = self._options.weak
        text = values.value_text(found, weak)
        self._print(label, text, lambda: found.to_json() | self._best_line(record))
        self._check(
            record,
            text,
            record.tags.get("Expected"),
            lambda expected: values.agrees(expected, found, weak),
        )

    def _answer_moves(self, label: str, record: Record, moves: dict[Move, Evaluation]) -> None:
        """Print the values of a position's moves, and check them."""
        weak = self._options.weak
        text = values.moves_text(record.variant, moves, weak)
        self._print(label, text, lambda: {"moves": moves_to_json(moves)} | self._best_line(record))
        stated = record.tags.get("ExpectedMoves", record.tags.get("Expected"))
        if stated is None or values.is_for_each_move(stated):
            self._check(record, text, stated, lambda each: values.moves_agree(each, moves, weak))
            return
        if moves:
            found = position_value(list(moves.values()))
        else:  # the game is over, so no move tells its value
            found = self._search.solver.solve(_position(record), weak=weak)
            text = values.value_text(found, weak)
        self._check(record, text, stated, lambda each: values.agrees(each, found, weak))

    def _best_line(self, record: Record) -> dict[str, Any]:
        """The JSON field that `--line` adds, if it was given."""
        if not self._options.line:
            return {}
        limit = self._search.limit_for(record.variant, DEFAULT_SECONDS)
        return {
            "line": [move.token for move in self._search.solver.best_line(_position(record), limit)]
        }

    def _check(
        self, record: Record, text: str, expected: str | None, agrees: Callable[[str], bool]
    ) -> None:
        """Say why an answer is missing, or how it differs from the expected one."""
        unproven = UNKNOWN in text
        if unproven:
            print_error(f"{record.source}:{record.line}: not proven within the limit")
        if not self._options.check or expected is None:
            return
        self._checked += 1
        try:
            if agrees(expected) and not unproven:
                self._agreed += 1
            else:
                self._fail(
                    f"{record.source}:{record.line}: expected {expected[:200]}, but got {text}"
                )
        except NotationError as error:
            self._fail(error.at(record.source or "", record.line))

    def _print(self, label: str, text: str, fields: Callable[[], dict[str, Any]]) -> None:
        """Print one answer as text or as JSON, whose fields are made only if they are wanted."""
        if self._options.as_json:
            _write(json.dumps({"input": label, **fields()}) + "\n")
        else:
            _write(f"{printable(label)}{self._gap}{text}\n")

    def _fail(self, problem: FourfallError | str) -> None:
        """Report a problem, and make the run end with status 1."""
        self._failed = True
        print_error(problem)
