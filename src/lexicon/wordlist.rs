//! Words as they arrive, and their sorting into a lexicon's order.

use std::cmp::Ordering;

use crate::error::{Error, Result, quote};
use crate::job::Meter;
use crate::lexicon::fold::{Fold, strip};

pub const MAX_WORD_LETTERS: usize = 100_000;

/// No word within the limit takes more bytes, even decomposed.
pub const MAX_WORD_BYTES: usize = 16 * MAX_WORD_LETTERS;

pub fn word_too_long(word: &str) -> Error {
    Error::Limit(format!("the word {} has over {MAX_WORD_LETTERS} letters", quote(word)))
}

/// Many strings in one buffer.
#[derive(Default)]
pub struct WordList {
    text: String,
    ends: Vec<u32>,
}

impl WordList {
    /// Adds an entry, stripped. An empty one is skipped.
    pub fn push(&mut self, entry: &str, meter: &Meter) -> Result<()> {
        let word = strip(entry);
        if word.len() > MAX_WORD_BYTES {
            return Err(word_too_long(word));
        }
        if !word.is_empty() {
            // What building the lexicon will take, so that an endless list ends here.
            meter.charge(48 + 4 * word.len())?;
            self.text.push_str(word);
            self.end_word()?;
        }
        meter.spend(16 + word.len())
    }

    fn end_word(&mut self) -> Result<()> {
        let end = u32::try_from(self.text.len())
            .map_err(|_| Error::Limit("a word list cannot hold over 4 GiB of text".into()))?;
        self.ends.push(end);
        Ok(())
    }

    #[inline]
    pub fn get(&self, index: u32) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[index as usize] as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len() as u32).map(|index| self.get(index))
    }

    pub(super) fn select(self, indices: &[u32], meter: &Meter) -> Result<Self> {
        let (text, ends) =
            (String::with_capacity(self.text.len()), Vec::with_capacity(indices.len()));
        let mut selected = Self { text, ends };
        for &index in indices {
            selected.text.push_str(self.get(index));
            selected.end_word()?;
            meter.spend(16)?;
        }
        Ok(selected)
    }

    pub(super) fn folded(&self, fold: &Fold, meter: &Meter) -> Result<Self> {
        if self.text.contains('\0') {
            let word = quote(self.iter().find(|word| word.contains('\0')).unwrap_or_default());
            return Err(Error::Lexicon(format!(
                "the word {word} holds a NUL character; if it came from a file, check its encoding"
            )));
        }
        let mut folded = Self::default();
        folded.text.reserve(self.text.len());
        folded.ends.reserve(self.ends.len());
        for word in self.iter() {
            let start = folded.text.len();
            fold.push_word(word, &mut folded.text);
            let added = &folded.text[start..];
            if added.len() > MAX_WORD_LETTERS && added.chars().count() > MAX_WORD_LETTERS {
                return Err(word_too_long(word));
            }
            meter.spend(4 * word.len())?;
            folded.end_word()?;
        }
        Ok(folded)
    }

    /// The indices of the distinct, non-empty words in code point order; of equals, the first.
    pub(super) fn sorted(&self, meter: &Meter) -> Result<Vec<u32>> {
        if self.ascends(meter)? {
            return Ok((0..self.ends.len() as u32).collect());
        }
        let mut keys = Vec::with_capacity(self.ends.len());
        for (word, index) in self.iter().zip(0..).filter(|(word, _)| !word.is_empty()) {
            keys.push(SortKey::new(word, index));
            meter.spend(4)?;
        }
        self.sort(&mut keys, meter)?;
        let mut distinct = Vec::with_capacity(keys.len());
        for equals in keys.chunk_by(|&a, &b| self.compare(a, b).is_eq()) {
            distinct.push(equals[0].index());
            meter.spend(8)?;
        }
        Ok(distinct)
    }

    /// Whether the words are distinct, non-empty and in order already, as in many files.
    fn ascends(&self, meter: &Meter) -> Result<bool> {
        let mut before = "";
        for word in self.iter() {
            if std::mem::replace(&mut before, word) >= word {
                return Ok(false);
            }
            meter.spend(4)?;
        }
        Ok(true)
    }

    /// Splits until each piece sorts quickly enough to notice Ctrl-C.
    fn sort(&self, keys: &mut [SortKey], meter: &Meter) -> Result<()> {
        let order = |a: &SortKey, b: &SortKey| self.compare(*a, *b).then(a.0.cmp(&b.0));
        meter.spend(keys.len())?;
        if keys.len() <= 1 << 17 {
            keys.sort_unstable_by_key(|key| key.0);
            for tied in keys.chunk_by_mut(|a, b| a.prefix() == b.prefix()) {
                tied.sort_unstable_by(order);
            }
            return Ok(());
        }
        let (low, _, high) = keys.select_nth_unstable_by(keys.len() / 2, order);
        self.sort(low, meter)?;
        self.sort(high, meter)
    }

    #[inline]
    fn compare(&self, a: SortKey, b: SortKey) -> Ordering {
        a.prefix().cmp(&b.prefix()).then_with(|| self.get(a.index()).cmp(self.get(b.index())))
    }
}

/// A word's first 12 bytes above its index, so that most comparisons read no text.
#[derive(Clone, Copy)]
struct SortKey(u128);

impl SortKey {
    fn new(word: &str, index: u32) -> Self {
        let (mut bytes, known) = ([0; 16], word.len().min(12));
        bytes[..known].copy_from_slice(&word.as_bytes()[..known]);
        Self(u128::from_be_bytes(bytes) | u128::from(index))
    }

    fn prefix(self) -> u128 {
        self.0 >> 32
    }

    fn index(self) -> u32 {
        self.0 as u32
    }
}
