//! A *tag* is a small number for a word with its points. It tells a repeated term from an anagram.

use rustc_hash::FxHashMap;

use super::problem::Problem;
use crate::cpu::prefetch;
use crate::lexicon::trie::{Link, WordId};
use crate::scoring::{Points, Worth};

/// The points that words have on every board of a class.
pub type SurePoints = FxHashMap<WordId, Points>;

pub struct Tags<'a> {
    problem: &'a Problem,
    sure: &'a SurePoints,
    /// By tag. Zero is no tag.
    pub points: Vec<Points>,
    /// By word: its latest tag. By tag: the same word's one before it.
    latest: Vec<u32>,
    earlier: Vec<u32>,
}

impl<'a> Tags<'a> {
    pub fn new(problem: &'a Problem, sure: &'a SurePoints) -> Self {
        let latest = vec![0; problem.template.game.lexicon.trie.base_bound()];
        Self { problem, sure, points: vec![0], latest, earlier: vec![0] }
    }

    #[inline(always)]
    pub fn prefetch(&self, word: Link) {
        prefetch(&self.latest, word.base());
    }

    /// For what a word gets from a path beyond its sure points. `None` if that is nothing.
    #[inline]
    pub fn of(&mut self, word: Link, worth: Worth) -> Option<u32> {
        let game = &self.problem.template.game;
        let points = game.scorer.points(word, worth.points())?;
        let sure = (!self.sure.is_empty()).then(|| self.sure.get(&game.lexicon.trie.word(word)));
        let more = if self.problem.count { 1 } else { points }
            .saturating_sub(sure.flatten().copied().unwrap_or(0));
        (more > 0).then(|| self.find_or_add(word, more))
    }

    fn find_or_add(&mut self, word: Link, points: Points) -> u32 {
        let mut tag = self.latest[word.base()];
        while self.points[tag as usize] != points {
            if tag == 0 {
                tag = self.points.len() as u32;
                self.points.push(points);
                self.earlier.push(std::mem::replace(&mut self.latest[word.base()], tag));
                break;
            }
            tag = self.earlier[tag as usize];
        }
        tag
    }
}
