//! A template, the tiles to fill it with, and the scoring of each way to fill it.

use std::sync::Arc;

use compact_str::CompactString;

use super::palette::Usage;
use super::random::Random;
use crate::board::moves::Moves;
use crate::board::prepared::Prepared;
use crate::board::tile::Tile;
use crate::board::tile_table::TileTable;
use crate::board::{Board, Cell, HOLE, Shape, TileId, WILDCARD};
use crate::error::{Error, Result};
use crate::job::Meter;
use crate::lexicon::fold::strip;
use crate::solve::game::Game;
use crate::solve::solver;
use crate::solve::tally::Tally;

/// A *filling* is a tile for each cell, as an index into [`Template::texts`].
pub struct Template {
    pub game: Arc<Game>,
    pub given: Arc<Board>,
    pub moves: Moves,
    /// Whether every path is one backwards too.
    pub is_reversible: bool,
    /// The given board's tiles, then the palette's, so that the given cells are a filling too.
    pub texts: Vec<CompactString>,
    tiles: TileTable,
    /// By tile: whether it stands for a cell that is still to be filled.
    is_open: Vec<bool>,
    pub open: Vec<Cell>,
    /// The running sums of how often each tile of the palette is drawn.
    weights: Vec<u64>,
}

impl Template {
    /// With no `palette` it is the lexicon's characters, and those of the words to be `planted`.
    pub fn new(
        game: Arc<Game>,
        given: Arc<Board>,
        palette: Option<Vec<CompactString>>,
        planted: &[Vec<char>],
        meter: &Meter,
    ) -> Result<Self> {
        let usage = Usage::new(&game, planted, meter)?;
        let palette = palette.unwrap_or_else(|| {
            usage.tiles(&game, &given).into_iter().filter(|text| !marks_open_cell(text)).collect()
        });
        let mut total = 0;
        let weights = palette.iter().map(|tile| {
            total += usage.weight(&game.lexicon.fold.apply(tile));
            total
        });
        let weights: Vec<u64> = weights.collect();

        let (texts, mut tiles) = ([&given.tiles[..], &palette].concat(), TileTable::default());
        game.extend_tiles(&mut tiles, &texts, meter)?;
        let is_open: Vec<bool> = texts.iter().map(|text| marks_open_cell(text)).collect();
        meter.allow(64 * given.cells.len())?;
        let cells = given.shape.each_cell();
        let open: Vec<Cell> =
            cells.filter(|cell| is_open[given.cells[cell.index()] as usize]).collect();
        if total == 0 && !open.is_empty() {
            return Err(Error::Value(
                "there are no tiles to fill with; pass tiles, or some words".into(),
            ));
        }
        let moves = Moves::new(&game.rules.moves, given.shape, meter)?;
        let is_reversible = moves.is_reversible();
        Ok(Self { game, given, moves, is_reversible, texts, tiles, is_open, open, weights })
    }

    pub fn shape(&self) -> Shape {
        self.given.shape
    }

    pub fn tiles(&self) -> &[Tile] {
        self.tiles.tiles()
    }

    pub fn tile(&self, tile: TileId) -> &Tile {
        &self.tiles()[tile as usize]
    }

    pub fn is_open(&self, tile: TileId) -> bool {
        self.is_open[tile as usize]
    }

    pub fn palette(&self) -> std::ops::Range<TileId> {
        self.given.tiles.len() as TileId..self.texts.len() as TileId
    }

    /// A tile of the palette, as often as the words use its letters.
    pub fn draw(&self, random: &mut Random) -> TileId {
        let ticket = random.below(self.weights[self.weights.len() - 1]);
        self.palette().start + self.weights.partition_point(|&sum| sum <= ticket) as TileId
    }

    /// The rarer of any two tiles of the palette.
    pub fn draw_rare(&self, random: &mut Random) -> TileId {
        let weight =
            |&at: &usize| self.weights[at] - at.checked_sub(1).map_or(0, |at| self.weights[at]);
        let [one, other] = [(); 2].map(|()| random.index(self.weights.len()));
        self.palette().start + std::cmp::min_by_key(one, other, weight) as TileId
    }

    pub fn board(&self, filling: &[TileId], meter: &Meter) -> Result<Board> {
        let tiles = filling.iter().map(|&tile| self.texts[tile as usize].as_str());
        Ok(Board { bonuses: self.given.bonuses.clone(), ..Board::of(self.shape(), tiles, meter)? })
    }

    /// The board with holes where it is still to be filled.
    pub fn without_open_cells(&self, filling: &[TileId], meter: &Meter) -> Result<Arc<Board>> {
        let text =
            |&tile: &TileId| if self.is_open(tile) { HOLE } else { &self.texts[tile as usize] };
        Board::of(self.shape(), filling.iter().map(text), meter).map(Arc::new)
    }

    pub fn prepared<'a>(&'a self, filling: &'a [TileId]) -> Prepared<'a> {
        let (moves, tiles) = (&self.moves, &self.tiles);
        Prepared { moves, tiles, cells: filling, bonuses: &self.given.bonuses }
    }

    pub fn tally(&self, filling: &[TileId], meter: &Meter) -> Result<Tally> {
        self.game.check_bonuses(&self.given)?;
        match meter.briefly(|| solver::score(&self.game, &[self.prepared(filling)], meter)) {
            Err(Error::InBatch(_, cause)) => Err(*cause),
            result => result.map(|tallies| tallies[0]),
        }
    }
}

fn marks_open_cell(text: &str) -> bool {
    strip(text) == WILDCARD
}
