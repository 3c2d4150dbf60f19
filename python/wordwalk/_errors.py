"""The exceptions. The Rust core raises these same classes."""


class BoardError(ValueError):
    """A board cannot be read.

    Examples
    --------
    >>> ww.Board("abcde")
    Traceback (most recent call last):
    wordwalk.BoardError: 5 cells do not make a square; separate the rows with /, or pass shape=
    """

    __module__ = "wordwalk"


class LexiconError(ValueError):
    """A word list or a fold cannot be read.

    Examples
    --------
    >>> ww.Lexicon.english("tiny")
    Traceback (most recent call last):
    wordwalk.LexiconError: unknown size 'tiny'; use full, common or wide
    """

    __module__ = "wordwalk"


class RulesError(ValueError):
    """Rules make no sense, by themselves or on the board given.

    Examples
    --------
    >>> ww.Rules(reach=0)
    Traceback (most recent call last):
    wordwalk.RulesError: reach must be at least 1, not 0
    """

    __module__ = "wordwalk"


class NoBoardFound(ValueError):
    """It is plain that no board can meet a request.

    Examples
    --------
    >>> ww.generate((2, 2), include=["horse"])
    Traceback (most recent call last):
    wordwalk.NoBoardFound: include: "horse" does not fit on this template
    """

    __module__ = "wordwalk"


class LimitError(ValueError):
    """An input, a table or a score is too large.

    Examples
    --------
    >>> ww.Board([["antidisestablishment"]])
    Traceback (most recent call last):
    wordwalk.LimitError: the tile "antidisestablishment" has over 16 letters
    """

    __module__ = "wordwalk"
