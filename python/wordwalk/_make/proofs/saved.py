"""A proof's progress, and its form in a checkpoint. docs/proofs.md describes that."""

from __future__ import annotations

import dataclasses
from typing import NamedTuple, TypeAlias

from ..._input.arguments import FilePath
from ..._jobs.checkpoint import Checkpoint, Format
from ..problem import Problem

# By cell to fill: the tiles that it may have. It stands for every board drawn from them.
Class: TypeAlias = list[list[int]]

_FORMAT = Format("wordwalk proof", [])


class Piece(NamedTuple):
    """Some undecided boards of a part."""

    part: int
    tiles: Class


@dataclasses.dataclass
class Progress:
    at_least: int
    # What the numbers in the other fields stand for.
    tiles: list[str]
    # By cell to fill.
    buckets: list[list[list[int]]]
    # Every part before this one is decided, but for the pieces.
    next_part: int = 0
    pieces: dict[int, Piece] = dataclasses.field(default_factory=dict)
    # By the tiles of the cells to fill.
    found: dict[tuple[int, ...], int] = dataclasses.field(default_factory=dict)
    parts_ended: int = 0
    seconds: float = 0


def checkpoint_for(path: FilePath, problem: Problem) -> Checkpoint:
    return Checkpoint(path, _FORMAT, problem.parts())


def load(checkpoint: Checkpoint, at_least: int | None) -> Progress | None:
    if (data := checkpoint.load()) is None:
        return None
    if at_least not in (None, data["at_least"]):
        raise checkpoint.refusal(f"is for at_least={data['at_least']}")
    data["pieces"] = {number: Piece(**piece) for number, piece in enumerate(data["pieces"])}
    data["found"] = {tuple(entry["cells"]): entry["value"] for entry in data["found"]}
    return Progress(**{field.name: data[field.name] for field in dataclasses.fields(Progress)})


def save(checkpoint: Checkpoint, progress: Progress) -> None:
    pieces = [piece._asdict() for piece in progress.pieces.values()]
    found = [{"value": value, "cells": cells} for cells, value in progress.found.items()]
    checkpoint.save({**vars(progress), "pieces": pieces, "found": found})
