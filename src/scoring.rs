//! Points, and what the tiles along a path are worth.

use rustc_hash::FxHashMap;

use crate::error::{Error, Result, quote};
use crate::lexicon::fold::Fold;

/// Points add and multiply with saturation; [`checked`] refuses what grew past `int64`.
pub type Points = u64;

pub fn checked(points: Points) -> Result<i64> {
    i64::try_from(points).map_err(|_| Error::score_overflow())
}

/// What some tiles bring: the product of their word bonuses, and the sum of their values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth {
    pub factor: Points,
    pub sum: Points,
}

impl Worth {
    pub const NOTHING: Self = Self { factor: 1, sum: 0 };

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            factor: self.factor.saturating_mul(other.factor),
            sum: self.sum.saturating_add(other.sum),
        }
    }

    pub fn at_most(self, cap: Self) -> Self {
        Self { factor: self.factor.min(cap.factor), sum: self.sum.min(cap.sum) }
    }

    #[inline(always)]
    pub fn points(self) -> Points {
        self.sum.saturating_mul(self.factor)
    }
}

impl std::iter::Sum for Worth {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(worths: I) -> Self {
        worths.fold(Self::NOTHING, Self::and)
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
