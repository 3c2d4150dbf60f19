//! A template, the tiles to fill it with, and the scoring of each way to fill it.

use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use rustc_hash::FxHashMap;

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
    /// With no `palette` it is the lexicon's letters, and those of the words to be `planted`.
    pub fn new(
        game: Arc<Game>,
        given: Arc<Board>,
        palette: Option<Vec<CompactString>>,
        planted: &[Vec<char>],
        meter: &Meter,
    ) -> Result<Self> {
        let counts = letter_counts(&game, planted);
        let palette = palette.unwrap_or_else(|| default_palette(&game, &given, &counts));
        let mut total = 0;
        let weights = palette.iter().map(|tile| {
            // A tile of several letters is rarer than the rarest of them.
            let letters = game.lexicon.fold.letters(tile);
            let rarest =
                letters.iter().map(|letter| counts.get(letter).copied().unwrap_or(1)).min();
            total += rarest.unwrap_or(1).div_ceil(letters.len().max(1).pow(2) as u64);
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
        Ok(Self { game, given, moves, texts, tiles, is_open, open, weights })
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

fn default_palette(
    game: &Game,
    given: &Board,
    counts: &FxHashMap<char, u64>,
) -> Vec<CompactString> {
    let mut letters: Vec<char> = counts.keys().copied().collect();
    letters.sort_unstable();
    // Filler in another case than the template's letters would stand out.
    let cased = |test: fn(char) -> bool| given.tiles.iter().any(|tile| tile.starts_with(test));
    let upper = cased(char::is_uppercase) && !cased(char::is_lowercase);
    let text = |letter: char| {
        let (plain, capital) =
            (letter.to_compact_string(), letter.to_uppercase().collect::<CompactString>());
        if upper && game.tile(&capital) == game.tile(&plain) { capital } else { plain }
    };
    let texts = letters.into_iter().map(text);
    texts.filter(|text| !marks_open_cell(text) && !game.tile(text).is_hole()).collect()
}

/// How often the lexicon uses each letter. Words to be planted add their letters; and if the
/// lexicon has none of them it is in another script, so they alone decide.
fn letter_counts(game: &Game, planted: &[Vec<char>]) -> FxHashMap<char, u64> {
    let mut counts: FxHashMap<char, u64> = game.lexicon.alphabet.counts().iter().copied().collect();
    if !planted.is_empty() && !planted.iter().flatten().any(|letter| counts.contains_key(letter)) {
        counts.clear();
    }
    planted.iter().flatten().for_each(|&letter| *counts.entry(letter).or_default() += 1);
    counts
}
