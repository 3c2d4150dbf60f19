//! A board as a search reads it: each tile folded into the letters that it spells.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::{Board, Cell, HOLE, Shape, TileId, WILDCARD};
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::fold::{Fold, strip};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Face {
    Hole,
    Wildcard,
    /// Never empty.
    Letters(SmallVec<[char; 4]>),
}

impl Face {
    pub fn new(tile: &str, fold: &Fold, q_is_qu: bool) -> Self {
        let folded = match strip(tile) {
            HOLE => return Self::Hole,
            WILDCARD => return Self::Wildcard,
            "q" if q_is_qu => fold.apply("qu"),
            "Q" if q_is_qu => fold.apply("QU"),
            tile => fold.apply(tile),
        };
        if folded.is_empty() { Self::Hole } else { Self::Letters(folded.chars().collect()) }
    }

    /// How many letters of a word it covers.
    #[inline]
    pub fn span(&self) -> usize {
        match self {
            Self::Hole => 0,
            Self::Wildcard => 1,
            Self::Letters(letters) => letters.len(),
        }
    }

    #[inline]
    pub fn fits(&self, word: &[char], position: usize) -> bool {
        match self {
            Self::Hole => false,
            Self::Wildcard => position < word.len(),
            Self::Letters(letters) => {
                word.get(position) == letters.first()
                    && (letters.len() == 1 || word[position..].starts_with(letters))
            }
        }
    }
}

#[derive(Clone)]
pub struct Grid {
    pub shape: Shape,
    pub cells: Arc<Vec<TileId>>,
    /// By tile.
    pub faces: Vec<Face>,
    tile_counts: OnceLock<Vec<usize>>,
}

impl Grid {
    pub fn new(board: &Board, fold: &Fold, q_is_qu: bool, meter: &Meter) -> Result<Self> {
        let mut faces = Vec::with_capacity(board.tiles.len());
        for tile in &board.tiles {
            faces.push(Face::new(tile, fold, q_is_qu));
            meter.spend(64)?;
        }
        let (shape, cells) = (board.shape, Arc::clone(&board.cells));
        Ok(Self { shape, cells, faces, tile_counts: OnceLock::new() })
    }

    #[inline]
    pub fn face(&self, cell: Cell) -> &Face {
        &self.faces[self.cells[cell as usize] as usize]
    }

    /// By tile: how many cells show it.
    pub fn tile_counts(&self, meter: &Meter) -> Result<&[usize]> {
        if let Some(counts) = self.tile_counts.get() {
            return Ok(counts);
        }
        let mut counts = vec![0; self.faces.len()];
        for cells in self.cells.chunks(1 << 16) {
            cells.iter().for_each(|&tile| counts[tile as usize] += 1);
            meter.spend(cells.len())?;
        }
        Ok(self.tile_counts.get_or_init(|| counts))
    }

    /// The same board with each tile read backwards.
    pub fn reversed(&self) -> Self {
        let mut grid = self.clone();
        for face in &mut grid.faces {
            if let Face::Letters(letters) = face {
                letters.reverse();
            }
        }
        grid
    }
}
