//! A template, the tiles to fill it with, and the scoring of each way to fill it.

use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use rustc_hash::FxHashMap;

use super::random::Random;
use crate::board::grid::Face;
use crate::board::{Board, Cell, Shape, TileId};
use crate::error::{Error, Result};
use crate::job::Meter;
use crate::solve::Game;
use crate::solve::codebook::CodeBook;
use crate::solve::engines::layout::{Code, KERNEL_CELLS};
use crate::solve::solver::{Boards, Solver};
use crate::solve::tally::Tally;

/// A filling is a tile for each cell, as an index into [`Canvas::tiles`].
pub struct Canvas {
    pub game: Game,
    pub template: Arc<Board>,
    /// The template's own, then the palette's, so that the template's cells are a filling too.
    pub tiles: Vec<CompactString>,
    pub faces: Vec<Face>,
    pub open: Vec<Cell>,
    codes: Vec<Option<Code>>,
    /// The running sums of how often each tile of the palette is drawn.
    weights: Vec<u64>,
}

impl Canvas {
    /// With no `palette` it is the lexicon's letters, and those of the words to be `planted`.
    pub fn new(
        game: Game,
        template: Arc<Board>,
        palette: Option<Vec<CompactString>>,
        planted: &[Vec<char>],
        meter: &Meter,
    ) -> Result<Self> {
        let face = |tile: &str| Face::new(tile, &game.lexicon.fold, game.rules.q_is_qu);
        let counts = letter_counts(&game, planted);
        let palette = palette.unwrap_or_else(|| {
            let mut letters: Vec<char> = counts.keys().copied().collect();
            letters.sort_unstable();
            // Filler in another case than the template's letters would stand out.
            let cased =
                |test: fn(char) -> bool| template.tiles.iter().any(|tile| tile.starts_with(test));
            let upper = cased(char::is_uppercase) && !cased(char::is_lowercase);
            let tile = |letter: char| {
                let (plain, capital) =
                    (letter.to_compact_string(), letter.to_uppercase().collect::<CompactString>());
                if upper && face(&capital) == face(&plain) { capital } else { plain }
            };
            letters
                .into_iter()
                .map(tile)
                .filter(|tile| matches!(face(tile), Face::Letters(_)))
                .collect()
        });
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

        let tiles = [&template.tiles[..], &palette].concat();
        let faces: Vec<Face> = tiles.iter().map(|tile| face(tile)).collect();
        let codes = faces.iter().map(|face| Code::new(face, &game.lexicon.alphabet)).collect();
        let is_open =
            |&cell: &Cell| faces[template.cells[cell as usize] as usize] == Face::Wildcard;
        meter.allow(64 * template.cells.len())?;
        let open: Vec<Cell> = (0..template.cells.len() as Cell).filter(is_open).collect();
        if total == 0 && !open.is_empty() {
            return Err(Error::Value(
                "there are no tiles to fill with; pass tiles, or some words".into(),
            ));
        }
        Ok(Self { game, template, tiles, faces, open, codes, weights })
    }

    pub fn shape(&self) -> Shape {
        self.template.shape
    }

    pub fn palette(&self) -> std::ops::Range<TileId> {
        self.template.tiles.len() as TileId..self.tiles.len() as TileId
    }

    /// A tile of the palette, as often as the words use its letters.
    pub fn draw(&self, random: &mut Random) -> TileId {
        let ticket = random.below(self.weights[self.weights.len() - 1]);
        self.palette().start + self.weights.partition_point(|&sum| sum <= ticket) as TileId
    }

    pub fn board(&self, filling: &[TileId], meter: &Meter) -> Result<Board> {
        let tiles = filling.iter().map(|&tile| self.tiles[tile as usize].as_str());
        Ok(Board {
            bonuses: self.template.bonuses.clone(),
            ..Board::of(self.shape(), tiles, meter)?
        })
    }

    pub fn tally(&self, filling: &[TileId], solver: &mut Solver, meter: &Meter) -> Result<Tally> {
        let mut tally = [Tally::default()];
        match meter.briefly(|| solver.score(&(self, filling), &mut tally, meter)) {
            Err(Error::InBatch(_, cause)) => Err(*cause),
            result => result.map(|()| tally[0]),
        }
    }
}

impl Boards for (&Canvas, &[TileId]) {
    fn codes(&self, _: usize, _: &mut CodeBook, codes: &mut Vec<Code>) -> Option<Shape> {
        let (canvas, filling) = *self;
        if filling.len() > KERNEL_CELLS || !canvas.template.bonuses.is_empty() {
            return None;
        }
        for &tile in filling {
            codes.push(canvas.codes[tile as usize]?);
        }
        Some(canvas.shape())
    }

    fn board(&self, _: usize, meter: &Meter) -> Result<Board> {
        self.0.board(self.1, meter)
    }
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
