//! The board as given. [`grid::Grid`] is the same board as a search reads it.

pub mod builder;
pub mod grid;
pub mod moves;
pub mod text;

use std::sync::Arc;

use compact_str::CompactString;

use crate::error::{Error, Result};
use crate::job::Meter;
use builder::BoardBuilder;

pub const MAX_CELLS: usize = 100_000_000;
pub const HOLE: &str = "#";
pub const WILDCARD: &str = "?";

/// A cell's index in reading order.
pub type Cell = u32;
pub type TileId = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        match rows.saturating_mul(cols) {
            0 => Err(Error::Board("the board is empty; give it at least one cell".into())),
            1..=MAX_CELLS => Ok(Self { rows, cols }),
            _ => Err(too_many_cells()),
        }
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    #[inline]
    pub fn position(self, cell: Cell) -> (u32, u32) {
        (cell / self.cols as u32, cell % self.cols as u32)
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

fn too_many_cells() -> Error {
    Error::Limit(format!("a board cannot have over {MAX_CELLS} cells"))
}

/// What a cell multiplies: its own tile's value, and the whole word's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bonus {
    pub letter: u8,
    pub word: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub shape: Shape,
    /// The distinct tiles in order of first use, so that equal boards have equal fields.
    pub tiles: Vec<CompactString>,
    pub cells: Arc<Vec<TileId>>,
    /// Sorted by cell.
    pub bonuses: Vec<(Cell, Bonus)>,
}

impl Board {
    pub fn of<'a>(
        shape: Shape,
        tiles: impl IntoIterator<Item = &'a str>,
        meter: &Meter,
    ) -> Result<Self> {
        let mut builder = BoardBuilder::default();
        tiles.into_iter().try_for_each(|tile| builder.push(tile, meter))?;
        builder.finish(shape)
    }

    pub fn tile(&self, cell: usize) -> &str {
        &self.tiles[self.cells[cell] as usize]
    }
}
