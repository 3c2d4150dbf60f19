"""Pickles: plain, versioned data behind one function whose name and place never change."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar


class Stored(ABC):
    __slots__ = ()

    # The first turns the class's data of version 1 into version 2, and so on. A change to
    # `_to_data` adds one, and a fixture.
    _migrations: ClassVar[Sequence[Callable[[dict[str, Any]], dict[str, Any]]]] = ()

    @abstractmethod
    def _to_data(self) -> dict[str, Any]:
        """Built-in values only, or other stored objects."""

    @classmethod
    @abstractmethod
    def _from_data(cls, data: dict[str, Any]) -> Stored: ...

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (type(self), 1 + len(self._migrations), self._to_data())


def load(kind: type[Stored], version: int, data: dict[str, Any]) -> Stored:
    if version > 1 + len(kind._migrations):
        raise ValueError(
            f"this {kind.__name__} was pickled by a later wordwalk; upgrade to read it"
        )
    for migrate in kind._migrations[version - 1 :]:
        data = migrate(data)
    return kind._from_data(data)
