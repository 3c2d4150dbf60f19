//! The words of a board that the kernels cannot take, and any board's heat map.

use rustc_hash::{FxHashMap, FxHashSet};

use super::flood::{Flood, Lead};
use super::terrain::Terrain;
use super::trace::{Search, Tracer, Verdict};
use super::{Found, Game, large};
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::alphabet::SYMBOLS;
use crate::parallel;

/// Below this many cells, threads cost more than they save.
const CELLS_WORTH_THREADS: usize = 1 << 10;

#[derive(Default)]
pub struct General {
    flood: Flood,
    pub search: Search,
}

impl General {
    /// In the flood, workers share out the first symbols. Those subtrees are independent, so their
    /// number changes no path.
    pub fn words(
        &mut self,
        game: &Game,
        tracer: &Tracer,
        workers: usize,
        meter: &Meter,
    ) -> Result<Vec<Found>> {
        let terrain = Terrain::new(game, tracer, meter)?;
        if !tracer.paths_differ_in_points()
            && let Some(words) = large::words(&terrain, workers, meter)?
        {
            return Ok(words);
        }
        if workers == 1 || tracer.grid.cells.len() < CELLS_WORTH_THREADS {
            return self.words_from(game, tracer, &terrain, u32::MAX, meter);
        }
        let parts =
            parallel::map(SYMBOLS, workers, meter, Self::default, |general, symbol, meter| {
                general.words_from(game, tracer, &terrain, 1 << symbol, meter)
            })?;
        Ok(parts.into_iter().flatten().collect())
    }

    fn words_from(
        &mut self,
        game: &Game,
        tracer: &Tracer,
        terrain: &Terrain,
        first_symbols: u32,
        meter: &Meter,
    ) -> Result<Vec<Found>> {
        let needs_best = tracer.paths_differ_in_points();
        let (mut words, mut index_of) = (Vec::<Found>::new(), FxHashMap::default());
        let mut follow = |Lead { word, letters, hint }: Lead| {
            if needs_best {
                if let Some((worth, path)) = tracer.best(letters, hint, &mut self.search, meter)? {
                    let points = worth.saturating_add(game.rules.length_points(letters.len()));
                    let found = Found::new(word, letters.len(), points, path);
                    let index = *index_of.entry(word).or_insert(words.len());
                    match words.get_mut(index) {
                        None => words.push(found),
                        Some(known) if known.points < points => *known = found,
                        Some(_) => {}
                    }
                }
                return Ok(false);
            }
            match tracer.find(letters, hint, &mut self.search, meter)? {
                Verdict::Path(path) => {
                    let points = game.plain_points(word, letters.len());
                    words.push(Found::new(word, letters.len(), points, path));
                }
                Verdict::NotThere => return Ok(false),
                Verdict::Nowhere => {}
            }
            Ok(true)
        };
        self.flood.run(terrain, first_symbols, needs_best, &mut follow, meter)?;
        Ok(words)
    }

    /// By cell: how many of the game's words can use it, or with `starts`, start on it.
    pub fn heatmap(
        &mut self,
        game: &Game,
        tracer: &Tracer,
        starts: bool,
        meter: &Meter,
    ) -> Result<Vec<i64>> {
        let mut heat = meter.zeros(tracer.grid.cells.len())?;
        // A straight word gets a lead for each direction, and must count once.
        let mut counted = FxHashSet::default();
        let mut follow = |Lead { word, letters, hint }: Lead| {
            let mut cells = FxHashSet::default();
            tracer.cover(letters, hint, starts, &mut cells, &mut self.search, meter)?;
            meter.allow(32 * (counted.len() + cells.len()))?;
            for cell in cells {
                heat[cell as usize] += i64::from(!tracer.straight || counted.insert((word, cell)));
            }
            Ok(false)
        };
        self.flood.run(&Terrain::new(game, tracer, meter)?, u32::MAX, true, &mut follow, meter)?;
        Ok(heat)
    }
}
