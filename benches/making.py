"""The workloads of `optimize`, `prove` and `generate`."""

from __future__ import annotations

import contextlib
import functools
import random
import statistics
from collections.abc import Callable

import numpy as np
import wordwalk as ww
from harness import LETTERS, timed

RECORDS = {
    "record-4x4": ("pers/latg/sine/ters", "score"),
    "record-count": ("geso/rntr/eaie/slps", "count"),
    "record-5x5": ("ligdr/manes/ietil/dsrac/sepes", "score"),
}


def record(name: str, words: ww.Lexicon, rounds: int) -> str:
    """From random starts, on one thread, to the value of ENABLE2K's best known board."""
    board, objective = RECORDS[name]
    known = ww.solve(board, words, "boggle")
    options = {
        "objective": objective,
        "target": getattr(known, objective),
        "seconds": 300,
        "progress": False,
    }
    search = functools.partial(ww.optimize, known.board.shape, words, "boggle", **options)
    times = sorted(timed(functools.partial(search, seed=seed))()[1] for seed in range(rounds))
    each = " ".join(f"{seconds:.1f}" for seconds in times)
    return f"{options['target']} in a median of {statistics.median(times):.1f} s ({each})"


PROOFS = {
    "proof-3x3": ("???/???/???", 500),
    "proof-middle": ("pers/l??g/s??e/ters", None),
    "proof-corners": ("?er?/latg/sine/?er?", None),
}


def proof(name: str, words: ww.Lexicon, rounds: int) -> str:
    template, at_least = PROOFS[name]
    run = timed(lambda: ww.prove(template, words, "boggle", at_least=at_least, progress=False))
    proofs, times = zip(*(run() for _ in range(rounds)), strict=True)
    return f"{proofs[0]} in a median of {statistics.median(times):.2f} s"


# The buckets of the published proofs: for corners, and for other cells.
CORNER_BUCKETS = ["aeiosuy", "bcdfghjklmnpqrtvwxz"]
BUCKETS = ["aeijou", "bcdfgmpqvwxz", "hklnrsty"]

# The number of rows, of classes, and the threshold.
CLASSES = {"proof-3x4-classes": (3, 50, 1500), "proof-4x4-classes": (4, 12, 3500)}


def classes(name: str, words: ww.Lexicon, rounds: int) -> str:
    """Random classes of the published proofs."""
    rows, count, at_least = CLASSES[name]
    rng, corners = random.Random(10 * rows + 4), {(0, 0), (0, 3), (rows - 1, 0), (rows - 1, 3)}
    choices = {cell: CORNER_BUCKETS if cell in corners else BUCKETS for cell in np.ndindex(rows, 4)}
    drawn = [{cell: rng.choice(own) for cell, own in choices.items()} for _ in range(count)]
    prove = functools.partial(
        ww.prove, (rows, 4), words, "boggle", at_least=at_least, progress=False
    )
    run = timed(lambda: sum(len(prove(tiles=tiles).top) for tiles in drawn))
    found, times = zip(*(run() for _ in range(rounds)), strict=True)
    return f"{found[0]} boards of {count} classes in a median of {statistics.median(times):.1f} s"


def order(name: str, seed: int) -> Callable[[], ww.Board]:
    common, rng = ww.Lexicon.english("common"), random.Random(seed)
    generate = functools.partial(ww.generate, seed=seed)
    if name == "make-answers":
        answers = ww.solve(ww.roll(seed=seed), common, "squaredle").words
        return lambda: generate((4, 4), common, "squaredle", include=answers)
    if name == "make-filled":
        return lambda: generate((9, 9), include=["".join(rng.choices(LETTERS, k=81))])
    if name == "make-empty":
        return lambda: generate((20, 20), None, ww.Rules(straight=True, min_length=3), max_words=0)
    if name == "make-range":
        return lambda: generate(
            (4, 4), None, "boggle", min_words=80, max_words=100, use_every_cell=True
        )
    side, count = {"make-search": (15, 20), "make-huge-search": (200, 2000)}[name]
    words = rng.sample([word for word in common if 3 <= len(word) <= side - 5], count)
    return lambda: generate((side, side), None, "word_search", include=words)


ORDERS = [
    f"make-{name}" for name in ("range", "answers", "filled", "empty", "search", "huge-search")
]


def generating(name: str, _: ww.Lexicon, rounds: int) -> str:
    """`generate` with built-in English, and a seed for each round."""
    times = []
    for seed in range(rounds):
        with contextlib.suppress(TimeoutError, ww.NoBoardFound):
            times.append(1000 * timed(order(name, seed))()[1])
    spread = f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"
    return f"{len(times)} of {rounds} made: {spread}"


RUNNERS = {
    **{name: functools.partial(record, name) for name in RECORDS},
    **{name: functools.partial(proof, name) for name in PROOFS},
    **{name: functools.partial(classes, name) for name in CLASSES},
    **{name: functools.partial(generating, name) for name in ORDERS},
}
