//! One step at a time, in plain integers, for any CPU.
//!
//! States wait in a queue, and are stepped a batch at a time. `expand` makes their children, and
//! `sort_out` writes each to the queue and to the words *unconditionally*, advancing either by zero
//! or one, so no branch depends on the board or the trie. Two short loops keep more steps in
//! flight than one long one.

use std::hint::select_unpredictable;
use std::num::NonZero;
use std::ops::{BitAnd, BitOr};

use super::hits::{BATCH, Hits};
use super::slots::{self, Code, MAX_SLOTS};
use super::{Group, with_popcnt};
use crate::lexicon::alphabet::SYMBOLS;
use crate::lexicon::trie::{ID_BITS, Link, Node, ROOT};

/// A board with more states that have candidates is hostile.
const MAX_STATES: usize = 1 << 16;

/// A set of slots: `u32` where that is enough, since its tables are half the size.
trait Set:
    Copy + Default + PartialEq + BitAnd<Output = Self> + BitOr<Output = Self> + Into<u64>
{
    fn truncate(slots: u64) -> Self;
}

impl Set for u32 {
    #[inline(always)]
    fn truncate(slots: u64) -> Self {
        slots as u32
    }
}

impl Set for u64 {
    #[inline(always)]
    fn truncate(slots: u64) -> Self {
        slots
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct State<S> {
    symbols: u32,
    first_child: u32,
    free: S,
    candidates: S,
}

/// A state whose candidates are not known yet.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Child<S> {
    node: Node,
    free: S,
    slot: u32,
}

/// One board, by slot.
#[repr(C, align(64))]
struct Tables<S> {
    /// For each byte of a node's symbols: the slots that hold one of them.
    holding: [[S; 256]; SYMBOLS / 8],
    /// The symbols below the slot's own, whose count among a node's children finds the child.
    below: [u32; MAX_SLOTS],
    next: [S; MAX_SLOTS],
    /// The slots that a visit leaves free.
    spared: [S; MAX_SLOTS],
    /// A greater link is a word that can end here.
    not_a_word: [Link; MAX_SLOTS],
}

struct Queue<S> {
    tables: Tables<S>,
    states: Vec<State<S>>,
    children: [Child<S>; BATCH],
}

#[derive(Default)]
pub struct Queues {
    narrow: Option<Box<Queue<u32>>>,
    wide: Option<Box<Queue<u64>>>,
}

pub fn search(group: &Group, queues: &mut Queues, hits: &mut Hits) -> bool {
    match group.slots {
        ..=32 => queues.narrow.get_or_insert_with(Queue::new).search(group, hits),
        _ => queues.wide.get_or_insert_with(Queue::new).search(group, hits),
    }
}

impl<S: Set> Queue<S> {
    fn new() -> Box<Self> {
        let none = S::default();
        let tables = Tables {
            holding: [[none; 256]; _],
            below: [0; _],
            next: [none; _],
            spared: [none; _],
            not_a_word: [0; _],
        };
        Box::new(Self { tables, states: Vec::new(), children: [Child::default(); _] })
    }

    fn search(&mut self, group: &Group, hits: &mut Hits) -> bool {
        let layout = group.layout;
        for slot in 0..group.slots {
            self.tables.spared[slot] = S::truncate(!(u64::from(!layout.reuse) << slot));
            let ends_tile = slot < layout.shape.cells();
            self.tables.not_a_word[slot] = if ends_tile { layout.too_short } else { Link::MAX };
        }
        for (index, board) in group.boards() {
            let first_hit = hits.count;
            for graph in &layout.graphs {
                let starts = self.tables.fill(board, graph, group.slots);
                if !self.run(group.trie.nodes(), starts, hits) {
                    return false;
                }
            }
            hits.boards[first_hit..hits.count].fill((index as u32) << ID_BITS);
        }
        true
    }

    fn run(&mut self, nodes: &[Node], starts: S, hits: &mut Hits) -> bool {
        let Self { tables, states, children } = self;
        let root = nodes[ROOT as usize];
        let candidates = tables.sift(&root) & starts;
        states.clear();
        states.push(State {
            symbols: root.symbols,
            first_child: root.first_child(),
            free: S::truncate(!0),
            candidates,
        });
        let mut head = usize::from(candidates == S::default());
        while head < states.len() {
            if states.len() > MAX_STATES || !hits.within_bounds() {
                return false;
            }
            // A state with no candidates marks the end.
            states.push(State::default());
            let parents = &mut states[head..];
            let (finished, made) = with_popcnt(
                #[inline(always)]
                // SAFETY: all but the last have candidates, made by these tables.
                || unsafe { expand(nodes, tables, parents, children) },
            );
            states.pop();
            head += finished;
            hits.work += made;
            sort_out(tables, &children[..made], states, hits);
        }
        true
    }
}

/// Steps through the parents' candidates until `children` is full. Tells how many parents it
/// finished, and how many children it made.
///
/// # Safety
///
/// The first parent must have candidates and the last none, and each candidate must be a slot
/// whose symbol the parent's node has a child for.
#[inline(always)]
unsafe fn expand<S: Set>(
    nodes: &[Node],
    tables: &Tables<S>,
    parents: &mut [State<S>],
    children: &mut [Child<S>; BATCH],
) -> (usize, usize) {
    let (none, all) = (S::default(), parents.as_ptr_range());
    let (mut parent, mut candidates, mut made) = (all.start, parents[0].candidates, BATCH);
    // SAFETY: `parent` stops at the last, and the caller vouches for the slots and the children.
    let finished = unsafe {
        for (index, child) in children.iter_mut().enumerate() {
            let Some(slots) = NonZero::new(candidates.into()) else {
                made = index;
                break;
            };
            debug_assert!(parent.add(1) < all.end);
            let slot = slots.trailing_zeros();
            let before = ((*parent).symbols & tables.below[slot as usize]).count_ones();
            let node = *nodes.get_unchecked(((*parent).first_child + before) as usize);
            *child = Child { node, free: (*parent).free & tables.spared[slot as usize], slot };

            let rest = candidates & S::truncate(slots.get() - 1);
            candidates = select_unpredictable(rest == none, (*parent.add(1)).candidates, rest);
            parent = select_unpredictable(rest == none, parent.add(1), parent);
        }
        parent.offset_from_unsigned(all.start)
    };
    parents[finished].candidates = candidates;
    (finished, made)
}

/// Appends the children that have candidates to the queue, and those that are words to the hits.
// On its own it keeps everything in registers.
#[inline(never)]
fn sort_out<S: Set>(
    tables: &Tables<S>,
    children: &[Child<S>],
    states: &mut Vec<State<S>>,
    hits: &mut Hits,
) {
    states.reserve(children.len());
    let (queue, links) =
        (states.spare_capacity_mut(), &mut hits.links[hits.count..][..children.len()]);
    let (mut live, mut words) = (0, 0);
    // SAFETY: both have room for every child, and the first `live` of the queue get written.
    unsafe {
        for Child { node, free, slot } in children {
            let slot = *slot as usize;
            let candidates = tables.sift(node) & *tables.next.get_unchecked(slot) & *free;
            let (symbols, first_child) = (node.symbols, node.first_child());
            queue.get_unchecked_mut(live).write(State {
                symbols,
                first_child,
                free: *free,
                candidates,
            });
            *links.get_unchecked_mut(words) = node.link;
            live += usize::from(candidates != S::default());
            words += usize::from(node.link > *tables.not_a_word.get_unchecked(slot));
        }
        states.set_len(states.len() + live);
    }
    hits.count += words;
}

impl<S: Set> Tables<S> {
    /// Gives the slots where a word can start.
    #[inline(always)]
    fn fill(&mut self, board: &[Code], graph: &[u64; MAX_SLOTS], slots: usize) -> S {
        let (mut symbols, mut next) = ([0; MAX_SLOTS], [0; MAX_SLOTS]);
        let starts = slots::lay_out(board, graph, &mut symbols, &mut next);
        let mut holding = [S::default(); SYMBOLS];
        for slot in 0..slots.min(MAX_SLOTS) {
            let symbol = usize::from(symbols[slot]) % SYMBOLS;
            holding[symbol] = holding[symbol] | S::truncate(1 << slot);
            self.below[slot] = (1 << symbol) - 1;
            self.next[slot] = S::truncate(next[slot]);
        }
        for (table, holding) in self.holding.iter_mut().zip(holding.as_chunks::<8>().0) {
            fill_with_unions(table, holding);
        }
        S::truncate(starts)
    }

    /// The slots that hold one of these symbols.
    #[inline(always)]
    fn sift(&self, node: &Node) -> S {
        let by_byte = |byte: usize| self.holding[byte][(node.symbols >> (8 * byte)) as usize % 256];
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
