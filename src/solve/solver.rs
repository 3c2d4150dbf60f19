//! One thread's solver: it sends each board to a kernel or to the general search.

use std::hint::select_unpredictable;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::general::General;
use super::kernels::GROUP;
use super::kernels::slots::{self, Code, Layout, MAX_SLOTS};
use super::trace::Tracer;
use super::{Found, Game};
use crate::board::grid::Face;
use crate::board::moves::Moves;
use crate::board::{Board, Shape};
use crate::error::{Error, Result};
use crate::job::Meter;
use crate::lexicon::trie::{ID_BITS, LONG};
use crate::rules::{Points, checked};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub score: Points,
    pub count: u64,
}

impl Tally {
    pub fn of(words: &[Found]) -> Self {
        let mut tally = Self::default();
        words.iter().for_each(|found| tally.add(found));
        tally
    }

    fn add(&mut self, found: &Found) {
        *self = Self { score: self.score.saturating_add(found.points), count: self.count + 1 };
    }
}

/// Boards to score, which need not be built unless the kernels cannot take them.
pub trait Boards {
    /// Appends a board's codes and gives its shape, or `None` if the board needs more than codes.
    fn codes(&self, index: usize, book: &mut CodeBook, codes: &mut Vec<Code>) -> Option<Shape>;

    fn board(&self, index: usize, meter: &Meter) -> Result<Board>;
}

impl Boards for [Board] {
    fn codes(&self, index: usize, book: &mut CodeBook, codes: &mut Vec<Code>) -> Option<Shape> {
        let board = &self[index];
        (board.bonuses.is_empty() && book.spell(board, codes)).then_some(board.shape)
    }

    fn board(&self, index: usize, _: &Meter) -> Result<Board> {
        Ok(self[index].clone())
    }
}

/// Remembers each tile's code.
pub struct CodeBook<'a> {
    game: &'a Game,
    ascii: [Option<Code>; 128],
    others: FxHashMap<CompactString, Code>,
}

impl CodeBook<'_> {
    #[inline]
    pub fn ascii(&mut self, byte: u8) -> Code {
        match self.ascii[usize::from(byte % 128)] {
            Some(code) => code,
            None => {
                let code = self.work_out(char::from(byte).encode_utf8(&mut [0; 4]));
                *self.ascii[usize::from(byte)].insert(code)
            }
        }
    }

    #[inline]
    pub fn code(&mut self, tile: &str) -> Code {
        if let &[byte] = tile.as_bytes() {
            return self.ascii(byte);
        }
        self.others.get(tile).copied().unwrap_or_else(|| {
            let code = self.work_out(tile);
            self.others.insert(tile.into(), code);
            code
        })
    }

    #[cold]
    fn work_out(&self, tile: &str) -> Code {
        let Game { lexicon, rules, .. } = self.game;
        Code::new(&Face::new(tile, &lexicon.fold, rules.q_is_qu), &lexicon.alphabet)
    }

    /// Appends a board's codes, unless it is too large for the kernels.
    fn spell(&mut self, board: &Board, codes: &mut Vec<Code>) -> bool {
        let small = board.cells.len() <= MAX_SLOTS;
        if small {
            codes.extend(board.cells.iter().map(|&tile| self.code(&board.tiles[tile as usize])));
        }
        small
    }
}

/// By a link's length tag: the word's points above a count of one, so that one addition does both.
type Weights = [u64; LONG as usize + 1];

/// A kernel finds fewer words than this.
const COUNT_BITS: u32 = 20;

/// `None` unless the tag says it all, and no sum can overflow.
fn weights(game: &Game) -> Option<Weights> {
    let rules = &game.rules;
    let weight = |length| match rules.counts(length) {
        true => rules.length_points(length).saturating_mul(1 << COUNT_BITS) | 1,
        false => 0,
    };
    let weights: Weights = std::array::from_fn(weight);
    let long_words_alike =
        (LONG as usize..=game.lexicon.longest).all(|n| weight(n) == weight(LONG as usize));
    let small = weights.iter().all(|weight| weight.leading_zeros() >= COUNT_BITS);
    (game.letter_values.is_none() && long_words_alike && small).then_some(weights)
}

pub struct Solver<'a> {
    game: &'a Game,
    pub book: CodeBook<'a>,
    weights: Option<Weights>,
    /// For the shape seen last.
    layout: Option<Layout>,
    general: General,
}

impl<'a> Solver<'a> {
    pub fn new(game: &'a Game) -> Self {
        let book = CodeBook { game, ascii: [None; 128], others: FxHashMap::default() };
        Self { game, book, weights: weights(game), layout: None, general: General::default() }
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
        let (mut codes, mut words) = (Vec::new(), Vec::with_capacity(256));
        if self.book.spell(board, &mut codes) && slots::fit(&codes) {
            let layout = layout(&mut self.layout, game, board.shape, meter)?;
            let add =
                |_, link, first: bool| words.extend(first.then(|| game.found(link)).flatten());
            let finished =
                game.kernel.find_words(&game.lexicon.trie, layout, &codes, meter, add)?;
            if finished {
                self.apply_bonuses(board, &mut words, meter)?;
                return Ok(words);
            }
        }
        words = self.general.words(game, &Tracer::new(game, board, meter)?, workers, meter)?;
        // Which search a small board gets must not show in its paths.
        if board.cells.len() <= MAX_SLOTS {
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
        let mut codes = Vec::with_capacity(GROUP * MAX_SLOTS);
        let mut start = 0;
        while start < tallies.len() {
            // The longest run of boards of one shape that fit.
            let (mut shape, mut end) = (None, start);
            codes.clear();
            while end < tallies.len().min(start + GROUP) {
                let filled = codes.len();
                let next = boards.codes(end, &mut self.book, &mut codes);
                if next.is_none() || (end > start && next != shape) || !slots::fit(&codes[filled..])
                {
                    codes.truncate(filled);
                    break;
                }
                (shape, end) = (next, end + 1);
            }
            let group = start..end.max(start + 1);
            if !self.score_group(shape, &codes, &mut tallies[group.clone()], meter)? {
                for index in group.clone() {
                    let words =
                        boards.board(index, meter).and_then(|board| self.words(&board, 1, meter));
                    tallies[index] = Tally::of(&words.map_err(|error| error.in_batch(index))?);
                }
            }
            for index in group.clone() {
                checked(tallies[index].score).map_err(|error| error.in_batch(index))?;
            }
            start = group.end;
        }
        Ok(())
    }

    fn score_group(
        &mut self,
        shape: Option<Shape>,
        codes: &[Code],
        tallies: &mut [Tally],
        meter: &Meter,
    ) -> Result<bool> {
        let Some(shape) = shape else { return Ok(false) };
        let (game, trie) = (self.game, &self.game.lexicon.trie);
        let layout = layout(&mut self.layout, game, shape, meter)?;
        let Some(weights) = &self.weights else {
            tallies.fill(Tally::default());
            return game.kernel.find_words(trie, layout, codes, meter, |board, link, first| {
                if first && let Some(found) = game.found(link) {
                    tallies[board].add(&found);
                }
            });
        };
        let mut sums = [0; GROUP];
        let finished =
            game.kernel.find_words(trie, layout, codes, meter, |board, link, first| {
                sums[board] += select_unpredictable(first, weights[(link >> ID_BITS) as usize], 0);
            })?;
        for (tally, sum) in tallies.iter_mut().zip(sums) {
            *tally = Tally { score: sum >> COUNT_BITS, count: sum % (1 << COUNT_BITS) };
        }
        Ok(finished)
    }
}

fn layout<'a>(
    known: &'a mut Option<Layout>,
    game: &Game,
    shape: Shape,
    meter: &Meter,
) -> Result<&'a Layout> {
    if known.as_ref().is_none_or(|layout| layout.shape != shape) {
        let moves = Moves::new(&game.rules.moves, shape, meter)?;
        *known = Some(Layout::new(&moves, &game.rules));
    }
    Ok(known.as_ref().expect("just made"))
}
