"""Slow, plain counterparts of the fast paths. They share no code with the searches."""

import copy
import itertools
import random
from collections import defaultdict

import fourfall as ff

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def cells_in_lines(cells, length):
    """The members of each run of `length` among a set of (row, column)."""
    runs = (
        {(row + i * down, column + i * across) for i in range(length)}
        for row, column in cells
        for down, across in DIRECTIONS
    )
    return set().union(*(run for run in runs if run <= cells))


def merit(value):
    result, distance = value
    return {"win": (2, -(distance or 0)), "draw": (1, 0), "loss": (0, distance or 0)}[result]


def final_value(game):
    winner = game.outcome.winner
    return ("draw", None) if winner is None else ("win" if winner == game.turn else "loss", 0)


def one_move_earlier(value, turn_passed):
    result, distance = value
    return OPPOSITE[result] if turn_passed else result, None if distance is None else distance + 1


def minimax_moves(game, memo):
    """Each move's (result, distance), in a game that cannot repeat. `memo` is for one variant."""
    values = {}
    for move in game.legal_moves():
        mover = game.turn
        game.play_action(move.action)
        values[move] = one_move_earlier(minimax(game, memo), game.turn != mover)
        game.undo()
    return values


def minimax(game, memo):
    position = game.position
    if position not in memo:
        memo[position] = (
            final_value(game)
            if game.outcome
            else max(minimax_moves(game, memo).values(), key=merit)
        )
    return memo[position]


def score_of(game, value):
    """Pascal Pons's score, from its definition."""
    result, distance = value
    if result == "draw":
        return 0
    cells = game.variant.columns * game.variant.rows
    discs_before_the_win = int((game.to_numpy() != 0).sum()) + distance - 1
    return (cells + 1 - discs_before_the_win) // 2 * (1 if result == "win" else -1)


def preferred(variant, moves):
    """The move nearest the centre, then of the lowest action."""

    def rank(move):
        digits = "".join(filter(str.isdigit, move.token))
        return abs(2 * int(digits) - variant.columns - 1) if digits else 99, move.action

    return min(moves, key=rank)


def wins_within(game, player, depth):
    """By playing every line in the game itself, so its history counts in full."""
    if game.outcome or not depth:
        return bool(game.outcome) and game.outcome.winner == player

    def after(action):
        game.play_action(action)
        wins = wins_within(game, player, depth - 1)
        game.undo()
        return wins

    return (any if game.turn == player else all)(map(after, game.legal_actions()))


class Retrograde:
    """The value of every position that the start of a small game can reach."""

    def __init__(self, variant):
        self.children = {}  # position: {move: (position or final value, whether the turn passes)}
        stack = [ff.Game(variant).position]
        while stack:
            position = stack.pop()
            if position in self.children:
                continue
            game = ff.Game(variant, position=position)
            mover = game.turn
            edges = self.children[position] = {}
            for move in game.legal_moves():
                game.play_action(move.action)
                edges[move] = (
                    final_value(game) if game.outcome else game.position,
                    game.turn != mover,
                )
                if game.outcome is None:
                    stack.append(game.position)
                game.undo()
        self._solve()

    def with_draws(self, positions):
        """The same game, in which a move into one of `positions` is a draw."""
        twin = copy.copy(self)
        twin.children = {
            position: {
                move: (("draw", None) if child in positions else child, passed)
                for move, (child, passed) in edges.items()
            }
            for position, edges in self.children.items()
        }
        twin._solve()
        return twin

    def _solve(self):
        self.values = defaultdict(lambda: ("draw", None))
        distance = 1
        while found := self._at_distance(distance):
            self.values.update(found)
            distance += 1

    def _at_distance(self, distance):
        best = (
            (position, max(self.move_values(position).values(), key=merit))
            for position in self.children
            if self.values[position][0] == "draw"
        )
        return {position: value for position, value in best if value[1] == distance}

    def move_values(self, position):
        return {
            move: one_move_earlier(self.values[child] if isinstance(child, str) else child, passed)
            for move, (child, passed) in self.children[position].items()
        }


def quatro_parts(position):
    """The trays and the hands of a Quatro position, as lists of lists of tiles."""
    trays, _, hands, *_ = position.split()
    return [
        [[] if tiles == "-" else tiles.split(",") for tiles in part.split("/")]
        for part in (trays, hands.removeprefix("hands="))
    ]


def quatro_has_line(trays):
    by_trait = defaultdict(set)
    for column, tiles in enumerate(trays):
        for row, tile in enumerate(tiles):
            by_trait[tile[0]].add((row, column))
            by_trait[tile[1]].add((row, column))
    return any(cells_in_lines(cells, 4) for cells in by_trait.values() if len(cells) >= 4)


def quatro_fits(trays, tile, tray):
    row = len(trays[tray])
    touched = [
        other
        for tiles in trays[max(0, tray - 1) : tray + 2]
        for other in tiles[max(0, row - 1) : row + 2]
    ]
    return row < 6 and (
        not touched or any(other[0] == tile[0] or other[1] == tile[1] for other in touched)
    )


def quatro_wins_with(trays, tile):
    """Whether the tile can make a line within one turn."""
    for tray in range(7):
        if not quatro_fits(trays, tile, tray):
            continue
        placed = [list(tiles) for tiles in trays]
        placed[tray] = (trays[tray][1:] if tile.endswith("p") else trays[tray]) + [tile]
        grids = [placed]
        if tile.endswith("s"):
            swaps = [(a, b) for a in range(7) for b in range(a)]
            grids = [
                [placed[{a: b, b: a}.get(index, index)] for index in range(7)] for a, b in swaps
            ]
        if any(map(quatro_has_line, grids)):
            return True
    return False


def check_quatro_games(variant, games, seed):
    """Plays at random, keeping its own account of every tile. Returns the number of moves."""
    tiles = (
        variant.partition("tiles=")[2].split(".")
        if "tiles=" in variant
        else [move.token[1:] for move in ff.Game(variant, chance="manual").legal_moves()]
    )
    rng, moves = random.Random(seed), 0
    for _ in range(games):
        game, bag = ff.Game(variant, chance="manual"), list(tiles)
        trays = [[]] * 7
        # At most 40 idle turns come between two of the 42 placements, and a turn has few moves.
        for _ in range(42 * 41 * 8):
            legal = game.legal_moves()
            if not legal:
                break
            token = rng.choice(legal).token
            if token[0] == "+":
                assert {move.token[1:] for move in legal} == set(bag)
                bag.remove(token[1:])
            elif token[0] in "-d":
                bag.append(token.removeprefix("discard:").removeprefix("-"))
            elif "p@" in token:
                bag += trays[int(token[-1]) - 1][:1]
            game.play(token)
            trays, hands = quatro_parts(game.position)
            assert sorted(itertools.chain(bag, *trays, *hands)) == sorted(tiles)
            moves += 1
        assert game.outcome is not None
        assert (game.outcome.reason == "line") == quatro_has_line(trays)
    return moves
