"""Proofs are written for wins alone, and the checker passes just those that hold."""

import functools
import gzip
import json
import random
import signal

import pytest

import fourfall as ff
from fourfall import core
from fourfall.proofs import lines as proof_lines
from helpers import EVERY_GAME, after, open_game, signal_after

SMALL = "popout:size=4x3,connect=3"


def solver():
    return ff.Solver(1, 16)


def read(path):
    claim, *moves = map(json.loads, path.read_text().splitlines())
    return claim, {each["position"]: each["move"] for each in moves}


def text_of(claim, moves):
    rest = ({"position": position, "move": move} for position, move in moves.items())
    return "".join(json.dumps(each) + "\n" for each in (claim, *rest))


def plain_check(claim, moves):
    """The positions reached and the longest game, or None if the strategy fails. It uses Game."""
    reached, path = set(), set()

    @functools.cache
    def longest(position):
        game = ff.Game(claim["variant"], position=position)
        if game.outcome is not None:
            return 0 if game.outcome.winner == claim["winner"] else None
        tokens = [move.token for move in game.legal_moves()]
        if game.turn == claim["winner"]:
            reached.add(position)
            tokens = [token for token in tokens if token == moves.get(position)]
        if position in path or not tokens:
            return None
        path.add(position)
        most = 0
        for child in (after(game, token) for token in tokens):
            length = None if child.outcome and not child.outcome.winner else longest(child.position)
            if length is None:
                return None
            most = max(most, length + 1)
        path.remove(position)
        return most

    length = longest(claim["position"])
    return None if length is None else (len(reached), length)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "win.jsonl"


@pytest.fixture
def small(path):
    """The claim and the moves of a proof that holds."""
    ff.proofs.write(ff.Game(SMALL), path, solver())
    return read(path)


def refusal(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(ff.ProofError) as caught:
        ff.proofs.verify(path)
    assert str(caught.value).startswith(str(path))
    return caught.value


@pytest.mark.parametrize("name", [name for name in EVERY_GAME if name != "quatro"])
def test_a_proof_of_each_game_holds_by_a_plain_check(name, path):
    variant = f"{name}:size=3x3,connect=3" + (",target=2" if "pop10" in name else "")
    rng, engine, written = random.Random(name), solver(), 0
    for _ in range(8):
        game = ff.Game(variant, position=open_game(variant, rng, rng.randrange(3, 14)).position)
        result = engine.solve(game, ff.Limit(nodes=200_000), weak=True).result
        if result in ("win", "loss"):
            proof = ff.proofs.write(game, path, engine)
            claim, moves = read(path)
            assert (
                proof.winner == claim["winner"] == (game.turn if result == "win" else 3 - game.turn)
            )
            assert plain_check(claim, moves) == (len(moves), proof.longest)
            assert (ff.proofs.verify(path), proof.positions) == (proof, len(moves))
            written += 1
    assert written


def test_the_checker_agrees_with_a_plain_one_on_each_change_of_a_move(small, path):
    claim, moves = small
    verdicts = set()
    for position in moves:
        for move in ff.Game(SMALL, position=position).legal_moves():
            changed = {**moves, position: move.token}
            path.write_text(text_of(claim, changed))
            expected = plain_check(claim, changed)
            verdicts.add(expected is None)
            if expected is None:
                error = refusal(path)
                assert error.position in str(error)
            else:
                proof = ff.proofs.verify(path)
                assert (proof.positions, proof.longest) == expected
    assert verdicts == {True, False}


def test_each_missing_line_is_named(small, path):
    claim, moves = small
    for position in moves:
        rest = {each: move for each, move in moves.items() if each != position}
        error = refusal(path, text_of(claim, rest))
        assert error.position == position
        assert f"'{position}' has no move in the proof" in str(error)


def test_the_order_of_the_lines_and_unused_ones_do_not_matter(small, path):
    claim, moves = small
    proof = ff.proofs.verify(path)
    other = {"..../..../o.o. x": "1", **dict(reversed(moves.items()))}
    path.write_text("\ufeff" + text_of(claim, other).replace("\n", "\r\n\r\n"), encoding="utf-8")
    assert ff.proofs.verify(path) == proof


def claim_of(variant, position, winner=1):
    return {"format": 1, "variant": variant, "position": position, "winner": winner}


@pytest.mark.parametrize(
    ("variant", "position", "move", "failing", "cause"),
    [
        ("classic:size=3x2,connect=3", "oo./xx. x", "1", None, "does not allow the move 1"),
        ("classic:size=3x2,connect=3", "oo./xx. x", "pop1", None, "not a move of classic"),
        ("classic:size=3x2,connect=3", "o../xx. o", "3", None, "has the loser to move"),
        ("popout:size=3x2,connect=3", "o../xoo x", "pop1", ".../ooo o", "win for the other player"),
        ("popout:size=2x2,full=choice", "xo/ox x", "draw", "xo/ox o", "is a draw"),
        ("classic:size=3x3", "xo./oxo/oxx x", "3", "xox/oxo/oxx o", "is a draw"),
    ],
)
def test_a_wrong_move_is_refused_with_its_position(path, variant, position, move, failing, cause):
    error = refusal(path, text_of(claim_of(variant, position), {position: move}))
    assert (error.position, error.line, error.kind) == (failing or position, 2, "proof")
    assert cause in str(error)
    assert f"'{position}'" in str(error)


def test_a_cycle_is_refused(path):
    """Every position has a move and none loses, but nobody can make a line."""
    variant, start = "popout:size=2x3", "../../.o x"
    moves, waiting = {}, [start]
    while waiting:
        game = ff.Game(variant, position=waiting.pop())
        if game.position not in moves and game.outcome is None:
            moves[game.position] = game.legal_moves()[-1].token
            game.play(moves[game.position])
            waiting += [after(game, move).position for move in game.legal_moves()]
    error = refusal(path, text_of(claim_of(variant, start), moves))
    assert f"'{error.position}' comes again, so play can go round a cycle" in str(error)


def test_a_cut_off_end_is_refused_with_a_missing_position(small, path):
    whole = path.read_bytes()
    for end in range(whole.index(b"\n"), len(whole) - 1, 37):
        error = refusal(path, whole[:end])
        assert error.position in small[1]
        assert ("cut off" in str(error)) == (whole[end - 1] not in b"}\n")
    packed, path = gzip.compress(whole), path.with_suffix(".gz")
    errors = [refusal(path, packed[:end]) for end in range(2, len(packed))]
    assert all("cut off" in str(error) for error in errors)
    assert errors[-30].position in small[1]


CLAIM = json.dumps(claim_of("classic", ff.Game().position)) + "\n"


@pytest.mark.any_module
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", ":1: the first line of a proof is"),
        ("4453\n", ":1: the first line of a proof is"),
        (CLAIM.replace('"format": 1', '"format": 2'), ":1: this proof has format 2"),
        (CLAIM.replace('"winner": 1', '"winner": 0'), ":1: the first line"),
        (CLAIM.replace('"winner": 1', '"winner": true'), ":1: the first line"),
        (CLAIM.replace("classic", "quatro"), ":1: proofs are for the disc games"),
        (CLAIM.replace("classic", "chess"), "'chess'"),
        (CLAIM.replace("classic", "classic:size=4x4"), ":1: bad position"),
        (CLAIM + "no\n", ":2: this line is not JSON"),
        (CLAIM + "[" * 999 + "\n", ":2: this line is not JSON"),
        (CLAIM + '{"position": "x", "move": 4}\n', ":2: each line after the first"),
        (CLAIM + '{"position": "\\udc80", "move": "4"}\n', ":2: bad position"),
        (CLAIM + proof_lines.move_line(ff.Game().position, "4") * 2, "has a move, on line 2"),
        (CLAIM + " " * 10**6, ":2: a line of a proof has at most 1000 characters"),
        (gzip.compress(CLAIM.encode()), "gzipped under a name with .gz"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_malformed_file_is_refused(path, content, cause):
    assert cause in str(refusal(path, content))


@pytest.mark.any_module
def test_a_damaged_or_endless_gzip_is_refused(small, path, monkeypatch):
    packed, path = gzip.compress(path.read_bytes()), path.with_suffix(".gz")
    assert "not a sound gzip" in str(refusal(path, packed[:-8] + bytes(8)))
    assert "not a sound gzip" in str(refusal(path, CLAIM))
    monkeypatch.setattr(proof_lines, "MOST_POSITIONS", 1000)
    error = refusal(path, gzip.compress(CLAIM.encode() + b"\n" * 10**6))
    assert (error.kind, error.line) == ("limit", 1002)


def test_the_limit_on_size_is_exact_for_writing_and_reading(small, path, monkeypatch):
    size, before = len(small[1]), path.read_bytes()
    monkeypatch.setattr(proof_lines, "MOST_POSITIONS", size)
    assert ff.proofs.write(ff.Game(SMALL), path, solver()) == ff.proofs.verify(path)
    monkeypatch.setattr(proof_lines, "MOST_POSITIONS", size - 1)
    with pytest.raises(ff.ProofError, match=f"too large: a proof holds at most {size - 1} pos"):
        ff.proofs.write(ff.Game(SMALL), path, solver())
    assert ([*path.parent.iterdir()], path.read_bytes()) == ([path], before)
    assert f"at most {size - 1} lines" in str(refusal(path))


def test_the_checker_bounds_the_positions_that_it_holds(small):
    batches = iter([[(2, *each) for each in small[1].items()]])
    with pytest.raises(ff.ProofError, match="too large: play reaches more than 3 positions"):
        core.check_proof(ff.Game(SMALL).native, 1, 1, lambda: next(batches))


class Dawdler(ff.Solver):
    """Asked for the result alone, it advises the slowest win, which can go round a cycle."""

    hurried = 0
    can_hurry = True

    def solve_many(self, *_, **__):
        return [ff.Evaluation()]  # no short search succeeds

    def solve(self, game, limit=None, weak=False):
        self.hurried += not weak
        wins = [each for each in self.score_moves(game).values() if each.result == "win"]
        return (min if self.can_hurry and not weak else max)(wins, key=lambda each: each.distance)


def test_advice_that_goes_round_a_cycle_still_gives_a_proof(path):
    game, engine = ff.Game(SMALL), Dawdler(1, 16)
    proof = ff.proofs.write(game, path, engine)
    assert engine.hurried > 0
    assert ff.proofs.verify(path) == proof
    engine.can_hurry = False
    with pytest.raises(ff.ProofError, match="advised moves go round a cycle at '"):
        ff.proofs.write(game, path, engine)


@pytest.mark.parametrize(
    ("action", "cause"), [(1, "do not win"), (-1, "not legal"), (0, "not legal"), (9, "not legal")]
)
def test_bad_advice_is_refused(action, cause):
    game = ff.Game("classic:size=3x2", position="x.o/o.x x")
    with pytest.raises(ff.ProofError, match=cause):
        core.build_proof(game.native, 1, 100, lambda *_: action, print)


def test_a_finished_game_needs_no_moves(path):
    proof = ff.proofs.write(ff.Game("classic", "1212121"), path)
    assert (proof.winner, proof.positions, proof.longest) == (1, 0, 0)
    assert ff.proofs.verify(path) == proof
    assert "win for the other" in str(refusal(path, path.read_text().replace(": 1}", ": 2}")))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--variant", "classic:size=4x4"], "'..../..../..../.... x' is a draw"),
        (["--variant", "classic:size=2x2", "1122"], "is a draw"),
        (["--variant", "quatro", "--seed", 1], "proofs are for the disc games"),
        (["--variant", "popout", "1 2 pop1 pop2"], "has stood twice"),
        (["--variant", "popout", "--nodes", 10], "was not solved within the limit"),
    ],
)
def test_what_has_no_proof_is_refused_by_name(cli, path, arguments, cause):
    ran = cli("solve", *arguments, "--proof", path)
    assert (ran.status, cause in ran.err) == (1, True), ran.err
    assert not [*path.parent.iterdir()]


@pytest.mark.parametrize("name", ["mine.jsonl", "mine.jsonl.gz"])
@pytest.mark.parametrize(
    "content", [b"4455\n", b'{"moves": "4455"}\n', b"\xff\x00", gzip.compress(b"4455\n", mtime=0)]
)
def test_another_file_is_never_replaced(cli, file_of, name, content):
    mine = file_of(content, name)
    ran = cli("solve", "4455", "--proof", mine)
    assert (ran.status, ran.out, f"{mine}: this file is not a proof" in ran.err) == (1, "", True)
    with pytest.raises(ff.ProofError, match="not a proof"):
        ff.proofs.write(ff.Game("classic", "4455"), mine)
    assert mine.read_bytes() == content


@pytest.mark.parametrize("name", ["win.jsonl", "win.jsonl.gz"])
def test_an_empty_file_or_a_proof_is_replaced(cli, file_of, name):
    path = file_of("", name)
    for moves in ("4455", "44553"):
        assert cli("solve", moves, "--proof", path).status == 0
        assert ff.proofs.verify(path).position == ff.Game("classic", moves).position


def test_a_batch_has_no_proof(cli, path):
    ran = cli("solve", "--pons", "--proof", path)
    assert (ran.status, "--proof is for one position" in ran.err) == (2, True)


def test_a_stopped_solver_writes_nothing(path):
    class Stopping(ff.Solver):
        def solve(self, game, *rest):
            if game.position != ff.Game(SMALL).position:
                self.stop()
            return super().solve(game, *rest)

    with pytest.raises(ff.ProofError, match="stopped"):
        ff.proofs.write(ff.Game(SMALL), path, Stopping(1, 1))
    assert not [*path.parent.iterdir()]


def test_ctrl_c_ends_a_proof_and_leaves_no_file(path):
    with pytest.raises(KeyboardInterrupt), signal_after(0.3, signal.default_int_handler):
        ff.proofs.write(ff.Game(), path, solver())
    assert not [*path.parent.iterdir()]


def test_the_commands_on_a_loss_for_the_mover(cli, path):
    solved = cli("solve", "44553", "--json", "--proof", path)
    assert (solved.status, json.loads(solved.out)["result"]) == (0, "loss")
    position = ff.Game("classic", "44553").position
    assert read(path)[0] == claim_of("classic", position)
    assert json.loads(cli("verify", path, "--json").out) == {
        "variant": "classic",
        "position": position,
        "winner": 1,
        "positions": 7,
        "longest": 2,
    }
    path.write_text(path.read_text().partition("\n")[0])
    ran = cli("verify", path)
    assert (ran.status, ran.out, "has no move in the proof" in ran.err) == (1, "", True)


def test_the_first_player_wins_power_up(cli, tmp_path):
    path = tmp_path / "powerup.jsonl.gz"
    solved = cli("solve", "--variant", "powerup", "--weak", "--threads", 1, "--proof", path)
    assert solved.status == 0, solved.err
    ran = cli("verify", path)
    assert ran.out.startswith(f"The proof holds: x wins powerup from {ff.Game('powerup').position}")
    # Without the preference for quick wins, the strategy is over twenty times as large.
    assert len(gzip.decompress(path.read_bytes()).splitlines()) < 100_000
