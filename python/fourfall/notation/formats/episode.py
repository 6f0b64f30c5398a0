"""Kaggle ConnectX episodes, whose columns count from 0."""

from __future__ import annotations

import itertools
import string
from typing import Any

from fourfall.errors import NotationError
from fourfall.notation.draft import Draft
from fourfall.notation.tags import DRAW, win_for

_FORFEITS = ("INVALID", "ERROR", "TIMEOUT")


def is_episode(value: dict[str, Any]) -> bool:
    return isinstance(value.get("steps"), list) and "configuration" in value


def _status(agent: dict[str, Any]) -> str:
    return str(agent["status"]).strip().upper()


def _whole(number: object) -> int:
    return int(str(number).removesuffix(".0"))


def _moves(steps: list[Any], rewards: list[Any]) -> list[str]:
    """Letters, because they mean the same whatever the base of the rest of the input."""
    moves = []
    for number, (before, step) in enumerate(itertools.pairwise(steps), 1):
        # The idle agent shows an action too, so only the step before tells who moved.
        mover = list(map(_status, before)).index("ACTIVE")
        if _status(step[mover]) in _FORFEITS or (
            number == len(steps) - 1
            and rewards[mover] is None
            and any(each is not None for each in rewards)
        ):
            break
        column = _whole(step[mover]["action"])
        if not 0 <= column < 16:
            raise NotationError(f"step {number} plays the action {column}, which is not a column")
        moves.append(string.ascii_lowercase[column])
    return moves


def _result_tags(rewards: list[Any], finished: bool) -> dict[str, str]:
    first, second = rewards
    if not finished or (first is None and second is None):
        return {}
    if first is None or second is None:
        return {"Result": win_for(2 if first is None else 1, 2), "Termination": "forfeit"}
    lead = float(first) - float(second)
    return {"Result": DRAW if lead == 0 else win_for(1 if lead > 0 else 2, 2)}


def episode_draft(line: int, episode: dict[str, Any]) -> Draft:
    try:
        steps, setup, info = episode["steps"], episode["configuration"], episode.get("info") or {}
        rewards = episode.get("rewards") or [agent["reward"] for agent in steps[-1]]
        size = f"{_whole(setup.get('columns', 7))}x{_whole(setup.get('rows', 6))}"
        tags = {"Variant": f"classic:size={size},connect={_whole(setup.get('inarow', 4))}"}
        for seat, team in enumerate(info.get("TeamNames") or (), 1):
            tags[f"Player{seat}"] = str(team)
        if "EpisodeId" in info:
            tags["EpisodeId"] = str(info["EpisodeId"])
        tags |= _result_tags(
            rewards, finished=all(_status(agent) != "ACTIVE" for agent in steps[-1])
        )
        return Draft(line, " ".join(_moves(steps, rewards)), tags)
    except NotationError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise NotationError(
            f"the Kaggle episode lacks the usual layout ({type(error).__name__}: {error})"
        ) from None
