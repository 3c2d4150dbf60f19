//! What an engine finds: each word once, however often a search reached it.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::scratch::{self, Scratch};
use crate::board::Cell;
use crate::lexicon::trie::{ID_MASK, Link, Trie};
use crate::scoring::Points;

pub type Path = SmallVec<[Cell; 8]>;

/// Numbers the distinct words of one board. The count runs on from board to board, so that a mark
/// below a board's first is no mark, and nothing needs clearing.
#[derive(Default)]
pub struct Marks {
    /// By the base in a word's link.
    marks: Vec<u32>,
    first: u32,
    next: u32,
}

thread_local! {
    static MARKS: Scratch<Marks> = const { Scratch::new(None) };
}

impl Marks {
    /// Lends this thread's marks, with no word marked.
    pub fn with<R>(trie: &Trie, work: impl FnOnce(&mut Self) -> R) -> R {
        scratch::with(&MARKS, |marks| {
            if marks.marks.len() < trie.base_bound() {
                *marks = Self { marks: vec![0; trie.base_bound()], first: 0, next: 0 };
            }
            marks.clear();
            work(marks)
        })
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.next >= u32::MAX - 2 * ID_MASK {
            self.marks.fill(0);
            self.next = 0;
        }
        self.next += 1;
        self.first = self.next;
    }

    /// The word's number, in order of first sight, and whether this is that first sight.
    #[inline(always)]
    pub fn number(&mut self, word: Link) -> (usize, bool) {
        let mark = &mut self.marks[word.base()];
        let is_new = *mark < self.first;
        *mark = select_unpredictable(is_new, self.next, *mark);
        self.next += u32::from(is_new);
        ((*mark - self.first) as usize, is_new)
    }

    /// Each hit's link, or a link to no word where that came before; a filter would be a coin toss.
    #[inline(always)]
    pub fn without_repeats<'a>(&'a mut self, hits: &'a [Link]) -> impl Iterator<Item = Link> {
        self.clear();
        let (marks, first) = (&mut self.marks[..], self.first);
        hits.iter().map(move |&hit| {
            let is_new = std::mem::replace(&mut marks[hit.base()], first) < first;
            select_unpredictable(is_new, hit, Link::default())
        })
    }

    /// Replaces `words` and `values` with each distinct word and its combined values.
    /// Zero must be neutral to `combine`.
    #[inline(always)]
    pub fn combine_by_word(
        &mut self,
        hits: impl ExactSizeIterator<Item = (Link, u64)>,
        combine: impl Fn(u64, u64) -> u64,
        words: &mut Vec<Link>,
        values: &mut Vec<u64>,
    ) {
        self.clear();
        words.resize(hits.len(), Link::default());
        values.clear();
        values.resize(hits.len(), 0);
        for (word, value) in hits {
            let (number, _) = self.number(word);
            (words[number], values[number]) = (word, combine(values[number], value));
        }
        words.truncate(self.count());
        values.truncate(self.count());
    }

    fn count(&self) -> usize {
        (self.next - self.first) as usize
    }
}

/// The distinct words of a board. Some may be of lengths that the rules do not count.
#[derive(Default)]
pub struct Finds {
    pub words: Vec<Link>,
    /// By word: what the tiles of its best path are worth. It may be empty if they have no values.
    pub worths: Vec<Points>,
    /// By word: that path. Empty where the engine gives none.
    pub paths: Vec<Path>,
}

impl Finds {
    #[inline]
    pub fn worth(&self, number: usize) -> Points {
        self.worths.get(number).copied().unwrap_or(0)
    }

    /// Adds the new words among these hits. `marks` must have numbered the others.
    #[inline]
    pub fn add_words(&mut self, marks: &mut Marks, hits: impl ExactSizeIterator<Item = Link>) {
        self.words.resize(self.words.len() + hits.len(), Link::default());
        hits.for_each(|hit| self.words[marks.number(hit).0] = hit);
        self.words.truncate(marks.count());
    }

    /// Adds the word of the next number, or replaces a known word's path with a better one.
    #[inline]
    pub fn offer(
        &mut self,
        number: usize,
        word: Link,
        worth: Points,
        path: impl FnOnce() -> Option<Path>,
    ) {
        if number == self.words.len() {
            self.words.push(word);
            self.worths.push(worth);
            self.paths.extend(path());
        } else if worth > self.worth(number) {
            self.worths[number] = worth;
            if let Some(path) = path() {
                self.paths[number] = path;
            }
        }
    }

    /// Of equal paths, the earliest part's is kept.
    pub fn merge(trie: &Trie, mut parts: Vec<Self>) -> Self {
        parts.retain(|part| !part.words.is_empty());
        if parts.len() <= 1 {
            return parts.pop().unwrap_or_default();
        }
        Marks::with(trie, |marks| {
            let mut all = Self::default();
            for part in parts {
                for (index, &word) in part.words.iter().enumerate() {
                    let path = || part.paths.get(index).cloned();
                    all.offer(marks.number(word).0, word, part.worth(index), path);
                }
            }
            all
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_new_again_when_the_count_starts_over() {
        let start = u32::MAX - 2 * ID_MASK - 8;
        let mut marks = Marks { marks: vec![0; 3], first: start, next: start };
        for _ in 0..8 {
            marks.clear();
            let numbers = [1, 2, 1].map(|base| marks.number(Link(base)));
            assert_eq!(numbers, [(0, true), (1, true), (0, false)]);
        }
        assert!(marks.next < start);
    }
}
