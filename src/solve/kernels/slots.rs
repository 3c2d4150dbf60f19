//! A board as a graph of slots, each with one symbol.
//!
//! A tile of several symbols, be it `Qu` or a rare letter, is a chain of slots. The chain's last
//! slot has the cell's own number and the others come after all the cells, so a word may end on
//! exactly the slots below the number of cells.

use crate::bits::ones;
use crate::board::grid::Face;
use crate::board::moves::Moves;
use crate::board::{Cell, Shape};
use crate::lexicon::alphabet::{Alphabet, Symbols};
use crate::lexicon::trie::Link;
use crate::rules::Rules;

pub const MAX_SLOTS: usize = 64;

/// A tile in the trie's symbols.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Code {
    symbols: [u8; 7],
    len: u8,
}

impl Code {
    /// A hole, or a tile that no word uses.
    const DEAD: Self = Self { symbols: [0; 7], len: 0 };

    /// A wildcard or a very long tile: it claims more slots than there are.
    pub const UNFIT: Self = Self { len: u8::MAX, ..Self::DEAD };

    pub fn new(face: &Face, alphabet: &Alphabet) -> Self {
        let (mut code, mut symbols) = (Self::DEAD, Symbols::new());
        match face {
            Face::Wildcard => return Self::UNFIT,
            Face::Letters(letters) if alphabet.encode(letters.iter().copied(), &mut symbols) => {}
            _ => return code,
        }
        let Some(room) = code.symbols.get_mut(..symbols.len()) else { return Self::UNFIT };
        room.copy_from_slice(&symbols);
        Self { len: symbols.len() as u8, ..code }
    }
}

#[inline(always)]
fn needed(codes: &[Code]) -> usize {
    codes.iter().map(|code| u32::from(code.len.max(1))).sum::<u32>() as usize
}

/// The most slots that any of these boards needs.
#[inline(always)]
pub(super) fn widest(codes: &[Code], cells: usize) -> usize {
    let mut widest = 0;
    for board in codes.chunks_exact(cells) {
        widest = widest.max(needed(board));
    }
    widest
}

/// Whether the kernels can take a board of these tiles.
#[inline]
pub fn fit(codes: &[Code]) -> bool {
    needed(codes) <= MAX_SLOTS
}

/// What the rules make of one shape.
pub struct Layout {
    pub shape: Shape,
    pub(super) reuse: bool,
    pub(super) too_short: Link,
    /// For each graph that a word may keep to: the cells that follow each cell.
    pub(super) graphs: Vec<[u64; MAX_SLOTS]>,
}

impl Layout {
    pub fn new(moves: &Moves, rules: &Rules) -> Self {
        assert!(moves.shape.cells() <= MAX_SLOTS);
        let graphs = moves.graphs(rules.straight).map(|graph| {
            let mut next = [0; MAX_SLOTS];
            for (cell, next) in next[..moves.shape.cells()].iter_mut().enumerate() {
                *next = graph.neighbours(cell as Cell, true).fold(0, |set, cell| set | 1 << cell);
            }
            next
        });
        let too_short = super::too_short(rules);
        Self { shape: moves.shape, reuse: rules.reuse, too_short, graphs: graphs.collect() }
    }

    /// The slots where a tile, and so a word, can end.
    #[cfg(target_arch = "x86_64")]
    pub(super) fn ends(&self) -> u64 {
        u64::MAX >> (MAX_SLOTS - self.shape.cells())
    }
}

/// Writes each slot's symbol and the slots that follow it, and gives those where a word can start.
/// Slots that nothing leads to keep whatever they held.
#[inline(always)]
pub(super) fn lay_out(
    codes: &[Code],
    graph: &[u64; MAX_SLOTS],
    symbols: &mut [u8; MAX_SLOTS],
    next: &mut [u64; MAX_SLOTS],
) -> u64 {
    let (cells, mut unusual) = (codes.len(), 0);
    for (cell, (code, symbol)) in codes.iter().zip(symbols.iter_mut()).enumerate() {
        *symbol = code.symbols[0];
        unusual |= u64::from(code.len != 1) << cell;
    }
    next[..cells].copy_from_slice(&graph[..cells]);

    let (mut starts, mut spare) = (u64::MAX >> (MAX_SLOTS - cells), cells);
    for cell in ones(unusual) {
        let mut entry = 0;
        if let [leading @ .., last] = &codes[cell].symbols[..usize::from(codes[cell].len)] {
            (symbols[cell], entry) = (*last, 1 << cell);
            for &symbol in leading.iter().rev() {
                (symbols[spare], next[spare], entry) = (symbol, entry, 1 << spare);
                spare += 1;
            }
        }
        for set in next[..cells].iter_mut().chain([&mut starts]) {
            *set ^= (*set >> cell & 1).wrapping_neg() & (1 << cell | entry);
        }
    }
    starts
}
