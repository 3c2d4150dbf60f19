//! One thread's solver: it sends each board to a kernel or to the general search.

use super::codebook::CodeBook;
use super::engines::Words;
use super::engines::layout::{Code, KERNEL_CELLS, Layout};
use super::general::General;
use super::tally::{Tally, Weights};
use super::trace::Tracer;
use super::{Found, Game};
use crate::board::moves::Moves;
use crate::board::{Board, Shape};
use crate::error::{Error, Result};
use crate::job::Meter;
use crate::rules::checked;

/// Boards to score, which need not be built unless the kernels cannot take them.
pub trait Boards {
    /// Appends a board's codes and gives its shape, or `None` if the board needs more than codes.
    fn codes(&self, index: usize, book: &mut CodeBook, codes: &mut Vec<Code>) -> Option<Shape>;

    fn board(&self, index: usize, meter: &Meter) -> Result<Board>;
}

/// What the kernel made of one board of a batch.
#[derive(Clone, Copy)]
enum Outcome {
    Scored,
    NotTaken,
    GaveUp,
}

pub struct Solver<'a> {
    game: &'a Game,
    book: CodeBook<'a>,
    weights: Option<Weights>,
    /// For the shape seen last.
    layout: Option<Layout>,
    general: General,
}

impl<'a> Solver<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (book, weights) = (CodeBook::new(game), Weights::new(game));
        Self { game, book, weights, layout: None, general: General::default() }
    }

    /// A board's words, in any order.
    pub fn words(&mut self, board: &Board, workers: usize, meter: &Meter) -> Result<Vec<Found>> {
        let game = self.game;
        if !board.bonuses.is_empty() && game.letter_values.is_none() {
            return Err(Error::Rules(
                "this board has bonuses, which rules without letter_values would ignore; \
                 use rules such as \"ruzzle\", or drop the bonuses"
                    .into(),
            ));
        }
        let (mut codes, mut found) = (Vec::with_capacity(KERNEL_CELLS), None);
        if let Some(shape) = self.book.spell(board, &mut codes) {
            run_kernel(game, &mut self.layout, shape, &codes, meter, &mut |_, words| {
                found = words.map(|words| game.counted(words));
            })?;
        }
        if let Some(mut words) = found {
            self.apply_bonuses(board, &mut words, meter)?;
            return Ok(words);
        }
        self.search_in_general(board, workers, meter)
    }

    fn search_in_general(
        &mut self,
        board: &Board,
        workers: usize,
        meter: &Meter,
    ) -> Result<Vec<Found>> {
        let tracer = Tracer::new(self.game, board, meter)?;
        let mut words = self.general.words(self.game, &tracer, workers, meter)?;
        // Which search a small board gets must not show in its paths.
        if board.cells.len() <= KERNEL_CELLS {
            words.iter_mut().for_each(|found| found.path = Vec::new());
        }
        Ok(words)
    }

    fn apply_bonuses(&mut self, board: &Board, words: &mut [Found], meter: &Meter) -> Result<()> {
        if !board.bonuses.is_empty() {
            let (tracer, search) =
                (Tracer::new(self.game, board, meter)?, &mut self.general.search);
            for found in words {
                let letters = self.game.lexicon.letters(found.word);
                let (worth, _) = tracer.best(&letters, None, search, meter)?.expect("it was found");
                found.points = worth.saturating_add(self.game.rules.length_points(letters.len()));
            }
        }
        Ok(())
    }

    /// Scores the boards `0..tallies.len()`.
    pub fn score(
        &mut self,
        boards: &(impl Boards + ?Sized),
        tallies: &mut [Tally],
        meter: &Meter,
    ) -> Result<()> {
        let outcomes = self.score_in_kernel(boards, tallies, meter)?;
        for (index, (tally, outcome)) in tallies.iter_mut().zip(outcomes).enumerate() {
            let mut finish = || {
                let board = || boards.board(index, meter);
                *tally = match outcome {
                    Outcome::Scored => *tally,
                    Outcome::NotTaken => Tally::of(&self.words(&board()?, 1, meter)?),
                    Outcome::GaveUp => Tally::of(&self.search_in_general(&board()?, 1, meter)?),
                };
                checked(tally.score)
            };
            finish().map_err(|error| error.in_batch(index))?;
        }
        Ok(())
    }

    fn score_in_kernel(
        &mut self,
        boards: &(impl Boards + ?Sized),
        tallies: &mut [Tally],
        meter: &Meter,
    ) -> Result<Vec<Outcome>> {
        let (game, mut codes, mut start) = (self.game, Vec::with_capacity(KERNEL_CELLS), 0);
        let mut outcomes = vec![Outcome::NotTaken; tallies.len()];
        while start < tallies.len() {
            codes.clear();
            let mut append = |index| boards.codes(index, &mut self.book, &mut codes);
            let Some(shape) = append(start) else {
                start += 1;
                continue;
            };
            // The kernel takes a run of boards of one shape.
            let end = (start + 1..tallies.len()).find(|&index| append(index) != Some(shape));
            let end = end.unwrap_or(tallies.len());
            codes.truncate((end - start) * shape.cells());
            run_kernel(game, &mut self.layout, shape, &codes, meter, &mut |index, words| {
                let Some(words) = words else { return outcomes[start + index] = Outcome::GaveUp };
                outcomes[start + index] = Outcome::Scored;
                tallies[start + index] = match &self.weights {
                    Some(weights) => weights.tally(words),
                    None => Tally::of(&game.counted(words)),
                };
            })?;
            start = end;
        }
        Ok(outcomes)
    }
}

/// Makes the layout only if the shape is not the last one's.
fn run_kernel(
    game: &Game,
    last: &mut Option<Layout>,
    shape: Shape,
    codes: &[Code],
    meter: &Meter,
    report: &mut dyn FnMut(usize, Option<Words>),
) -> Result<()> {
    let layout = match last {
        Some(layout) if layout.shape == shape => layout,
        _ => last.insert(Layout::new(&Moves::new(&game.rules.moves, shape, meter)?, &game.rules)),
    };
    game.kernel.find_words(&game.lexicon.trie, layout, codes, meter, report)
}
