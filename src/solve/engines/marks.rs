//! Counts a word once, however often a search reached it.

use std::hint::select_unpredictable;

use crate::lexicon::trie::{ID_MASK, Link, Trie};

type Stamp = u16;

/// By the base in a word's link: the stamp of the last board that had the word.
#[derive(Default)]
pub(super) struct Marks {
    stamps: Vec<Stamp>,
    latest: Stamp,
}

/// The words of one board.
pub struct Words<'a> {
    hits: &'a [Link],
    stamps: &'a mut [Stamp],
    stamp: Stamp,
}

impl Marks {
    /// # Safety
    ///
    /// The hits must be links of this trie.
    #[inline]
    pub unsafe fn words<'a>(&'a mut self, trie: &Trie, hits: &'a [Link]) -> Words<'a> {
        if self.stamps.len() < trie.id_bound() || self.latest == Stamp::MAX {
            *self = Self { stamps: vec![0; trie.id_bound()], latest: 0 };
        }
        self.latest += 1;
        Words { hits, stamps: &mut self.stamps, stamp: self.latest }
    }
}

impl Words<'_> {
    /// Each hit's link, or zero where the word came before. A filter would be a coin toss.
    #[inline]
    pub fn links_or_zeros(self) -> impl ExactSizeIterator<Item = Link> {
        self.hits.iter().map(move |&link| {
            // SAFETY: the link is from the trie, so its base is below the trie's bound.
            let stamp = unsafe { self.stamps.get_unchecked_mut((link & ID_MASK) as usize) };
            select_unpredictable(std::mem::replace(stamp, self.stamp) == self.stamp, 0, link)
        })
    }
}
