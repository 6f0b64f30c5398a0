"""`fourfall solve`: the value of one position, or of a batch of them."""

from __future__ import annotations

import dataclasses
import json
import os
import sys
from typing import NamedTuple

import click

from fourfall.cli import wording
from fourfall.cli.connecting import connection
from fourfall.cli.console import drawing, input_is_waiting, print_error, printable
from fourfall.cli.declaring import takes
from fourfall.cli.options import Search
from fourfall.cli.solving.attending import Interrupt, progress_line, stopping_on_interrupt
from fourfall.cli.solving.options import DEFAULT_SECONDS, SolveOptions
from fourfall.evaluation import Evaluation, Limit, margin_of_difference, merit, moves_to_json
from fourfall.game import Game
from fourfall.render.words import move_value
from fourfall.variant import Move

_PLAYOUTS_FOR_RIVALS = 20_000  # at most; more would hardly narrow the margins


class _Findings(NamedTuple):
    """All that is printed about one position. What was not asked for is None."""

    position: Evaluation
    moves: dict[Move, Evaluation] | None
    line: list[Move] | None
    rivals: list[Move]  # in Quatro, the moves that may be as good as the best


def _with_unrefuted_advice(found: Evaluation, moves: dict[Move, Evaluation]) -> Evaluation:
    """The evaluation, with other advice if `moves` proves that its best move loses needlessly."""
    not_lost = [move for move, value in moves.items() if value.result != "loss"]
    if not not_lost or found.best_move in not_lost:
        return found
    best = max(not_lost, key=lambda move: merit(moves[move]))
    return dataclasses.replace(found, best_move=best, follow_up=moves[best].follow_up)


def _rivals(best: Move, moves: dict[Move, Evaluation]) -> list[Move]:
    """The other moves that may be as good as `best`, given the margins, from the likeliest."""
    advised = moves[best]
    rivals = [
        move
        for move, value in moves.items()
        if move != best
        and advised.estimate - value.estimate <= margin_of_difference(advised.margin, value.margin)
    ]
    return sorted(rivals, key=lambda move: -moves[move].estimate)


def _limit_for_rivals(limit: Limit) -> Limit:
    playouts = _PLAYOUTS_FOR_RIVALS if limit.nodes is None else limit.nodes
    return Limit(limit.time, min(playouts, _PLAYOUTS_FOR_RIVALS))


def _solve_and_prove(game: Game, search: Search, options: SolveOptions, path: str) -> None:
    """Print the verdict, which stands even if the proof is then refused, and write the proof."""
    from fourfall.proofs import writing

    if options.checkpoint and os.path.realpath(options.checkpoint) == os.path.realpath(path):
        raise click.UsageError("--proof and --checkpoint need different files")
    writing.check_provable(game)
    writing.check_replaceable(path)
    _solve_one(game, Search(search.solver, search.limit or Limit()), options)
    sys.stdout.flush()
    proof = writing.write(game, path, search.solver, search.limit)
    if not options.as_json:
        print(f"Proof: {proof.positions:,} positions, in {printable(path)}")


def _solve_one(game: Game, search: Search, options: SolveOptions) -> None:
    """Solve the position on the command line, and print it with its verdict."""
    if not game.moves and options.position is None and input_is_waiting():
        print_error("this is the empty grid; to solve what is piped in, give --batch -")
    search.solver.check(game)
    if not options.as_json:
        print(drawing(game, options.ascii_only), end="\n\n", flush=True)
    with stopping_on_interrupt(search.solver) as interrupt:
        _print(game, _findings(game, search, options, interrupt), options)


def _findings(game: Game, search: Search, options: SolveOptions, interrupt: Interrupt) -> _Findings:
    solver, path, moves, line = search.solver, options.checkpoint, None, None
    limit = search.limit_for(game.variant, DEFAULT_SECONDS)
    if path is not None or options.scheduler is not None:
        limit = search.limit or Limit()
    with connection(options.scheduler) as client, progress_line() as show:
        if options.all_moves:
            moves = solver.score_moves(game, limit, options.weak, on_progress=show, checkpoint=path)
        # After the moves, so that the advice has the use of what their searches proved.
        rest = interrupt.cut(limit)
        found = solver.solve(
            game, rest, options.weak, on_progress=show, checkpoint=path, client=client
        )
    found = _with_unrefuted_advice(found, moves or {})
    if options.line:
        line = solver.best_line(game, interrupt.cut(limit)) if found.exact else found.turn_moves
    rivals = []
    if game.variant.is_quatro and found.best_move is not None and not found.exact:
        compared = moves or solver.score_moves(game, _limit_for_rivals(interrupt.cut(limit)))
        rivals = _rivals(found.best_move, compared)
    return _Findings(found, moves, line, rivals)


def _print(game: Game, findings: _Findings, options: SolveOptions) -> None:
    found, moves, line, rivals = findings
    if options.as_json:
        answer = found.to_json()
        if moves is not None:
            answer["moves"] = moves_to_json(moves)
        if line is not None:
            answer["line"] = [move.token for move in line]
        if rivals:
            answer["toss_up"] = [move.token for move in rivals]
        print(json.dumps(answer))
        return
    print(wording.verdict(game, found))
    if found.best_move is not None:
        print(f"Best move{'' if found.exact else ' (estimated)'}: {found.best_move}")
        if game.variant.is_quatro:
            print(wording.instructions(game.variant, found.turn_moves))
    if rivals:
        print(wording.toss_up(rivals))
    if line:
        print(f"Best line{'' if found.exact else ' (estimated)'}:", *line)
    if moves:
        width = max(len(move.token) for move in moves)
        print(
            "",
            *(f"{move.token:>{width}}  {move_value(value)}" for move, value in moves.items()),
            sep="\n",
        )


@click.command()
@takes(SolveOptions)
def solve(options: SolveOptions) -> int:
    """Find the value of a position and its best move.

    Classic 7x6 has no time limit by default; other games have 10 seconds.

    \b
    Examples:
      fourfall solve 4453
      fourfall solve --variant popout --all 44332
      fourfall solve --batch positions.txt --check
    """
    if options.batch is None and not options.pons:
        batch_only = {"check": options.check, "format": options.format, "column": options.column}
        for name, given in batch_only.items():
            if given:
                raise click.UsageError(f"--{name} needs --batch")
        if options.scheduler is not None and (options.all_moves or options.line or options.proof):
            raise click.UsageError(
                "--scheduler finds one value, so give no --all, --line or --proof"
            )
        search = options.search()
        game = options.game(hint_for_file="a file of positions follows --batch")
        if options.proof is None:
            _solve_one(game, search, options)
        else:
            _solve_and_prove(game, search, options, options.proof)
        return 0
    single_only = {
        "proof": options.proof,
        "checkpoint": options.checkpoint,
        "scheduler": options.scheduler,
    }
    for name, value in single_only.items():
        if value is not None:
            raise click.UsageError(f"--{name} is for one position, not a batch")
    if options.moves or options.position is not None:
        raise click.UsageError(
            "a batch takes its positions from the file, so give no moves or --position"
        )
    if options.line and not options.as_json:
        raise click.UsageError("--line with --batch needs --json")

    from fourfall.cli.solving.batch import Batch
    from fourfall.notation.source import Source

    search = options.search()
    with Source(options.batch or "-") as source:
        return Batch(source, search, options).run()
