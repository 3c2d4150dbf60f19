//! What a path is worth, from the set of its cells.

use super::MAX_CELLS;
use crate::board::Cell;
use crate::board::prepared::{CellReading, Prepared};
use crate::scoring::{Points, Worth};

/// For each four cells, and each subset of them: what those are worth.
pub struct WorthTables([[Worth; 16]; MAX_CELLS / 4]);

impl Default for WorthTables {
    fn default() -> Self {
        Self([[Worth::NOTHING; _]; _])
    }
}

impl WorthTables {
    /// For a board where worth follows from the cells. `None` if some set is worth too much to count.
    #[inline(always)]
    pub fn fill(&mut self, board: Prepared) -> Option<impl Fn(u64) -> Points> {
        let mut whole = Worth::NOTHING;
        for cell in (0..board.cells.len()).map(Cell::new) {
            let own = match board.tile(cell).is_hole() {
                true => Worth::NOTHING,
                false => board.worth(CellReading::new(cell, 0)),
            };
            let (without, with) = self.0[cell.index() / 4].split_at_mut(1 << (cell.index() % 4));
            with.iter_mut()
                .zip(without)
                .for_each(|(with, without)| *with = wrapping(*without, own));
            whole = whole.and(own);
        }
        let sixteens = &self.0.as_chunks::<4>().0[..board.cells.len().div_ceil(16)];
        (whole.points().max(whole.factor) < Points::MAX).then_some(move |mut cells: u64| {
            let mut worth = Worth::NOTHING;
            for tables in sixteens {
                for table in tables {
                    (worth, cells) = (wrapping(worth, table[cells as usize % 16]), cells >> 4);
                }
            }
            worth.sum * worth.factor
        })
    }
}

/// Cheaper than [`Worth::and`], and the same where the whole board's worth has not saturated.
#[inline(always)]
fn wrapping(one: Worth, other: Worth) -> Worth {
    Worth { factor: one.factor.wrapping_mul(other.factor), sum: one.sum.wrapping_add(other.sum) }
}
