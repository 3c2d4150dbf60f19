//! What a search leaves behind: every time that it reached a word.

use super::GROUP;
use crate::lexicon::trie::{ID_BITS, ID_MASK, Link, Trie};

/// Past either bound a board is hostile, and goes to the general search.
const MAX_HITS: usize = 1 << 17;
const MAX_WORK: usize = 1 << 19;

/// How many steps a kernel may take between looks at its bounds.
pub const BATCH: usize = 256;

pub struct Hits {
    /// Both have room for a batch and a vector past the bound.
    pub links: Vec<Link>,
    /// The board's index is in the bits above an id.
    pub boards: Vec<u32>,
    pub count: usize,
    /// Steps taken.
    pub work: usize,
    /// By a link's id: a bit for each board that has the word. Zero between searches.
    marks: Vec<u8>,
}

impl Default for Hits {
    fn default() -> Self {
        let column = || vec![0; MAX_HITS + 2 * BATCH];
        Self { links: column(), boards: column(), count: 0, work: 0, marks: Vec::new() }
    }
}

impl Hits {
    pub fn clear(&mut self) {
        (self.count, self.work) = (0, 0);
    }

    #[inline(always)]
    pub fn within_bounds(&self) -> bool {
        self.count <= MAX_HITS && self.work <= MAX_WORK
    }

    #[inline]
    pub fn report(&mut self, trie: &Trie, mut report: impl FnMut(usize, Link, bool)) {
        if self.marks.len() < trie.id_bound() {
            self.marks = vec![0; trie.id_bound()];
        }
        let (links, marks) = (&self.links[..self.count], &mut self.marks[..]);
        for (&link, &board) in links.iter().zip(&self.boards) {
            let board = (board >> ID_BITS) as usize % GROUP;
            // SAFETY: the link is from this trie, so its id is below the bound.
            let mark = unsafe { marks.get_unchecked_mut((link & ID_MASK) as usize) };
            let before = u32::from(*mark);
            let after = before | 1 << board;
            *mark = after as u8;
            report(board, link, after != before);
        }
        for &link in links {
            // SAFETY: as above.
            unsafe { *marks.get_unchecked_mut((link & ID_MASK) as usize) = 0 };
        }
    }
}
