//! Words' points, and a board's score and number of words.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::engines::bitset::MAX_HITS;
use super::finds::Finds;
use super::marks::Marks;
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

/// The same in one machine word, for a board of the bitset engine: the points above the count. The
/// points stop at a cap, so that the sum cannot wrap.
type SmallWeight = u64;
const POINTS_SHIFT: u32 = MAX_HITS.ilog2() + 1;
const CAP: Points = 1 << (u64::BITS - 2 * POINTS_SHIFT);

pub struct Scorer {
    /// By a link's length tag.
    weights: [Weight; LONG as usize],
    small_weights: [SmallWeight; LONG as usize + 1],
    lexicon: Arc<Lexicon>,
    rules: Arc<Rules>,
}

impl Scorer {
    pub fn new(lexicon: Arc<Lexicon>, rules: Arc<Rules>) -> Self {
        let weights: [Weight; _] = std::array::from_fn(|length| length_weight(&rules, length));
        let small_weights = std::array::from_fn(|tag| {
            let long = Tally { score: CAP, count: 1 };
            let Tally { score, count } = weights.get(tag).map_or(long, |&weight| unpack(weight));
            score.min(CAP) << POINTS_SHIFT | count
        });
        Self { weights, small_weights, lexicon, rules }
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

    /// Takes distinct words with their worths.
    #[inline(always)]
    pub fn tally(&self, words: impl Iterator<Item = (Link, Points)>) -> Tally {
        unpack(words.map(|(word, worth)| self.weight(word, worth)).sum())
    }

    /// Takes the hits of a board whose tiles have no values.
    #[inline(always)]
    pub fn tally_hits(&self, hits: &[Link], marks: &mut Marks) -> Tally {
        marks.clear();
        let mut is_new = marks.is_new();
        // A filter would be a coin toss.
        let weight = move |&hit: &Link| {
            self.small_weights[select_unpredictable(is_new(hit), hit.length_tag(), 0) as usize]
        };
        let sum: SmallWeight = hits.iter().map(weight).sum();
        if sum >> POINTS_SHIFT < CAP {
            return Tally { score: sum >> POINTS_SHIFT, count: sum % (1 << POINTS_SHIFT) };
        }
        marks.clear();
        let mut is_new = marks.is_new();
        self.tally(hits.iter().filter(|&&hit| is_new(hit)).map(|&word| (word, 0)))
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
