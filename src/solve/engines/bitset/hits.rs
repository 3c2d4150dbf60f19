//! The hits of one board, and what their paths are worth.

use crate::board::Cell;
use crate::board::prepared::{CellReading, Prepared};
use crate::lexicon::trie::Link;
use crate::scoring::{Points, Worth};

/// A board with more is over the budget.
pub const MAX_HITS: usize = 1 << 17;

/// Where a kernel writes its hits.
#[repr(C)]
pub struct HitLog<const LEN: usize> {
    pub links: [Link; LEN],
    /// The cells that each path left free, in halves of 32.
    pub free: [[u32; LEN]; 2],
}

impl<const LEN: usize> HitLog<LEN> {
    #[inline(always)]
    pub fn hits(&self, range: std::ops::Range<usize>, halves: usize) -> Hits<'_> {
        let free = [0, halves - 1].map(|half| &self.free[half][range.clone()]);
        Hits {
            links: &self.links[range],
            free,
            all: if halves == 1 { u32::MAX.into() } else { !0 },
        }
    }
}

pub struct Hits<'a> {
    pub links: &'a [Link],
    free: [&'a [u32]; 2],
    /// The cells that the kernel kept track of.
    all: u64,
}

impl Hits<'_> {
    /// Each word with the set of its path's cells, if the batch keeps them.
    #[inline(always)]
    pub fn with_cells(&self) -> impl ExactSizeIterator<Item = (Link, u64)> {
        let used = |(&low, &high)| !(u64::from(high) << 32 | u64::from(low)) & self.all;
        self.links.iter().copied().zip(self.free[0].iter().zip(self.free[1]).map(used))
    }

    /// Each word with what its path is worth, on a board where that follows from the cells.
    /// `tables` is filled with the worth of each subset of four cells.
    #[inline(always)]
    pub fn with_worths<'a>(
        &'a self,
        board: Prepared,
        tables: &'a mut Vec<[Worth; 16]>,
    ) -> impl ExactSizeIterator<Item = (Link, Points)> {
        tables.resize(board.cells.len().div_ceil(4), [Worth::NOTHING; 16]);
        for cell in (0..board.cells.len()).map(Cell::new) {
            let own = match board.tile(cell).is_hole() {
                true => Worth::NOTHING,
                false => board.worth(CellReading::new(cell, 0)),
            };
            let (without, with) = tables[cell.index() / 4].split_at_mut(1 << (cell.index() % 4));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = without.and(own));
        }
        self.with_cells().map(move |(link, cells)| {
            let parts = tables.iter().enumerate();
            let worth: Worth =
                parts.map(|(at, table)| table[(cells >> (4 * at)) as usize % 16]).sum();
            (link, worth.points())
        })
    }
}
