//! One run of simulated annealing. A search is many short runs, each fixed by the seed and its number.
//!
//! The temperature is a share of what a bad change has lately cost, so it follows the scale of any
//! scoring, language and size by itself.

use std::hash::BuildHasher;
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::dice::Throw;
use super::random::Random;
use super::template::Template;
use super::top::Top;
use crate::board::{Cell, TileId};
use crate::error::{Error, Result};
use crate::job::Meter;

/// The temperature's share of the mean loss, at a run's start and at its end.
const HOT: f64 = 0.095;
const COLD: f64 = 0.025;

/// About how many bad changes the mean loss looks back over.
const MEMORY: f64 = 200.0;

/// A change that last cost this share of the mean loss more than is bearable now is tried again only
/// once in so many times.
const DOUBT: f64 = 0.2;
const RETRY: u64 = 30;

pub struct Goal {
    /// The number of words, not their score.
    pub count: bool,
    pub target: Option<u64>,
    pub keep: usize,
}

/// A cell with fewer tiles than this to choose from settles sooner.
const MANY_TILES: usize = 26;

/// The losses that a run remembers. Past this it starts afresh, which keeps a paused run small.
const MAX_LOSSES: usize = 1 << 16;

/// A run between two evaluations.
pub struct Run {
    pub random: Random,
    pub evaluations: u64,
    /// Empty before the first.
    pub filling: Vec<TileId>,
    /// The filling's value, and the best so far.
    pub current: u64,
    pub best: u64,
    pub mean_loss: f64,
    /// By a change's hash: what it last cost.
    pub losses: FxHashMap<u32, f32>,
}

/// What one stretch of a run found.
#[derive(Default)]
pub struct Findings {
    /// The run's evaluations so far and the value, at each improvement.
    pub history: Vec<(u64, u64)>,
    pub top: Vec<(u64, Vec<TileId>)>,
    /// It stopped only to pause.
    pub is_paused: bool,
}

/// Long enough to settle; a longer run finds less than a second one.
pub fn run_length(template: &Template) -> u64 {
    let choices = template.open.iter().map(|&cell| template.bag(cell).size().min(MANY_TILES));
    let choices = choices.sum::<usize>() as u64;
    (56 * template.open.len() as u64 * choices.min(1 << 20) / MANY_TILES as u64).clamp(1, 1 << 20)
}

/// The best of several runs' boards.
pub fn merge(
    template: &Template,
    keep: usize,
    boards: &[(u64, Vec<TileId>)],
) -> Vec<(u64, Vec<TileId>)> {
    let mut top = Top::new(template, keep);
    boards.iter().for_each(|(value, filling)| top.offer(*value, filling));
    top.best_first()
}

impl Run {
    pub fn new(random: Random) -> Self {
        let (filling, losses) = Default::default();
        Self { random, evaluations: 0, filling, current: 0, best: 0, mean_loss: 0.0, losses }
    }

    /// Goes on until it has done `steps`, or pauses after the first evaluation that ends past
    /// `pause_at`; pauses change no result. Stopped by the deadline or from outside, it gives what it
    /// has found so far, and cannot go on.
    pub fn advance(
        &mut self,
        template: &Template,
        goal: &Goal,
        steps: u64,
        pause_at: Option<Instant>,
        meter: &Meter,
    ) -> Result<Findings> {
        let kept = goal.keep.min(steps as usize);
        meter.allow(kept.saturating_mul(128 + 12 * template.shape().cells()))?;
        let (mut top, mut found) = (Top::new(template, goal.keep), Findings::default());
        let mut throw = match self.take_up(template, meter) {
            Err(Error::Timeout | Error::Interrupted) => return Ok(found),
            throw => throw?,
        };
        // A cool run stays near one board, and meets the same neighbours again and again.
        let (mut known, mut trial) = (FxHashMap::default(), self.filling.clone());
        while self.evaluations < steps && !found.is_paused {
            let (change, bearable) = self.propose(template, throw.as_mut(), steps);
            trial.copy_from_slice(&self.filling);
            change
                .iter()
                .flat_map(|change| change.0)
                .for_each(|(cell, _, tile)| trial[cell.index()] = tile);
            let key = FxBuildHasher.hash_one(&trial);
            let value = match known.get(&key) {
                Some(&value) => meter.spend(trial.len()).map(|()| value),
                None => template.tally(&trial, meter).map(|tally| {
                    let value = if goal.count { tally.count } else { tally.score };
                    top.offer(value, &trial);
                    *known.entry(key).or_insert(value)
                }),
            };
            let value = match value {
                Err(Error::Timeout | Error::Interrupted) => break,
                value => value?,
            };
            self.evaluations += 1;
            if change.is_none() || value > self.best {
                self.best = value;
                found.history.push((self.evaluations, value));
                if goal.target.is_some_and(|target| value >= target) || template.open.is_empty() {
                    break;
                }
            }

            let loss = self.current as f64 - value as f64;
            if self.losses.len() == MAX_LOSSES {
                self.losses.clear();
            }
            self.losses.extend(change.map(|change| (change.key(), loss as f32)));
            if loss > 0.0 {
                self.mean_loss += (loss - self.mean_loss) / MEMORY;
            }
            if loss <= bearable {
                if let Some((throw, (old, new))) = throw.as_mut().zip(change.and_then(Change::turn))
                {
                    throw.replace(old, new);
                }
                self.filling.copy_from_slice(&trial);
                self.current = value;
            }
            found.is_paused =
                self.evaluations < steps && pause_at.is_some_and(|at| Instant::now() >= at);
        }
        Ok(Findings { top: top.best_first(), ..found })
    }

    /// Rolls the first board if there is none, and finds how the dice lie if there are any.
    fn take_up<'a>(&mut self, template: &'a Template, meter: &Meter) -> Result<Option<Throw<'a>>> {
        if self.evaluations == 0 {
            self.filling = template.roll(&mut self.random, meter)?;
        }
        template.throw(&self.filling, meter)
    }

    /// The change to try, which for the first board is none, and the loss that it may bring.
    fn propose(
        &mut self,
        template: &Template,
        mut throw: Option<&mut Throw>,
        steps: u64,
    ) -> (Option<Change>, f64) {
        if self.evaluations == 0 {
            return (None, 0.0);
        }
        let temperature =
            self.mean_loss * (HOT + (COLD - HOT) * self.evaluations as f64 / steps as f64);
        // Most changes cost far too much, and still do after a few others. Those are seldom retried.
        loop {
            let change =
                Change::random(template, &self.filling, throw.as_deref_mut(), &mut self.random);
            let bearable = -temperature * (1.0 - self.random.fraction()).ln();
            match self.losses.get(&change.key()).copied().map(f64::from) {
                Some(loss)
                    if loss > bearable + DOUBT * self.mean_loss && self.random.below(RETRY) > 0 =>
                {
                    self.mean_loss += (loss - self.mean_loss) / MEMORY;
                }
                _ => return (Some(change), bearable),
            }
        }
    }
}

/// Two cells, each with its old tile and its new one. A single change stands twice.
#[derive(Clone, Copy, Hash)]
struct Change([(Cell, TileId, TileId); 2]);

impl Change {
    fn key(self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }

    /// The tile that leaves the board and the one that comes, unless it is a swap.
    fn turn(self) -> Option<(TileId, TileId)> {
        let Self([(cell, old, new), (other, ..)]) = self;
        (cell == other).then_some((old, new))
    }

    /// Gives a cell another tile, or swaps two cells' tiles.
    fn random(
        template: &Template,
        filling: &[TileId],
        throw: Option<&mut Throw>,
        random: &mut Random,
    ) -> Self {
        let [(cell, tile), (other, other_tile)] =
            [(); 2].map(|()| random.pick(&template.open)).map(|cell| (cell, filling[cell.index()]));
        let bag = template.bag(cell);
        let can_swap =
            || tile != other_tile && bag.has(other_tile) && template.bag(other).has(tile);
        if random.below(2) == 0 && can_swap() {
            let (one, two) = ((cell, tile, other_tile), (other, other_tile, tile));
            return Self([one.min(two), one.max(two)]);
        }
        let drawn = match throw {
            Some(throw) => bag.draw_where(throw.replacements(tile), random),
            None => (0..4).map(|_| bag.draw(random)).find(|&drawn| drawn != tile),
        };
        Self([(cell, tile, drawn.unwrap_or(tile)); 2])
    }
}
