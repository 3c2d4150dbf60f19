//! The vector search: breadth first, with no branch that depends on the board or the trie.
//!
//! Each round steps every state of the frontier, a batch at a time, in three passes. `aim` finds
//! each state's lowest candidate. `fetch` loads the children in a plain loop, so that cache misses
//! overlap. `branch` keeps the parents that have candidates left, the children that have any, and
//! the words. States of several boards share the vectors, which keeps the lanes full.
//!
//! A set of slots is `HALVES` columns of `u32`: one for up to 32 slots, two for up to 64.

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

use super::hits::{BATCH, Hits};
use super::lanes::{Lanes, MAX_LANES};
use super::slots::{self, MAX_SLOTS};
use super::{GROUP, Group};
use crate::bits::ones;
use crate::lexicon::trie::{ID_BITS, ID_MASK, Node, ROOT};

/// A wider frontier is hostile.
const MAX_STATES: usize = 1 << 15;

/// A batch can add two states for each, and a store writes a whole vector. The odd length also
/// keeps the columns from sharing cache sets.
const COLUMN: usize = MAX_STATES + 2 * BATCH + 9 * MAX_LANES;

/// How many states ahead `fetch` asks for the children.
const LOOKAHEAD: usize = 32;

const STEPS: usize = BATCH + LOOKAHEAD + MAX_LANES;

/// The boards' slots, one board after another. A *place* is an index into these.
#[repr(C, align(64))]
struct Tables {
    /// Where a node has the bit of the slot's symbol.
    bytes: [u8; GROUP * MAX_SLOTS],
    bits: [u8; GROUP * MAX_SLOTS],
    /// The symbols below the slot's own, whose count among a node's children finds the child.
    below: [u32; GROUP * MAX_SLOTS],
    next: [u64; GROUP * MAX_SLOTS],
}

#[repr(C, align(64))]
struct States {
    symbols: [u32; COLUMN],
    /// The first child, below the board's index in the group.
    link: [u32; COLUMN],
    used: [[u32; COLUMN]; 2],
    candidates: [[u32; COLUMN]; 2],
}

/// What the passes hand on about each state of a batch.
#[repr(C, align(64))]
struct Steps {
    /// The places of the board's first slot, and of the lowest candidate.
    board: [u32; STEPS],
    place: [u32; STEPS],
    first_child: [u32; STEPS],
    children: [Node; STEPS],
    /// The child's candidates, if no slot were used.
    open: [[u32; STEPS]; 2],
}

#[repr(C)]
pub struct Frontier {
    tables: Tables,
    steps: Steps,
    states: [States; 2],
}

impl Default for Box<Frontier> {
    fn default() -> Self {
        // SAFETY: every field is made of integers. Pages that are never touched cost nothing.
        unsafe { Box::new_zeroed().assume_init() }
    }
}

impl Frontier {
    /// Gives false if a bound was passed.
    ///
    /// # Safety
    ///
    /// The CPU must have `L`'s instructions.
    #[inline(always)]
    pub unsafe fn search<L: Lanes, const HALVES: usize>(
        &mut self,
        group: &Group,
        hits: &mut Hits,
    ) -> bool {
        assert!(group.slots <= 32 * HALVES);
        for graph in &group.layout.graphs {
            let count = self.seed::<HALVES>(group, graph);
            // SAFETY: the caller vouches for the CPU, and the seeds are sound.
            if !unsafe { self.run::<L, HALVES>(group, count, hits) } {
                return false;
            }
        }
        true
    }

    /// Loads the boards, and makes a state at the root for each slot where a word can start.
    #[inline(always)]
    fn seed<const HALVES: usize>(&mut self, group: &Group, graph: &[u64; MAX_SLOTS]) -> usize {
        let (tables, states) = (&mut self.tables, &mut self.states[0]);
        let (root, mut symbols, mut count) = (group.trie.node(ROOT), [0; MAX_SLOTS], 0);
        for (index, board) in group.boards() {
            let starts = slots::lay_out(
                board,
                graph,
                &mut symbols,
                &mut tables.next.as_chunks_mut().0[index],
            );
            let mut in_root = 0;
            for (slot, &symbol) in symbols[..32 * HALVES].iter().enumerate() {
                let place = index * MAX_SLOTS + slot;
                (tables.bytes[place], tables.bits[place]) =
                    (symbol / 8, (1u32 << (symbol % 8)) as u8);
                tables.below[place] = (1 << (symbol % 32)) - 1;
                in_root |= u64::from(root.symbols >> (symbol % 32) & 1) << slot;
            }
            let first = count;
            for slot in ones(starts & in_root) {
                for half in 0..HALVES {
                    states.candidates[half][count] = (1u64 << slot >> (32 * half)) as u32;
                }
                count += 1;
            }
            states.link[first..count].fill(root.first_child() | (index as u32) << ID_BITS);
        }
        states.symbols[..count].fill(root.symbols);
        for half in 0..HALVES {
            states.used[half][..count].fill(0);
        }
        count
    }

    /// # Safety
    ///
    /// The first `count` states must be *sound*: each names a board of the group, and has
    /// candidates, all of them slots of that board with a symbol that the node has a child for.
    #[inline(always)]
    unsafe fn run<L: Lanes, const HALVES: usize>(
        &mut self,
        group: &Group,
        mut count: usize,
        hits: &mut Hits,
    ) -> bool {
        let Self { tables, steps, states: [from, to] } = self;
        let (mut from, mut to) = (from, to);
        while count > 0 {
            hits.work += count;
            let mut kept = 0;
            // SAFETY: `branch` makes only sound states. The bounds are checked after each batch,
            // and leave room for one more.
            unsafe {
                // A lane with no candidate adds nothing, so the last vector needs no special care.
                for half in 0..HALVES {
                    L::splat(0).store(&mut from.candidates[half][count..]);
                }
                for start in (0..count).step_by(BATCH) {
                    let len = BATCH.min(count - start);
                    aim::<L, HALVES>(from, start, (len + LOOKAHEAD).min(count - start), steps);
                    fetch::<L, HALVES>(
                        group.trie.nodes(),
                        tables,
                        &from.symbols[start..start + len],
                        steps,
                    );
                    kept = branch::<L, HALVES>(
                        group,
                        from,
                        start..start + len,
                        steps,
                        (to, kept),
                        hits,
                    );
                    if kept > MAX_STATES || !hits.within_bounds() {
                        return false;
                    }
                }
            }
            (from, to, count) = (to, from, kept);
        }
        true
    }
}

/// Each half of the lowest member of a set.
#[inline(always)]
unsafe fn lowest<L: Lanes, const HALVES: usize>(set: [L; HALVES]) -> [L; HALVES] {
    let mut lowest = set;
    // SAFETY: the caller vouches for the CPU.
    unsafe {
        for half in 0..HALVES {
            lowest[half] = set[half].and(L::splat(0).minus(set[half]));
        }
        if HALVES > 1 {
            lowest[1] = lowest[1].unless(set[0]);
        }
    }
    lowest
}

#[inline(always)]
unsafe fn load_set<L: Lanes, const HALVES: usize, const N: usize>(
    columns: &[[u32; N]; 2],
    index: usize,
) -> [L; HALVES] {
    // SAFETY: the caller vouches for the CPU, and for a vector's room at `index`.
    unsafe {
        let mut set = [L::load(columns[0].get_unchecked(index..)); HALVES];
        set[HALVES - 1] = L::load(columns[HALVES - 1].get_unchecked(index..));
        set
    }
}

/// Works out, a vector at a time, the indices that `fetch` needs.
#[inline(always)]
unsafe fn aim<L: Lanes, const HALVES: usize>(
    states: &States,
    start: usize,
    len: usize,
    steps: &mut Steps,
) {
    // SAFETY: every column has a vector's room past its last item.
    unsafe {
        for lane in (0..len).step_by(L::WIDTH) {
            let link = L::load(states.link.get_unchecked(start + lane..));
            let board = link.without(L::splat(ID_MASK)).shift_right(ID_BITS - MAX_SLOTS.ilog2());
            let bit = lowest::<L, HALVES>(load_set(&states.candidates, start + lane));
            // A float's exponent is the bit's position plus 127.
            let exponent = bit[0].or(bit[HALVES - 1]).float_bits().shift_right(23);
            let mut slot = exponent.plus(L::splat(1)).and(L::splat(31));
            if HALVES > 1 {
                slot = slot.or(L::splat(32).unless(bit[0]));
            }
            board.store(steps.board.get_unchecked_mut(lane..));
            board.or(slot).store(steps.place.get_unchecked_mut(lane..));
            link.and(L::splat(ID_MASK)).store(steps.first_child.get_unchecked_mut(lane..));
        }
    }
}

/// Loads the child for each state's lowest candidate, and finds the slots that can follow it.
///
/// # Safety
///
/// `steps` must be what `aim` made of a batch of sound states, whose symbols these are.
#[inline(always)]
unsafe fn fetch<L: Lanes, const HALVES: usize>(
    nodes: &[Node],
    tables: &Tables,
    symbols: &[u32],
    steps: &mut Steps,
) {
    let (fours, rest) = symbols.as_chunks::<4>();
    // SAFETY: the caller vouches for each lane, and the columns have a vector's room past the last.
    unsafe {
        for (index, four) in fours.iter().enumerate() {
            for (offset, &symbols) in four.iter().enumerate() {
                fetch_one::<L, HALVES>(nodes, tables, symbols, 4 * index + offset, steps);
            }
        }
        for (offset, &symbols) in rest.iter().enumerate() {
            fetch_one::<L, HALVES>(nodes, tables, symbols, 4 * fours.len() + offset, steps);
        }
        for half in 0..HALVES {
            L::splat(0).store(steps.open[half].get_unchecked_mut(symbols.len()..));
        }
    }
}

#[inline(always)]
unsafe fn fetch_one<L: Lanes, const HALVES: usize>(
    nodes: &[Node],
    tables: &Tables,
    symbols: u32,
    lane: usize,
    steps: &mut Steps,
) {
    // SAFETY: a sound state gives places within the tables, and a child within the trie. A prefetch
    // reads nothing, so any address will do.
    unsafe {
        let soon = *steps.first_child.get_unchecked(lane + LOOKAHEAD) as usize;
        _mm_prefetch::<_MM_HINT_T0>(nodes.as_ptr().wrapping_add(soon).cast());
        let board = *steps.board.get_unchecked(lane) as usize;
        let place = *steps.place.get_unchecked(lane) as usize;
        let before = (symbols & tables.below.get_unchecked(place)).count_ones();
        let child = nodes.get_unchecked((steps.first_child.get_unchecked(lane) + before) as usize);
        let (bytes, bits) =
            (tables.bytes.get_unchecked(board..), tables.bits.get_unchecked(board..));
        let open = L::sift::<HALVES>(child.symbols, bytes, bits) & tables.next.get_unchecked(place);
        *steps.children.get_unchecked_mut(lane) = *child;
        for half in 0..HALVES {
            *steps.open[half].get_unchecked_mut(lane) = (open >> (32 * half)) as u32;
        }
    }
}

/// Appends the words and the next round's states, and gives the new number of those.
///
/// # Safety
///
/// `steps` must be what `fetch` made of the batch, and both outputs must have room for it.
#[inline(always)]
unsafe fn branch<L: Lanes, const HALVES: usize>(
    group: &Group,
    from: &States,
    batch: std::ops::Range<usize>,
    steps: &Steps,
    (to, mut kept): (&mut States, usize),
    hits: &mut Hits,
) -> usize {
    let (links, boards, mut hit_count) = (&mut hits.links[..], &mut hits.boards[..], hits.count);
    // SAFETY: every column has a vector's room past its last item.
    unsafe {
        let (ids, too_short) = (L::splat(ID_MASK), L::splat(group.layout.too_short));
        let consumed = L::splat(if group.layout.reuse { 0 } else { u32::MAX });
        let ends =
            [L::splat(group.layout.ends() as u32), L::splat((group.layout.ends() >> 32) as u32)];
        for lane in (0..batch.len()).step_by(L::WIDTH) {
            let index = batch.start + lane;
            let mut parent = State::<L, HALVES> {
                symbols: L::load(from.symbols.get_unchecked(index..)),
                link: L::load(from.link.get_unchecked(index..)),
                used: load_set(&from.used, index),
                candidates: load_set(&from.candidates, index),
            };
            let (symbols, link) = L::load_nodes(steps.children.get_unchecked(lane..));
            let mut child = State {
                symbols,
                link: link.and(ids).or(parent.link.without(ids)),
                used: parent.used,
                candidates: load_set(&steps.open, lane),
            };
            let (taken, mut ending) = (lowest(parent.candidates), L::splat(0));
            for half in 0..HALVES {
                ending = ending.or(taken[half].and(ends[half]));
                parent.candidates[half] = parent.candidates[half].without(taken[half]);
                child.used[half] = child.used[half].or(taken[half].and(consumed));
                child.candidates[half] = child.candidates[half].without(child.used[half]);
            }
            kept += parent.append_live(to, kept);
            kept += child.append_live(to, kept);

            let (words, count) =
                L::choose(link.max(too_short).minus(too_short).nonzero() & ending.nonzero());
            link.compress(words).store(links.get_unchecked_mut(hit_count..));
            parent.link.compress(words).store(boards.get_unchecked_mut(hit_count..));
            hit_count += count;
        }
    }
    hits.count = hit_count;
    kept
}

/// One vector of [`States`].
#[derive(Clone, Copy)]
struct State<L, const HALVES: usize> {
    symbols: L,
    link: L,
    used: [L; HALVES],
    candidates: [L; HALVES],
}

impl<L: Lanes, const HALVES: usize> State<L, HALVES> {
    /// Writes the lanes that have candidates at `index`, and tells how many they are.
    #[inline(always)]
    unsafe fn append_live(self, to: &mut States, index: usize) -> usize {
        // SAFETY: the caller leaves a vector's room at `index`.
        unsafe {
            let (live, count) =
                L::choose(self.candidates[0].or(self.candidates[HALVES - 1]).nonzero());
            self.symbols.compress(live).store(to.symbols.get_unchecked_mut(index..));
            self.link.compress(live).store(to.link.get_unchecked_mut(index..));
            for half in 0..HALVES {
                self.used[half].compress(live).store(to.used[half].get_unchecked_mut(index..));
                let candidates = self.candidates[half].compress(live);
                candidates.store(to.candidates[half].get_unchecked_mut(index..));
            }
            count
        }
    }
}
