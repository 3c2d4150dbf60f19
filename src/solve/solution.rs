//! One board's words, ranked, with their paths on demand.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::engines::window::Window;
use super::finds::{Finds, Path};
use super::game::Game;
use super::plan::{Engine, Question};
use super::solver::find_words;
use super::trace::{Dfs, Outcome, Tracer};
use crate::board::prepared::PreparedBuf;
use crate::board::{Board, Cell};
use crate::error::{Error, Result, quote};
use crate::job::Meter;
use crate::lexicon::trie::WordId;
use crate::scoring::{Points, checked};

/// A word on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Found {
    pub word: WordId,
    /// In letters.
    pub length: u32,
    pub points: Points,
}

pub struct Solution {
    pub game: Arc<Game>,
    pub prepared: PreparedBuf,
    /// Best first: by points, then length, then alphabetically.
    pub words: Vec<Found>,
    pub score: i64,
    ranks: OnceLock<FxHashMap<WordId, u32>>,
    /// The words that it lacks are traced one by one.
    paths: OnceLock<FxHashMap<WordId, Path>>,
}

impl Solution {
    pub fn solve(
        game: Arc<Game>,
        board: Arc<Board>,
        workers: usize,
        meter: &Meter,
    ) -> Result<Self> {
        let prepared = game.prepare(board, meter)?;
        let board = prepared.view();
        let mut engines = game.plan.engines(&board, Question::Words).peekable();
        // Whether the bitset engine keeps within its budget depends on the kernel, and must not
        // show in the paths. So those of its boards are always found later, in one way.
        let with_paths = engines.peek() != Some(&Engine::Bitset);
        let finds = find_words(&game, board, engines, with_paths, workers, meter)?;

        let (trie, mut words) = (&game.lexicon.trie, Vec::with_capacity(finds.words.len()));
        words.extend(finds.words.iter().enumerate().filter_map(|(index, &link)| {
            let points = game.scorer.points(link, finds.worth(index))?;
            Some(Found { word: trie.word(link), length: trie.length_at(link) as u32, points })
        }));
        let paths = with_paths.then(|| paths_by_word(&game, finds));
        Self::new(game, prepared, words, paths)
    }

    /// From each word's spelling, points and path.
    pub fn restore(
        game: Arc<Game>,
        board: Arc<Board>,
        stored: Vec<(String, Points, Path)>,
        meter: &Meter,
    ) -> Result<Self> {
        let (lexicon, mut words, mut paths) = (&game.lexicon, Vec::new(), FxHashMap::default());
        for (spelling, points, path) in stored {
            let unknown = || Error::Value(format!("{} is not in the lexicon", quote(&spelling)));
            let word = lexicon.find(&spelling).ok_or_else(unknown)?;
            words.push(Found { word, length: lexicon.trie.length(word) as u32, points });
            paths.insert(word, path);
            meter.spend(64)?;
        }
        let prepared = game.prepare(board, meter)?;
        Self::new(game, prepared, words, Some(paths))
    }

    fn new(
        game: Arc<Game>,
        prepared: PreparedBuf,
        mut words: Vec<Found>,
        paths: Option<FxHashMap<WordId, Path>>,
    ) -> Result<Self> {
        let score =
            checked(words.iter().map(|found| found.points).fold(0, Points::saturating_add))?;
        // One integer compares without a branch.
        words.sort_unstable_by_key(|found| {
            u128::from(!found.points) << 64
                | u128::from(!found.length) << 32
                | u128::from(found.word.0)
        });
        let paths = paths.map_or_else(OnceLock::new, OnceLock::from);
        Ok(Self { game, prepared, words, score, ranks: OnceLock::new(), paths })
    }

    pub fn spelling(&self, found: &Found) -> &str {
        self.game.lexicon.spelling(found.word)
    }

    pub fn longest(&self) -> Option<&Found> {
        self.words.iter().min_by_key(|found| (Reverse(found.length), found.word))
    }

    /// The ranks, in the alphabetical order of their words.
    pub fn alphabetical(&self) -> Vec<usize> {
        let mut ranks = Vec::from_iter(0..self.words.len());
        ranks.sort_unstable_by_key(|&rank| self.words[rank].word);
        ranks
    }

    pub fn rank(&self, word: &str) -> Option<usize> {
        let ranks =
            self.ranks.get_or_init(|| self.words.iter().map(|found| found.word).zip(0..).collect());
        Some(*ranks.get(&self.game.lexicon.find(word)?)? as usize)
    }

    pub fn knows_paths(&self) -> bool {
        self.paths.get().is_some_and(|paths| paths.len() >= self.words.len())
    }

    /// A best-scoring path, if that takes no search.
    pub fn known_path(&self, found: &Found) -> Option<&Path> {
        self.paths.get()?.get(&found.word)
    }

    /// A best-scoring path for each of these words.
    pub fn best_paths(&self, words: &[Found], meter: &Meter) -> Result<Vec<Cow<'_, [Cell]>>> {
        let (tracer, mut dfs) = (Tracer::new(self.prepared.view()), Dfs::default());
        let (known, mut paths) = (self.find_all_paths(meter)?, Vec::with_capacity(words.len()));
        for found in words {
            if let Some(path) = known.get(&found.word) {
                paths.push(Cow::from(&path[..]));
                continue;
            }
            let letters = self.game.lexicon.letters(found.word);
            let traced = if tracer.board.paths_differ_in_worth() {
                tracer.best(&letters, None, &mut dfs, meter)?
            } else if let Outcome::Found(traced) = tracer.find(&letters, None, &mut dfs, meter)? {
                Some(traced)
            } else {
                None
            };
            let missing = || Error::Value(format!("{} has no path", quote(self.spelling(found))));
            paths.push(traced.ok_or_else(missing)?.path.into_vec().into());
        }
        Ok(paths)
    }

    /// One pass of the window engine gives every word's path for less than tracing a few would cost.
    fn find_all_paths(&self, meter: &Meter) -> Result<&FxHashMap<WordId, Path>> {
        if let Some(paths) = self.paths.get() {
            return Ok(paths);
        }
        let (game, board) = (&*self.game, self.prepared.view());
        let finds = match game.plan.engines(&board, Question::Paths).next() {
            Some(Engine::Window) => {
                Window::new(board, &game.lexicon.trie, &game.rules, meter)?.words(true, 1, meter)?
            }
            _ => None,
        };
        Ok(self.paths.get_or_init(|| paths_by_word(game, finds.unwrap_or_default())))
    }

    /// By cell: how many words can use it, or with `starts`, start on it.
    pub fn heatmap(&self, starts: bool, meter: &Meter) -> Result<Vec<i64>> {
        let words = self.words.iter().map(|found| found.word);
        super::heatmap::heatmap(&self.game, self.prepared.view(), words, starts, meter)
    }
}

fn paths_by_word(game: &Game, finds: Finds) -> FxHashMap<WordId, Path> {
    finds.words.into_iter().map(|link| game.lexicon.trie.word(link)).zip(finds.paths).collect()
}
