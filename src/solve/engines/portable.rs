//! One step at a time, in plain integers, for any CPU.
//!
//! States wait in a queue. A step writes its child to the queue and to the hits *unconditionally*,
//! and advances either by zero or one, so no branch depends on the board or the trie.

use std::hint::select_unpredictable;
use std::num::NonZero;
use std::ops::{BitAnd, BitOr};

use super::layout::{Cells, Code, KERNEL_CELLS, Neighbours, usable_and_long};
use super::{Batch, MAX_HITS, prefetch_children};
use crate::error::Result;
use crate::lexicon::alphabet::SYMBOLS;
use crate::lexicon::trie::{ID_MASK, Link, Node, NodeId, ROOT};

/// A board with more states that have candidates is hostile.
const MAX_STATES: usize = 1 << 16;

/// States expanded between looks at the bounds, and the room that their children may need.
const PARENTS: usize = 512;
const SLACK: usize = PARENTS * KERNEL_CELLS + 1;

/// A set of cells, in the narrowest integer that holds the board.
trait Set:
    Copy + Default + PartialEq + BitAnd<Output = Self> + BitOr<Output = Self> + Into<Cells>
{
    fn truncate(cells: Cells) -> Self;
}

macro_rules! impl_set {
    ($($integer:ty),*) => {$(
        impl Set for $integer {
            #[inline(always)]
            fn truncate(cells: Cells) -> Self {
                cells as Self
            }
        }
    )*};
}

impl_set!(u32, u64, u128);

/// A state, less its candidates.
#[derive(Clone, Copy)]
#[repr(C)]
struct State<S> {
    base: NodeId,
    free: S,
}

/// One board, by cell.
#[repr(C)]
struct Tables<S> {
    /// For each byte of a node's symbols: the cells that hold one of them.
    holding: [[S; 256]; SYMBOLS / 8],
    symbol: [u32; KERNEL_CELLS],
    next: [S; KERNEL_CELLS],
    /// The cells that a visit leaves free.
    spared: [S; KERNEL_CELLS],
}

#[repr(C)]
struct Queue<S> {
    tables: Tables<S>,
    head: usize,
    tail: usize,
    hit_count: usize,
    states: [State<S>; MAX_STATES + SLACK],
    candidates: [S; MAX_STATES + SLACK],
    hits: [Link; MAX_HITS + SLACK],
}

#[derive(Default)]
pub struct Queues {
    narrow: Option<Box<Queue<u32>>>,
    middling: Option<Box<Queue<u64>>>,
    wide: Option<Box<Queue<u128>>>,
}

impl Queues {
    pub fn search(&mut self, batch: &mut Batch) -> Result<()> {
        match batch.layout.shape.cells() {
            ..=32 => self.narrow.get_or_insert_with(Queue::new).search(batch),
            33..=64 => self.middling.get_or_insert_with(Queue::new).search(batch),
            _ => self.wide.get_or_insert_with(Queue::new).search(batch),
        }
    }
}

impl<S: Set> Queue<S> {
    fn new() -> Box<Self> {
        // SAFETY: it is made of integers.
        unsafe { Box::new_zeroed().assume_init() }
    }

    fn search(&mut self, batch: &mut Batch) -> Result<()> {
        let layout = batch.layout;
        for cell in 0..layout.shape.cells() {
            self.tables.spared[cell] = S::truncate(!(Cells::from(!layout.reuse) << cell));
        }
        for index in 0..batch.len() {
            let (board, mut steps) = (batch.board(index), 0);
            self.tables.fill(board);
            self.hit_count = 0;
            let finished = layout.graphs.iter().all(|graph| {
                let finished = self.run(batch, board, graph);
                steps += 4 * self.tail;
                finished
            });
            if finished {
                // SAFETY: every hit is the link of a node that `expand` loaded.
                unsafe { batch.finish(index, &self.hits[..self.hit_count], steps)? };
            } else {
                batch.give_up(index, steps)?;
            }
        }
        Ok(())
    }

    /// Gives false if the board is hostile.
    fn run(&mut self, batch: &Batch, board: &[Code], graph: &Neighbours) -> bool {
        for (next, &cells) in self.tables.next.iter_mut().zip(graph) {
            *next = S::truncate(cells);
        }
        let (root, (usable, long)) = (batch.trie.node(ROOT), usable_and_long(board));
        self.states[0] = State { base: root.base(), free: S::truncate(usable) };
        self.candidates[0] = self.tables.sift(&root) & S::truncate(usable);
        (self.head, self.tail) = (0, usize::from(self.candidates[0] != S::default()));
        while self.head < self.tail {
            // SAFETY: the tables and the states are this board's, and the bounds hold so far.
            unsafe {
                match long {
                    0 => self.expand::<false>(batch, board, long),
                    _ => self.expand::<true>(batch, board, long),
                }
            }
            if self.tail > MAX_STATES || self.hit_count > MAX_HITS {
                return false;
            }
        }
        true
    }

    /// Takes a step for every candidate of the next few states. `LONG` is false if `long` is empty.
    ///
    /// # Safety
    ///
    /// Each waiting state must have candidates, all of them cells whose first symbol its node has a
    /// child for. The slack must be unused.
    #[inline(never)]
    unsafe fn expand<const LONG: bool>(&mut self, batch: &Batch, board: &[Code], long: Cells) {
        let (none, tables) = (S::default(), &self.tables);
        let (nodes, too_short) = (batch.trie.nodes(), batch.layout.too_short);
        let (mut head, mut tail, mut hit_count) = (self.head, self.tail, self.hit_count);
        let (mut candidates, end) = (self.candidates[head], tail.min(head + PARENTS));
        while head < end {
            // SAFETY: the caller vouches for the candidates, and so for the children, and for room.
            unsafe {
                let cells = NonZero::new_unchecked(candidates.into());
                let (parent, cell) =
                    (*self.states.get_unchecked(head), cells.trailing_zeros() as usize);
                let mut id = parent.base + tables.symbol[cell];
                if LONG && S::truncate(long).into() >> cell & 1 == 1 {
                    id = board[cell].read_on(batch.trie, id);
                }
                let (node, free) =
                    (nodes.get_unchecked(id as usize), parent.free & tables.spared[cell]);
                let (link, onward) = (node.link, tables.sift(node) & free & tables.next[cell]);

                let base = link & ID_MASK;
                prefetch_children(nodes, base);

                let rest = candidates & S::truncate(cells.get() - 1);
                let following = *self.candidates.get_unchecked(head + 1);
                candidates = select_unpredictable(rest == none, following, rest);
                head += usize::from(rest == none);

                *self.states.get_unchecked_mut(tail) = State { base, free };
                *self.candidates.get_unchecked_mut(tail) = onward;
                *self.hits.get_unchecked_mut(hit_count) = link;
                tail += usize::from(onward != none);
                hit_count += usize::from(link > too_short);
            }
        }
        (self.head, self.tail, self.hit_count) = (head, tail, hit_count);
    }
}

impl<S: Set> Tables<S> {
    #[inline(always)]
    fn fill(&mut self, board: &[Code]) {
        let mut holding = [S::default(); SYMBOLS];
        for (cell, (code, symbol)) in board.iter().zip(&mut self.symbol).enumerate() {
            let holders = &mut holding[usize::from(code.first())];
            (*holders, *symbol) = (*holders | S::truncate(1 << cell), code.first().into());
        }
        for (table, holding) in self.holding.iter_mut().zip(holding.as_chunks::<8>().0) {
            fill_with_unions(table, holding);
        }
    }

    /// The cells that hold a symbol that the node has a child for.
    #[inline(always)]
    fn sift(&self, node: &Node) -> S {
        // SAFETY: the bytes are the integer's own. Loading each is cheaper than shifting it out.
        let bytes = unsafe { &*std::ptr::from_ref(&node.symbols).cast::<[u8; 4]>() };
        let by_byte = |byte: usize| {
            let at = if cfg!(target_endian = "little") { byte } else { 3 - byte };
            self.holding[byte][usize::from(bytes[at])]
        };
        by_byte(0) | by_byte(1) | by_byte(2) | by_byte(3)
    }
}

/// Writes the union of each subset of eight sets.
#[inline(never)]
fn fill_with_unions<S: Set>(table: &mut [S; 256], sets: &[S; 8]) {
    let pairs = |at: usize| [S::default(), sets[at], sets[at + 1], sets[at] | sets[at + 1]];
    let (lowest, low, high, highest) = (pairs(0), pairs(2), pairs(4), pairs(6));
    for (index, quad) in table.as_chunks_mut::<4>().0[..16].iter_mut().enumerate() {
        *quad = lowest.map(|set| set | low[index % 4] | high[index / 4]);
    }
    let (first, rest) = table.split_at_mut(64);
    for (quarter, &set) in rest.chunks_exact_mut(64).zip(&highest[1..]) {
        quarter.iter_mut().zip(&*first).for_each(|(union, &lower)| *union = lower | set);
    }
}
