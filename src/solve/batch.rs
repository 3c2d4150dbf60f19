//! Scores many boards, from an array or a list, on several threads.

use std::ops::Range;

use super::game::Game;
use super::solver;
use super::tally::Tally;
use crate::board::builder::BoardBuilder;
use crate::board::moves::Moves;
use crate::board::prepared::Prepared;
use crate::board::text::parse;
use crate::board::tile_table::TileTable;
use crate::board::{Board, Bonus, Cell, Shape};
use crate::error::Result;
use crate::job::Meter;
use crate::parallel;

/// A task has about this many cells: boards enough to keep the vector kernels' slots full.
const TASK_CELLS: usize = 1 << 12;

/// Longer text goes through the parser, which can be stopped.
const MAX_PLAIN_TEXT: usize = 1 << 16;

/// Boards of one shape as numpy stores them: `width` code points a cell.
pub struct Array<'a> {
    pub points: &'a [u32],
    pub shape: Shape,
    pub width: usize,
}

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Text(&'a str),
    Board(&'a Board),
}

pub fn score_array(
    game: &Game,
    array: &Array,
    workers: usize,
    meter: &Meter,
) -> Result<Vec<Tally>> {
    let (cells, stride) = (array.shape.cells(), array.shape.cells() * array.width);
    in_tasks(game, array.points.len() / stride, cells, workers, meter, |loader, boards, meter| {
        let points = &array.points[boards.start * stride..boards.end * stride];
        let pushed = loader.builder.push_code_points(points, array.width, meter);
        pushed.map_err(|error| error.in_batch(loader.builder.count() / cells))?;
        boards.into_iter().try_for_each(|_| loader.end_board(array.shape, &[], meter))
    })
}

pub fn score_list(
    game: &Game,
    items: &[Item],
    workers: usize,
    meter: &Meter,
) -> Result<Vec<Tally>> {
    let size = |item: &Item| match item {
        Item::Text(text) => text.len(),
        Item::Board(board) => board.cells.len(),
    };
    let cells = items.iter().map(size).sum::<usize>() / items.len().max(1);
    in_tasks(game, items.len(), cells, workers, meter, |loader, boards, meter| {
        items[boards].iter().enumerate().try_for_each(|(index, &item)| {
            loader.push(item, meter).map_err(|error| error.in_batch(index))
        })
    })
}

fn in_tasks<'a>(
    game: &'a Game,
    count: usize,
    cells: usize,
    workers: usize,
    meter: &Meter,
    load: impl Fn(&mut Loader<'a>, Range<usize>, &Meter) -> Result<()> + Sync,
) -> Result<Vec<Tally>> {
    let size = TASK_CELLS.div_ceil(cells.max(16));
    let run = |loader: &mut Loader<'a>, task: usize, meter: &Meter| {
        let loaded = load(loader, task * size..count.min((task + 1) * size), meter);
        loaded.and_then(|()| loader.score(meter)).map_err(|error| error.in_batch(task * size))
    };
    Ok(parallel::map(count.div_ceil(size), workers, meter, || Loader::new(game), run)?.concat())
}

/// Lays boards end to end with one table of tiles, so that each different tile is folded once.
struct Loader<'a> {
    game: &'a Game,
    builder: BoardBuilder,
    tiles: TileTable,
    /// For each different shape of this task.
    moves: Vec<Moves>,
    boards: Vec<Loaded<'a>>,
}

struct Loaded<'a> {
    /// An index into the loader's.
    moves: usize,
    bonuses: &'a [(Cell, Bonus)],
}

impl<'a> Loader<'a> {
    fn new(game: &'a Game) -> Self {
        let (builder, tiles, moves, boards) = Default::default();
        Self { game, builder, tiles, moves, boards }
    }

    fn push(&mut self, item: Item<'a>, meter: &Meter) -> Result<()> {
        match item {
            Item::Board(board) => {
                self.game.check_bonuses(board)?;
                self.builder.push_board(board, meter)?;
                self.end_board(board.shape, &board.bonuses, meter)
            }
            Item::Text(text) => {
                let plain = (text.len() <= MAX_PLAIN_TEXT).then(|| parse::plain_shape(text));
                let shape = if let Some(shape) = plain.flatten() {
                    self.builder.push_letters(text);
                    shape
                } else {
                    let board = parse::from_text(text, None, meter)?;
                    self.builder.push_board(&board, meter)?;
                    board.shape
                };
                self.end_board(shape, &[], meter)
            }
        }
    }

    #[inline]
    fn end_board(
        &mut self,
        shape: Shape,
        bonuses: &'a [(Cell, Bonus)],
        meter: &Meter,
    ) -> Result<()> {
        let moves = match self.moves.iter().rposition(|moves| moves.shape == shape) {
            Some(index) => index,
            None => {
                self.moves.push(Moves::new(&self.game.rules.moves, shape, meter)?);
                self.moves.len() - 1
            }
        };
        self.boards.push(Loaded { moves, bonuses });
        Ok(())
    }

    /// Scores the boards loaded so far, and drops them.
    fn score(&mut self, meter: &Meter) -> Result<Vec<Tally>> {
        self.game.extend_tiles(&mut self.tiles, self.builder.tiles(), meter)?;
        let mut rest = self.builder.cells();
        let prepare = |&Loaded { moves, bonuses }: &Loaded<'a>| {
            let moves = &self.moves[moves];
            let cells = rest.split_off(..moves.shape.cells()).expect("each board's were pushed");
            Prepared { moves, tiles: &self.tiles, cells, bonuses }
        };
        let tallies =
            solver::score(self.game, &Vec::from_iter(self.boards.iter().map(prepare)), meter);
        self.builder.clear_cells();
        self.boards.clear();
        // The next task most likely starts with the last shape.
        self.moves.drain(..self.moves.len().saturating_sub(1));
        tallies
    }
}
