//! One small board as both kernels load it.

use super::{MAX_CELLS, Task};
use crate::bits::ones;
use crate::board::Cell;
use crate::board::tile::Place;
use crate::lexicon::alphabet::SYMBOLS;

#[derive(Default)]
pub struct CellSets {
    /// The cells that can start a word, that can follow another, and that end every word.
    pub starts: u64,
    followers: u64,
    ends: u64,
    /// The cells whose tile some word may use, but that is not simple.
    pub special: u64,
    /// Those of them that can start with several symbols, and so are candidates of every node.
    pub always: u64,
}

impl CellSets {
    /// Also writes each cell's lowest first symbol, which is below [`SYMBOLS`].
    #[inline(always)]
    pub fn new(task: &Task, symbols: &mut [u8; MAX_CELLS]) -> Self {
        let mut simple = 0;
        for (symbol, tile) in symbols.iter_mut().zip(task.board.summaries()).rev() {
            *symbol = tile.symbol % SYMBOLS as u8;
            simple = 2 * simple + u64::from(tile.is_simple);
        }
        let all = u64::MAX.unbounded_shr((MAX_CELLS - task.board.cells.len()) as u32);
        let mut sets = Self { starts: all & task.starts, followers: all, ..Self::default() };
        for cell in ones(all & !simple) {
            let tile = task.board.summary(Cell::new(cell));
            let only_if = |condition: bool| u64::from(condition) << cell;
            sets.starts &= !only_if(tile.symbols == 0);
            sets.followers &= !only_if(tile.symbols_after_another() == 0);
            sets.ends |= only_if(tile.place == Place::End);
            sets.special |= only_if(tile.symbols != 0);
            sets.always |= only_if(tile.symbols & tile.symbols.wrapping_sub(1) != 0);
        }
        sets
    }

    /// Writes, for each cell, the cells that can follow it.
    #[inline(always)]
    pub fn fill_next<S: Default>(&self, task: &Task, next: &mut [S], narrow: impl Fn(u64) -> S) {
        for (next, &neighbours) in next.iter_mut().zip(task.board.moves.neighbour_sets()) {
            *next = narrow(neighbours & self.followers);
        }
        ones(self.ends).for_each(|cell| next[cell] = S::default());
    }
}
