//! Turns tiles into the kernels' codes, folding each different tile only once.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::Game;
use super::engines::layout::{Code, KERNEL_CELLS};
use crate::board::grid::Face;
use crate::board::{Board, Shape};

/// Its methods give `None` for what the kernels cannot take.
pub struct CodeBook<'a> {
    game: &'a Game,
    ascii: [Option<Code>; 128],
    others: FxHashMap<CompactString, Option<Code>>,
}

impl<'a> CodeBook<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, ascii: [None; 128], others: FxHashMap::default() }
    }

    #[inline]
    pub fn ascii(&mut self, byte: u8) -> Option<Code> {
        let index = usize::from(byte % 128);
        self.ascii[index].or_else(|| {
            self.ascii[index] = self.work_out(char::from(byte).encode_utf8(&mut [0; 4]));
            self.ascii[index]
        })
    }

    #[inline]
    pub fn code(&mut self, tile: &str) -> Option<Code> {
        if let &[byte] = tile.as_bytes() {
            return self.ascii(byte);
        }
        self.others.get(tile).copied().unwrap_or_else(|| {
            let code = self.work_out(tile);
            self.others.insert(tile.into(), code);
            code
        })
    }

    /// Appends a board's codes, and gives its shape.
    pub fn spell(&mut self, board: &Board, codes: &mut Vec<Code>) -> Option<Shape> {
        if board.cells.len() > KERNEL_CELLS {
            return None;
        }
        for &tile in board.cells.iter() {
            codes.push(self.code(&board.tiles[tile as usize])?);
        }
        Some(board.shape)
    }

    #[cold]
    fn work_out(&self, tile: &str) -> Option<Code> {
        let Game { lexicon, rules, .. } = self.game;
        Code::new(&Face::new(tile, &lexicon.fold, rules.q_is_qu), &lexicon.alphabet)
    }
}
