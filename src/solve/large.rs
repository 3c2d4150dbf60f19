//! Runs the scout over a large board, in rounds. Most words turn up early, so between rounds they
//! are cut from a copy of the trie, and most of the board is searched for long words only.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Found;
use super::engines::scout::{Field, Scout};
use super::terrain::Terrain;
use crate::bits::BitSet;
use crate::board::Cell;
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::trie::{ID_MASK, Remaining};
use crate::parallel;

/// Start cells in one task. Tasks and rounds are the same for any number of workers, and a word's
/// path comes from the first task that has it, so that number changes no path.
const TASK: usize = 1 << 11;

/// `None` if the board or the rules need the flood.
pub fn words(terrain: &Terrain, workers: usize, meter: &Meter) -> Result<Option<Vec<Found>>> {
    let Some(field) = Field::new(terrain, meter)? else { return Ok(None) };
    let (game, cells) = (terrain.game, terrain.keys.len());
    let mut trie = Remaining::new(&game.lexicon.trie);
    let (mut words, mut known) = (Vec::new(), BitSet::below(game.lexicon.trie.id_bound()));
    // A round is long enough to pay for the pruning after it.
    let (mut start, mut round) = (0, TASK.max(trie.nodes().len() / 32));
    while start < cells {
        let end = cells.min(start + round);
        let hostile = AtomicBool::new(false);
        let search = |scout: &mut Scout, task: usize, meter: &Meter| {
            let (first, mut found) = (start + task * TASK, Vec::new());
            let starts = first as Cell..end.min(first + TASK) as Cell;
            if !hostile.load(Relaxed)
                && !scout.search(
                    &field,
                    &trie,
                    starts,
                    &mut |link, path| found.push((link, path)),
                    meter,
                )?
            {
                hostile.store(true, Relaxed);
            }
            Ok(found)
        };
        let tasks = parallel::map(
            (end - start).div_ceil(TASK),
            workers,
            meter,
            || Scout::new(&field),
            search,
        )?;
        if hostile.into_inner() {
            return Ok(None);
        }
        for (link, path) in tasks.into_iter().flatten() {
            if known.insert(link & ID_MASK) {
                words.extend(game.found(link).map(|found| Found { path, ..found }));
            }
            meter.spend(16)?;
        }
        if end < cells {
            trie.prune(&known, meter)?;
        }
        (start, round) = (end, round.max(end));
    }
    Ok(Some(words))
}
