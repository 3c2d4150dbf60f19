//! A word's best path, where bonuses or wildcards make paths differ in points.

use std::cmp::Reverse;

use super::lattice::Lattice;
use super::search::{Guide, Placement, Progress, Puzzle, Search};
use super::{Hint, Tracer, Verdict};
use crate::bits::BitSet;
use crate::board::grid::{Face, Grid};
use crate::board::{Board, Bonus, Cell};
use crate::error::Result;
use crate::job::Meter;
use crate::rules::{LetterValues, Points, checked};

/// What some tiles bring: the sum of their values, and the product of their word bonuses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    factor: Points,
    sum: Points,
}

impl Worth {
    const NOTHING: Self = Self { factor: 1, sum: 0 };

    fn and(self, other: Self) -> Self {
        Self {
            factor: self.factor.saturating_mul(other.factor),
            sum: self.sum.saturating_add(other.sum),
        }
    }

    fn at_most(self, cap: Self) -> Self {
        Self { factor: self.factor.min(cap.factor), sum: self.sum.min(cap.sum) }
    }

    fn points(self) -> Points {
        self.sum.saturating_mul(self.factor)
    }
}

pub struct Values {
    letters: LetterValues,
    /// By tile.
    tiles: Vec<Points>,
    bonuses: Vec<(Cell, Bonus)>,
    /// What all the bonuses together can add to a path that takes each cell once.
    all_bonuses: Worth,
}

impl Values {
    /// `None` if every path of a word is worth the sum of its letters.
    pub fn new(letters: &LetterValues, board: &Board, grid: &Grid) -> Option<Self> {
        if board.bonuses.is_empty() && !grid.faces.contains(&Face::Wildcard) {
            return None;
        }
        let value =
            |face: &Face| if let Face::Letters(tile) = face { letters.sum(tile) } else { 0 };
        let tiles: Vec<_> = grid.faces.iter().map(value).collect();
        let all_bonuses = board.bonuses.iter().fold(Worth::NOTHING, |all, &(cell, bonus)| {
            let plain = tiles[grid.cells[cell as usize] as usize];
            all.and(Worth {
                factor: bonus.word.into(),
                sum: plain.saturating_mul((bonus.letter - 1).into()),
            })
        });
        Some(Self { letters: letters.clone(), tiles, bonuses: board.bonuses.clone(), all_bonuses })
    }

    fn of(&self, grid: &Grid, cell: Cell) -> Worth {
        let sum = self.tiles[grid.cells[cell as usize] as usize];
        match self
            .bonuses
            .binary_search_by_key(&cell, |&(cell, _)| cell)
            .map(|at| self.bonuses[at].1)
        {
            Ok(bonus) => {
                Worth { factor: bonus.word.into(), sum: sum.saturating_mul(bonus.letter.into()) }
            }
            Err(_) => Worth { sum, ..Worth::NOTHING },
        }
    }

    fn points(&self, grid: &Grid, cells: impl Iterator<Item = Cell>) -> Points {
        cells.fold(Worth::NOTHING, |worth, cell| worth.and(self.of(grid, cell))).points()
    }
}

impl Tracer {
    /// A best path, and what its tiles are worth. Needs [`Tracer::paths_differ_in_points`].
    pub fn best(
        &self,
        word: &[char],
        hint: Option<Hint>,
        search: &mut Search,
        meter: &Meter,
    ) -> Result<Option<(Points, Vec<Cell>)>> {
        let values = self.values.as_ref().expect("the caller checked");
        let mut best: Option<(Points, Vec<Cell>)> = None;
        let listed = self.list_quickly(word, hint, search, meter, |found| {
            let points = values.points(&self.grid, found.placements().map(|tile| tile.cell));
            if best.as_ref().is_none_or(|&(most, _)| points > most) {
                best = Some((points, found.path()));
            }
        })?;
        if listed {
            return Ok(best);
        }
        let (points, mut path) = match best {
            Some(best) => best,
            None => match self.find(word, hint, search, meter)? {
                Verdict::Path(path) => (values.points(&self.grid, path.iter().copied()), path),
                _ => return Ok(None),
            },
        };
        let puzzle = self.puzzle(word, self.moves.graph());
        let Some(lattice) = self.lattice(&puzzle, hint, meter)? else {
            return Ok(Some((points, path)));
        };
        let mut bound = Bound::new(&puzzle, &lattice, values, points, meter)?;
        let mut starts: Vec<_> = lattice.layer(0).collect();
        starts.sort_by_cached_key(|&start| Reverse(bound.most(0, start)));
        for start in starts {
            search.start(&self.grid, start, meter)?;
            while search.advance(&puzzle, &mut bound, &mut { usize::MAX }, meter)?
                == Progress::Found
            {
                path = search.path();
                bound.to_beat = values.points(&self.grid, path.iter().copied());
                checked(bound.to_beat)?;
            }
        }
        Ok(Some((bound.to_beat, path)))
    }
}

/// Branch and bound, forwards from a word's start. The bound is exact where cells may repeat.
struct Bound<'a> {
    grid: &'a Grid,
    lattice: &'a Lattice,
    values: &'a Values,
    /// For each placement of the lattice: the worths of the walks from it that no other beats on
    /// both sum and factor.
    onward: Vec<Vec<Vec<Worth>>>,
    cap: Worth,
    /// By depth: the worth of the tiles placed before.
    so_far: Vec<Worth>,
    to_beat: Points,
}

impl<'a> Bound<'a> {
    fn new(
        puzzle: &Puzzle<'a>,
        lattice: &'a Lattice,
        values: &'a Values,
        to_beat: Points,
        meter: &Meter,
    ) -> Result<Self> {
        let plain = Worth { sum: values.letters.sum(puzzle.word), ..Worth::NOTHING };
        let unbounded = Worth { factor: Points::MAX, sum: Points::MAX };
        let cap = if puzzle.reuse { unbounded } else { plain.and(values.all_bonuses) };
        let mut onward: Vec<Vec<Vec<Worth>>> = vec![Vec::new(); puzzle.word.len()];
        let mut bytes = 0;
        for position in lattice.positions(false) {
            for placement in lattice.layer(position) {
                let own = values.of(puzzle.grid, placement.cell);
                let mut front =
                    Vec::from_iter((puzzle.end(placement) == puzzle.word.len()).then_some(own));
                for next in puzzle.beside(placement, true) {
                    if let Some(index) = lattice.index(next) {
                        let rests = &onward[next.position as usize][index];
                        front.extend(rests.iter().map(|&rest| own.and(rest).at_most(cap)));
                    }
                }
                meter.spend(32 + 16 * front.len())?;
                front.sort_unstable_by(|a, b| b.cmp(a));
                front.dedup_by(|smaller_factor, kept| smaller_factor.sum <= kept.sum);
                front.shrink_to_fit();
                bytes += 48 + size_of_val(&front[..]);
                meter.allow(bytes)?;
                onward[position as usize].push(front);
            }
        }
        Ok(Self {
            grid: puzzle.grid,
            lattice,
            values,
            onward,
            cap,
            so_far: vec![Worth::NOTHING],
            to_beat,
        })
    }

    /// The most that a path can be worth which goes on with this placement.
    fn most(&self, depth: usize, next: Placement) -> Option<Points> {
        let rests = &self.onward[next.position as usize][self.lattice.index(next)?];
        rests.iter().map(|&rest| self.so_far[depth].and(rest).at_most(self.cap).points()).max()
    }
}

impl Guide for Bound<'_> {
    fn rank(&self, depth: usize, next: Placement, _: bool, _: &BitSet) -> Option<u64> {
        self.most(depth, next).map(|most| Points::MAX - most)
    }

    fn admit(&mut self, depth: usize, next: Placement) -> bool {
        self.so_far.truncate(depth + 1);
        self.so_far.push(self.so_far[depth].and(self.values.of(self.grid, next.cell)));
        self.most(depth, next).is_some_and(|most| most > self.to_beat)
    }
}
