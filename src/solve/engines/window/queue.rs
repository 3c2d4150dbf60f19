//! The breadth-first search from a few start cells.
//!
//! Two passes take turns: `expand` works out where some steps lead and starts to load those nodes,
//! and `visit` finds their candidates. It writes each child to the queue and to the hits
//! *unconditionally*, and advances either by zero or one. A state links to its parent, so a hit has
//! its whole path.

use std::hint::select_unpredictable;
use std::num::NonZero;
use std::ops::Range;

use super::footprint::{self, Footprint};
use super::padded::{Padded, SPECIAL, StepSet};
use crate::board::Cell;
use crate::board::prepared::CellReading;
use crate::board::tile::Place;
use crate::cpu::prefetch;
use crate::lexicon::trie::{Link, Node, NodeId, Nodes, ROOT};
use crate::solve::engines::zeroed::Zeroed;
use crate::solve::finds::Path;

/// The most states with candidates, and the most hits, that one search may have.
const CAPACITY: usize = 1 << 18;

/// Steps in a pass: enough to hide the loads, and few enough to stay in the first cache.
const PASS: usize = 256;

/// A second look at a path takes its length, so longer ones are left to the tracer.
const MAX_TILES: usize = 64;

/// The last tile of a path, in one word so that it is copied as one: the parent's place in the queue
/// (the root is at zero), the tile's reading, and its spot.
#[derive(Clone, Copy)]
struct Tip(u64);

impl Tip {
    #[inline(always)]
    fn new(parent: usize, reading: u8, spot: u32) -> Self {
        Self((parent as u64) << 40 | u64::from(reading) << 32 | u64::from(spot))
    }

    #[inline(always)]
    fn parent(self) -> usize {
        (self.0 >> 40) as usize
    }

    #[inline(always)]
    fn reading(self) -> u8 {
        (self.0 >> 32) as u8
    }

    #[inline(always)]
    fn spot(self) -> u32 {
        self.0 as u32
    }
}

#[derive(Clone, Copy)]
struct Trail {
    tip: Tip,
    used: Footprint,
}

#[derive(Clone, Copy)]
struct State {
    trail: Trail,
    node: Node,
    candidates: u32,
}

/// Where a step leads: a node of the trie, and a cell's spot.
struct Child {
    trail: Trail,
    id: NodeId,
    /// The steps that may come next.
    then: u32,
}

/// Each list has room for one more than the capacity, which `expand` may read.
struct Lists {
    states: [State; CAPACITY + 1],
    words: [Link; CAPACITY + 1],
    tips: [Tip; CAPACITY + 1],
}

pub struct Queue {
    lists: Zeroed<Lists>,
    children: Vec<Child>,
}

impl Default for Queue {
    fn default() -> Self {
        // SAFETY: it is made of integers.
        Self { lists: unsafe { Zeroed::new() }, children: Vec::new() }
    }
}

/// What a search would need too much of.
pub enum Excess {
    Work,
    Room,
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
    pub words: &'a [Link],
    tips: &'a [Tip],
    states: &'a [State],
    padded: &'a Padded<'a>,
}

impl Hits<'_> {
    /// From a hit's last tile to its first.
    #[inline]
    pub fn backwards(&self, hit: usize) -> impl Iterator<Item = CellReading> {
        let place = |tip: Tip| CellReading::new(self.padded.cell(tip.spot()), tip.reading());
        tips(self.states, self.tips[hit]).map(place)
    }

    pub fn path(&self, hit: usize) -> Path {
        let mut path = Path::new();
        self.backwards(hit).for_each(|at| path.push(at.cell()));
        path.reverse();
        path
    }

    /// How much work the search took.
    pub fn states(&self) -> usize {
        self.states.len()
    }
}

#[inline(always)]
fn tips(states: &[State], last: Tip) -> impl Iterator<Item = Tip> {
    std::iter::successors(Some(last), |tip| match tip.parent() {
        0 => None,
        parent => Some(states[parent].trail.tip),
    })
}

impl Queue {
    /// The paths from these cells by one of the board's step sets.
    pub fn search<'a>(
        &'a mut self,
        setup: Setup<'a>,
        step_set: usize,
        starts: Range<usize>,
        max_states: usize,
    ) -> Result<Hits<'a>, Excess> {
        let (steps, Self { lists, children }) = (&setup.padded.step_sets()[step_set], self);
        children.clear();
        children.reserve(PASS);
        let own =
            if setup.padded.board.moves.reuse { Footprint::EMPTY } else { Footprint::LAST_CELL };
        let mut search = Search { setup, steps, own, lists, children, head: 1, tail: 1, hits: 0 };
        search.run(starts, max_states)?;
        let Search { tail, hits, .. } = search;
        let (words, tips) = (&lists.words[..hits], &lists.tips[..hits]);
        Ok(Hits { words, tips, states: &lists.states[..tail], padded: setup.padded })
    }
}

/// Every state from `head` to `tail` is on a cell's spot, and has candidates from
/// its surroundings.
struct Search<'a> {
    setup: Setup<'a>,
    steps: &'a StepSet,
    /// What a step adds to the footprint: nothing where cells may repeat.
    own: Footprint,
    lists: &'a mut Lists,
    /// It has the capacity for a pass.
    children: &'a mut Vec<Child>,
    head: usize,
    tail: usize,
    hits: usize,
}

impl Search<'_> {
    fn run(&mut self, starts: Range<usize>, max_states: usize) -> Result<(), Excess> {
        self.lists.states[0].node = self.setup.nodes.get(ROOT);
        for cell in Cell::range(starts) {
            self.enter(0, cell, Footprint::EMPTY, self.steps.all);
            if self.children.len() >= PASS {
                self.visit(1)?;
            }
        }
        self.visit(1)?;
        for tiles in 2..=self.setup.max_length {
            let level_end = self.tail;
            if self.head == level_end {
                break;
            }
            while self.head < level_end {
                if self.tail > max_states || tiles > MAX_TILES {
                    return Err(Excess::Work);
                }
                while self.head < level_end && self.children.len() < PASS {
                    // SAFETY: the level ends at or before the tail.
                    if unsafe { !self.expand(level_end) } {
                        self.step_carefully();
                    }
                }
                self.visit(tiles)?;
            }
        }
        Ok(())
    }

    /// Takes steps until the head is at `end` or the pass is full. Gives false if it stopped short,
    /// at a special spot or one that may be on the path.
    ///
    /// # Safety
    ///
    /// The head must be before `end`, and that not past the tail.
    #[inline(never)]
    unsafe fn expand(&mut self, end: usize) -> bool {
        let (nodes, first_symbols) = (self.setup.nodes, self.setup.padded.first_symbols());
        let (steps, own, states) = (self.steps, self.own, &mut self.lists.states);
        let (mut head, mut candidates) = (self.head, states[self.head].candidates);
        let taken = self.children.len();
        let room = &mut self.children.spare_capacity_mut()[..PASS - taken];
        let (mut room, mut left) = (room.iter_mut(), 0);
        // SAFETY: a candidate is a spot of the array that shares a symbol with the node, which
        // therefore has that child. A spot that is not special is a cell's.
        unsafe {
            while let Some(child) = room.next() {
                let step = NonZero::new_unchecked(candidates).trailing_zeros() as usize;
                let State { trail, node, .. } = states.get_unchecked(head);
                let spot = trail.tip.spot().wrapping_add_signed(steps.deltas[step]);
                let symbol = *first_symbols.get_unchecked(spot as usize);
                let used = trail.used.shifted(steps.shifts[step]);
                if symbol == SPECIAL || used.may_have_last_cell() {
                    left = room.len() + 1;
                    break;
                }
                let id = NodeId(node.link.base() as u32 + u32::from(symbol));
                prefetch(nodes.as_slice(), id.index());
                let tip = Tip::new(head, 0, spot);
                let trail = Trail { tip, used: used.with(own) };
                child.write(Child { trail, id, then: steps.then[step] });

                let rest = candidates & (candidates - 1);
                let following = states.get_unchecked(head + 1).candidates;
                candidates = select_unpredictable(rest == 0, following, rest);
                head += usize::from(rest == 0);
                if head == end {
                    left = room.len();
                    break;
                }
            }
            self.children.set_len(PASS - left);
        }
        (self.head, states[head].candidates) = (head, candidates);
        head == end || left == 0
    }

    /// Takes the next candidate, unless its cell is on the path already.
    fn step_carefully(&mut self) {
        let (padded, head) = (self.setup.padded, self.head);
        let parent = &mut self.lists.states[head];
        let (step, Trail { tip, used }) =
            (parent.candidates.trailing_zeros() as usize, parent.trail);
        parent.candidates &= parent.candidates - 1;
        self.head += usize::from(parent.candidates == 0);
        let cell = padded.cell_or_original(tip.spot().wrapping_add_signed(self.steps.deltas[step]));
        let spot = padded.spot(cell);
        let used = used.shifted(footprint::shift(padded.offset(tip.spot(), spot)));
        if !used.may_have_last_cell() || tips(&self.lists.states, tip).all(|tip| tip.spot() != spot)
        {
            self.enter(head, cell, used, self.steps.then[step]);
        }
    }

    /// Steps onto any cell, in every way that its tile can be read.
    #[inline(always)]
    fn enter(&mut self, parent: usize, cell: Cell, used: Footprint, then: u32) {
        let (Setup { padded, nodes, .. }, node) = (self.setup, self.lists.states[parent].node);
        let (board, spot, used) = (&padded.board, padded.spot(cell), used.with(self.own));
        let then = if board.summary(cell).place == Place::End { 0 } else { then };
        board.tiles.read(board.tile_id(cell), nodes, node, |id, reading| {
            let tip = Tip::new(parent, reading, spot);
            self.children.push(Child { trail: Trail { tip, used }, id, then });
        });
    }

    /// Queues the children that have candidates, and logs those that are words. Their paths have
    /// this many tiles.
    fn visit(&mut self, tiles: usize) -> Result<(), Excess> {
        if self.tail.max(self.hits) + self.children.len() > CAPACITY {
            return Err(Excess::Room);
        }
        // A short path cannot reach far, so a neighbour whose bit is set is on it.
        let is_exact = tiles < footprint::PERIOD && !self.setup.padded.board.moves.wrap;
        // SAFETY: there is room, and `WINDOW` is what the steps say.
        unsafe {
            match (self.steps.is_window, is_exact) {
                (true, true) => self.visit_each::<true, true>(),
                (true, false) => self.visit_each::<true, false>(),
                (false, _) => self.visit_each::<false, false>(),
            }
        }
        self.children.clear();
        Ok(())
    }

    #[inline(never)]
    unsafe fn visit_each<const WINDOW: bool, const DROPS_USED: bool>(&mut self) {
        let (Setup { padded, nodes, too_short, .. }, steps) = (self.setup, self.steps);
        let (lists, mut tail, mut hits) = (&mut *self.lists, self.tail, self.hits);
        let surroundings = padded.surroundings();
        for child in self.children.iter() {
            // SAFETY: the caller vouches for the room and the steps, and a child is as its type says.
            unsafe {
                let node = *nodes.as_slice().get_unchecked(child.id.index());
                let then = child.then & !if DROPS_USED { child.trail.used.0 as u32 } else { 0 };
                let spot = child.trail.tip.spot();
                let candidates = surroundings.candidates::<WINDOW>(spot, node.symbols, steps, then);
                *lists.states.get_unchecked_mut(tail) =
                    State { trail: child.trail, node, candidates };
                *lists.words.get_unchecked_mut(hits) = node.link;
                *lists.tips.get_unchecked_mut(hits) = child.trail.tip;
                tail += usize::from(candidates != 0);
                hits += usize::from(node.link > too_short);
            }
        }
        (self.tail, self.hits) = (tail, hits);
    }
}
