//! A board of any size in the trie's symbols.

use super::Game;
use super::trace::Tracer;
use crate::board::Cell;
use crate::board::grid::Face;
use crate::board::moves::Step;
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::alphabet::{SYMBOLS, Symbols};

/// A cell's key is its tile's first symbol or one of these two, plus the two flags.
pub const WILD: u8 = SYMBOLS as u8;
const DEAD: u8 = WILD + 1;
pub const SYMBOL_MASK: u8 = 63;
pub const LONG_TILE: u8 = 64;
pub const NEAR_EDGE: u8 = 128;

pub struct Terrain<'a> {
    pub game: &'a Game,
    pub tracer: &'a Tracer,
    pub keys: Vec<u8>,
    /// How far a step can go, in rows and in columns.
    pub margins: (usize, usize),
    /// By tile.
    symbols: Vec<Symbols>,
}

impl<'a> Terrain<'a> {
    pub fn new(game: &'a Game, tracer: &'a Tracer, meter: &Meter) -> Result<Self> {
        let (grid, steps) = (&tracer.grid, &tracer.moves.steps);
        let mut symbols = vec![Symbols::new(); grid.faces.len()];
        let key = |(face, symbols): (&Face, &mut Symbols)| match face {
            Face::Wildcard => WILD,
            Face::Letters(letters)
                if game.lexicon.alphabet.encode(letters.iter().copied(), symbols) =>
            {
                symbols[0] | if symbols.len() > 1 { LONG_TILE } else { 0 }
            }
            _ => DEAD,
        };
        let tile_keys: Vec<u8> = grid.faces.iter().zip(&mut symbols).map(key).collect();

        let margin = |offset: fn(&Step) -> i32| {
            steps.iter().map(|step| offset(step).unsigned_abs() as usize).max().unwrap_or(0)
        };
        let margins = (margin(|step| step.down), margin(|step| step.right));
        let rows = margins.0..grid.shape.rows - margins.0;
        let cols = margins.1..grid.shape.cols - margins.1;
        meter.allow(grid.cells.len())?;
        let mut keys = Vec::with_capacity(grid.cells.len());
        for (row, tiles) in grid.cells.chunks(grid.shape.cols).enumerate() {
            keys.extend(tiles.iter().enumerate().map(|(col, &tile)| {
                let inside = rows.contains(&row) && cols.contains(&col);
                tile_keys[tile as usize] | if inside { 0 } else { NEAR_EDGE }
            }));
            meter.spend(tiles.len())?;
        }
        Ok(Self { game, tracer, keys, margins, symbols })
    }

    pub fn tile(&self, cell: Cell) -> &[u8] {
        &self.symbols[self.tracer.grid.cells[cell as usize] as usize]
    }
}
