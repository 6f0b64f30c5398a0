"""Kaggle's episodes, from ConnectX and from the Game Arena. Their columns count from 0."""

from __future__ import annotations

import itertools
from typing import Any

from fourfall.errors import FourfallError, NotationError
from fourfall.notation.importers.move_a_line import open_spiel_variant
from fourfall.notation.raw_record import RawRecord
from fourfall.notation.tags import DRAW, win_for
from fourfall.notation.typed_moves import column_letters

_FORFEITS = ("INVALID", "ERROR", "TIMEOUT")
# What nearly every step holds, which can then be looked up.
_USUAL_MOVERS = {("ACTIVE", "INACTIVE"): 0, ("INACTIVE", "ACTIVE"): 1}
_DIGITS = {str(digit): digit for digit in range(10)}


def is_episode(value: dict[str, Any]) -> bool:
    return "configuration" in value and (
        isinstance(value.get("steps"), list) or ("rewards" in value and "info" in value)
    )


def _status(agent: dict[str, Any]) -> str:
    return str(agent["status"]).strip().upper()


def _whole(number: object) -> int:
    return int(str(number).removesuffix(".0"))


def _connectx_actions(steps: list[Any], rewards: list[Any]) -> list[int]:
    actions = []
    for number, (before, step) in enumerate(itertools.pairwise(steps), 1):
        # The idle agent shows an action too, so only the step before tells who moved.
        mover = _USUAL_MOVERS.get((before[0]["status"], before[-1]["status"]))
        if mover is None:
            mover = list(map(_status, before)).index("ACTIVE")
        agent = step[mover]
        if (agent["status"] != "INACTIVE" and _status(agent) in _FORFEITS) or (
            number == len(steps) - 1
            and rewards[mover] is None
            and any(each is not None for each in rewards)
        ):
            break
        actions.append(agent["action"])
    try:
        return list(map(_DIGITS.__getitem__, actions))
    except KeyError:
        return list(map(_whole, actions))


def _arena_actions(info: dict[str, Any], steps: list[Any]) -> list[int]:
    if "actionHistory" in info:
        return list(map(_whole, info["actionHistory"]))
    applied = ((agent.get("info") or {}).get("actionApplied") for step in steps for agent in step)
    return [_whole(action) for action in applied if action is not None]


def _result_tags(rewards: list[Any], finished: bool) -> dict[str, str]:
    first, second = rewards
    if not finished or (first is None and second is None):
        return {}
    if first is None or second is None:
        return {"Result": win_for(2 if first is None else 1, 2), "Termination": "forfeit"}
    lead = float(first) - float(second)
    return {"Result": DRAW if lead == 0 else win_for(1 if lead > 0 else 2, 2)}


def _raw_record(line: int, episode: dict[str, Any]) -> RawRecord:
    steps, setup, info = episode.get("steps"), episode["configuration"], episode.get("info") or {}
    last_step = steps[-1] if steps else [{"status": each} for each in episode.get("statuses", ())]
    rewards = episode.get("rewards") or [agent.get("reward") for agent in last_step]
    if "actionHistory" in info or any(name.startswith("openSpiel") for name in setup):
        name = setup.get("openSpielGameString") or setup.get("openSpielGameName", "connect_four")
        variant = open_spiel_variant(name, setup.get("openSpielGameParameters") or {})
        actions = _arena_actions(info, steps or [])
    else:
        size = f"{_whole(setup.get('columns', 7))}x{_whole(setup.get('rows', 6))}"
        variant = f"classic:size={size},connect={_whole(setup.get('inarow', 4))}"
        actions = _connectx_actions(episode["steps"], rewards)
    tags = {"Variant": variant}
    for seat, team in enumerate(info.get("TeamNames") or (), 1):
        tags[f"Player{seat}"] = str(team)
    if "EpisodeId" in info:
        tags["EpisodeId"] = str(info["EpisodeId"])
    tags |= _result_tags(rewards, finished=all(_status(agent) != "ACTIVE" for agent in last_step))
    return RawRecord(line, column_letters(actions), tags)


def read_episode(line: int, episode: dict[str, Any]) -> RawRecord:
    try:
        return _raw_record(line, episode)
    except FourfallError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise NotationError(
            f"the Kaggle episode lacks the usual layout ({type(error).__name__}: {error})"
        ) from None
