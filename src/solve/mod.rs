//! Which words are on a board. Ordinary boards go to the [`engines`]. What they cannot take, and
//! whatever overflows them, goes to the `general` search: the scout if it can, or else the `flood`
//! and the [`trace`]r.

pub mod batch;
pub mod codebook;
pub mod engines;
mod flood;
mod general;
mod large;
pub mod solution;
pub mod solver;
pub mod tally;
mod terrain;
pub mod trace;

use std::sync::Arc;

use crate::board::Cell;
use crate::error::Result;
use crate::lexicon::Lexicon;
use crate::lexicon::trie::{Link, WordId};
use crate::rules::{LetterValues, Points, Rules};
use engines::{Kernel, Words};

/// A lexicon under some rules.
#[derive(Clone)]
pub struct Game {
    pub lexicon: Arc<Lexicon>,
    pub rules: Arc<Rules>,
    pub kernel: Kernel,
    letter_values: Option<LetterValues>,
}

impl Game {
    pub fn new(lexicon: Arc<Lexicon>, rules: Arc<Rules>, kernel: Kernel) -> Result<Self> {
        let values =
            rules.letter_values.as_ref().map(|given| LetterValues::new(given, &lexicon.fold));
        Ok(Self { letter_values: values.transpose()?, lexicon, rules, kernel })
    }

    /// The word that a kernel reached, if it counts.
    #[inline]
    fn found(&self, link: Link) -> Option<Found> {
        let (word, length) = (self.lexicon.trie.word(link), self.lexicon.trie.length_at(link));
        let found = || Found::new(word, length, self.plain_points(word, length), Vec::new());
        self.rules.counts(length).then(found)
    }

    /// Those of a kernel's words that count.
    fn counted(&self, words: Words) -> Vec<Found> {
        let links = words.links_or_zeros();
        let mut counted = Vec::with_capacity(links.len());
        counted.extend(links.filter(|&link| link != 0).filter_map(|link| self.found(link)));
        counted
    }

    /// A word's points on a path with no bonus and no wildcard.
    fn plain_points(&self, word: WordId, length: usize) -> Points {
        let letters =
            self.letter_values.as_ref().map(|values| values.sum(&self.lexicon.letters(word)));
        self.rules.length_points(length).saturating_add(letters.unwrap_or(0))
    }
}

/// A word on a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    pub word: WordId,
    /// In letters.
    pub length: u32,
    pub points: Points,
    /// Empty if it is to be traced when asked for.
    pub path: Vec<Cell>,
}

impl Found {
    pub fn new(word: WordId, length: usize, points: Points, path: Vec<Cell>) -> Self {
        Self { word, length: length as u32, points, path }
    }
}
