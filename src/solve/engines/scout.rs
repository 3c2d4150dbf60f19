//! The branch-free search for a board too large for a set of cells: a few start cells at a time, breadth
//! first, with a state's candidates as a bit for each cell of the 3x3 window around it.
//!
//! A state has no set of used cells. It never steps straight back, and links to its parent, so that
//! the rare walk that comes round to a cell is caught when it spells a word.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::prefetch_children;
use crate::bits::BitSet;
use crate::board::grid::Face;
use crate::board::moves::Step;
use crate::board::{Cell, Shape};
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::trie::{Link, Node, ROOT, Remaining};
use crate::solve::terrain::{LONG_TILE, SYMBOL_MASK, Terrain};

/// A window is three rows of four bits, of which the fourth is never a step.
const WINDOW: u32 = 12;
const CENTRE: usize = 5;

/// Start cells searched together, and the most states that they may have between them.
const STARTS: usize = 32;
const MAX_STATES: usize = 1 << 18;

/// Checking a walk takes the square of its length, so longer ones are left to the tracer.
const MAX_TILES: usize = 64;

/// The board inside a border of dead cells, so that no window leaves it. A *spot* is an index into it.
pub struct Field<'a> {
    terrain: &'a Terrain<'a>,
    shape: Shape,
    /// By spot: the bit of its tile's first symbol, and whether the tile has more.
    bits: Vec<u32>,
    long: Vec<bool>,
    /// By the step that entered a spot (the centre, for a start): the steps that may follow.
    allowed: [u32; 16],
    deltas: [i32; 16],
    too_short: Link,
}

#[derive(Clone, Copy, Default)]
struct State {
    node: Node,
    spot: u32,
    /// The parent's place in the queue, above the candidates (before they are known, the steps
    /// allowed).
    way: u32,
}

const STEPS_MASK: u32 = (1 << WINDOW) - 1;
const NO_PARENT: u32 = !STEPS_MASK;

/// One thread's memory for the search.
pub struct Scout {
    queue: Vec<State>,
    children: Vec<State>,
    words: Vec<u32>,
    /// By a link's base: the words reported already.
    reported: BitSet,
}

impl<'a> Field<'a> {
    /// `None` for the boards and rules that need the flood.
    pub fn new(terrain: &'a Terrain, meter: &Meter) -> Result<Option<Self>> {
        let (tracer, inner) = (terrain.tracer, terrain.tracer.grid.shape);
        let plain = !(tracer.reuse || tracer.straight || tracer.moves.wrap);
        if !plain
            || terrain.margins.0.max(terrain.margins.1) > 1
            || tracer.grid.faces.contains(&Face::Wildcard)
        {
            return Ok(None);
        }
        let shape = Shape { rows: inner.rows + 2, cols: inner.cols + 2 };
        meter.allow(5 * shape.cells())?;
        let (mut bits, mut long) = (vec![0; shape.cells() + 1], vec![false; shape.cells()]);
        for (row, keys) in terrain.keys.chunks(inner.cols).enumerate() {
            for (spot, key) in ((row + 1) * shape.cols + 1..).zip(keys) {
                (bits[spot], long[spot]) =
                    ((1u64 << (key & SYMBOL_MASK)) as u32, key & LONG_TILE != 0);
            }
            meter.spend(inner.cols)?;
        }
        let steps = tracer
            .moves
            .steps
            .iter()
            .fold(0, |set, step| set | 1 << (CENTRE as i32 + 4 * step.down + step.right));
        let allowed =
            std::array::from_fn(|entered| steps & !(1 << (2 * CENTRE).saturating_sub(entered)));
        let deltas = std::array::from_fn(|bit| {
            Step { down: bit as i32 / 4 - 1, right: bit as i32 % 4 - 1 }.delta(shape)
        });
        Ok(Some(Self {
            terrain,
            shape,
            bits,
            long,
            allowed,
            deltas,
            too_short: super::too_short(&terrain.game.rules),
        }))
    }

    fn spot(&self, cell: Cell) -> u32 {
        let (row, col) = self.terrain.tracer.grid.shape.position(cell);
        (row + 1) * self.shape.cols as u32 + col + 1
    }

    fn cell(&self, spot: u32) -> Cell {
        let (row, col) = self.shape.position(spot);
        (row - 1) * (self.shape.cols as u32 - 2) + col - 1
    }

    /// The node after all of a spot's tile, or an empty one.
    #[cold]
    fn read_tile(&self, nodes: &[Node], node: Node, spot: u32) -> Node {
        let mut symbols = self.terrain.tile(self.cell(spot)).iter();
        symbols
            .try_fold(node, |node, &symbol| Some(nodes[node.child(symbol)? as usize]))
            .unwrap_or_default()
    }

    /// Makes a child for each candidate of the states from `first` on, and tells how many.
    ///
    /// # Safety
    ///
    /// Those states must come from `sort_out`, and be followed by one with no candidates and no more.
    /// `children` must have room for them all.
    #[inline(always)]
    unsafe fn expand(
        &self,
        nodes: &[Node],
        queue: &[State],
        first: usize,
        children: &mut [State],
    ) -> usize {
        let (bits, long) = (&self.bits[..], &self.long[..]);
        let (mut parent, mut steps, mut made) = (first, queue[first].way & STEPS_MASK, 0);
        while steps != 0 {
            // SAFETY: `parent` stops at the state with no candidates. A candidate is a cell of the
            // board whose first symbol the node has a child for.
            unsafe {
                let (from, step) =
                    (queue.get_unchecked(parent), steps.trailing_zeros() as usize % 16);
                let spot = from.spot.wrapping_add_signed(self.deltas[step]);
                let symbol = bits.get_unchecked(spot as usize).trailing_zeros();
                let mut node = *nodes.get_unchecked((from.node.base() + symbol) as usize);
                if *long.get_unchecked(spot as usize) {
                    node = self.read_tile(nodes, from.node, spot);
                }
                prefetch_children(nodes, node.base());
                *children.get_unchecked_mut(made) =
                    State { node, spot, way: (parent as u32) << WINDOW | self.allowed[step] };
                let rest = steps & (steps - 1);
                steps = select_unpredictable(
                    rest == 0,
                    queue.get_unchecked(parent + 1).way & STEPS_MASK,
                    rest,
                );
                (parent, made) = (parent + usize::from(rest == 0), made + 1);
            }
        }
        made
    }

    /// Writes the children that have candidates, and the indices of those that are words, and
    /// tells how many there are of each.
    #[inline(never)]
    fn sort_out(
        &self,
        children: &[State],
        live: &mut [State],
        words: &mut [u32],
    ) -> (usize, usize) {
        let (bits, cols, mut counts) = (&self.bits[..], self.shape.cols, (0, 0));
        assert!(live.len().min(words.len()) >= children.len());
        for (child, index) in children.iter().zip(0..) {
            let corner = child.spot as usize - cols - 1;
            // SAFETY: a child is on a cell of the board, so its window is within the border and the
            // one spare spot. Both outputs have room for every child.
            unsafe {
                let row = |row: usize| &*bits.get_unchecked(corner + row * cols..).as_ptr().cast();
                let way = child.way & !missing(child.node.symbols, [row(0), row(1), row(2)]);
                *live.get_unchecked_mut(counts.0) = State { way, ..*child };
                *words.get_unchecked_mut(counts.1) = index;
                counts.0 += usize::from(way & STEPS_MASK != 0);
            }
            counts.1 += usize::from(child.node.link > self.too_short);
        }
        counts
    }
}

/// The cells of a window that hold none of the symbols.
#[inline(always)]
fn missing(symbols: u32, window: [&[u32; 4]; 3]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE2, and each load is of one row.
    unsafe {
        use std::arch::x86_64::*;
        let (symbols, zero) = (_mm_set1_epi32(symbols as i32), _mm_setzero_si128());
        let row = |row: usize| {
            _mm_cmpeq_epi32(
                _mm_and_si128(_mm_loadu_si128(window[row].as_ptr().cast()), symbols),
                zero,
            )
        };
        _mm_movemask_epi8(_mm_packs_epi16(
            _mm_packs_epi32(row(0), row(1)),
            _mm_packs_epi32(row(2), zero),
        )) as u32
    }
    #[cfg(not(target_arch = "x86_64"))]
    (0..WINDOW as usize)
        .fold(0, |set, bit| set | u32::from(window[bit / 4][bit % 4] & symbols == 0) << bit)
}

impl Scout {
    pub fn new(field: &Field) -> Self {
        let reported = BitSet::below(field.terrain.game.lexicon.trie.id_bound());
        Self {
            queue: Vec::new(),
            children: vec![State::default(); STARTS],
            words: Vec::new(),
            reported,
        }
    }

    /// Reports a path for each word of `trie` that starts on one of `cells`, unless this scout has
    /// reported the word before. Gives false if the board is hostile.
    pub fn search(
        &mut self,
        field: &Field,
        trie: &Remaining,
        cells: Range<Cell>,
        report: &mut dyn FnMut(Link, Vec<Cell>),
        meter: &Meter,
    ) -> Result<bool> {
        let nodes = trie.nodes();
        // Far more states than nodes are the same few over and over, which the flood does better.
        let limit = MAX_STATES.min(STARTS * (16 + nodes.len()));
        for first in cells.clone().step_by(STARTS) {
            let mut made = self.start(field, nodes, first..cells.end.min(first + STARTS as Cell));
            let (mut queued, mut tiles) = (0, 1);
            while made > 0 {
                if queued + made > limit || tiles > MAX_TILES {
                    return Ok(false);
                }
                meter.spend(8 * made)?;
                lengthen(&mut self.queue, queued + made + 1);
                lengthen(&mut self.words, made);
                let (live, words) = field.sort_out(
                    &self.children[..made],
                    &mut self.queue[queued..],
                    &mut self.words,
                );
                self.report_words(field, words, report);

                lengthen(&mut self.children, 8 * live);
                self.queue[queued + live].way = 0;
                // SAFETY: the queue ends as it must, and a state has at most eight candidates.
                made = unsafe { field.expand(nodes, &self.queue, queued, &mut self.children) };
                (queued, tiles) = (queued + live, tiles + 1);
            }
        }
        Ok(true)
    }

    fn start(&mut self, field: &Field, nodes: &[Node], cells: Range<Cell>) -> usize {
        for (child, cell) in self.children.iter_mut().zip(cells.clone()) {
            let (root, spot) = (nodes[ROOT as usize], field.spot(cell));
            let node = match field.bits[spot as usize] {
                0 => Node::default(),
                _ => field.read_tile(nodes, root, spot),
            };
            *child = State { node, spot, way: NO_PARENT | field.allowed[CENTRE] };
        }
        cells.len()
    }

    fn report_words(
        &mut self,
        field: &Field,
        count: usize,
        report: &mut dyn FnMut(Link, Vec<Cell>),
    ) {
        let mut spots = smallvec::SmallVec::<[u32; 32]>::new();
        for &index in &self.words[..count] {
            let word = &self.children[index as usize];
            if self.reported.contains(word.node.base()) {
                continue;
            }
            let mut walk = std::iter::successors(Some(word), |state| {
                self.queue.get((state.way >> WINDOW) as usize)
            });
            spots.clear();
            let is_path = walk.all(|state| {
                let new = !spots.contains(&state.spot);
                spots.push(state.spot);
                new
            });
            if is_path {
                self.reported.insert(word.node.base());
                report(word.node.link, spots.iter().rev().map(|&spot| field.cell(spot)).collect());
            }
        }
    }
}

fn lengthen<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    items.resize(items.len().max(len), T::default());
}
