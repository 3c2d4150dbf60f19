//! What word searches and Strands share: their words are in capitals, and match just as they look.

use std::sync::Arc;

use crate::board::moves::MoveRule;
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::Lexicon;
use crate::lexicon::fold::Fold;
use crate::rules::Rules;
use crate::solve::game::Game;
use crate::solve::plan::Plan;

pub struct Entry {
    /// For messages.
    pub given: String,
    /// No other entry has the same.
    pub capitals: String,
}

pub struct Puzzle {
    pub board: Board,
    /// By entry.
    pub paths: Vec<Vec<Cell>>,
}

pub(super) fn lexicon<'a>(
    capitals: impl IntoIterator<Item = &'a str>,
    meter: &Meter,
) -> Result<Arc<Lexicon>> {
    Lexicon::of(capitals, Fold::named("none")?, meter).map(Arc::new)
}

/// Every word counts, by king moves.
pub(super) fn game(words: Arc<Lexicon>, straight: bool, plan: Plan) -> Result<Arc<Game>> {
    Game::new(words, Arc::new(Rules::of_moves(MoveRule { straight, ..MoveRule::king() })), plan)
}
