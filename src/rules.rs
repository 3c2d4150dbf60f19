//! What counts as a word and what it scores. Python checks and normalizes these values.

use rustc_hash::FxHashMap;

use crate::board::moves::MoveRule;
use crate::error::{Error, Result, quote};
use crate::lexicon::fold::Fold;

/// Points add and multiply with saturation; [`checked`] refuses what grew past `int64`.
pub type Points = u64;

pub fn checked(points: Points) -> Result<i64> {
    i64::try_from(points).map_err(|_| Error::score_overflow())
}

#[derive(Debug, Clone)]
pub struct Rules {
    pub min_length: usize,
    pub max_length: usize,
    /// From this length on, these points. Sorted.
    pub points: Vec<(usize, Points)>,
    pub extra_points: Points,
    pub letter_values: Option<Vec<(String, Points)>>,
    pub q_is_qu: bool,
    pub moves: MoveRule,
    pub reuse: bool,
    pub straight: bool,
}

impl Rules {
    #[inline]
    pub fn counts(&self, length: usize) -> bool {
        self.min_length <= length && length <= self.max_length
    }

    pub fn length_points(&self, length: usize) -> Points {
        let reached = self.points.partition_point(|&(from, _)| from <= length);
        let base = reached.checked_sub(1).map_or(0, |last| self.points[last].1);
        let beyond = length.saturating_sub(self.points.last().map_or(0, |&(from, _)| from));
        base.saturating_add(self.extra_points.saturating_mul(beyond as Points))
    }
}

/// The rules' letter values, with their keys folded as the lexicon folds.
#[derive(Debug, Clone)]
pub struct LetterValues(FxHashMap<char, Points>);

impl LetterValues {
    pub fn new(given: &[(String, Points)], fold: &Fold) -> Result<Self> {
        let mut values = FxHashMap::default();
        for (key, value) in given {
            let [letter] = fold.letters(key)[..] else {
                return Err(Error::Rules(format!(
                    "letter_values: {} folds to {}, which is not one letter; \
                     a tile is worth the sum of its letters",
                    quote(key),
                    quote(&fold.apply(key))
                )));
            };
            if values.insert(letter, *value).is_some_and(|other| other != *value) {
                return Err(Error::Rules(format!(
                    "letter_values: {} and another key both fold to {letter:?}, with different values",
                    quote(key)
                )));
            }
        }
        Ok(Self(values))
    }

    pub fn sum(&self, letters: &[char]) -> Points {
        letters.iter().filter_map(|letter| self.0.get(letter)).fold(0, |a, &b| a.saturating_add(b))
    }
}
