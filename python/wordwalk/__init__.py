"""Words on letter grids: which are there, and in how many ways one can be walked.

Examples
--------
>>> import wordwalk as ww
>>> ww.solve("ca/rt", ["cat", "cart", "tact"]).words
['cart', 'cat']
>>> ww.count_walks("KAKT/XEAS/YRWU/ZBQP", "BREAK")
3
"""

from . import _core
from ._board import Board
from ._dice import roll
from ._errors import BoardError, LexiconError, LimitError, NoBoardFound, RulesError
from ._game import kernel
from ._generate import generate
from ._lexicon import Lexicon
from ._optimize import optimize
from ._rules import Rules
from ._scores import Scores, score_boards
from ._search import Search
from ._solution import Match, Solution, solve
from ._walks import Walks, count_walks, walks

__version__: str = _core.VERSION

__all__ = [
    "Board",
    "BoardError",
    "Lexicon",
    "LexiconError",
    "LimitError",
    "Match",
    "NoBoardFound",
    "Rules",
    "RulesError",
    "Scores",
    "Search",
    "Solution",
    "Walks",
    "count_walks",
    "generate",
    "kernel",
    "optimize",
    "roll",
    "score_boards",
    "solve",
    "walks",
]
