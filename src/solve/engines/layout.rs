//! Small boards as the kernels take them: a code for each tile, and sets of cells as bits.

use crate::board::grid::Face;
use crate::board::moves::Moves;
use crate::board::{Cell, Shape};
use crate::lexicon::alphabet::{Alphabet, SYMBOLS, Symbols};
use crate::lexicon::trie::{Link, NodeId, Trie, VACANT};
use crate::rules::Rules;

/// A set of cells.
pub(super) type Cells = u128;

/// The most cells that the kernels take.
pub const KERNEL_CELLS: usize = Cells::BITS as usize;

/// A tile in the trie's symbols. It has several if it is like `Qu`, or is a rare letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Code {
    symbols: [u8; 7],
    len: u8,
}

impl Code {
    /// A hole, or a tile that no word uses.
    const DEAD: Self = Self { symbols: [0; 7], len: 0 };

    /// `None` for a wildcard or a very long tile, which the kernels cannot take.
    pub fn new(face: &Face, alphabet: &Alphabet) -> Option<Self> {
        let (mut code, mut symbols) = (Self::DEAD, Symbols::new());
        match face {
            Face::Wildcard => return None,
            Face::Letters(letters) if alphabet.encode(letters.iter().copied(), &mut symbols) => {}
            _ => return Some(code),
        }
        code.symbols.get_mut(..symbols.len())?.copy_from_slice(&symbols);
        Some(Self { len: symbols.len() as u8, ..code })
    }

    #[inline(always)]
    pub(super) fn first(self) -> u8 {
        self.symbols[0] % SYMBOLS as u8
    }

    /// Where the whole tile leads, from the node that its first symbol led to. That may be [`VACANT`].
    #[cold]
    pub(super) fn read_on(&self, trie: &Trie, node: NodeId) -> NodeId {
        trie.follow(node, &self.symbols[1..usize::from(self.len)]).unwrap_or(VACANT)
    }
}

/// The cells that a word can use, and those of them whose tile has several symbols.
#[inline(always)]
pub(super) fn usable_and_long(board: &[Code]) -> (Cells, Cells) {
    if board.iter().fold(true, |plain, code| plain & (code.len == 1)) {
        return (Cells::MAX >> (KERNEL_CELLS - board.len()), 0);
    }
    board.iter().rfold((0, 0), |(usable, long), code| {
        (usable << 1 | Cells::from(code.len > 0), long << 1 | Cells::from(code.len > 1))
    })
}

/// What the rules make of one shape.
pub struct Layout {
    pub shape: Shape,
    pub(super) reuse: bool,
    pub(super) too_short: Link,
    /// A word keeps to one of these.
    pub(super) graphs: Vec<Neighbours>,
}

/// By cell: the cells that can follow it.
pub(super) type Neighbours = Vec<Cells>;

impl Layout {
    pub fn new(moves: &Moves, rules: &Rules) -> Self {
        assert!(moves.shape.cells() <= KERNEL_CELLS);
        let graphs = moves.graphs(rules.straight).map(|graph| {
            let around = |cell| graph.neighbours(cell, true).fold(0, |set, next| set | 1 << next);
            (0..moves.shape.cells() as Cell).map(around).collect()
        });
        let too_short = super::too_short(rules);
        Self { shape: moves.shape, reuse: rules.reuse, too_short, graphs: graphs.collect() }
    }
}
