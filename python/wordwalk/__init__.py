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
from ._errors import BoardError, LexiconError, LimitError, NoBoardFound, RulesError
from ._make.dice import roll
from ._make.generate import generate
from ._make.proofs.proof import Proof
from ._make.proofs.prove import prove
from ._make.puzzles.book import save_book
from ._make.puzzles.puzzle import Puzzle
from ._make.puzzles.strands import strands
from ._make.puzzles.word_search import word_search
from ._make.searches.optimize import optimize
from ._make.searches.search import Search
from ._model.board import Board
from ._model.game import kernel
from ._model.lexicon import Lexicon
from ._model.rules import Rules
from ._solve.covers import covers
from ._solve.match import Match
from ._solve.scores import Scores, score_boards
from ._solve.solution import Solution, solve
from ._solve.verdict import Verdict, check
from ._solve.walks import Walks, count_walks, walks

__version__: str = _core.VERSION

__all__ = [
    "Board",
    "BoardError",
    "Lexicon",
    "LexiconError",
    "LimitError",
    "Match",
    "NoBoardFound",
    "Proof",
    "Puzzle",
    "Rules",
    "RulesError",
    "Scores",
    "Search",
    "Solution",
    "Verdict",
    "Walks",
    "check",
    "count_walks",
    "covers",
    "generate",
    "kernel",
    "optimize",
    "prove",
    "roll",
    "save_book",
    "score_boards",
    "solve",
    "strands",
    "walks",
    "word_search",
]
