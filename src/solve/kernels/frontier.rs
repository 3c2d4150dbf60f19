//! The search itself: breadth first, with no branch that depends on the board or the trie.
//!
//! A state is a trie node, the slots used, and its *candidates*: the unused next slots whose symbol
//! the node has a child for. Each round takes every state's lowest candidate, in two passes.
//! `fetch` loads the children in a plain loop, so that cache misses overlap. `branch` then works on
//! whole vectors: it keeps the parents that have candidates left, the children that have any, and
//! the words. States of several boards share the vectors, which keeps the lanes full.
//!
//! A set of slots is `HALVES` columns of `u32`: one for up to 32 slots, two for up to 64.

use super::GROUP;
use super::lanes::{Lanes, MAX_LANES};
use super::slots::{self, Code, Layout, MAX_SLOTS, Slots};
use crate::bits::ones;
use crate::lexicon::trie::{ID_BITS, ID_MASK, Node, ROOT, Trie};

/// Past any of these bounds a board is hostile, and goes to the general search.
const MAX_STATES: usize = 1 << 15;
const MAX_HITS: usize = 1 << 17;
const MAX_WORK: usize = 1 << 20;

/// States between the two passes; few enough to stay in the first-level cache.
const BATCH: usize = 256;

/// A batch can add two states for each, and a store writes a whole vector. The odd length also
/// keeps the columns from sharing cache sets.
const COLUMN: usize = MAX_STATES + 2 * BATCH + 9 * MAX_LANES;

#[repr(C, align(64))]
struct States {
    symbols: [u32; COLUMN],
    /// The first child, below the board's index in the group.
    link: [u32; COLUMN],
    used: [[u32; COLUMN]; 2],
    candidates: [[u32; COLUMN]; 2],
}

/// What `fetch` learns about each state's child.
#[repr(C, align(64))]
struct Children {
    nodes: [Node; BATCH + MAX_LANES],
    /// The child's id, below the board's index.
    hits: [u32; BATCH + MAX_LANES],
    /// Its candidates, if no slot were used.
    open: [[u32; BATCH + MAX_LANES]; 2],
}

/// Room for the largest sieve.
#[repr(C, align(64))]
struct SieveRoom([u64; 1024]);

#[repr(C)]
struct Member {
    slots: Slots,
    sieve: SieveRoom,
}

#[repr(C)]
pub struct Frontier {
    members: [Member; GROUP],
    children: Children,
    states: [States; 2],
    hits: [u32; MAX_HITS + BATCH + MAX_LANES],
    hit_count: usize,
    work: usize,
}

/// The same for every board of a group.
#[derive(Clone, Copy)]
struct Constants<L, const HALVES: usize> {
    ends: [L; HALVES],
    /// The slots that a visit uses up: all, or with reuse none.
    consumed: L,
}

impl Member {
    #[inline(always)]
    fn sieve<L: Lanes>(&self) -> &L::Sieve {
        const {
            assert!(size_of::<L::Sieve>() <= size_of::<SieveRoom>() && align_of::<L::Sieve>() <= 64)
        };
        // SAFETY: it fits and is aligned, and any bit pattern is a sieve.
        unsafe { &*(&raw const self.sieve).cast() }
    }
}

impl Frontier {
    pub fn new() -> Box<Self> {
        // SAFETY: every field is made of integers. Pages that are never touched cost nothing.
        unsafe { Box::new_zeroed().assume_init() }
    }

    /// Each time that the last search reached a word: its node, below the board's index.
    pub fn hits(&mut self) -> &mut [u32] {
        &mut self.hits[..self.hit_count]
    }

    pub fn work(&self) -> usize {
        self.work
    }

    /// Gives false if a bound was passed.
    ///
    /// # Safety
    ///
    /// The CPU must have `L`'s instructions.
    #[inline(always)]
    pub unsafe fn search<L: Lanes>(
        &mut self,
        trie: &Trie,
        layout: &Layout,
        codes: &[Code],
    ) -> bool {
        let cells = layout.shape.cells();
        let mut widest = 0;
        for board in codes.chunks_exact(cells) {
            widest = widest.max(slots::needed(board));
        }
        assert!(codes.len() <= GROUP * cells && widest <= MAX_SLOTS);
        (self.hit_count, self.work) = (0, 0);
        for graph in &layout.graphs {
            // SAFETY: the caller vouches for the CPU, and the slots fit in the halves.
            let finished = unsafe {
                if widest <= 32 {
                    let count = self.seed::<L, 1>(trie, layout, graph, codes, widest);
                    self.run::<L, 1>(trie, layout, count)
                } else {
                    let count = self.seed::<L, 2>(trie, layout, graph, codes, widest);
                    self.run::<L, 2>(trie, layout, count)
                }
            };
            if !finished {
                return false;
            }
        }
        true
    }

    /// Loads the boards, and makes a state at the root for each slot where a word can start.
    #[inline(always)]
    unsafe fn seed<L: Lanes, const HALVES: usize>(
        &mut self,
        trie: &Trie,
        layout: &Layout,
        graph: &[u64; MAX_SLOTS],
        codes: &[Code],
        widest: usize,
    ) -> usize {
        let (root, states, mut count) = (trie.node(ROOT), &mut self.states[0], 0);
        let boards = self.members.iter_mut().zip(codes.chunks_exact(layout.shape.cells()));
        for (index, (member, board)) in boards.enumerate() {
            member.slots.fill(board, graph, layout.ends());
            // SAFETY: the caller vouches for the CPU; `Member::sieve` justifies the cast.
            let starts = unsafe {
                let sieve = &mut *(&raw mut member.sieve).cast();
                L::prepare::<HALVES>(sieve, &member.slots.symbols, widest);
                L::sift::<HALVES>(sieve, &root) & member.slots.starts
            };
            for slot in ones(starts) {
                states.symbols[count] = root.symbols;
                states.link[count] = root.first_child() | (index as u32) << ID_BITS;
                for half in 0..HALVES {
                    states.used[half][count] = 0;
                    states.candidates[half][count] = (1u64 << slot >> (32 * half)) as u32;
                }
                count += 1;
            }
        }
        count
    }

    #[inline(always)]
    unsafe fn run<L: Lanes, const HALVES: usize>(
        &mut self,
        trie: &Trie,
        layout: &Layout,
        mut count: usize,
    ) -> bool {
        let Self { members, children, states: [from, to], hits, hit_count, work } = self;
        let (mut from, mut to) = (from, to);
        // SAFETY: the caller vouches for the CPU. The first `count` states of `from` are sound, and
        // the bounds are checked after each batch, with room for one more.
        unsafe {
            let mut constants = Constants {
                ends: [L::splat(0); HALVES],
                consumed: L::splat(if layout.reuse { 0 } else { u32::MAX }),
            };
            for half in 0..HALVES {
                constants.ends[half] = L::splat((layout.ends() >> (32 * half)) as u32);
            }
            while count > 0 {
                *work += count;
                // A lane with no candidate adds nothing, so the last vector needs no special care.
                for half in 0..HALVES {
                    L::splat(0).store(&mut from.candidates[half][count..count + L::WIDTH]);
                }
                let mut kept = 0;
                for start in (0..count).step_by(BATCH) {
                    let batch = start..count.min(start + BATCH);
                    fetch::<L, HALVES>(trie.nodes(), members, from, batch.clone(), children);
                    (kept, *hit_count) =
                        branch(constants, from, batch, children, (to, kept), (hits, *hit_count));
                    if kept > MAX_STATES || *hit_count > MAX_HITS || *work > MAX_WORK {
                        return false;
                    }
                }
                (from, to, count) = (to, from, kept);
            }
        }
        true
    }
}

/// Finds the child for each state's lowest candidate.
///
/// # Safety
///
/// The batch's states must be sound: each names a board of the group, and has candidates, all of
/// them slots of that board with a symbol that the node has a child for.
#[inline(always)]
unsafe fn fetch<L: Lanes, const HALVES: usize>(
    nodes: &[Node],
    members: &[Member; GROUP],
    states: &States,
    batch: std::ops::Range<usize>,
    children: &mut Children,
) {
    // SAFETY: a sound state names a member and a slot, and its child is in the trie. A batch lies
    // within the columns and is no longer than `BATCH`.
    unsafe {
        for (lane, index) in batch.clone().enumerate() {
            let link = *states.link.get_unchecked(index);
            let member = members.get_unchecked((link >> ID_BITS) as usize);
            let mut candidates = 0;
            for half in 0..HALVES {
                candidates |=
                    u64::from(*states.candidates[half].get_unchecked(index)) << (32 * half);
            }
            std::hint::assert_unchecked(candidates != 0);
            let slot = candidates.trailing_zeros() as usize;
            let before = states.symbols.get_unchecked(index) & member.slots.below[slot];
            let hit = link + before.count_ones();
            let node = nodes.get_unchecked((hit & ID_MASK) as usize);
            let open = L::sift::<HALVES>(member.sieve::<L>(), node) & member.slots.next[slot];
            *children.nodes.get_unchecked_mut(lane) = *node;
            *children.hits.get_unchecked_mut(lane) = hit;
            for half in 0..HALVES {
                *children.open[half].get_unchecked_mut(lane) = (open >> (32 * half)) as u32;
            }
        }
        for half in 0..HALVES {
            L::splat(0).store(children.open[half].get_unchecked_mut(batch.len()..));
        }
    }
}

/// Appends the next round's states and the words, and gives the new lengths of both.
///
/// # Safety
///
/// `children` must be what `fetch` made of the batch, and both outputs must have room for it.
#[inline(always)]
unsafe fn branch<L: Lanes, const HALVES: usize>(
    constants: Constants<L, HALVES>,
    from: &States,
    batch: std::ops::Range<usize>,
    children: &Children,
    (to, mut kept): (&mut States, usize),
    (hits, mut hit_count): (&mut [u32], usize),
) -> (usize, usize) {
    // SAFETY: every column has a vector's room past its last item.
    unsafe {
        let (zero, ids) = (L::splat(0), L::splat(ID_MASK));
        for vector in 0..batch.len().div_ceil(L::WIDTH) {
            let lane = vector * L::WIDTH;
            let index = batch.start + lane;
            let mut parent = State {
                symbols: L::load(from.symbols.get_unchecked(index..)),
                link: L::load(from.link.get_unchecked(index..)),
                used: [zero; HALVES],
                candidates: [zero; HALVES],
            };
            let (symbols, link) = L::load_nodes(children.nodes.get_unchecked(lane..));
            let mut child =
                State { symbols, link: link.and(ids).or(parent.link.without(ids)), ..parent };
            let (mut lower, mut ending) = (zero, zero);
            for half in 0..HALVES {
                let candidates = L::load(from.candidates[half].get_unchecked(index..));
                let mut lowest = candidates.and(zero.minus(candidates));
                if half > 0 {
                    lowest = lowest.unless(lower);
                }
                lower = lowest;
                ending = ending.or(lowest.and(constants.ends[half]));
                parent.used[half] = L::load(from.used[half].get_unchecked(index..));
                parent.candidates[half] = candidates.without(lowest);
                child.used[half] = parent.used[half].or(lowest.and(constants.consumed));
                let open = L::load(children.open[half].get_unchecked(lane..));
                child.candidates[half] = open.without(child.used[half]);
            }
            kept += parent.append_live(to, kept);
            kept += child.append_live(to, kept);

            let (words, count) = L::choose(link.without(ids).nonzero() & ending.nonzero());
            let found = L::load(children.hits.get_unchecked(lane..));
            found.compress(words).store(hits.get_unchecked_mut(hit_count..));
            hit_count += count;
        }
    }
    (kept, hit_count)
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
