//! Everything that can go wrong. Each variant becomes one Python exception.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Board(String),
    #[error("{0}")]
    Lexicon(String),
    #[error("{0}")]
    Rules(String),
    #[error("{0}")]
    Limit(String),
    #[error("{0}")]
    Value(String),
    #[error("{0}")]
    NoBoard(String),
    /// Time ran out with this constraint still broken.
    #[error("no board was found within the timeout: {0}")]
    Unmet(String),
    #[error("the search did not finish within its timeout")]
    Timeout,
    #[error("interrupted")]
    Interrupted,
    /// An error in one board of a batch, with that board's index.
    #[error("board {0}: {1}")]
    InBatch(usize, Box<Error>),
}

impl Error {
    pub fn score_overflow() -> Self {
        Self::Limit("a score does not fit in 64 bits; use smaller points".into())
    }

    pub fn out_of_memory() -> Self {
        Self::Limit("the system has too little memory for this job".into())
    }

    /// Blames a board of a batch, unless the error is no fault of any board.
    pub fn in_batch(self, index: usize) -> Self {
        match self {
            Self::Timeout | Self::Interrupted => self,
            Self::InBatch(within, cause) => Self::InBatch(index + within, cause),
            _ => Self::InBatch(index, Box::new(self)),
        }
    }
}

/// Quotes users' text for a message: short, and with control characters escaped.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 24;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
