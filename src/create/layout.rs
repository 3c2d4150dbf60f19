//! A board in the making: its tiles, and where the included words lie.

use super::template::Template;
use crate::board::{Cell, TileId};

#[derive(Clone)]
pub struct Layout {
    pub filling: Vec<TileId>,
    /// By included word. Empty until it is planted.
    pub paths: Vec<Vec<Cell>>,
    /// By cell: how many paths hold its tile in place. The template counts as one.
    holds: Vec<u32>,
}

impl Layout {
    pub fn new(template: &Template, words: usize) -> Self {
        let filling = template.given.cells.to_vec();
        let holds = filling.iter().map(|&tile| u32::from(!template.is_open(tile))).collect();
        Self { filling, paths: vec![Vec::new(); words], holds }
    }

    /// Whether its tile may change.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.holds[cell.index()] == 0
    }

    /// Adds a cell to a word's path, and gives the tile that was there.
    #[inline]
    pub fn lay(&mut self, word: usize, cell: Cell, tile: TileId) -> TileId {
        self.paths[word].push(cell);
        self.holds[cell.index()] += 1;
        std::mem::replace(&mut self.filling[cell.index()], tile)
    }

    /// Takes the last cell off a word's path. Its tile stays.
    #[inline]
    pub fn lift(&mut self, word: usize) -> Option<Cell> {
        self.paths[word].pop().inspect(|cell| self.holds[cell.index()] -= 1)
    }

    /// Plants a word on tiles that spell it already.
    pub fn claim(&mut self, word: usize, path: &[Cell]) {
        path.iter().for_each(|&cell| _ = self.lay(word, cell, self.filling[cell.index()]));
    }
}
