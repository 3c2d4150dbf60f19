//! One board's part of the vector search: its tables, its stacks of states, and a round's passes.
//!
//! Every `unsafe fn` needs a CPU with `L`'s instructions. The passes also need what `rounds` does,
//! and must run in order: `expand`, `fetch`, `visit`.

use super::lanes::{Lanes, MAX_LANES, Row};
use super::states::{States, halves, lowest, split};
use crate::bits::ones;
use crate::lexicon::trie::{ID_MASK, NodeId, Nodes, ROOT};
use crate::solve::engines::bitset::cell_sets::CellSets;
use crate::solve::engines::bitset::hits::{HitLog, Hits, MAX_HITS};
use crate::solve::engines::bitset::{Batch, MAX_CELLS, Task};
use crate::solve::engines::zeroed::Zeroed;

pub const SLOTS: usize = 8;
pub const VECTORS_PER_ROUND: usize = 8;
pub const ROUNDS_PER_CHECK: usize = 32;

/// A board with a taller stack is over the budget.
const MAX_STATES: usize = 1 << 11;
const MAX_DEFERRED: usize = 1 << 14;

/// A lane adds at most one entry to each list in a round, whatever the tiles. So the rounds between
/// two checks add no more than this, counting the tail of the last store.
const SLACK: usize = (ROUNDS_PER_CHECK * VECTORS_PER_ROUND + 1) * MAX_LANES;

/// Special tiles are read until the stack is this tall.
const REFILL: usize = 1 << 9;

/// Addresses that are a page apart compete for a few lines of the first cache. So each slot's lists
/// start at another place in a page, and each column is some lines longer than whole pages.
const LINE: usize = 16;
const PAGE: usize = 64 * LINE;

const fn column(budget: usize) -> usize {
    (floor(SLOTS) + budget + SLACK).next_multiple_of(PAGE) + 13 * LINE
}

/// Where a slot's lists start. Below that are states of zeros, which fill the stack's last vector.
/// They have no free cell, and a base of zero leads to no word, so they add nothing.
const fn floor(slot: usize) -> usize {
    MAX_LANES + slot * PAGE / SLOTS
}

/// The set of each cell of a half.
static SINGLE_CELLS: [u32; 32] = {
    let (mut sets, mut cell) = ([0; 32], 0);
    while cell < 32 {
        (sets[cell], cell) = (1 << cell, cell + 1);
    }
    sets
};

#[repr(C, align(64))]
pub struct BoardSlot {
    /// By cell: its first symbol.
    symbols: [u8; MAX_CELLS],
    /// For each half, and each cell: the cells that can follow it.
    next: [[u32; MAX_CELLS]; 2],
    sieves: [[Row; 8]; 2],
    children: [Children; VECTORS_PER_ROUND],
    /// How many of `children` this round fills.
    vectors: usize,
    lists: Zeroed<Lists>,
    floor: usize,
    top: usize,
    deferred_top: usize,
    hits_top: usize,
    pub steps: usize,
    /// Its index in the batch.
    pub task: usize,
    special: [u32; 2],
    always: [u32; 2],
    /// All ones if a path may not come back to a cell.
    consumed: u32,
}

#[repr(C)]
struct Lists {
    /// Each has a link, whose base plus any candidate's symbol is a node.
    stack: States<[u32; column(MAX_STATES)]>,
    /// Each has a node's id, and its candidates with special tiles.
    deferred: States<[u32; column(MAX_DEFERRED)]>,
    hits: HitLog<{ column(MAX_HITS) }>,
}

/// What the passes hand on about one vector of children.
#[derive(Default)]
struct Children {
    ids: Row,
    symbols: Row,
    links: Row,
    free: [Row; 2],
    /// The free cells that can follow, whatever they hold.
    open: [Row; 2],
}

impl BoardSlot {
    pub fn new(slot: usize) -> Self {
        assert!(slot < SLOTS);
        let floor = floor(slot);
        Self {
            symbols: [0; MAX_CELLS],
            next: [[0; MAX_CELLS]; 2],
            sieves: Default::default(),
            children: Default::default(),
            vectors: 0,
            // SAFETY: it is made of integers.
            lists: unsafe { Zeroed::new() },
            floor,
            top: floor,
            deferred_top: floor,
            hits_top: floor,
            steps: 0,
            task: 0,
            special: [0; 2],
            always: [0; 2],
            consumed: 0,
        }
    }

    #[inline(always)]
    pub fn has_states(&self) -> bool {
        self.top > self.floor
    }

    #[inline(always)]
    pub fn is_over_budget(&self, max_steps: usize) -> bool {
        (self.top - self.floor > MAX_STATES)
            | (self.deferred_top - self.floor > MAX_DEFERRED)
            | (self.hits_top - self.floor > MAX_HITS)
            | (self.steps > max_steps)
    }

    #[inline(always)]
    pub fn hits<const CELLS: usize>(&self) -> Hits<'_> {
        self.lists.hits.hits(self.floor..self.hits_top, CELLS)
    }

    /// Takes up a board, with a state at the root for each cell where a word can start.
    #[inline(always)]
    pub unsafe fn load<L: Lanes, const CELLS: usize>(&mut self, index: usize, batch: &Batch) {
        let task = &batch.tasks[index];
        assert!(task.board.cells.len() <= CELLS);
        let sets = CellSets::new(task, &mut self.symbols);
        for half in 0..halves(CELLS) {
            sets.fill_next(task, &mut self.next[half][..CELLS], |set| split(set)[half]);
            let count = sieve_count(CELLS, half);
            let (third, fourth) = if count == 4 { (4, 12) } else { (16, 24) };
            for index in 0..count {
                let from = &self.symbols[32 * half + index..];
                let four = [from[0], from[8], from[third], from[fourth]];
                // SAFETY: the caller vouches for the CPU.
                self.sieves[half][index] = unsafe { L::sieve(four, index) };
            }
        }
        (self.special, self.always) = (split(sets.special), split(sets.always));
        self.consumed = if task.board.moves.reuse { 0 } else { u32::MAX };
        (self.task, self.steps, self.hits_top) = (index, 0, self.floor);

        let (root, mut top) = (batch.nodes.get(ROOT), self.floor);
        let simple_starts = split(sets.starts & !sets.special);
        for first in (0..CELLS).step_by(L::WIDTH) {
            // SAFETY: the caller vouches for the CPU, and the stack has room for every cell.
            unsafe {
                let (half, mut candidates) = (first / 32, [L::splat(0); 2]);
                candidates[half] = L::load(&SINGLE_CELLS[first % 32..])
                    .and(L::splat(simple_starts[half]))
                    .and(holding::<L, CELLS>(&self.sieves, L::splat(root.symbols), half));
                let (node, free) = (L::splat(root.link.0), [L::splat(!0); 2]);
                top +=
                    self.lists.stack.store_live::<L, CELLS>(States { node, free, candidates }, top);
            }
        }
        let special_starts = sets.starts & sets.special;
        self.lists.deferred.set::<CELLS>(self.floor, ROOT.0, !0, special_starts);
        (self.top, self.deferred_top) = (top, self.floor + usize::from(special_starts != 0));
    }

    /// Refills the stack from the deferred states. Each node that a special tile leads to becomes a
    /// state whose one step arrives there, so that the passes need know nothing of such tiles.
    #[inline(always)]
    pub fn read_special_tiles<const CELLS: usize>(&mut self, batch: &Batch) {
        let (Lists { stack, deferred, .. }, mut top) = (&mut *self.lists, self.top);
        let (Task { board, choices, .. }, ceiling) =
            (&batch.tasks[self.task], self.floor + MAX_STATES);
        while self.deferred_top > self.floor && top < self.floor + REFILL {
            self.deferred_top -= 1;
            let (id, free, cells) = deferred.get::<CELLS>(self.deferred_top);
            let node = batch.nodes.get(NodeId(id));
            for cell in ones(cells) {
                let symbol = u32::from(self.symbols[cell]);
                board.tiles.read(board.cells[cell], batch.nodes, node, |child, reading| {
                    let free = free & !choices.of(cell, reading);
                    // Past the ceiling, the board is over the budget anyway.
                    stack.set::<CELLS>(top, child.0 - symbol, free, 1 << cell);
                    top += usize::from(top <= ceiling);
                });
            }
        }
        self.top = top;
    }

    /// Pops states, works out the child at the lowest candidate of each, and pushes those that have
    /// more candidates.
    #[inline(always)]
    pub unsafe fn expand<L: Lanes, const CELLS: usize, const MOST: usize>(&mut self) {
        let vectors = ((self.top - self.floor) / L::WIDTH).clamp(1, MOST);
        let (stack, bottom) = (&mut self.lists.stack, self.top - vectors * L::WIDTH);
        let mut top = bottom.max(self.floor);
        for (vector, children) in self.children[..vectors].iter_mut().enumerate() {
            // SAFETY: the caller vouches for the CPU. The floor makes the loads whole, and a store
            // ends no higher than a vector above the old top.
            unsafe {
                let mut parents = stack.load::<L, CELLS>(bottom + vector * L::WIDTH);
                let (taken, cell) = lowest::<L, CELLS>(parents.candidates);
                let symbol = cell.look_up_byte::<CELLS>(&self.symbols);
                parents.node.and(L::splat(ID_MASK)).plus(symbol).store(&mut children.ids.0);
                for (half, &taken) in taken[..halves(CELLS)].iter().enumerate() {
                    let free = parents.free[half].without(taken.and(L::splat(self.consumed)));
                    let open = free.and(cell.look_up::<CELLS>(&self.next[half]));
                    free.store(&mut children.free[half].0);
                    open.store(&mut children.open[half].0);
                    parents.candidates[half] = parents.candidates[half].without(taken);
                }
                top += stack.store_live::<L, CELLS>(parents, top);
            }
        }
        (self.top, self.vectors) = (top, vectors);
        self.steps += vectors * L::WIDTH;
    }

    /// Loads the children's nodes. Little else happens here, so many loads are in flight.
    #[inline(always)]
    pub unsafe fn fetch<L: Lanes, const MOST: usize>(&mut self, nodes: Nodes) {
        for children in &mut self.children[..self.vectors.clamp(1, MOST)] {
            // SAFETY: the caller vouches for the CPU. Each id is of a child that its parent names,
            // or comes from the floor's base of zero.
            unsafe {
                let (symbols, links) = L::gather(nodes.as_slice(), &children.ids);
                symbols.store(&mut children.symbols.0);
                links.store(&mut children.links.0);
            }
        }
    }

    /// Pushes the children that have candidates, and logs those that are words.
    #[inline(always)]
    pub unsafe fn visit<L: Lanes, const CELLS: usize, const MOST: usize>(
        &mut self,
        too_short: L,
        keeps_cells: bool,
    ) {
        let Lists { stack, deferred, hits } = &mut *self.lists;
        for children in &self.children[..self.vectors.clamp(1, MOST)] {
            // SAFETY: the caller vouches for the CPU. The slack has room for the stores. A link is
            // a `u32`.
            unsafe {
                let (symbols, link) = (L::load(&children.symbols.0), L::load(&children.links.0));
                let (mut free, mut simple, mut special) = ([link; 2], [link; 2], [link; 2]);
                for half in 0..halves(CELLS) {
                    let holding = holding::<L, CELLS>(&self.sieves, symbols, half);
                    let open = L::load(&children.open[half].0);
                    let candidates = holding.or(L::splat(self.always[half])).and(open);
                    special[half] = candidates.and(L::splat(self.special[half]));
                    simple[half] = candidates.without(special[half]);
                    free[half] = L::load(&children.free[half].0);
                }
                let onward = States { node: link, free, candidates: simple };
                self.top += stack.store_live::<L, CELLS>(onward, self.top);
                if !special[0].or(special[halves(CELLS) - 1]).is_zero() {
                    let later =
                        States { node: L::load(&children.ids.0), free, candidates: special };
                    self.deferred_top += deferred.store_live::<L, CELLS>(later, self.deferred_top);
                }

                let (words, count) = link.above(too_short);
                let links = hits.links.get_unchecked_mut(self.hits_top..);
                let links = std::slice::from_raw_parts_mut(links.as_mut_ptr().cast(), links.len());
                link.compress(words).store(links);
                let kept = if keeps_cells { halves(CELLS) } else { 0 };
                for (free, column) in free[..kept].iter().zip(&mut hits.free) {
                    free.compress(words).store(column.get_unchecked_mut(self.hits_top..));
                }
                self.hits_top += count;
            }
        }
    }
}

/// The cells of one half whose symbol is among each lane's.
#[inline(always)]
unsafe fn holding<L: Lanes, const CELLS: usize>(
    sieves: &[[Row; 8]; 2],
    symbols: L,
    half: usize,
) -> L {
    let count = sieve_count(CELLS, half);
    // SAFETY: the caller vouches for the CPU.
    unsafe {
        let bytes = symbols.sift(&sieves[half][..count]);
        // Sixteen cells take half of each byte.
        if count == 4 { bytes.or(bytes.shift_right(12)) } else { bytes }
    }
}

/// A sieve tests four cells.
const fn sieve_count(cells: usize, half: usize) -> usize {
    if cells - 32 * half == 16 { 4 } else { 8 }
}
