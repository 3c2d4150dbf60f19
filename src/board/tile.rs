//! What a tile can spell, where in a word, and what it is worth. Nothing else reads a tile's text.

use smallvec::SmallVec;

use super::{HOLE, WILDCARD};
use crate::lexicon::fold::{Fold, strip};
use crate::scoring::{LetterValues, Points};

/// A reading's index takes this many bits, which is enough for a tile of 16 letters.
pub const READING_BITS: u32 = 4;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Spelling {
    AnyLetter,
    /// Folded, and never empty.
    Letters(SmallVec<[char; 4]>),
}

impl Spelling {
    /// `None` for a hole.
    pub fn new(tile: &str, fold: &Fold, q_is_qu: bool) -> Option<Self> {
        let folded = match strip(tile) {
            HOLE => return None,
            WILDCARD => return Some(Self::AnyLetter),
            "q" if q_is_qu => fold.apply("qu"),
            "Q" if q_is_qu => fold.apply("QU"),
            tile => fold.apply(tile),
        };
        (!folded.is_empty()).then(|| Self::Letters(folded.chars().collect()))
    }

    /// The letters, unless any will do.
    #[inline]
    pub fn letters(&self) -> Option<&[char]> {
        match self {
            Self::AnyLetter => None,
            Self::Letters(letters) => Some(letters),
        }
    }

    /// How many letters of a word it covers.
    #[inline]
    pub fn span(&self) -> usize {
        self.letters().map_or(1, <[char]>::len)
    }

    #[inline]
    pub fn fits(&self, word: &[char], position: usize) -> bool {
        match self.letters() {
            None => position < word.len(),
            Some(letters) => {
                word.get(position) == letters.first()
                    && (letters.len() == 1 || word[position..].starts_with(letters))
            }
        }
    }
}

/// One way to read a tile.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Reading {
    pub spelling: Spelling,
    pub value: Points,
}

/// Where in a word a tile may stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Anywhere,
    Start,
    End,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tile {
    /// A hole has none.
    pub readings: SmallVec<[Reading; 1]>,
    pub place: Place,
}

impl Tile {
    pub fn new(text: &str, fold: &Fold, q_is_qu: bool, values: Option<&LetterValues>) -> Self {
        let reading = |spelling: Spelling| {
            let value = values.zip(spelling.letters()).map(|(values, letters)| values.sum(letters));
            Reading { spelling, value: value.unwrap_or(0) }
        };
        let readings = Spelling::new(text, fold, q_is_qu).map(reading).into_iter().collect();
        Self { readings, place: Place::Anywhere }
    }

    pub fn is_hole(&self) -> bool {
        self.readings.is_empty()
    }

    /// Whether one of its readings can lie on the word from this position on.
    #[inline]
    pub fn fits(&self, reading: &Reading, word: &[char], position: usize) -> bool {
        reading.spelling.fits(word, position)
            && match self.place {
                Place::Anywhere => true,
                Place::Start => position == 0,
                Place::End => position + reading.spelling.span() == word.len(),
            }
    }

    /// The readings that can lie on the word from this position on.
    pub fn fitting(&self, word: &[char], position: usize) -> impl Iterator<Item = &Reading> {
        self.readings.iter().filter(move |reading| self.fits(reading, word, position))
    }

    /// Whether it adds to a word just what the letters that it covers would add one by one.
    pub fn is_worth_its_letters(&self, values: &LetterValues) -> bool {
        self.readings.iter().all(|reading| {
            reading.spelling.letters().map(|letters| values.sum(letters)) == Some(reading.value)
        })
    }

    /// Whether it is worth the same however it is read.
    pub fn has_one_value(&self) -> bool {
        self.readings.iter().all(|reading| reading.value == self.readings[0].value)
    }
}
