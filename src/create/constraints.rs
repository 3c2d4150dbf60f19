//! What a generated board must meet, and the first of that which a filling breaks.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::plant::IncludedWord;
use super::template::Template;
use crate::board::{Board, Cell, HOLE, TileId};
use crate::error::{Result, quote};
use crate::job::Meter;
use crate::lexicon::Lexicon;
use crate::rules::Rules;
use crate::solve::game::Game;
use crate::solve::solution::Solution;
use crate::solve::trace::Tracer;
use crate::solve::trace::paths::Paths;

pub struct Request {
    pub include: Arc<Lexicon>,
    pub exclude: Arc<Lexicon>,
    pub words: RangeInclusive<u64>,
    pub use_every_cell: bool,
}

pub(super) struct Constraints<'a> {
    pub template: &'a Template,
    /// Longest first.
    pub include: Vec<IncludedWord>,
    pub exclude: Vec<Vec<char>>,
    pub words: RangeInclusive<u64>,
    pub use_every_cell: bool,
    /// Whether every path is one backwards too.
    pub is_reversible: bool,
    /// For the included and the excluded words, of any length.
    wanted: Arc<Game>,
    banned: Arc<Game>,
    pub meter: &'a Meter<'a>,
}

/// The first constraint that a board breaks. A smaller flaw is nearer to a good board.
#[derive(Clone)]
pub(super) struct Flaw {
    /// How many checks are left, and by how much this one fails.
    pub size: (u8, u64),
    /// For each fault, the cells of which one must change. Empty where any might help.
    pub suspects: Vec<Vec<Cell>>,
    pub constraint: String,
}

pub(super) fn named(letters: &[char]) -> String {
    quote(&String::from_iter(letters))
}

/// Whether `inner` is a stretch of `outer`, or with `either_way` of `outer` backwards.
pub(super) fn is_inside(inner: &[char], outer: &[char], either_way: bool) -> bool {
    outer
        .windows(inner.len())
        .any(|part| part == inner || (either_way && part.iter().rev().eq(inner)))
}

impl<'a> Constraints<'a> {
    pub fn new(template: &'a Template, request: Request, meter: &'a Meter) -> Result<Self> {
        let mut include = request.include.all_letters();
        include.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let include = include.into_iter().map(|word| IncludedWord::new(template, word, meter));
        let rules = Rules::clone(&template.game.rules);
        let any_length = Arc::new(Rules { min_length: 1, max_length: usize::MAX, ..rules });
        let game = |words| Game::new(words, Arc::clone(&any_length), template.game.plan);
        Ok(Self {
            template,
            include: include.collect::<Result<_>>()?,
            exclude: request.exclude.all_letters(),
            words: request.words,
            use_every_cell: request.use_every_cell,
            is_reversible: template.moves.is_reversible(),
            wanted: game(request.include)?,
            banned: game(request.exclude)?,
            meter,
        })
    }

    /// The cells of a straight word that lies within a longer one, and so must not be planted again.
    /// `planted` has the cells of each included word so far.
    pub fn find_inside_another(
        &self,
        word: &IncludedWord,
        filling: &[TileId],
        planted: &[Vec<Cell>],
    ) -> Result<Option<Vec<Cell>>> {
        if !self.template.moves.straight || self.holders(word, planted).next().is_none() {
            return Ok(None);
        }
        let board = self.template.without_open_cells(filling, self.meter)?;
        let prepared = self.wanted.prepare(board, self.meter)?;
        let paths = self.paths(word, &Tracer::new(prepared.view()))?;
        Ok(paths.into_iter().find(|path| self.is_as_planted(word, path, planted)))
    }

    /// The cells of the planted words that hold an included word, which may be itself.
    fn holders<'h>(
        &'h self,
        word: &'h IncludedWord,
        planted: &'h [Vec<Cell>],
    ) -> impl Iterator<Item = &'h Vec<Cell>> {
        let holds =
            |outer: &IncludedWord| is_inside(&word.letters, &outer.letters, self.is_reversible);
        self.include
            .iter()
            .zip(planted)
            .filter(move |(outer, _)| holds(outer))
            .map(|(_, cells)| cells)
    }

    fn is_as_planted(&self, word: &IncludedWord, path: &[Cell], planted: &[Vec<Cell>]) -> bool {
        self.holders(word, planted).any(|cells| path.iter().all(|cell| cells.contains(cell)))
    }

    fn paths(&self, word: &IncludedWord, tracer: &Tracer) -> Result<Vec<Vec<Cell>>> {
        let mut paths = Paths::new(word.letters.clone());
        let each = std::iter::from_fn(|| paths.next(tracer, self.meter).transpose());
        each.map(|path| Ok(path?.into_vec())).collect()
    }

    /// The checks go from those that name their cells to the costliest.
    pub fn flaw(&self, filling: &[TileId], planted: &[Vec<Cell>]) -> Result<Option<Flaw>> {
        let (template, meter) = (self.template, self.meter);
        let board = Arc::new(template.board(filling, meter)?);
        let banned = self.banned_on(&board)?.into_iter();
        let mut faults: Vec<_> = banned
            .map(|(word, path)| (format!("exclude: {} is there", named(word)), path))
            .collect();
        if template.moves.straight {
            let tracer = Tracer::new(template.prepared(filling));
            for word in &self.include {
                let paths = self.paths(word, &tracer)?.into_iter();
                let strays = paths.filter(|path| !self.is_as_planted(word, path, planted));
                faults.extend(strays.map(|path| {
                    (format!("include: {} is there twice", named(&word.letters)), path)
                }));
            }
        }
        if let Some((constraint, _)) = faults.first() {
            let (size, constraint) = ((3, faults.len() as u64), constraint.clone());
            let suspects = faults.into_iter().map(|(_, path)| path).collect();
            return Ok(Some(Flaw { size, suspects, constraint }));
        }

        if self.words != (0..=u64::MAX) {
            let count = template.tally(filling, meter)?.count;
            let nearest = count.clamp(*self.words.start(), *self.words.end());
            if count != nearest {
                let bound = if count < nearest { "min_words" } else { "max_words" };
                let constraint = format!("{bound} is {nearest}, but the nearest board has {count}");
                let size = (2, count.abs_diff(nearest));
                return Ok(Some(Flaw { size, suspects: Vec::new(), constraint }));
            }
        }
        if self.use_every_cell { self.unused_cells(&board) } else { Ok(None) }
    }

    fn unused_cells(&self, board: &Arc<Board>) -> Result<Option<Flaw>> {
        let uses = |game| self.solve(game, board)?.heatmap(false, self.meter);
        let (listed, included) = (uses(&self.template.game)?, uses(&self.wanted)?);
        let is_unused = |&cell: &Cell| {
            listed[cell.index()] + included[cell.index()] == 0 && board.tile(cell) != HOLE
        };
        let unused: Vec<_> = board.shape.each_cell().filter(is_unused).collect();
        let near = |&cell: &Cell| {
            self.template.moves.graph().neighbours(cell, true).chain([cell]).collect()
        };
        Ok(unused.first().map(|_| Flaw {
            size: (1, unused.len() as u64),
            suspects: unused.iter().step_by(4).map(near).collect(),
            constraint: format!("use_every_cell: the nearest board leaves {} unused", unused.len()),
        }))
    }

    /// Each excluded word that is on a board, with a path.
    pub fn banned_on(&self, board: &Arc<Board>) -> Result<Vec<(&[char], Vec<Cell>)>> {
        if self.exclude.is_empty() {
            return Ok(Vec::new());
        }
        let solution = self.solve(&self.banned, board)?;
        let words = solution.words.iter().map(|found| &self.exclude[found.word.index()][..]);
        let paths = solution.best_paths(&solution.words, self.meter)?;
        Ok(words.zip(paths.into_iter().map(|path| path.into_owned())).collect())
    }

    pub fn solve(&self, game: &Arc<Game>, board: &Arc<Board>) -> Result<Solution> {
        Solution::solve(Arc::clone(game), Arc::clone(board), 1, self.meter)
    }
}
