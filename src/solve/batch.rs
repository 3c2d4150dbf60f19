//! Scores many boards, from an array or a list, on several threads.

use std::borrow::Cow;
use std::ops::Range;

use super::Game;
use super::codebook::CodeBook;
use super::engines::layout::{Code, KERNEL_CELLS};
use super::solver::{Boards, Solver};
use super::tally::Tally;
use crate::board::builder::{BoardBuilder, ascii_letter, check_tile, decode_tile};
use crate::board::text::parse;
use crate::board::{Board, HOLE, Shape};
use crate::error::Result;
use crate::job::Meter;
use crate::parallel;

/// A task is this many boards for the kernels, or else about this many cells.
const TASK_BOARDS: usize = 64;
const TASK_CELLS: usize = 1 << 10;

/// Boards of one shape as numpy stores them: `width` code points a cell.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub points: &'a [u32],
    pub shape: Shape,
    pub width: usize,
}

impl Array<'_> {
    fn slice(&self, boards: Range<usize>) -> Self {
        let stride = self.shape.cells() * self.width;
        Self { points: &self.points[boards.start * stride..boards.end * stride], ..*self }
    }

    pub fn score(&self, game: &Game, workers: usize, meter: &Meter) -> Result<Vec<Tally>> {
        let count = self.points.len() / (self.shape.cells() * self.width);
        in_tasks(
            game,
            count,
            self.shape.cells(),
            workers,
            meter,
            |solver, boards, tallies, meter| solver.score(&self.slice(boards), tallies, meter),
        )
    }
}

impl Boards for Array<'_> {
    fn codes(&self, index: usize, book: &mut CodeBook, codes: &mut Vec<Code>) -> Option<Shape> {
        if self.shape.cells() > KERNEL_CELLS {
            return None;
        }
        for cell in self.slice(index..index + 1).points.chunks_exact(self.width) {
            codes.push(match ascii_letter(cell) {
                Some(0) => book.code(HOLE)?,
                Some(byte) => book.ascii(byte)?,
                // A bad tile is reported when the board is built.
                None => {
                    book.code(&decode_tile(cell).ok().filter(|tile| check_tile(tile).is_ok())?)?
                }
            });
        }
        Some(self.shape)
    }

    fn board(&self, index: usize, meter: &Meter) -> Result<Board> {
        let mut builder = BoardBuilder::default();
        builder.push_code_points(self.slice(index..index + 1).points, self.width, meter)?;
        builder.finish(self.shape)
    }
}

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Text(&'a str),
    Board(&'a Board),
}

/// An item that is known to be a board.
enum Checked<'a> {
    /// Small enough for the kernels, and not worth building.
    Plain(&'a str, Shape),
    Board(Cow<'a, Board>),
}

impl<'a> Item<'a> {
    fn size(self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Board(board) => board.cells.len(),
        }
    }

    fn check(self, meter: &Meter) -> Result<Checked<'a>> {
        Ok(match self {
            Self::Text(text) => {
                let plain = (text.len() < 2 * KERNEL_CELLS).then(|| parse::plain_shape(text));
                match plain.flatten().filter(|shape| shape.cells() <= KERNEL_CELLS) {
                    Some(shape) => Checked::Plain(text, shape),
                    None => Checked::Board(Cow::Owned(parse::from_text(text, None, meter)?)),
                }
            }
            Self::Board(board) => Checked::Board(Cow::Borrowed(board)),
        })
    }
}

impl Boards for [Checked<'_>] {
    fn codes(&self, index: usize, book: &mut CodeBook, codes: &mut Vec<Code>) -> Option<Shape> {
        match &self[index] {
            Checked::Plain(text, shape) => {
                for byte in text.bytes().filter(|&byte| byte != b'/') {
                    codes.push(book.ascii(byte)?);
                }
                Some(*shape)
            }
            Checked::Board(board) => board.bonuses.is_empty().then(|| book.spell(board, codes))?,
        }
    }

    fn board(&self, index: usize, meter: &Meter) -> Result<Board> {
        match &self[index] {
            Checked::Plain(text, _) => parse::from_text(text, None, meter),
            Checked::Board(board) => Ok(Board::clone(board)),
        }
    }
}

pub fn score_list(
    game: &Game,
    items: &[Item],
    workers: usize,
    meter: &Meter,
) -> Result<Vec<Tally>> {
    let cells = items.iter().map(|item| item.size()).sum::<usize>() / items.len().max(1);
    in_tasks(game, items.len(), cells, workers, meter, |solver, range, tallies, meter| {
        let checked = items[range]
            .iter()
            .zip(0..)
            .map(|(item, index)| item.check(meter).map_err(|error| error.in_batch(index)));
        solver.score(&checked.collect::<Result<Vec<_>>>()?[..], tallies, meter)
    })
}

fn in_tasks(
    game: &Game,
    count: usize,
    cells: usize,
    workers: usize,
    meter: &Meter,
    score: impl Fn(&mut Solver, Range<usize>, &mut [Tally], &Meter) -> Result<()> + Sync,
) -> Result<Vec<Tally>> {
    let size = match cells {
        0..=KERNEL_CELLS => TASK_BOARDS,
        _ => TASK_CELLS.div_ceil(cells),
    };
    let run = |solver: &mut Solver, task: usize, meter: &Meter| {
        let boards = task * size..count.min((task + 1) * size);
        let mut tallies = vec![Tally::default(); boards.len()];
        score(solver, boards, &mut tallies, meter).map_err(|error| error.in_batch(task * size))?;
        Ok(tallies)
    };
    Ok(parallel::map(count.div_ceil(size), workers, meter, || Solver::new(game), run)?.concat())
}
