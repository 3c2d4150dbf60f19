//! The breadth-first search from a few start cells, one step at a time.
//!
//! A step writes its child to the queue and to the hits *unconditionally*, and advances either by
//! zero or one. Each state links to its parent, so a hit has its whole path.

use std::hint::select_unpredictable;
use std::num::NonZero;
use std::ops::Range;

use super::padded::{MAX_STEPS, Padded, SPECIAL, StepSet};
use crate::board::Cell;
use crate::board::prepared::CellReading;
use crate::board::tile::{Place, READING_BITS};
use crate::lexicon::trie::{Link, Node, Nodes, ROOT};
use crate::solve::engines::prefetch_children;

/// The most states with candidates, and the most hits, that one search may have.
const CAPACITY: usize = 1 << 18;

/// A second look at a path takes its length, so longer ones are left to the tracer.
const MAX_TILES: usize = 64;

/// The last tile of a path.
#[derive(Clone, Copy)]
struct Tip {
    spot: u32,
    /// The parent's place in the queue, above the tile's reading. The root is at zero.
    origin: u32,
}

#[derive(Clone, Copy)]
struct State {
    node: Node,
    tip: Tip,
    colours: u32,
    candidates: u32,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub word: Link,
    tip: Tip,
}

/// Both lists have room for one more than the capacity, since a step writes before it counts.
struct Lists {
    states: [State; CAPACITY + 1],
    hits: [Hit; CAPACITY + 1],
}

pub struct Queue(Box<Lists>);

impl Default for Queue {
    fn default() -> Self {
        // SAFETY: it is made of integers.
        Self(unsafe { Box::new_zeroed().assume_init() })
    }
}

#[derive(Clone, Copy)]
struct Ends {
    head: usize,
    tail: usize,
    hits: usize,
}

impl Ends {
    /// How many more steps are sure to fit.
    #[inline(always)]
    fn room(self) -> usize {
        CAPACITY - self.tail.max(self.hits)
    }
}

/// What stays the same for all the searches of one board.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub padded: &'a Padded<'a>,
    pub nodes: Nodes<'a>,
    /// Only greater links are hits.
    pub too_short: Link,
    pub max_length: usize,
}

/// The hits of one search, those of fewer tiles first and then in the order of their paths.
pub struct Hits<'a> {
    pub all: &'a [Hit],
    states: &'a [State],
    padded: &'a Padded<'a>,
}

impl Hits<'_> {
    /// From the word's last tile to its first.
    #[inline]
    pub fn backwards(&self, hit: &Hit) -> impl Iterator<Item = CellReading> {
        tips(self.states, hit.tip).map(|Tip { spot, origin }| {
            CellReading::new(self.padded.cell(spot), (origin % (1 << READING_BITS)) as u8)
        })
    }

    /// How much work the search took.
    pub fn states(&self) -> usize {
        self.states.len()
    }
}

#[inline(always)]
fn tips(states: &[State], last: Tip) -> impl Iterator<Item = Tip> {
    std::iter::successors(Some(last), |tip| match tip.origin >> READING_BITS {
        0 => None,
        parent => Some(states[parent as usize].tip),
    })
}

impl Queue {
    /// The paths from these cells by one of the board's step sets, or `None` past `max_states`.
    pub fn search<'a>(
        &'a mut self,
        setup: Setup<'a>,
        step_set: usize,
        starts: Range<usize>,
        max_states: usize,
    ) -> Option<Hits<'a>> {
        let steps = &setup.padded.step_sets()[step_set];
        let search = Search { setup, steps, lists: &mut self.0 };
        let ends = match steps.is_window {
            true => search.run::<true>(starts, max_states),
            false => search.run::<false>(starts, max_states),
        }?;
        let (all, states) = (&self.0.hits[..ends.hits], &self.0.states[..ends.tail]);
        Some(Hits { all, states, padded: setup.padded })
    }
}

/// Every state in the queue is on a cell's spot, and has candidates from [`Padded::candidates`].
struct Search<'a> {
    setup: Setup<'a>,
    steps: &'a StepSet,
    lists: &'a mut Lists,
}

impl Search<'_> {
    fn run<const WINDOW: bool>(mut self, starts: Range<usize>, max_states: usize) -> Option<Ends> {
        let (node, tip) = (self.setup.nodes.get(ROOT), Tip { spot: 0, origin: 0 });
        self.lists.states[0] = State { node, tip, colours: 1 << SPECIAL, candidates: 0 };
        let mut ends = Ends { head: 1, tail: 1, hits: 0 };
        for cell in Cell::range(starts) {
            self.enter::<WINDOW>(&mut ends, 0, cell, self.steps.all);
        }
        for tiles in 1..self.setup.max_length {
            let level_end = ends.tail;
            if ends.head == level_end {
                break;
            }
            while ends.head < level_end {
                if ends.room() < MAX_STEPS || ends.tail > max_states || tiles == MAX_TILES {
                    return None;
                }
                let end = level_end.min(ends.head + (ends.room() / MAX_STEPS).min(512));
                // SAFETY: the states before `end` are in the queue, and have room for every step.
                ends = unsafe { self.step_quickly::<WINDOW>(ends, end) };
                if ends.head < end {
                    self.step_carefully::<WINDOW>(&mut ends);
                }
            }
        }
        // `enter` drops the children that do not fit.
        (ends.room() > 0).then_some(ends)
    }

    /// Takes steps until the head is at `end`, or the next cell has a colour of its path.
    ///
    /// # Safety
    ///
    /// `end` must not be past the tail, and there must be room for each candidate before it.
    #[inline(never)]
    unsafe fn step_quickly<const WINDOW: bool>(&mut self, mut ends: Ends, end: usize) -> Ends {
        let (setup, steps, lists) = (self.setup, self.steps, &mut *self.lists);
        let (symbols, colours) = (setup.padded.symbols(), setup.padded.colours());
        let mut candidates = lists.states[ends.head].candidates;
        while ends.head < end {
            // SAFETY: a candidate is a spot of the array that shares a symbol with the node, which
            // therefore has that child. A colour that no path starts with is on a cell's spot.
            unsafe {
                let step = NonZero::new_unchecked(candidates).trailing_zeros() as usize;
                let parent = lists.states.get_unchecked_mut(ends.head);
                let spot = parent.tip.spot.wrapping_add_signed(steps.deltas[step]);
                let colour = 1 << (colours.get_unchecked(spot as usize) % 32);
                if parent.colours & colour != 0 {
                    parent.candidates = candidates;
                    break;
                }
                let symbol = NonZero::new_unchecked(*symbols.get_unchecked(spot as usize));
                let id = parent.node.link.base() + symbol.trailing_zeros() as usize;
                let node = *setup.nodes.as_slice().get_unchecked(id);
                let tip = Tip { spot, origin: (ends.head as u32) << READING_BITS };
                let colours = parent.colours | colour;

                let rest = candidates & (candidates - 1);
                let following = lists.states.get_unchecked(ends.head + 1).candidates;
                candidates = select_unpredictable(rest == 0, following, rest);
                ends.head += usize::from(rest == 0);

                let candidates =
                    setup.padded.candidates::<WINDOW>(spot, node.symbols, steps, steps.then[step]);
                lists.push(&setup, &mut ends, State { node, tip, colours, candidates });
            }
        }
        ends
    }

    /// Takes the next candidate, unless its cell is on the path already.
    fn step_carefully<const WINDOW: bool>(&mut self, ends: &mut Ends) {
        let (padded, head) = (self.setup.padded, ends.head);
        let parent = &mut self.lists.states[head];
        let (step, tip) = (parent.candidates.trailing_zeros() as usize, parent.tip);
        parent.candidates &= parent.candidates - 1;
        ends.head += usize::from(parent.candidates == 0);
        let cell = padded.cell_or_original(tip.spot.wrapping_add_signed(self.steps.deltas[step]));
        let spot = padded.spot(cell);
        if padded.board.moves.reuse || tips(&self.lists.states, tip).all(|tip| tip.spot != spot) {
            self.enter::<WINDOW>(ends, head, cell, self.steps.then[step]);
        }
    }

    /// Steps onto any cell, in every way that its tile can be read.
    #[inline(always)]
    fn enter<const WINDOW: bool>(&mut self, ends: &mut Ends, parent: usize, cell: Cell, then: u32) {
        let (Setup { padded, nodes, .. }, from) = (self.setup, self.lists.states[parent]);
        let (board, spot) = (&padded.board, padded.spot(cell));
        let then = if board.summary(cell).place == Place::End { 0 } else { then };
        let colours = from.colours | 1 << padded.colours()[spot as usize];
        board.tiles.read(board.tile_id(cell), nodes, from.node, |child, reading| {
            let node = nodes.get(child);
            let tip = Tip { spot, origin: (parent as u32) << READING_BITS | u32::from(reading) };
            if ends.room() > 0 {
                // SAFETY: the spot is a cell's, `run` was told what the steps are, and there is room.
                unsafe {
                    let candidates =
                        padded.candidates::<WINDOW>(spot, node.symbols, self.steps, then);
                    self.lists.push(&self.setup, ends, State { node, tip, colours, candidates });
                }
            }
        });
    }
}

impl Lists {
    /// Queues a state if it has candidates, and logs it if it is a word.
    ///
    /// # Safety
    ///
    /// There must be room for a step.
    #[inline(always)]
    unsafe fn push(&mut self, setup: &Setup, ends: &mut Ends, state: State) {
        prefetch_children(setup.nodes, state.node.link);
        // SAFETY: the caller vouches for the room.
        unsafe {
            *self.states.get_unchecked_mut(ends.tail) = state;
            *self.hits.get_unchecked_mut(ends.hits) = Hit { word: state.node.link, tip: state.tip };
        }
        ends.tail += usize::from(state.candidates != 0);
        ends.hits += usize::from(state.node.link > setup.too_short);
    }
}
