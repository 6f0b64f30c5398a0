"""A JSON object from the page, whose fields are checked as they are read."""

from __future__ import annotations

import json
from typing import TypeVar

from fourfall.errors import NotationError

_Field = TypeVar("_Field")

# The most items in any list: the moves of a line, or the nodes of a tree.
MOST_ITEMS = 20_000


def _checked(value: object, kind: type[_Field], name: str) -> _Field:
    if type(value) is not kind:  # not isinstance, for which True is an int
        raise NotationError(f"{name} must be {kind.__name__}, not {type(value).__name__}")
    return value


class Message:
    """A request's fields. One of the wrong type raises `NotationError`."""

    def __init__(self, fields: object) -> None:
        self._fields = _checked(fields, dict, "a request")

    @classmethod
    def parse(cls, text: str | bytes) -> Message:
        try:
            return cls(json.loads(text))
        except NotationError:
            raise
        except (ValueError, RecursionError) as error:
            raise NotationError(f"a request must be JSON ({error})") from None

    def required(self, name: str, kind: type[_Field]) -> _Field:
        return _checked(self._fields.get(name), kind, name)

    def optional(self, name: str, kind: type[_Field]) -> _Field | None:
        return None if self._fields.get(name) is None else self.required(name, kind)

    def items(self, name: str, kind: type[_Field]) -> list[_Field]:
        """A list, which is empty if the field is missing."""
        items = self.optional(name, list) or []
        if len(items) > MOST_ITEMS:
            raise NotationError(f"{name} has more than the limit of {MOST_ITEMS:,} items")
        return [_checked(item, kind, f"each of {name}") for item in items]
