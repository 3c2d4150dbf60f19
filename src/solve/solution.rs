//! One board's words, ranked, with their paths on demand.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::general::General;
use super::solver::Solver;
use super::tally::Tally;
use super::trace::paths::Paths;
use super::trace::{Search, Tracer, Verdict};
use super::{Found, Game};
use crate::board::{Board, Cell};
use crate::error::{Error, Result, quote};
use crate::job::Meter;
use crate::lexicon::Lexicon;
use crate::rules::checked;

pub struct Solution {
    pub game: Game,
    pub board: Arc<Board>,
    /// Best first: by points, then length, then alphabetically.
    pub words: Vec<Found>,
    pub score: i64,
    /// The ranks, in the order of the words' ids.
    by_word: OnceLock<Vec<u32>>,
    tracer: OnceLock<Arc<Tracer>>,
}

impl Solution {
    pub fn solve(game: Game, board: Arc<Board>, workers: usize, meter: &Meter) -> Result<Self> {
        let words = Solver::new(&game).words(&board, workers, meter)?;
        Self::new(game, board, words)
    }

    pub fn new(game: Game, board: Arc<Board>, mut words: Vec<Found>) -> Result<Self> {
        let score = checked(Tally::of(&words).score)?;
        words.sort_by_cached_key(|found| (Reverse((found.points, found.length)), found.word));
        Ok(Self { game, board, words, score, by_word: OnceLock::new(), tracer: OnceLock::new() })
    }

    pub fn spelling(&self, found: &Found) -> &str {
        self.game.lexicon.spelling(found.word)
    }

    pub fn longest(&self) -> Option<&Found> {
        self.words.iter().min_by_key(|found| (Reverse(found.length), found.word))
    }

    pub fn rank(&self, word: &str) -> Option<usize> {
        let id = |&rank: &u32| self.words[rank as usize].word;
        let ranks = self.by_word.get_or_init(|| {
            let mut ranks: Vec<u32> = (0..self.words.len() as u32).collect();
            ranks.sort_by_cached_key(id);
            ranks
        });
        let index = ranks.binary_search_by_key(&self.game.lexicon.find(word)?, id).ok()?;
        Some(ranks[index] as usize)
    }

    /// A best-scoring path.
    pub fn path(&self, found: &Found, search: &mut Search, meter: &Meter) -> Result<Vec<Cell>> {
        if !found.path.is_empty() {
            return meter.spend(found.path.len()).map(|()| found.path.clone());
        }
        let (tracer, letters) = (self.tracer(meter)?, self.game.lexicon.letters(found.word));
        let path = if tracer.paths_differ_in_points() {
            tracer.best(&letters, None, search, meter)?.map(|(_, path)| path)
        } else if let Verdict::Path(path) = tracer.find(&letters, None, search, meter)? {
            Some(path)
        } else {
            None
        };
        path.ok_or_else(|| Error::Value(format!("{} has no path", quote(self.spelling(found)))))
    }

    pub fn paths(&self, found: &Found, meter: &Meter) -> Result<Paths> {
        Ok(Paths::new(Arc::clone(self.tracer(meter)?), self.game.lexicon.letters(found.word)))
    }

    /// By cell: how many words can use it, or with `starts`, start on it.
    pub fn heatmap(&self, starts: bool, meter: &Meter) -> Result<Vec<i64>> {
        let spellings = self.words.iter().map(|found| self.spelling(found));
        let lexicon = Arc::new(Lexicon::of(spellings, self.game.lexicon.fold.clone(), meter)?);
        let only_these = Game { lexicon, ..self.game.clone() };
        General::default().heatmap(&only_these, self.tracer(meter)?, starts, meter)
    }

    fn tracer(&self, meter: &Meter) -> Result<&Arc<Tracer>> {
        if let Some(tracer) = self.tracer.get() {
            return Ok(tracer);
        }
        let tracer = Tracer::new(&self.game, &self.board, meter)?;
        Ok(self.tracer.get_or_init(|| Arc::new(tracer)))
    }
}
