//! One run of simulated annealing. A search is many short runs, each fixed by the seed and its number.
//!
//! The temperature is a share of what a bad change has lately cost, so it follows the scale of any
//! scoring, language and size by itself.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::random::Random;
use super::template::Template;
use super::top::Top;
use crate::board::{Cell, TileId};
use crate::error::{Error, Result};
use crate::job::Meter;

/// The temperature's share of the mean loss, at a run's start and at its end.
const HOT: f64 = 0.095;
const COLD: f64 = 0.05;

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

#[derive(Default)]
pub struct Run {
    pub evaluations: u64,
    /// The evaluations so far and the value, at each improvement.
    pub history: Vec<(u64, u64)>,
    pub top: Vec<(u64, Vec<TileId>)>,
}

/// Long enough to settle; a longer run finds less than a second one.
pub fn run_length(template: &Template) -> u64 {
    (56 * (template.open.len() as u64).pow(2)).clamp(1, 1 << 20)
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

/// Stopped by the deadline or from outside, it gives what it has found so far.
pub fn run(
    template: &Template,
    goal: &Goal,
    mut random: Random,
    steps: u64,
    meter: &Meter,
) -> Result<Run> {
    meter
        .allow(goal.keep.min(steps as usize).saturating_mul(128 + 12 * template.shape().cells()))?;
    let mut top = Top::new(template, goal.keep);
    let mut filling = template.given.cells.to_vec();
    template.open.iter().for_each(|&cell| filling[cell.index()] = template.draw(&mut random));

    // A cool run stays near one board, and meets the same neighbours again and again.
    let mut known = FxHashMap::default();
    let (mut run, mut current, mut mean_loss) = (Run::default(), 0, 0.0);
    let (mut trial, mut change, mut bearable) = (filling.clone(), Change::default(), 0.0);
    let mut losses = FxHashMap::default();
    while run.evaluations < steps {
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
        run.evaluations += 1;
        if run.history.last().is_none_or(|&(_, best)| value > best) {
            run.history.push((run.evaluations, value));
            if goal.target.is_some_and(|target| value >= target) || template.open.is_empty() {
                break;
            }
        }

        let loss = current as f64 - value as f64;
        losses.insert(change, loss);
        if loss > 0.0 {
            mean_loss += (loss - mean_loss) / MEMORY;
        }
        if loss <= bearable {
            filling.copy_from_slice(&trial);
            current = value;
        }
        let temperature = mean_loss * (HOT + (COLD - HOT) * run.evaluations as f64 / steps as f64);
        // Most changes cost far too much, and still do after a few others. Those are seldom retried.
        loop {
            change = Change::random(template, &filling, &mut random);
            bearable = -temperature * (1.0 - random.fraction()).ln();
            match losses.get(&change) {
                Some(&loss) if loss > bearable + DOUBT * mean_loss && random.below(RETRY) > 0 => {
                    mean_loss += (loss - mean_loss) / MEMORY;
                }
                _ => break,
            }
        }
        trial.copy_from_slice(&filling);
        change.0.iter().for_each(|&(cell, _, tile)| trial[cell.index()] = tile);
    }
    Ok(Run { top: top.best_first(), ..run })
}

/// Two cells, each with its old tile and its new one. A single change stands twice.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Change([(Cell, TileId, TileId); 2]);

impl Change {
    /// Gives a cell another tile, or swaps two cells' tiles.
    fn random(template: &Template, filling: &[TileId], random: &mut Random) -> Self {
        let [(cell, tile), (other, other_tile)] =
            [(); 2].map(|()| random.pick(&template.open)).map(|cell| (cell, filling[cell.index()]));
        if random.below(2) == 0 && tile != other_tile {
            let (one, two) = ((cell, tile, other_tile), (other, other_tile, tile));
            return Self([one.min(two), one.max(two)]);
        }
        let drawn = (0..4).map(|_| template.draw(random)).find(|&drawn| drawn != tile);
        Self([(cell, tile, drawn.unwrap_or(tile)); 2])
    }
}
