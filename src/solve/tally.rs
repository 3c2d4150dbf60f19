//! A board's score and number of words.

use super::engines::{MAX_HITS, Words};
use super::{Found, Game};
use crate::lexicon::trie::{ID_BITS, LONG};
use crate::rules::Points;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub score: Points,
    pub count: u64,
}

impl Tally {
    pub fn of(words: &[Found]) -> Self {
        let score = words.iter().map(|found| found.points).fold(0, Points::saturating_add);
        Self { score, count: words.len() as u64 }
    }
}

/// By a link's length tag: the word's points above a count of one, so that one addition does both.
pub struct Weights([u64; LONG as usize + 1]);

const COUNT_BITS: u32 = MAX_HITS.ilog2() + 1;

impl Weights {
    /// `None` unless the tag says it all, and no sum can overflow.
    pub fn new(game: &Game) -> Option<Self> {
        let rules = &game.rules;
        let weight = |length| match rules.counts(length) {
            true => rules.length_points(length).saturating_mul(1 << COUNT_BITS) | 1,
            false => 0,
        };
        let weights = std::array::from_fn(weight);
        let long_words_alike =
            (LONG as usize..=game.lexicon.longest).all(|n| weight(n) == weight(LONG as usize));
        let small = weights.iter().all(|weight| weight.leading_zeros() >= COUNT_BITS);
        (game.letter_values.is_none() && long_words_alike && small).then_some(Self(weights))
    }

    pub fn tally(&self, words: Words) -> Tally {
        let sum: u64 = words.links_or_zeros().map(|link| self.0[(link >> ID_BITS) as usize]).sum();
        Tally { score: sum >> COUNT_BITS, count: sum % (1 << COUNT_BITS) }
    }
}
