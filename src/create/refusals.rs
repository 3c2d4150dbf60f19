//! The requests that plainly cannot be met, which fail at once instead of at the timeout.

use rustc_hash::FxHashMap;

use super::generate::Generator;
use super::plant::{Planting, Seedling};
use super::random::Random;
use crate::board::TileId;
use crate::board::grid::Face;
use crate::error::{Error, Result, quote};

pub fn named(letters: &[char]) -> String {
    quote(&String::from_iter(letters))
}

/// Whether `inner` is a stretch of `outer`, or with `either_way` of `outer` backwards.
pub fn is_inside(inner: &[char], outer: &[char], either_way: bool) -> bool {
    outer
        .windows(inner.len())
        .any(|part| part == inner || (either_way && part.iter().rev().eq(inner)))
}

impl Generator<'_> {
    pub(super) fn refuse_the_impossible(&mut self, random: &mut Random) -> Result<()> {
        match self.reason_to_refuse(random)? {
            Some(reason) => Err(Error::NoBoard(reason)),
            None => Ok(()),
        }
    }

    fn reason_to_refuse(&mut self, random: &mut Random) -> Result<Option<String>> {
        let (canvas, (least, most)) = (self.planter.canvas, self.words.clone().into_inner());
        let (lexicon, rules) = (&canvas.game.lexicon, &canvas.game.rules);
        let cells = canvas
            .template
            .cells
            .iter()
            .filter(|&&tile| canvas.faces[tile as usize] != Face::Hole)
            .count();
        let longest = match rules.reuse {
            true => usize::MAX,
            false => cells * canvas.faces.iter().map(Face::span).max().unwrap_or(0),
        };
        let lengths = (0..lexicon.size() as u32).map(|word| lexicon.trie.length(word));
        let playable =
            lengths.filter(|&length| rules.counts(length) && length <= longest).count() as u64;
        if least > most.min(playable) {
            let cause = if least > most { "max_words is" } else { "the words that could fit are" };
            return Ok(Some(format!("min_words is {least}, but {cause} {}", most.min(playable))));
        }
        if self.use_every_cell && cells > 0 && self.include.is_empty() && most.min(playable) == 0 {
            return Ok(Some("use_every_cell: there can be no word to use a cell".into()));
        }
        let listed = |word: &&Seedling| lexicon.find(&String::from_iter(&word.letters)).is_some();
        if self.include.iter().filter(listed).count() as u64 > most {
            return Ok(Some(format!("max_words is {most}, but more words than that are included")));
        }

        let mut needed = FxHashMap::default();
        for word in &self.include {
            let name = named(&word.letters);
            if !rules.counts(word.letters.len()) {
                return Ok(Some(format!(
                    "include: {name} has a length that the rules do not count"
                )));
            }
            let (fewest, plain) = self.fewest_tiles(word);
            if fewest.is_none() {
                return Ok(Some(format!("include: {name} cannot be spelled with these tiles")));
            }
            let mut empty = canvas.template.cells.to_vec();
            if (!rules.reuse && fewest > Some(cells))
                || matches!(
                    self.planter.plant(word, &mut empty, false, random)?,
                    Planting::Impossible
                )
            {
                return Ok(Some(format!("include: {name} does not fit on this template")));
            }
            let implied = |banned: &&Vec<char>| {
                **banned == word.letters
                    || (plain && is_inside(banned, &word.letters, self.is_reversible))
            };
            if let Some(banned) = self.exclude.iter().find(implied) {
                return Ok(Some(format!(
                    "exclude: {} is on every board that has {name}",
                    named(banned)
                )));
            }
            let mut own: FxHashMap<char, usize> = FxHashMap::default();
            for &letter in word.letters.iter().filter(|_| plain) {
                let times =
                    own.entry(letter).and_modify(|n| *n += usize::from(!rules.reuse)).or_insert(1);
                needed
                    .entry(letter)
                    .and_modify(|most: &mut usize| *most = (*most).max(*times))
                    .or_insert(*times);
            }
        }
        let needed: usize = needed.values().sum();
        if needed > cells {
            return Ok(Some(format!(
                "include: together the words need {needed} cells, but there are {cells}"
            )));
        }

        let fixed = self.without_open_cells(&canvas.template.cells)?;
        if let Some(banned) = self.banned_on(fixed.clone())?.first() {
            return Ok(Some(format!("exclude: {} is on the template already", named(&banned.0))));
        }
        let given = self.solver.words(&fixed, 1, self.planter.meter)?.len() as u64;
        Ok((given > most)
            .then(|| format!("max_words is {most}, but the template has {given} already")))
    }

    /// The fewest tiles that spell a word, and whether only single letters can.
    fn fewest_tiles(&self, word: &Seedling) -> (Option<usize>, bool) {
        let (canvas, mut plain) = (self.planter.canvas, true);
        let mut fewest = vec![None; word.letters.len() + 1];
        fewest[0] = Some(0);
        for (position, fitting) in word.fitting.iter().enumerate() {
            let tiles = (0..canvas.palette().start).chain(fitting.iter().copied());
            for face in tiles.map(|tile: TileId| &canvas.faces[tile as usize]) {
                if let (Some(before), Face::Letters(letters)) = (fewest[position], face)
                    && face.fits(&word.letters, position)
                {
                    let after = &mut fewest[position + letters.len()];
                    *after = Some(after.unwrap_or(usize::MAX).min(before + 1));
                    plain &= letters.len() == 1;
                }
            }
        }
        (fewest[word.letters.len()], plain)
    }
}
