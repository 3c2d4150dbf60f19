"""Slow, obvious answers to both questions. It shares no code with the engine.

A board here is a list of lists of tiles that are already folded.
"""

import functools
import itertools
import math

OFFSETS = {
    "orthogonal": [(0, 1), (1, 0), (0, -1), (-1, 0)],
    "diagonal": [(1, 1), (1, -1), (-1, 1), (-1, -1)],
    "king": [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c],
    "knight": [(r, c) for r in range(-2, 3) for c in range(-2, 3) if abs(r * c) == 2],
}


def cells_of(board):
    return [(row, col) for row in range(len(board)) for col in range(len(board[0]))]


def neighbours(board, cell, moves, reach, wrap):
    rows, cols, landed = len(board), len(board[0]), set()
    for down, right in OFFSETS[moves] if isinstance(moves, str) else moves:
        for times in range(1, reach + 1):
            row, col = cell[0] + down * times, cell[1] + right * times
            if wrap or (0 <= row < rows and 0 <= col < cols):
                landed.add((row % rows, col % cols))
    return sorted(landed - {cell})


def rest_after(tile, word):
    """What is left of the word once the tile is laid on its start, or None."""
    if tile == "?":
        return word[1:]
    return word[len(tile) :] if tile != "#" and word.startswith(tile) else None


def walks(board, word, moves="orthogonal", reach=1, wrap=False, reuse=True):
    """Every sequence of cells that spells the word, in lexicographic order."""

    def extend(path, options, rest):
        for cell in options:
            left = rest_after(board[cell[0]][cell[1]], rest)
            if left is None or (cell in path and not reuse):
                continue
            if left:
                yield from extend((*path, cell), neighbours(board, cell, moves, reach, wrap), left)
            else:
                yield (*path, cell)

    return extend((), cells_of(board), word)


def count_walks(board, word, moves="orthogonal", reach=1, wrap=False):
    beside = functools.cache(lambda cell: neighbours(board, cell, moves, reach, wrap))

    @functools.cache
    def ways(cell, rest):
        left = rest_after(board[cell[0]][cell[1]], rest)
        if not left:
            return int(left == "")
        return sum(ways(following, left) for following in beside(cell))

    return sum(ways(cell, word) for cell in cells_of(board))


def spelled(board, rules):
    return [["qu" if tile == "q" and rules.q_is_qu else tile for tile in row] for row in board]


def is_straight(board, path, wrap):
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b in itertools.pairwise(path)}
    if wrap:
        steps = {(down % len(board), right % len(board[0])) for down, right in steps}
    return len(steps) <= 1


def paths(board, word, rules):
    if not rules.min_length <= len(word) <= (rules.max_length or len(word)):
        return []
    every = walks(spelled(board, rules), word, rules.moves, rules.reach, rules.wrap, rules.reuse)
    return [path for path in every if not rules.straight or is_straight(board, path, rules.wrap)]


def points(board, word, path, rules, bonuses):
    reached = [length for length in rules.points if length <= len(word)]
    total = rules.points[max(reached)] if reached else 0
    total += rules.extra_points * max(0, len(word) - max(rules.points, default=0))
    tiles, values = spelled(board, rules), rules.letter_values or {}
    letters = sum(
        sum(values.get(letter, 0) for letter in tiles[row][col])
        * {"DL": 2, "TL": 3}.get(bonuses.get((row, col)), 1)
        for row, col in path
    )
    return total + letters * math.prod({"DW": 2, "TW": 3}.get(bonuses.get(c), 1) for c in path)


def solve(board, words, rules, bonuses):
    """Each word on the board: its best points, and all its paths."""
    every = {word: paths(board, word, rules) for word in words}
    return {
        word: (max(points(board, word, path, rules, bonuses) for path in found), found)
        for word, found in every.items()
        if found
    }
