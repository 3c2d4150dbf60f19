//! Where to start tracing a word, and whether the board has the letters for it at all.

use rustc_hash::FxHashMap;

use super::search::Placement;
use super::{Hint, Tracer};
use crate::board::Cell;
use crate::board::grid::{Face, Grid};
use crate::error::Result;
use crate::job::Meter;

type Stock = FxHashMap<Option<char>, usize>;

/// One of the two lists is empty. A hint's many ends become placements only when they are tried.
pub struct Anchors<'a> {
    ends: &'a [Cell],
    inner: Vec<Placement>,
}

impl Anchors<'_> {
    pub fn iter(&self, grid: &Grid, word: &[char]) -> impl Iterator<Item = Placement> {
        let ending =
            |&cell| Placement { position: (word.len() - grid.face(cell).span()) as u32, cell };
        self.ends.iter().map(ending).chain(self.inner.iter().copied())
    }
}

impl Tracer {
    /// Placements of which every path of interest has exactly one: the hint's ends, or else those
    /// that cover the word's rarest letter.
    pub(super) fn anchors<'a>(
        &self,
        word: &[char],
        hint: Option<Hint<'a>>,
        meter: &Meter,
    ) -> Result<Anchors<'a>> {
        if let Some(hint) = hint {
            return Ok(Anchors { ends: hint.ends, inner: Vec::new() });
        }
        let mut rarest = 0;
        // On a small board it costs less to try every start than to count letters.
        if self.grid.cells.len() > 64 || word.len() > 16 {
            let stock = self.stock(meter)?;
            if !self.has_letters_for(word, &stock) {
                return Ok(Anchors { ends: &[], inner: Vec::new() });
            }
            rarest = (0..word.len()).min_by_key(|&at| stock.get(&Some(word[at]))).unwrap_or(0);
        }
        let mut inner = Vec::new();
        for cell in 0..self.grid.cells.len() as Cell {
            let face = self.grid.face(cell);
            for position in (rarest + 1).saturating_sub(face.span())..rarest + 1 {
                if face.fits(word, position) {
                    meter.allow(16 * inner.len())?;
                    inner.push(Placement { position: position as u32, cell });
                }
            }
            meter.spend(2)?;
        }
        Ok(Anchors { ends: &[], inner })
    }

    /// How often each letter is on the board; `None` stands for wildcards.
    pub(super) fn stock(&self, meter: &Meter) -> Result<Stock> {
        let mut stock = Stock::default();
        for (face, count) in self.grid.faces.iter().zip(self.grid.tile_counts(meter)?) {
            match face {
                Face::Hole => {}
                Face::Wildcard => *stock.entry(None).or_default() += count,
                Face::Letters(letters) => {
                    letters
                        .iter()
                        .for_each(|&letter| *stock.entry(Some(letter)).or_default() += count);
                }
            }
            meter.spend(8)?;
        }
        Ok(stock)
    }

    pub(super) fn has_letters_for(&self, word: &[char], stock: &Stock) -> bool {
        let (mut taken, mut missing) = (Stock::default(), 0);
        for &letter in word {
            let taken = taken.entry(Some(letter)).or_default();
            *taken = if self.reuse { 1 } else { *taken + 1 };
            missing += usize::from(stock.get(&Some(letter)).is_none_or(|held| held < taken));
        }
        missing == 0
            || stock.get(&None).is_some_and(|&wildcards| self.reuse || missing <= wildcards)
    }
}
