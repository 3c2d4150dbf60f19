"""Pickles: plain, versioned data behind one function whose name and place never change."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

VERSION = 1


class Stored(ABC):
    __slots__ = ()

    @abstractmethod
    def _to_data(self) -> dict[str, Any]:
        """Built-in values only, or other stored objects."""

    @classmethod
    @abstractmethod
    def _from_data(cls, data: dict[str, Any]) -> Stored: ...

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (type(self), VERSION, self._to_data())


def load(kind: type[Stored], version: int, data: dict[str, Any]) -> Stored:
    if version != VERSION:
        raise ValueError(
            f"this {kind.__name__} was pickled by a later wordwalk; upgrade to read it"
        )
    return kind._from_data(data)
