//! Words' points, and a board's score and number of words.

use std::sync::Arc;

use super::finds::Finds;
use crate::lexicon::Lexicon;
use crate::lexicon::trie::{LONG, Link};
use crate::rules::Rules;
use crate::scoring::Points;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub score: Points,
    pub count: u64,
}

/// A count of one above a word's points, so that one addition does both; zero if it does not count.
/// No list has words enough for the points to carry into the count.
type Weight = u128;
const COUNT_SHIFT: u32 = 96;

pub struct Scorer {
    /// By a link's length tag.
    weights: [Weight; LONG as usize],
    lexicon: Arc<Lexicon>,
    rules: Arc<Rules>,
}

impl Scorer {
    pub fn new(lexicon: Arc<Lexicon>, rules: Arc<Rules>) -> Self {
        let weights = std::array::from_fn(|length| length_weight(&rules, length));
        Self { weights, lexicon, rules }
    }

    #[inline(always)]
    fn weight(&self, word: Link, worth: Points) -> Weight {
        let own = match self.weights.get(word.length_tag() as usize) {
            Some(&weight) => weight,
            None => self.long_weight(word),
        };
        own + if own == 0 { 0 } else { Weight::from(worth) }
    }

    #[cold]
    fn long_weight(&self, word: Link) -> Weight {
        length_weight(&self.rules, self.lexicon.trie.length_at(word))
    }

    /// A word's points on a path of this worth, or `None` if its length does not count.
    #[inline]
    pub fn points(&self, word: Link, worth: Points) -> Option<Points> {
        let Tally { score, count } = unpack(self.weight(word, worth));
        (count > 0).then_some(score)
    }

    /// Takes distinct words with their worths. A link to no word adds nothing.
    #[inline(always)]
    pub fn tally(&self, words: impl Iterator<Item = (Link, Points)>) -> Tally {
        unpack(words.map(|(word, worth)| self.weight(word, worth)).sum())
    }

    pub fn tally_finds(&self, finds: &Finds) -> Tally {
        self.tally(finds.words.iter().enumerate().map(|(index, &word)| (word, finds.worth(index))))
    }
}

fn length_weight(rules: &Rules, length: usize) -> Weight {
    match rules.counts(length) {
        true => 1 << COUNT_SHIFT | Weight::from(rules.length_points(length)),
        false => 0,
    }
}

#[inline(always)]
fn unpack(weight: Weight) -> Tally {
    let score = Points::try_from(weight % (1 << COUNT_SHIFT)).unwrap_or(Points::MAX);
    Tally { score, count: (weight >> COUNT_SHIFT) as u64 }
}
