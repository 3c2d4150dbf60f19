//! The ways to use every cell exactly once, with different words: an exact-cover search.
//!
//! It branches on the cell with the fewest choices, and keeps its own stack, so that it can stop
//! after any cover, or at a timeout, and go on later.

pub mod crossing;
pub mod pieces;
mod survey;

use std::ops::RangeInclusive;

use crate::board::moves::Moves;
use crate::board::prepared::Prepared;
use crate::error::Result;
use crate::job::Meter;
use crate::lexicon::trie::WordId;
use crate::solve::finds::Path;
use crate::solve::game::Game;
use crossing::{Diagonal, Diagonals};
use pieces::Piece;
use survey::Survey;

#[derive(Clone)]
pub struct Demands {
    pub words: RangeInclusive<u64>,
    /// Some word must touch two opposite sides.
    pub spangram: bool,
    pub may_cross: bool,
}

/// In the reading order of their first cells.
pub type Cover = Vec<(WordId, Path)>;

/// One branching.
struct Level {
    /// How many pieces were live before it.
    live: usize,
    /// The pieces on its cell that are still to try, with the next one last.
    untried: Vec<u32>,
    placed: Option<u32>,
}

pub struct Covers {
    demands: Demands,
    moves: Moves,
    pieces: Vec<Piece>,
    /// The pieces that fit beside those placed come first.
    order: Vec<u32>,
    is_open: Vec<bool>,
    diagonals: Diagonals,
    levels: Vec<Level>,
    /// How many pieces are live, where the last one placed has not been looked into yet.
    pending: Option<usize>,
    survey: Survey,
}

impl Covers {
    /// The rules must not let a word come back to a cell.
    pub fn new(game: &Game, board: Prepared, demands: Demands, meter: &Meter) -> Result<Self> {
        meter.charge(128 * board.cells.len())?;
        let pieces = pieces::pieces(game, board, demands.may_cross, meter)?;
        Ok(Self {
            demands,
            moves: board.moves.clone(),
            order: (0..pieces.len() as u32).collect(),
            is_open: board.shape().each_cell().map(|cell| !board.tile(cell).is_hole()).collect(),
            diagonals: Diagonals::new(board.cells.len()),
            levels: Vec::new(),
            pending: Some(pieces.len()),
            survey: Survey::default(),
            pieces,
        })
    }

    pub fn next(&mut self, meter: &Meter) -> Result<Option<Cover>> {
        loop {
            if let Some(live) = self.pending {
                meter.spend(16 * (live + self.is_open.len()))?;
                let is_full = !self.is_open.contains(&true);
                let cover = if is_full { self.cover(meter)? } else { None };
                self.pending = None;
                if cover.is_some() {
                    return Ok(cover);
                }
                if !is_full {
                    self.branch(live);
                }
            }
            let Some(level) = self.levels.last_mut() else { return Ok(None) };
            let (last, live) = (level.placed.take(), level.live);
            level.placed = level.untried.pop();
            let next = level.placed;
            last.into_iter().for_each(|piece| self.take_back(piece));
            match next {
                Some(piece) => self.pending = Some(self.place(piece, live)),
                None => drop(self.levels.pop()),
            }
        }
    }

    fn placed(&self) -> impl Iterator<Item = &Piece> {
        self.levels.iter().filter_map(|level| Some(&self.pieces[level.placed? as usize]))
    }

    /// Adds a level, unless the open cells are hopeless.
    fn branch(&mut self, live: usize) {
        let (order, placed) = (&self.order[..live], self.levels.len() as u64);
        let pieces = order.iter().map(|&piece| &self.pieces[piece as usize]);
        let spans = |piece: &Piece| piece.spans_board;
        if self.demands.spangram && !self.placed().any(spans) && !pieces.clone().any(spans) {
            return;
        }
        let Some((cell, words)) = self.survey.run(&self.is_open, pieces) else { return };
        let wanted = &self.demands.words;
        if placed + words.start() <= *wanted.end() && placed + words.end() >= *wanted.start() {
            let is_on_cell = |&piece: &u32| self.pieces[piece as usize].cells.contains(&cell);
            let mut untried = Vec::from_iter(order.iter().copied().filter(is_on_cell));
            untried.sort_unstable_by(|a, b| b.cmp(a));
            self.levels.push(Level { live, untried, placed: None });
        }
    }

    /// Tells how many pieces stay live.
    fn place(&mut self, piece: u32, live: usize) -> usize {
        let (placed, mut kept) = (&self.pieces[piece as usize], 0);
        placed.cells.iter().for_each(|cell| self.is_open[cell.index()] = false);
        self.diagonals.add(placed.diagonals.iter().copied());
        for at in 0..live {
            let other = &self.pieces[self.order[at] as usize];
            if other.word != placed.word
                && other.cells.iter().all(|cell| self.is_open[cell.index()])
                && !self.diagonals.are_crossed_by(other.diagonals.iter().copied())
            {
                self.order.swap(kept, at);
                kept += 1;
            }
        }
        kept
    }

    fn take_back(&mut self, piece: u32) {
        let placed = &self.pieces[piece as usize];
        placed.cells.iter().for_each(|cell| self.is_open[cell.index()] = true);
        self.diagonals.remove(placed.diagonals.iter().copied());
    }

    /// Of the pieces that fill the board, if they meet the demands.
    fn cover(&self, meter: &Meter) -> Result<Option<Cover>> {
        let placed = Vec::from_iter(self.placed());
        if !self.demands.words.contains(&(placed.len() as u64))
            || (self.demands.spangram && !placed.iter().any(|piece| piece.spans_board))
        {
            return Ok(None);
        }
        let chosen = match self.demands.may_cross {
            true => Some(vec![0; placed.len()]),
            false => paths_that_do_not_cross(&placed, &self.moves, meter)?,
        };
        Ok(chosen.map(|chosen| {
            let paths =
                placed.iter().zip(chosen).map(|(piece, at)| (piece.word, piece.paths[at].clone()));
            let mut cover = Cover::from_iter(paths);
            cover.sort_unstable_by_key(|(_, path)| path[0]);
            cover
        }))
    }
}

/// By piece: which of its paths.
fn paths_that_do_not_cross(
    pieces: &[&Piece],
    moves: &Moves,
    meter: &Meter,
) -> Result<Option<Vec<usize>>> {
    let (mut taken, mut chosen, mut first) = (Diagonals::new(moves.shape.cells()), Vec::new(), 0);
    let diagonals =
        |piece: usize, path: usize| Diagonal::of_path(moves, &pieces[piece].paths[path]);
    while let Some(piece) = pieces.get(chosen.len()) {
        meter.spend(256 * piece.paths.len())?;
        let is_clear = |&path: &usize| !taken.are_crossed_by(diagonals(chosen.len(), path));
        if let Some(path) = (first..piece.paths.len()).find(is_clear) {
            taken.add(diagonals(chosen.len(), path));
            chosen.push(path);
            first = 0;
        } else if let Some(path) = chosen.pop() {
            taken.remove(diagonals(chosen.len(), path));
            first = path + 1;
        } else {
            return Ok(None);
        }
    }
    Ok(Some(chosen))
}
