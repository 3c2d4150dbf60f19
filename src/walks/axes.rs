//! Lays the board out along each direction of movement, so that a cell's neighbours are a *window*:
//! a range in a list of cells, whatever the reach.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::problem::{GroupId, Problem};
use crate::board::moves::{Graph, Moves, Step};
use crate::board::{Cell, Shape};
use crate::error::Result;
use crate::job::Meter;

/// Loops report their work in pieces of this size.
pub const PIECE: usize = 1 << 13;

/// A place in a [`Lineup`]: `u16` where that is enough, since the sweep is bound by memory.
pub trait Index: Copy + Default + Into<u32> {
    fn new(index: u32) -> Self;

    #[inline(always)]
    fn get(self) -> usize {
        self.into() as usize
    }
}

impl Index for u16 {
    #[inline(always)]
    fn new(index: u32) -> Self {
        index as u16
    }
}

impl Index for u32 {
    #[inline(always)]
    fn new(index: u32) -> Self {
        index
    }
}

/// The steps along one direction and its opposite, as multiples of `unit`.
pub struct Direction {
    pub unit: Step,
    /// A run that passes through zero includes the cell itself, which is no move.
    pub runs: Vec<RangeInclusive<i32>>,
}

/// Each of the board's distinct steps, in exactly one run.
pub fn directions(moves: &Moves, meter: &Meter) -> Result<Vec<Direction>> {
    let (mut seen, mut multiples) = (FxHashSet::default(), BTreeMap::<Step, Vec<i32>>::new());
    for ray in &moves.rays {
        let (unit, sign) = if ray.unit > -ray.unit { (ray.unit, 1) } else { (-ray.unit, -1) };
        for times in 1..=ray.count {
            if seen.insert(moves.multiple(ray.unit, times)) {
                multiples.entry(unit).or_default().push(sign * times as i32);
            }
            meter.spend(16)?;
        }
    }
    let direction = |(unit, mut multiples): (Step, Vec<i32>)| {
        multiples.sort_unstable();
        let runs = multiples.chunk_by(|&a, &b| b == a + 1 || (a, b) == (-1, 1));
        Direction { unit, runs: runs.map(|run| run[0]..=run[run.len() - 1]).collect() }
    };
    Ok(multiples.into_iter().map(direction).collect())
}

/// One group's cells along one direction. A cell's *key* is its place when the board's lines are
/// laid end to end. No window may run into the next line, so a gap follows each; on a torus, a
/// line is framed with copies of its other end instead.
#[derive(Clone, Default)]
pub struct Lineup<I> {
    /// By index into the group.
    keys: Vec<u32>,
    /// Each copy's key, and its cell's index.
    copies: Vec<(u32, u32)>,
    /// The indices of the cells and their copies, in the order of their keys.
    pub order: Vec<I>,
}

impl<I> Lineup<I> {
    /// Visits the key and the index of each cell and each copy.
    #[inline]
    fn each(&self, meter: &Meter, mut visit: impl FnMut(u32, u32)) -> Result<()> {
        for (piece, keys) in self.keys.chunks(PIECE).enumerate() {
            keys.iter().zip((piece * PIECE) as u32..).for_each(|(&key, index)| visit(key, index));
            meter.spend(keys.len())?;
        }
        self.copies.iter().try_for_each(|&(key, index)| meter.spend(1).map(|()| visit(key, index)))
    }
}

pub struct Axis<I> {
    pub direction: Direction,
    /// By group.
    pub lineups: Vec<Lineup<I>>,
    key_count: usize,
}

impl Direction {
    fn radius(&self) -> u32 {
        self.runs.iter().map(|run| (-run.start()).max(*run.end()) as u32).max().unwrap_or(0)
    }

    /// Writes each cell's key, and gives a number above them all. A unit points down or to the
    /// right, so in reading order each cell comes after the one before it on its line.
    fn number_lines(&self, shape: Shape, key_of: &mut [u32], meter: &Meter) -> Result<u32> {
        let (Step { down, right }, delta) = (self.unit, self.unit.delta(shape) as usize);
        let room = |at: usize, by: i32, size: usize| match by {
            0 => u32::MAX,
            1.. => (size - 1 - at) as u32 / by as u32,
            _ => at as u32 / by.unsigned_abs(),
        };
        let (gap, mut free) = (self.radius(), self.radius());
        let preceded = right.max(0) as usize..shape.cols - (-right).max(0) as usize;
        for row in 0..shape.rows {
            let first = row * shape.cols;
            let preceded = if row < down as usize { 0..0 } else { preceded.clone() };
            for col in (0..preceded.start).chain(preceded.end..shape.cols) {
                key_of[first + col] = free;
                free += gap + 1 + room(row, down, shape.rows).min(room(col, right, shape.cols));
            }
            let cells = first + preceded.start..first + preceded.end;
            if delta == 1 && down == 0 {
                let start = key_of[first];
                key_of[cells].iter_mut().zip(start + 1..).for_each(|(key, next)| *key = next);
            } else {
                cells.for_each(|cell| key_of[cell] = key_of[cell - delta] + 1);
            }
            meter.spend(shape.cols)?;
        }
        Ok(free)
    }

    /// The same on a torus, where each line is a loop. Reports each copy's key and cell.
    fn number_loops(
        &self,
        graph: Graph,
        key_of: &mut [u32],
        mut copy: impl FnMut(u32, Cell) -> Result<()>,
        meter: &Meter,
    ) -> Result<u32> {
        let (radius, mut free, mut line) = (self.radius(), 0, Vec::new());
        key_of.fill(0);
        for start in 0..key_of.len() as Cell {
            let mut next = start;
            line.clear();
            while key_of[next as usize] == 0 {
                key_of[next as usize] = free + radius + line.len() as u32;
                line.push(next);
                next =
                    graph.land(graph.shape.position(next), self.unit).expect("a torus has no edge");
                meter.spend(8)?;
            }
            if let len @ 1.. = line.len() as u32 {
                for offset in 0..radius {
                    copy(free + offset, line[(len - radius + offset) as usize])?;
                    copy(free + radius + len + offset, line[offset as usize])?;
                }
                free += len + 2 * radius;
            }
        }
        Ok(free)
    }
}

impl<I: Index> Axis<I> {
    /// `members` is by group, and `key_of` has room for every cell.
    pub fn new(
        problem: &Problem,
        direction: Direction,
        members: &[Vec<Cell>],
        (key_of, ranks): (&mut [u32], &mut Ranks),
        meter: &Meter,
    ) -> Result<Self> {
        let mut lineups = vec![Lineup::default(); members.len()];
        let copy = |key, cell| {
            if let Some(group) = problem.group(cell) {
                let index = members[group].partition_point(|&member| member < cell);
                meter.reserve(&mut lineups[group].copies, 1)?;
                lineups[group].copies.push((key, index as u32));
            }
            meter.spend(16)
        };
        let key_count = 1 + match problem.moves.wrap {
            true => direction.number_loops(problem.moves.graph(), key_of, copy, meter)?,
            false => direction.number_lines(problem.grid.shape, key_of, meter)?,
        } as usize;

        for (lineup, members) in lineups.iter_mut().zip(members) {
            meter.reserve(&mut lineup.keys, members.len())?;
            for cells in members.chunks(PIECE) {
                lineup.keys.extend(cells.iter().map(|&cell| key_of[cell as usize]));
                meter.spend(cells.len())?;
            }
            ranks.fill(lineup, key_count, meter)?;
            let mut order = meter.zeros(members.len() + lineup.copies.len())?;
            lineup.each(meter, |key, index| order[ranks.below(key) as usize] = I::new(index))?;
            lineup.order = order;
        }
        Ok(Self { direction, lineups, key_count })
    }

    /// For each run, and each cell of `target`: the range of `source`'s order that it can move to.
    pub fn windows(
        &self,
        (source, target): (GroupId, GroupId),
        ranks: &mut Ranks,
        windows: &mut Vec<(I, I)>,
        meter: &Meter,
    ) -> Result<()> {
        ranks.fill(&self.lineups[source], self.key_count, meter)?;
        let ranks = &*ranks;
        let own_keys = &self.lineups[target].keys;
        windows.clear();
        meter.reserve(windows, own_keys.len() * self.direction.runs.len())?;
        for run in &self.direction.runs {
            let (start, end) = (*run.start(), run.end() + 1);
            let window = move |key: &u32| {
                let rank = |offset| ranks.below(key.wrapping_add_signed(offset));
                (I::new(rank(start)), I::new(rank(end)))
            };
            for keys in own_keys.chunks(PIECE) {
                windows.extend(keys.iter().map(window));
                meter.spend(4 * keys.len())?;
            }
        }
        Ok(())
    }
}

/// Counts the members of a set below any key, with two loads.
#[derive(Default)]
pub struct Ranks {
    /// For each eight keys: the members before them, and for each key, the members among them.
    before: Vec<u32>,
    within: Vec<[u8; 8]>,
}

impl Ranks {
    fn fill<I>(&mut self, lineup: &Lineup<I>, key_count: usize, meter: &Meter) -> Result<()> {
        let blocks = key_count.div_ceil(8);
        self.within.clear();
        meter.grow(&mut self.within, blocks)?;
        meter.grow(&mut self.before, blocks)?;
        let present = self.within.as_flattened_mut();
        lineup.each(meter, |key, _| present[key as usize] = 1)?;
        let mut total = 0;
        for (within, before) in self.within.iter_mut().zip(&mut self.before[..blocks]) {
            // One multiplication makes each byte the sum of itself and those below.
            let running = u64::from_le_bytes(*within).wrapping_mul(0x0101_0101_0101_0101);
            (*within, *before) = ((running << 8).to_le_bytes(), total);
            total += (running >> 56) as u32;
        }
        meter.spend(blocks)
    }

    #[inline]
    fn below(&self, key: u32) -> u32 {
        self.before[key as usize / 8] + u32::from(self.within.as_flattened()[key as usize])
    }
}
