"""A record as the page holds it, and back.

The page calls it a *study*: a variant, a start, tags and a tree of moves. The tree travels as a
flat list of nodes, each with the index of its parent. Node 0 is the start, and a node's first child
is its main line.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fourfall import core
from fourfall.errors import NotationError
from fourfall.game import Game
from fourfall.notation import Note, Record, Variation
from fourfall.render.board import layout_of
from fourfall.state import MASKED_MOVES
from fourfall.variant import Move, as_variant
from fourfall.web.message import MOST_ITEMS, Message


def _add_line(
    nodes: list[dict[str, Any]],
    parent: int,
    game: core.Game,
    moves: Sequence[Move],
    notes: Mapping[int, Note],
) -> None:
    """Adds a line and its variations under `parent`, whose position `game` is in."""
    for ply, move in enumerate(moves, 1):
        if len(nodes) >= MOST_ITEMS:
            raise NotationError(f"the board takes at most {MOST_ITEMS:,} moves in a record")
        note, player = notes.get(ply, Note()), game.turn
        index = len(nodes)
        nodes.append(
            {
                "parent": parent,
                "token": move.token,
                "player": player,
                "automatic": player == 0 and (move in MASKED_MOVES or not game.hidden_players),
                "glyphs": note.glyphs,
                "comments": note.comments,
            }
        )
        for variation in note.variations:
            first = len(nodes)
            _add_line(nodes, parent, game.copy(), variation.moves, variation.notes)
            if variation.moves and 0 in variation.notes:
                nodes[first]["preface"] = variation.notes[0].comments
        game.play(move.token)
        parent = index


def study_of(record: Record) -> dict[str, Any]:
    """The record as the page holds it."""
    game = record.main_line
    opening = record.notes.get(0, Note())
    nodes: list[dict[str, Any]] = [{"glyphs": opening.glyphs, "comments": opening.comments}]
    start = game.native.copy()
    start.rewind(0)
    _add_line(nodes, 0, start, record.moves, record.notes)
    return {
        "variant": str(game.variant),
        "position": game.start_position,
        "players": game.variant.players,
        "layout": layout_of(game.variant),
        "tags": record.other_tags(),
        # The result of a game that ended off the board, as by resignation.
        "result": None if game.outcome else record.result,
        "nodes": nodes,
    }


@dataclass
class _Node:
    move: Move
    fields: Message
    children: list[_Node] = field(default_factory=list)


def _note(fields: Message) -> Note:
    return Note(fields.items("glyphs", int), fields.items("comments", str))


def _line(first: _Node, alternatives: list[_Node], opening: Note, depth: int) -> Variation:
    """The line that starts with `first` and follows each node's first child."""
    if depth > core.MAX_VARIATION_DEPTH:
        raise NotationError(f"variations are nested deeper than {core.MAX_VARIATION_DEPTH}")
    line = Variation(notes={0: opening})
    choices = [first, *alternatives]
    while choices:
        node, note = choices[0], _note(choices[0].fields)
        for other in choices[1:]:
            preface = Note(comments=other.fields.items("preface", str))
            note.variations.append(_line(other, [], preface, depth + 1))
        line.moves.append(node.move)
        line.notes[len(line.moves)] = note
        choices = node.children
    line.notes = {ply: note for ply, note in line.notes.items() if note != Note()}
    return line


def record_of(study: Message) -> Record:
    """The record of a study that the page has sent."""
    variant = as_variant(study.required("variant", str))
    moves = {move.token: move for move in variant.moves + MASKED_MOVES}
    root, *rest = map(Message, study.items("nodes", dict) or [{}])
    children: list[list[_Node]] = [[]]
    for fields in rest:
        parent, token = fields.required("parent", int), fields.required("token", str)
        if token not in moves or not 0 <= parent < len(children):
            raise NotationError(f"node {len(children)} is not a move that follows an earlier node")
        node = _Node(moves[token], fields)
        children[parent].append(node)
        children.append(node.children)
    main = Variation(notes={0: _note(root)})
    if children[0]:
        main = _line(children[0][0], children[0][1:], _note(root), 0)
    game = Game(variant, main.moves, position=study.optional("position", str), chance="manual")
    tags = study.optional("tags", dict) or {}
    if not all(isinstance(text, str) for text in tags.values()):
        raise NotationError("each tag must be text")
    if result := study.optional("result", str):
        tags["Result"] = result
    return Record.from_game(game, tags, main.notes)
