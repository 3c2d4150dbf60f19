//! One board's part of the vector search: its tables, its stack of states, and a round's passes.
//!
//! Every `unsafe fn` needs a CPU with `L`'s instructions. The passes also need what `rounds` does,
//! and `grow` must follow `aim`.

use super::VECTOR_CELLS;
use super::lanes::{Lanes, MAX_LANES, Row};
use crate::bits::ones;
use crate::lexicon::trie::{ID_MASK, Link, Node, ROOT, Trie};
use crate::solve::engines::layout::{Code, usable_and_long};
use crate::solve::engines::{Batch, MAX_HITS, prefetch};

/// The most vectors that a seat gives to a round.
pub const QUOTA: usize = 8;

/// Rounds between looks at the bounds.
pub const PATIENCE: usize = 32;

/// A board with a taller stack, or that takes more steps, is hostile.
const MAX_STATES: usize = 1 << 11;
const MAX_STEPS: usize = 1 << 19;

/// Those rounds add at most this many states or hits, counting the tail of the last store.
const SLACK: usize = (PATIENCE * QUOTA + 1) * MAX_LANES;

/// A stack stands on this many states of zeros, which fill its last vector. They have no free cell,
/// and a base of zero leads to no word, so they add nothing.
const FLOOR: usize = MAX_LANES;

/// A set of cells comes in halves: the first 32 cells, and the rest if there are any.
const fn halves(cells: usize) -> usize {
    cells.div_ceil(32)
}

#[repr(C, align(64))]
pub struct Seat {
    /// By cell: its first symbol.
    symbols: [u8; VECTOR_CELLS],
    /// For each half, and each cell: the cells that can follow it.
    next: [[u32; VECTOR_CELLS]; 2],
    sieves: [[Row; 8]; 2],
    children: [Children; QUOTA],
    /// How many of `children` this round fills.
    vectors: usize,
    memory: Box<Memory>,
    top: usize,
    hit_count: usize,
    pub steps: usize,
    /// The board's index in the batch, and the graph's in the layout.
    pub board: usize,
    graph: usize,
    usable: u64,
    long: [u32; 2],
}

/// Not aligned for vectors, since the allocator would then touch every page to clear it.
#[repr(C)]
struct Memory {
    stack: States<[u32; MAX_STATES + SLACK]>,
    hits: [Link; MAX_HITS + SLACK],
}

/// States by field, as vectors or as the stack's columns.
#[derive(Clone, Copy)]
#[repr(C)]
struct States<T> {
    link: T,
    free: [T; 2],
    candidates: [T; 2],
}

/// What the passes hand on about one vector of children.
#[derive(Default)]
struct Children {
    ids: Row,
    free: [Row; 2],
    /// The free cells that can follow, whatever they hold.
    open: [Row; 2],
}

impl Default for Seat {
    fn default() -> Self {
        Self {
            symbols: [0; VECTOR_CELLS],
            next: [[0; VECTOR_CELLS]; 2],
            sieves: Default::default(),
            children: Default::default(),
            vectors: 0,
            // SAFETY: it is made of integers.
            memory: unsafe { Box::new_zeroed().assume_init() },
            top: FLOOR,
            hit_count: 0,
            steps: 0,
            board: 0,
            graph: 0,
            usable: 0,
            long: [0; 2],
        }
    }
}

impl Seat {
    #[inline(always)]
    pub fn has_states(&self) -> bool {
        self.top > FLOOR
    }

    #[inline(always)]
    pub fn is_hostile(&self) -> bool {
        self.top > MAX_STATES || self.hit_count > MAX_HITS || self.steps > MAX_STEPS
    }

    #[inline(always)]
    pub fn hits(&self) -> &[Link] {
        &self.memory.hits[..self.hit_count]
    }

    #[inline(always)]
    pub unsafe fn admit<L: Lanes, const CELLS: usize>(&mut self, board: usize, batch: &Batch) {
        let (codes, symbols) = (batch.board(board), &mut self.symbols[..CELLS]);
        for (code, symbol) in codes.iter().zip(&mut *symbols) {
            *symbol = code.first();
        }
        for half in 0..halves(CELLS) {
            // `sift` answers in bytes. Sixteen cells take half of each, which `grow` folds together.
            let count = sieve_count(CELLS, half);
            let (third, fourth) = if count == 4 { (4, 12) } else { (16, 24) };
            for index in 0..count {
                let from = &symbols[32 * half + index..];
                let four = [from[0], from[8], from[third], from[fourth]];
                // SAFETY: the caller vouches for the CPU.
                self.sieves[half][index] = unsafe { L::sieve(four, index) };
            }
        }
        let (usable, long) = usable_and_long(codes);
        (self.usable, self.long) = (usable as u64, [long as u32, (long >> 32) as u32]);
        (self.board, self.graph, self.top, self.hit_count, self.steps) = (board, 0, FLOOR, 0, 0);
        self.start_next_graph::<CELLS>(batch);
    }

    /// Stacks a state at the root for each cell where a word can start. Gives false if the board
    /// has been through every graph.
    #[inline(always)]
    pub fn start_next_graph<const CELLS: usize>(&mut self, batch: &Batch) -> bool {
        let Some(next) = batch.layout.graphs.get(self.graph) else { return false };
        let (root, stack, mut top) = (batch.trie.node(ROOT), &mut self.memory.stack, FLOOR);
        stack.link[FLOOR..][..CELLS].fill(root.link);
        for half in 0..halves(CELLS) {
            for (part, set) in self.next[half].iter_mut().zip(next) {
                *part = (set >> (32 * half)) as u32;
            }
            stack.free[half][FLOOR..][..CELLS].fill((self.usable >> (32 * half)) as u32);
        }
        for cell in ones(self.usable) {
            for half in 0..halves(CELLS) {
                stack.candidates[half][top] = (1u64 << cell >> (32 * half)) as u32;
            }
            top += (root.symbols >> self.symbols[cell] & 1) as usize;
        }
        (self.top, self.graph) = (top, self.graph + 1);
        true
    }

    /// Pops states, aims a child at the lowest candidate of each, and pushes those that have more.
    /// `consumed` is all ones if a path may not come back to a cell.
    #[inline(always)]
    pub unsafe fn aim<L: Lanes, const CELLS: usize, const MOST: usize>(
        &mut self,
        consumed: L,
        batch: &Batch,
    ) {
        let vectors = ((self.top - FLOOR) / L::WIDTH).clamp(1, MOST);
        let (stack, bottom) = (&mut self.memory.stack, self.top - vectors * L::WIDTH);
        let (nodes, mut top) = (batch.trie.nodes(), bottom.max(FLOOR));
        for (vector, children) in self.children[..vectors].iter_mut().enumerate() {
            // SAFETY: the caller vouches for the CPU. The floor makes the loads whole, and a store
            // ends no higher than a vector above the old top.
            unsafe {
                let mut parents = stack.load::<L, CELLS>(bottom + vector * L::WIDTH);
                let (taken, cell) = lowest::<L, CELLS>(parents.candidates);
                let symbol = cell.look_up_byte::<CELLS>(&self.symbols);
                parents.link.and(L::splat(ID_MASK)).plus(symbol).store(&mut children.ids.0);
                let mut long = L::splat(0);
                for (half, &taken) in taken[..halves(CELLS)].iter().enumerate() {
                    let free = parents.free[half].without(taken.and(consumed));
                    let open = free.and(cell.look_up::<CELLS>(&self.next[half]));
                    free.store(&mut children.free[half].0);
                    open.store(&mut children.open[half].0);
                    parents.candidates[half] = parents.candidates[half].without(taken);
                    long = long.or(taken.and(L::splat(self.long[half])));
                }
                if !long.is_zero() {
                    let board = batch.board(self.board);
                    children.read_long_tiles(batch.trie, board, &long.to_row(), &cell.to_row());
                }
                top += stack.store_live::<L, CELLS>(parents, top);
            }
            for &id in &children.ids.0[..L::WIDTH] {
                prefetch(nodes, id as usize);
            }
        }
        (self.top, self.vectors) = (top, vectors);
        self.steps += vectors * L::WIDTH;
    }

    /// Loads the children, pushes those that have candidates, and notes those that are words.
    #[inline(always)]
    pub unsafe fn grow<L: Lanes, const CELLS: usize, const MOST: usize>(
        &mut self,
        nodes: &[Node],
        too_short: L,
    ) {
        let Memory { stack, hits } = &mut *self.memory;
        for Children { ids, free, open } in &self.children[..self.vectors.clamp(1, MOST)] {
            // SAFETY: the caller vouches for the CPU. Each id is of a child that its parent names,
            // or comes from the floor's base of zero. The slack has room for the stores.
            unsafe {
                let (symbols, link) = L::gather(nodes, ids);
                let mut children = States { link, free: [link; 2], candidates: [link; 2] };
                for half in 0..halves(CELLS) {
                    let count = sieve_count(CELLS, half);
                    let mut holding = symbols.sift(&self.sieves[half][..count]);
                    if count == 4 {
                        holding = holding.or(holding.shift_right(12));
                    }
                    children.free[half] = L::load(&free[half].0);
                    children.candidates[half] = holding.and(L::load(&open[half].0));
                }
                self.top += stack.store_live::<L, CELLS>(children, self.top);
                let (words, count) = link.above(too_short);
                link.compress(words).store(hits.get_unchecked_mut(self.hit_count..));
                self.hit_count += count;
            }
        }
    }
}

/// A sieve tests four cells.
const fn sieve_count(cells: usize, half: usize) -> usize {
    if cells - 32 * half == 16 { 4 } else { 8 }
}

impl Children {
    /// Moves the lanes where `long` is not zero past the rest of their cell's tile.
    #[cold]
    fn read_long_tiles(&mut self, trie: &Trie, board: &[Code], long: &Row, cells: &Row) {
        for lane in ones(long.0.iter().rfold(0, |set, &long| set << 1 | u64::from(long != 0))) {
            let (code, id) = (&board[cells.0[lane] as usize % VECTOR_CELLS], &mut self.ids.0[lane]);
            *id = code.read_on(trie, *id);
        }
    }
}

impl<const LEN: usize> States<[u32; LEN]> {
    /// # Safety
    ///
    /// The columns must have a vector's room at `index`.
    #[inline(always)]
    unsafe fn load<L: Lanes, const CELLS: usize>(&self, index: usize) -> States<L> {
        // SAFETY: the caller vouches for the CPU and the room.
        unsafe {
            let link = L::load(self.link.get_unchecked(index..));
            let mut states = States { link, free: [link; 2], candidates: [link; 2] };
            for half in 0..halves(CELLS) {
                states.free[half] = L::load(self.free[half].get_unchecked(index..));
                states.candidates[half] = L::load(self.candidates[half].get_unchecked(index..));
            }
            states
        }
    }

    /// Writes the lanes that have candidates at `index`, and tells how many they are.
    ///
    /// # Safety
    ///
    /// As for `load`.
    #[inline(always)]
    unsafe fn store_live<L: Lanes, const CELLS: usize>(
        &mut self,
        States { link, free, candidates }: States<L>,
        index: usize,
    ) -> usize {
        // SAFETY: the caller vouches for the CPU and the room.
        unsafe {
            let (live, count) = candidates[0].or(candidates[halves(CELLS) - 1]).nonzero();
            link.compress(live).store(self.link.get_unchecked_mut(index..));
            for half in 0..halves(CELLS) {
                let column = &mut self.candidates[half];
                candidates[half].compress(live).store(column.get_unchecked_mut(index..));
                free[half].compress(live).store(self.free[half].get_unchecked_mut(index..));
            }
            count
        }
    }
}

/// The lowest cell of each set: as a set, and as a number modulo 64.
#[inline(always)]
unsafe fn lowest<L: Lanes, const CELLS: usize>(set: [L; 2]) -> ([L; 2], L) {
    // SAFETY: the caller vouches for the CPU.
    unsafe {
        let low = set[0].and(L::splat(0).minus(set[0]));
        let (mut high, mut offset) = (L::splat(0), L::splat(1));
        if CELLS > 32 {
            high = set[1].and(L::splat(0).minus(set[1])).unless(set[0]);
            offset = offset.or(L::splat(32).unless(set[0]));
        }
        // A float's exponent is the bit's position plus 127.
        ([low, high], low.or(high).float_bits().shift_right(23).plus(offset))
    }
}
