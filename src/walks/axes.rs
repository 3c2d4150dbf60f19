//! Lays the board out along each direction of movement, so that a cell's neighbours are a *window*:
//! a range in a list of cells, whatever the reach.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::problem::{GroupId, Problem};
use crate::bits::BitSet;
use crate::board::Cell;
use crate::board::moves::{Moves, Step};
use crate::error::Result;
use crate::job::Meter;

/// Loops report their work in pieces of this size.
pub const PIECE: usize = 1 << 13;

/// The steps along one direction and its opposite, as multiples of `unit`.
pub struct Direction {
    unit: Step,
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
pub struct Lineup {
    /// The cells and their copies in the order of their keys, as indices into the group.
    pub order: Vec<u32>,
    keys: Vec<u32>,
    /// By index into the group: the key of the cell itself.
    own_keys: Vec<u32>,
}

pub struct Axis {
    pub direction: Direction,
    /// By group.
    pub lineups: Vec<Lineup>,
    key_count: usize,
}

impl Axis {
    /// `index_in_group` is by cell.
    pub fn new(
        problem: &Problem,
        direction: Direction,
        index_in_group: &[u32],
        meter: &Meter,
    ) -> Result<Self> {
        let (graph, shape) = (problem.moves.graph(), problem.grid.shape);
        let radius =
            direction.runs.iter().map(|run| (-run.start()).max(*run.end())).max().unwrap_or(0)
                as usize;
        let mut lineups = vec![Lineup::default(); problem.groups.len()];
        for (lineup, group) in lineups.iter_mut().zip(&problem.groups) {
            meter.reserve(&mut lineup.order, group.size)?;
            meter.reserve(&mut lineup.keys, group.size)?;
            meter.grow(&mut lineup.own_keys, group.size)?;
        }
        let mut key = radius;
        let mut lay = |line: &[Cell], copies: bool, gap: usize| {
            for &cell in line {
                if let Some(group) = problem.group_of[problem.grid.cells[cell as usize] as usize] {
                    let (lineup, index) = (&mut lineups[group], index_in_group[cell as usize]);
                    lineup.order.push(index);
                    lineup.keys.push(key as u32);
                    if !copies {
                        lineup.own_keys[index as usize] = key as u32;
                    }
                }
                key += 1;
                meter.spend(4)?;
            }
            key += gap;
            if copies { meter.charge(16 * line.len()) } else { Ok(()) }
        };

        let (mut line, mut laid) = (Vec::new(), BitSet::default());
        laid.grow(if graph.wrap { shape.cells() } else { 0 }, meter)?;
        for from in
            (0..shape.rows as u32).flat_map(|row| (0..shape.cols as u32).map(move |col| (row, col)))
        {
            meter.spend(1)?;
            let start = from.0 * shape.cols as u32 + from.1;
            if graph.wrap && !laid.contains(start) {
                line.clear();
                let mut next = start;
                while laid.insert(next) {
                    line.push(next);
                    next = graph
                        .land(shape.position(next), direction.unit)
                        .expect("a torus has no edge");
                    meter.spend(4)?;
                }
                lay(&line[line.len() - radius..], true, 0)?;
                lay(&line, false, 0)?;
                lay(&line[..radius], true, 0)?;
            } else if graph.land(from, -direction.unit).is_none() {
                let Step { down, right } = direction.unit;
                let room = |at: u32, by: i32, size: usize| match by {
                    0 => u32::MAX,
                    1.. => (size as u32 - 1 - at) / by as u32,
                    _ => at / by.unsigned_abs(),
                };
                let steps =
                    room(from.0, down, shape.rows).min(room(from.1, right, shape.cols)) as i32;
                line.clear();
                line.extend(
                    (0..=steps)
                        .map(|k| start.wrapping_add_signed(k * (down * shape.cols as i32 + right))),
                );
                lay(&line, false, radius)?;
            }
        }
        Ok(Self { direction, lineups, key_count: key + 1 })
    }

    /// For each run, and each cell of `target`: the range of `source`'s order that it can move to.
    pub fn windows(
        &self,
        (source, target): (GroupId, GroupId),
        ranks: &mut Ranks,
        windows: &mut Vec<(u32, u32)>,
        meter: &Meter,
    ) -> Result<()> {
        ranks.fill(&self.lineups[source].keys, self.key_count, meter)?;
        let own_keys = &self.lineups[target].own_keys;
        windows.clear();
        meter.reserve(windows, own_keys.len() * self.direction.runs.len())?;
        for run in &self.direction.runs {
            let window = |key: &u32| {
                let rank = |offset| ranks.below(key.wrapping_add_signed(offset));
                (rank(*run.start()), rank(run.end() + 1))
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
    fn fill(&mut self, keys: &[u32], key_count: usize, meter: &Meter) -> Result<()> {
        let blocks = key_count.div_ceil(8);
        self.within.clear();
        meter.grow(&mut self.within, blocks)?;
        meter.grow(&mut self.before, blocks)?;
        for keys in keys.chunks(PIECE) {
            keys.iter().for_each(|&key| self.within.as_flattened_mut()[key as usize] = 1);
            meter.spend(keys.len())?;
        }
        let mut total = 0;
        for (within, before) in self.within.iter_mut().zip(&mut self.before) {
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
