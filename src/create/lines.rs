//! Plants words in straight lines. A word that finds no room evicts the words that are cheapest to
//! move, and each eviction makes a word dearer for a while, so the search does not go round in circles.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::constraints::Style;
use super::included::IncludedWord;
use super::layout::Layout;
use super::plant::{Planter, Planting};
use super::random::Random;
use crate::board::moves::Step;
use crate::board::{Cell, TileId};
use crate::error::Result;

/// On a large board, the best of this many starts will do.
const SAMPLE: usize = 1 << 12;

/// To evict a word costs this much for each letter, and this much more for each recent eviction. Where
/// room is short, a crossing is worth this much of that.
const LETTER_PRICE: i64 = 10;
const SURCHARGE: i64 = 20;
const CROSSING_WORTH: i64 = 30;

/// Lines with more crossings are too rare to look for.
const LIKELY_CROSSINGS: i64 = 3;

/// To tell where it is crowded, the board is cut into this many blocks each way.
const BLOCKS: usize = 3;

/// Where a word could lie.
#[derive(Clone, Default)]
struct Line {
    tiles: Vec<(Cell, TileId)>,
    evicted: SmallVec<[usize; 8]>,
    cost: i64,
}

pub struct LinePlanter<'a> {
    planter: Planter<'a>,
    style: Option<&'a Style>,
    directions: &'a [Step],
    /// By word.
    surcharges: Vec<i64>,
    /// By direction: the words that run that way.
    users: Vec<BTreeSet<usize>>,
    /// By block: how many tiles it has laid there.
    laid: [usize; BLOCKS * BLOCKS],
    /// Room is short, so crossings count for more than looks.
    is_tight: bool,
}

impl<'a> LinePlanter<'a> {
    pub fn new(planter: Planter<'a>, style: Option<&'a Style>) -> Self {
        let directions = style.map_or(&planter.template.moves.steps, |style| &style.directions);
        let surcharges = vec![0; planter.words.len()];
        let users = vec![BTreeSet::new(); if style.is_some() { directions.len() } else { 0 }];
        Self {
            planter,
            style,
            directions,
            surcharges,
            users,
            laid: [0; _],
            is_tight: planter.preference.shared,
        }
    }

    /// Plants the words that have no path, and then the message. Each of the `needed` directions gets a
    /// word. Gives false after `patience` turns for each word.
    pub fn plant_all(
        &mut self,
        layout: &mut Layout,
        needed: &[usize],
        patience: usize,
        random: &mut Random,
    ) -> Result<bool> {
        let words = self.planter.words.len();
        let mut missing =
            BTreeSet::from_iter((0..words).filter(|&word| layout.paths[word].is_empty()));
        if missing.is_empty() && words > 0 {
            return Ok(true);
        }
        (0..words).for_each(|word| self.note_direction(word, layout));
        layout.lift_message();
        let (first, message) = (missing.len(), self.style.map_or(&[][..], |style| &style.message));
        for turn in 0..patience * (1 + words) {
            if turn % (1 + words / 3) == 0 {
                self.surcharges.iter_mut().for_each(|surcharge| *surcharge = *surcharge * 7 / 8);
            }
            self.is_tight |= turn > first + words / 4;
            let unused = needed.iter().copied().find(|&way| self.users[way].is_empty());
            let (word, direction) = match missing.first() {
                // A word that moves by itself may open up some room.
                Some(&next) if self.is_tight && turn >= first && random.below(3) == 0 => {
                    let other = random.index(words);
                    // One that lies inside another must wait for that.
                    let waits =
                        self.planter.words[other].holders.iter().any(|h| missing.contains(h));
                    (if waits { next } else { other }, None)
                }
                Some(&word) => (word, None),
                None if unused.is_none() && layout.write_message(message) => return Ok(true),
                None => (random.index(words), unused),
            };
            self.evict(word, layout, &mut missing, random);
            missing.remove(&word);
            if let Some(path) =
                self.planter.find_inside_another(word, layout).filter(|_| self.style.is_none())
            {
                layout.claim(word, &path);
            } else if let Some(line) = self.best_line(word, direction, layout, random)? {
                for &other in &line.evicted {
                    self.surcharges[other] += SURCHARGE;
                    self.evict(other, layout, &mut missing, random);
                }
                for (cell, tile) in line.tiles {
                    layout.lay(word, cell, tile);
                    self.laid[self.block(cell)] += 1;
                }
                self.note_direction(word, layout);
            } else if direction.is_some() {
                missing.insert(word);
            } else if self.style.is_some()
                || self.planter.plant(word, layout, random)? != Planting::Done
            {
                // A line takes its tiles by chance. The planter tries them all, but knows no style.
                return Ok(false);
            }
        }
        Ok(false)
    }

    /// Whether a word can run that way on an empty board.
    pub fn fits(
        &self,
        word: usize,
        direction: usize,
        empty: &Layout,
        random: &mut Random,
    ) -> Result<bool> {
        let mut line = Line::default();
        for start in random.each_below(empty.filling.len()).map(Cell::new) {
            if self.follow(word, (start, self.directions[direction]), empty, 0, &mut line, random) {
                return Ok(true);
            }
            self.planter.meter.spend(8 + 8 * line.tiles.len())?;
        }
        Ok(false)
    }

    fn note_direction(&mut self, word: usize, layout: &Layout) {
        if let [from, to, ..] = layout.paths[word][..] {
            let step = self.planter.template.moves.step_between(from, to);
            let ways = self.users.iter_mut().zip(self.directions);
            ways.filter(|(_, way)| Some(**way) == step)
                .for_each(|(users, _)| _ = users.insert(word));
        }
    }

    fn evict(
        &mut self,
        word: usize,
        layout: &mut Layout,
        missing: &mut BTreeSet<usize>,
        random: &mut Random,
    ) {
        let near =
            Vec::from_iter(layout.paths[word].iter().flat_map(|&cell| layout.words_on(cell)));
        layout.uproot(word, self.planter.words, self.planter.template, random);
        for gone in near.into_iter().filter(|&other| layout.paths[other].is_empty()) {
            self.users.iter_mut().for_each(|users| _ = users.remove(&gone));
            missing.insert(gone);
        }
    }

    fn best_line(
        &self,
        word: usize,
        only: Option<usize>,
        layout: &Layout,
        random: &mut Random,
    ) -> Result<Option<Line>> {
        let (ways, mut line) = (self.directions.len(), Line::default());
        let (mut best, mut least) = (None::<Line>, (i64::MAX, 0, false, 0));
        let leeway = if self.is_tight { LIKELY_CROSSINGS * CROSSING_WORTH } else { 0 };
        if ways == 0 {
            return Ok(None);
        }
        for (tried, start) in random.each_below(layout.filling.len() * ways).enumerate() {
            let is_any_good = self.style.is_none() && !self.is_tight && least.0 == 0;
            if is_any_good || (tried >= SAMPLE && best.is_some()) {
                break;
            }
            let way = only.unwrap_or(start % ways);
            let from = (Cell::new(start / ways), self.directions[way]);
            if self.follow(word, from, layout, least.0.saturating_add(leeway), &mut line, random)
                && !layout.barred.contains(&(word, from.0, line.tiles[line.tiles.len() - 1].0))
                && self.rank(&line, way, layout) < least
            {
                least = self.rank(&line, way, layout);
                best = Some(line.clone());
            }
            self.planter.meter.spend(8 + 8 * line.tiles.len())?;
        }
        Ok(best)
    }

    /// The least is the best.
    fn rank(&self, line: &Line, direction: usize, layout: &Layout) -> (i64, usize, bool, usize) {
        let (cells, stays) =
            (line.tiles.iter().map(|&(cell, _)| cell), |word| !line.evicted.contains(&word));
        let crossings = cells.clone().filter(|&cell| layout.words_on(cell).any(stays)).count();
        let used = self.users.get(direction).map_or(0, BTreeSet::len);
        match self.style {
            _ if self.is_tight => (line.cost - CROSSING_WORTH * crossings as i64, used, false, 0),
            None => (line.cost, 0, false, 0),
            // One crossing will do. Beyond that the words spread out, or they would huddle in a corner.
            Some(style) => {
                let crowding = cells.map(|cell| self.laid[self.block(cell)]).sum();
                (line.cost, used, style.crosses != (crossings > 0), crowding)
            }
        }
    }

    fn block(&self, cell: Cell) -> usize {
        let shape = self.planter.template.shape();
        let (row, col) = shape.position(cell);
        BLOCKS * row as usize / shape.rows * BLOCKS + BLOCKS * col as usize / shape.cols
    }

    /// Gives false if the word cannot lie there, or would cost more than `most`.
    #[inline]
    fn follow(
        &self,
        word: usize,
        (start, step): (Cell, Step),
        layout: &Layout,
        most: i64,
        line: &mut Line,
        random: &mut Random,
    ) -> bool {
        let Planter { template, words, .. } = self.planter;
        let (IncludedWord { letters, fitting, fewest_tiles, .. }, graph) =
            (&words[word], template.moves.graph());
        let (mut cell, mut place, mut position) = (start, graph.shape.position(start), 0);
        line.tiles.clear();
        line.evicted.clear();
        line.cost = 0;
        if !graph.has_room(place, step, fewest_tiles - 1) {
            return false;
        }
        loop {
            let (held, options) = (layout.filling[cell.index()], &fitting[position]);
            let shared =
                options.iter().find(|&&(tile, _)| tile == held).filter(|_| !layout.is_free(cell));
            let (shares, &(tile, span)) = match (shared, &options[..]) {
                (Some(option), _) => (true, option),
                _ if layout.is_fixed(cell) => return false,
                (_, []) => return false,
                (_, [only]) => (false, only),
                (_, several) => (false, &several[random.index(several.len())]),
            };
            if !shares && !template.allows(cell, tile) {
                return false;
            }
            position += span;
            for other in layout.words_on(cell) {
                // In a puzzle two words share one cell at most, and each has one of its own.
                let runs_along = match line.tiles.last() {
                    _ if self.style.is_none() => false,
                    _ if layout.paths[other].len() == 1 => true,
                    Some(&(last, _)) => layout.words_on(last).any(|same| same == other),
                    None => position == letters.len(),
                };
                if (!shares || runs_along) && !line.evicted.contains(&other) {
                    line.evicted.push(other);
                    line.cost +=
                        LETTER_PRICE * words[other].letters.len() as i64 + self.surcharges[other];
                }
            }
            line.tiles.push((cell, tile));
            if line.cost > most || position == letters.len() {
                return line.cost <= most;
            }
            let Some(next) = graph.step_from(place, step) else { return false };
            (place, cell) = (next, graph.shape.cell_at(next));
            if cell == start {
                return false;
            }
        }
    }
}
