//! A board as a graph of slots, each with one symbol.
//!
//! A tile of several symbols, be it `Qu` or a rare letter, is a chain of slots. The chain's last
//! slot has the cell's own number and the others come after all the cells, so a word may end on
//! exactly the slots below the number of cells.

use crate::bits::ones;
use crate::board::grid::Face;
use crate::board::moves::Moves;
use crate::board::{Cell, Shape};
use crate::lexicon::alphabet::{Alphabet, SYMBOLS, Symbols};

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
pub(super) fn needed(codes: &[Code]) -> usize {
    codes.iter().map(|code| u32::from(code.len.max(1))).sum::<u32>() as usize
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
    /// For each graph that a word may keep to: the cells that follow each cell.
    pub(super) graphs: Vec<[u64; MAX_SLOTS]>,
}

impl Layout {
    pub fn new(moves: &Moves, straight: bool, reuse: bool) -> Self {
        assert!(moves.shape.cells() <= MAX_SLOTS);
        let graphs = moves.graphs(straight).map(|graph| {
            let mut next = [0; MAX_SLOTS];
            for (cell, next) in next[..moves.shape.cells()].iter_mut().enumerate() {
                *next = graph.neighbours(cell as Cell, true).fold(0, |set, cell| set | 1 << cell);
            }
            next
        });
        Self { shape: moves.shape, reuse, graphs: graphs.collect() }
    }

    /// The slots where a tile, and so a word, can end.
    pub(super) fn ends(&self) -> u64 {
        u64::MAX >> (MAX_SLOTS - self.shape.cells())
    }
}

/// One board, ready to search. Entries of slots that nothing leads to are left over from others.
#[repr(C, align(64))]
pub(super) struct Slots {
    pub symbols: [u8; MAX_SLOTS],
    /// The symbols below each slot's own, whose count among a node's children finds the child.
    pub below: [u32; MAX_SLOTS],
    pub next: [u64; MAX_SLOTS],
    pub starts: u64,
}

impl Slots {
    #[inline(always)]
    pub fn fill(&mut self, codes: &[Code], graph: &[u64; MAX_SLOTS], cells: u64) {
        let mut unusual = 0;
        for (cell, code) in codes.iter().take(MAX_SLOTS).enumerate() {
            self.set_symbol(cell, code.symbols[0]);
            unusual |= u64::from(code.len != 1) << cell;
        }
        self.next[..codes.len()].copy_from_slice(&graph[..codes.len()]);
        self.starts = cells;

        let mut spare = codes.len();
        for cell in ones(unusual) {
            let Code { symbols, len } = &codes[cell];
            let mut entry = 0;
            if let [leading @ .., last] = &symbols[..usize::from(*len)] {
                self.set_symbol(cell, *last);
                entry = 1 << cell;
                for &symbol in leading.iter().rev() {
                    self.set_symbol(spare, symbol);
                    self.next[spare] = std::mem::replace(&mut entry, 1 << spare);
                    spare += 1;
                }
            }
            let redirect =
                |set: &mut u64| *set ^= (*set >> cell & 1).wrapping_neg() & (1 << cell | entry);
            self.next[..codes.len()].iter_mut().for_each(redirect);
            redirect(&mut self.starts);
        }
    }

    #[inline(always)]
    fn set_symbol(&mut self, slot: usize, symbol: u8) {
        self.symbols[slot] = symbol;
        self.below[slot] = (1 << (usize::from(symbol) % SYMBOLS)) - 1;
    }
}
