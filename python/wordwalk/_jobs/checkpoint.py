"""A search's progress, and its file. docs/making-boards.md describes the format."""

from __future__ import annotations

import dataclasses
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from .._input.arguments import FilePath
from .runners import Top

_FORMAT, _VERSION = "wordwalk checkpoint", 1


@dataclasses.dataclass
class Progress:
    """Runs are *settled* in the order of their numbers, so that no result depends on timing.

    `top` also has the boards of runs that are not. Doing such a run again adds nothing to it that
    an unbroken search would lack.
    """

    seed: int
    runs: int = 0
    evaluations: int = 0
    history: list[tuple[int, int]] = dataclasses.field(default_factory=list)
    top: Top = dataclasses.field(default_factory=list)


class Checkpoint:
    def __init__(self, path: FilePath, fingerprint: str, tiles: list[str]) -> None:
        self._path, self._fingerprint, self._tiles = Path(path), fingerprint, tiles

    def load(self, seed: int | None) -> Progress | None:
        try:
            data = json.loads(self._path.read_bytes())
            is_ours = data["format"] == _FORMAT and isinstance(data["version"], int)
        except FileNotFoundError:
            return None
        except (ValueError, TypeError, KeyError, RecursionError):
            is_ours = False
        if is_ours and data["version"] > _VERSION:
            raise self._refusal("was written by a later wordwalk")
        if not is_ours or data.pop("checksum", None) != _checksum(data):
            raise self._refusal("is damaged, or is no checkpoint")
        if (data["problem"], data["tiles"]) != (self._fingerprint, self._tiles):
            raise self._refusal("is for another template, word list, rules, objective or tiles")
        if seed not in (None, int(data["seed"], 16)):
            raise self._refusal("is for another seed")
        top = [(entry["value"], entry["cells"]) for entry in data["top"]]
        history = [(evaluations, value) for evaluations, value in data["history"]]
        return Progress(int(data["seed"], 16), data["runs"], data["evaluations"], history, top)

    def save(self, progress: Progress) -> None:
        data = {
            "format": _FORMAT,
            "version": _VERSION,
            "problem": self._fingerprint,
            "seed": format(progress.seed, "x"),
            "runs": progress.runs,
            "evaluations": progress.evaluations,
            "history": progress.history,
            "tiles": self._tiles,
            "top": [{"value": value, "cells": cells} for value, cells in progress.top],
        }
        # Replaced only once the new one is whole and on the disk.
        fresh = self._path.with_name(f"{self._path.name}.wordwalk-new")
        with open(fresh, "w", encoding="utf-8") as file:
            file.write(json.dumps({**data, "checksum": _checksum(data)}) + "\n")
            file.flush()
            os.fsync(file.fileno())
        os.replace(fresh, self._path)

    def _refusal(self, cause: str) -> ValueError:
        return ValueError(f"the checkpoint {self._path} {cause}; it is left as it is")


def _checksum(data: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
