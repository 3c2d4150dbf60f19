//! The tiles that fill a template, and how often each is drawn.

use compact_str::{CompactString, ToCompactString};
use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::board::text::{characters, is_mark};
use crate::error::Result;
use crate::job::Meter;
use crate::solve::game::Game;

/// How often some words use each letter, and each *character*: a letter with its combining marks,
/// which is what a cell holds.
#[derive(Default)]
pub struct Usage {
    letters: FxHashMap<char, u64>,
    characters: FxHashMap<CompactString, u64>,
}

impl Usage {
    /// Of the lexicon and the words to be planted. If the lexicon has none of their letters it is in
    /// another script, so they alone decide.
    pub fn new(game: &Game, planted: &[Vec<char>], meter: &Meter) -> Result<Self> {
        let (lexicon, mut usage) = (&game.lexicon, Self::default());
        let counts = lexicon.alphabet.counts();
        let is_known = |letter: &char| counts.binary_search_by_key(letter, |count| count.0).is_ok();
        if planted.is_empty() || planted.iter().flatten().any(is_known) {
            if counts.iter().any(|&(letter, _)| is_mark(letter)) {
                for word in lexicon.words() {
                    usage.add(&lexicon.letters(word), meter)?;
                }
            } else {
                usage.letters.extend(counts.iter().copied());
                usage
                    .characters
                    .extend(counts.iter().map(|(c, count)| (c.to_compact_string(), *count)));
            }
        }
        planted.iter().try_for_each(|word| usage.add(word, meter))?;
        Ok(usage)
    }

    fn add(&mut self, word: &[char], meter: &Meter) -> Result<()> {
        word.iter().for_each(|&letter| *self.letters.entry(letter).or_default() += 1);
        for character in characters(&String::from_iter(word)) {
            *self.characters.entry(character.into()).or_default() += 1;
        }
        meter.spend(64 * word.len())
    }

    /// A tile of several characters is rarer than the rarest of their letters.
    pub fn weight(&self, folded: &str) -> u64 {
        self.characters.get(folded).copied().unwrap_or_else(|| {
            let counts =
                folded.chars().map(|letter| self.letters.get(&letter).copied().unwrap_or(1));
            counts.min().unwrap_or(1).div_ceil(folded.chars().count().max(1).pow(2) as u64)
        })
    }

    /// Each character, in the case of the template's letters, since filler in another would stand out.
    pub fn tiles(&self, game: &Game, given: &Board) -> Vec<CompactString> {
        let mut tiles: Vec<_> = self.characters.keys().cloned().collect();
        tiles.retain(|tile| !tile.starts_with(is_mark) && !game.tile(tile).is_hole());
        tiles.sort_unstable();
        let cased = |test: fn(char) -> bool| given.tiles.iter().any(|tile| tile.starts_with(test));
        if cased(char::is_uppercase) && !cased(char::is_lowercase) {
            for tile in &mut tiles {
                if game.tile(&tile.to_uppercase()) == game.tile(tile) {
                    *tile = tile.to_uppercase();
                }
            }
        }
        tiles
    }
}
