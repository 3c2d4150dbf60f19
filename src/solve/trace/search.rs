//! The depth-first search for one word's paths, outwards from one anchored tile.
//!
//! It keeps its own stack, so it can stop after any path and go on later.

use crate::bits::BitSet;
use crate::board::Cell;
use crate::board::grid::{Face, Grid};
use crate::board::moves::Graph;
use crate::error::Result;
use crate::job::Meter;

/// A cell's tile, laid on a word from this position on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    pub position: u32,
    pub cell: Cell,
}

/// One word on one graph.
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    pub grid: &'a Grid,
    pub graph: Graph<'a>,
    pub word: &'a [char],
    pub reuse: bool,
}

impl Puzzle<'_> {
    /// The position after the tile's last letter.
    #[inline]
    pub fn end(&self, placement: Placement) -> usize {
        placement.position as usize + self.grid.face(placement.cell).span()
    }

    /// The placements that can come just after one, or with `forward` false, just before it.
    #[inline]
    pub fn beside(&self, from: Placement, forward: bool) -> impl Iterator<Item = Placement> {
        let end = self.end(from);
        self.graph.neighbours(from.cell, forward).filter_map(move |cell| {
            let face: &Face = self.grid.face(cell);
            let position =
                if forward { end } else { (from.position as usize).checked_sub(face.span())? };
            face.fits(self.word, position).then_some(Placement { position: position as u32, cell })
        })
    }
}

/// Steers a search.
pub trait Guide {
    /// Whether ranks differ, and so are worth sorting by.
    const RANKS: bool = true;

    /// Lower ranks are tried first, and `None` never. `depth` tiles are placed already.
    fn rank(&self, depth: usize, next: Placement, forward: bool, used: &BitSet) -> Option<u64>;

    /// The last word on a placement, just before it is made.
    fn admit(&mut self, _depth: usize, _next: Placement) -> bool {
        true
    }
}

pub struct Unguided;

impl Guide for Unguided {
    const RANKS: bool = false;

    #[inline]
    fn rank(&self, _: usize, _: Placement, _: bool, _: &BitSet) -> Option<u64> {
        Some(0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Found,
    Exhausted,
    OutOfFuel,
}

#[derive(Clone, Copy)]
struct Frame {
    placed: Placement,
    /// The ends of the part that is spelled so far.
    first: Placement,
    last: Placement,
    /// Where the options for the next tile start.
    options: usize,
}

#[derive(Default)]
pub struct Search {
    frames: Vec<Frame>,
    options: Vec<(u64, Placement)>,
    used: BitSet,
}

impl Search {
    pub fn start(&mut self, grid: &Grid, anchor: Placement, meter: &Meter) -> Result<()> {
        self.used.grow(grid.shape.cells(), meter)?;
        self.frames.drain(..).for_each(|frame| self.used.remove(frame.placed.cell));
        self.options.clear();
        self.options.push((0, anchor));
        Ok(())
    }

    /// Goes on to the next path, and burns one unit of fuel for each tile that it places.
    pub fn advance<G: Guide>(
        &mut self,
        puzzle: &Puzzle,
        guide: &mut G,
        fuel: &mut usize,
        meter: &Meter,
    ) -> Result<Progress> {
        loop {
            while let Some(frame) = self.frames.pop_if(|frame| frame.options == self.options.len())
            {
                self.used.remove(frame.placed.cell);
            }
            if self.options.is_empty() {
                return Ok(Progress::Exhausted);
            }
            let Some(left) = fuel.checked_sub(1) else { return Ok(Progress::OutOfFuel) };
            *fuel = left;
            let steps = puzzle.graph.steps.len();
            meter.spend(if G::RANKS { 8 + steps * steps } else { 4 + steps })?;
            meter.reserve(&mut self.options, steps)?;

            let (_, placed) = self.options.pop().expect("not empty");
            if !guide.admit(self.frames.len(), placed) {
                continue;
            }
            let (first, last) = match self.frames.last() {
                Some(frame) => (frame.first.min(placed), frame.last.max(placed)),
                None => (placed, placed),
            };
            let options = self.options.len();
            self.frames.push(Frame { placed, first, last, options });
            if !puzzle.reuse {
                self.used.insert(placed.cell);
            }

            let (before, after) = (first.position as usize, puzzle.word.len() - puzzle.end(last));
            if before + after == 0 {
                return Ok(Progress::Found);
            }
            // The shorter side goes first: if it cannot be spelled, that shows before the long work.
            let forward = before == 0 || (1..=before).contains(&after);
            for next in puzzle.beside(if forward { last } else { first }, forward) {
                if !self.used.contains(next.cell)
                    && let Some(rank) = guide.rank(self.frames.len(), next, forward, &self.used)
                {
                    self.options.push((rank, next));
                }
            }
            if G::RANKS {
                self.options[options..].sort_unstable_by(|a, b| b.cmp(a));
            } else {
                self.options[options..].reverse();
            }
        }
    }

    /// The tiles of the path just found, in any order.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.frames.iter().map(|frame| frame.placed)
    }

    pub fn path(&self) -> Vec<Cell> {
        let mut placements: smallvec::SmallVec<[_; 32]> = self.placements().collect();
        placements.sort_unstable();
        placements.iter().map(|placement| placement.cell).collect()
    }
}
