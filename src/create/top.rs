//! The best few boards, no two of them mirror images or rotations.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::template::Template;
use crate::board::{Shape, TileId};

/// Ordered best first. The order is total, so what is kept does not depend on the order of offers.
pub type Ranked = (Reverse<u64>, Vec<TileId>);

pub struct Top {
    keep: usize,
    shape: Shape,
    /// By tile: the first tile that reads the same.
    alike: Vec<TileId>,
    ranked: BTreeSet<Ranked>,
    by_image: FxHashMap<Vec<TileId>, Ranked>,
}

impl Top {
    pub fn new(template: &Template, keep: usize) -> Self {
        let mut first = FxHashMap::default();
        let alike =
            template.tiles().iter().zip(0..).map(|(tile, id)| *first.entry(tile).or_insert(id));
        let (ranked, by_image) = Default::default();
        Self { keep, shape: template.shape(), alike: alike.collect(), ranked, by_image }
    }

    #[inline]
    pub fn offer(&mut self, value: u64, filling: &[TileId]) {
        let beats = |(worst, tiles): &Ranked| (Reverse(value), filling) < (*worst, &tiles[..]);
        if self.ranked.len() == self.keep && !self.ranked.last().is_some_and(beats) {
            return;
        }
        let image = self.least_image(filling);
        if let Some(twin) = self.by_image.get(&image) {
            if !beats(twin) {
                return;
            }
            self.ranked.remove(twin);
        }
        self.ranked.insert((Reverse(value), filling.to_vec()));
        self.by_image.insert(image, (Reverse(value), filling.to_vec()));
        if self.ranked.len() > self.keep
            && let Some((_, worst)) = self.ranked.pop_last()
        {
            self.by_image.remove(&self.least_image(&worst));
        }
    }

    pub fn best_first(self) -> Vec<(u64, Vec<TileId>)> {
        self.ranked.into_iter().map(|(value, filling)| (value.0, filling)).collect()
    }

    /// The same for a board and all its mirror images and rotations.
    fn least_image(&self, filling: &[TileId]) -> Vec<TileId> {
        let Shape { rows, cols } = self.shape;
        let image = |turn: usize| {
            let flip = |index: usize, size: usize, bit: usize| {
                if turn & bit == 0 { index } else { size - 1 - index }
            };
            let tile = |cell: usize| {
                let (row, col) = (flip(cell / cols, rows, 1), flip(cell % cols, cols, 2));
                self.alike[filling[if turn & 4 == 0 { row * cols + col } else { col * cols + row }]
                    as usize]
            };
            (0..filling.len()).map(tile).collect()
        };
        (0..if rows == cols { 8 } else { 4 }).map(image).min().expect("the board itself")
    }
}
