"""Random boards, rules and words, each made from one seed so that a failure can be replayed."""

import random

import reference
import wordwalk as ww

HANGUL = [chr(code) for code in range(0xAC00, 0xAC00 + 1500)]


def random_moves(rng):
    offsets = [(rng.randint(-3, 3), rng.randint(1, 3) * rng.choice([-1, 1])) for _ in range(3)]
    return {
        "moves": rng.choice([*reference.OFFSETS, "king", "orthogonal", [*offsets, (2, 0), (1, 0)]]),
        "reach": rng.choice([1, 1, 1, 2, 3, 7]),
        "wrap": rng.random() < 0.25,
    }


def random_rules(rng, letters):
    fields = {
        "min_length": rng.choice([1, 1, 2, 3]),
        "max_length": rng.choice([None, None, 3, 5]),
        "points": rng.choice([None, {1: 1}, {2: 7, 4: 2}, {3: 2**45}]),
        "extra_points": rng.choice([0, 0, 3]),
        "q_is_qu": rng.random() < 0.5,
        "reuse": rng.random() < 0.2,
        "straight": rng.random() < 0.2,
    }
    if rng.random() < 0.3:
        fields["letter_values"] = {letter: rng.randint(0, 9) for letter in letters[1:]}
    return ww.Rules(**fields, **(random_moves(rng) if rng.random() < 0.7 else {}))


def random_board(rng, letters, largest):
    tiles = list(letters) * 4
    tiles += ["#"] * rng.choice([0, 0, 2]) + ["?"] * rng.choice([0, 0, 0, 2])
    tiles += ["".join(rng.choices(letters, k=k)) for k in rng.choice([[], [2], [2, 2, 3]])]
    rows, cols = rng.randint(1, largest), rng.randint(1, largest)
    return [rng.choices(tiles, k=cols) for _ in range(rows)]


def wander(rng, board, letters, length, moves, reach, wrap):
    """The letters along a random walk, so that it may well be on the board."""
    cell, word = rng.choice(reference.cells_of(board)), ""
    while len(word) < length:
        tile = board[cell[0]][cell[1]]
        word += rng.choice(letters) if tile in "#?" else tile
        cell = rng.choice(reference.neighbours(board, cell, moves, reach, wrap) or [cell])
    return word


def random_game(seed):
    """A board, words, rules and bonuses. A third have an alphabet that needs escape symbols."""
    rng = random.Random(seed)
    wide = seed % 3 == 0
    letters = rng.sample(HANGUL, 6) if wide else list("quaetrsn"[: rng.randint(3, 8)])
    rules, board = random_rules(rng, letters), random_board(rng, letters, rng.choice([3, 5, 8, 18]))
    longest = 6 if rules.reach == 1 and len(letters) > 4 else 4
    moves = rules.moves, rules.reach, rules.wrap
    words = {wander(rng, board, letters, rng.randint(1, longest), *moves) for _ in range(25)}
    words |= {"".join(rng.choices(letters, k=rng.randint(1, 4))) for _ in range(10)}
    if wide:
        # It is there only to widen the alphabet.
        words.add("".join(HANGUL))
    cells = reference.cells_of(board) if rules.letter_values else []
    bonuses = {c: rng.choice(["DL", "TL", "DW", "TW"]) for c in cells if rng.random() < 0.2}
    return board, sorted(words), rules, bonuses if rng.random() < 0.7 else {}
