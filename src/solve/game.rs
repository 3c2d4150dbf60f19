//! A lexicon under some rules.

use std::sync::Arc;

use compact_str::CompactString;

use super::plan::Plan;
use super::tally::Scorer;
use crate::board::Board;
use crate::board::moves::Moves;
use crate::board::prepared::PreparedBuf;
use crate::board::tile::{Notation, Tile, marks};
use crate::board::tile_table::TileTable;
use crate::error::{Error, Result};
use crate::job::Meter;
use crate::lexicon::Lexicon;
use crate::rules::Rules;
use crate::scoring::LetterValues;

pub struct Game {
    pub lexicon: Arc<Lexicon>,
    pub rules: Arc<Rules>,
    pub plan: Plan,
    pub scorer: Scorer,
    pub letter_values: Option<LetterValues>,
}

impl Game {
    pub fn new(lexicon: Arc<Lexicon>, rules: Arc<Rules>, plan: Plan) -> Result<Arc<Self>> {
        let values =
            rules.letter_values.as_ref().map(|given| LetterValues::new(given, &lexicon.fold));
        let scorer = Scorer::new(Arc::clone(&lexicon), Arc::clone(&rules));
        Ok(Arc::new(Self { letter_values: values.transpose()?, lexicon, rules, plan, scorer }))
    }

    pub fn tile(&self, text: &str) -> Result<Tile> {
        let Rules { q_is_qu, marked_tiles, .. } = *self.rules;
        let (fold, values) = (&self.lexicon.fold, self.letter_values.as_ref());
        Tile::new(text, Notation { fold, q_is_qu, marked_tiles, values })
    }

    /// A tile with a mark that the rules take for a letter, and that no word has.
    pub fn tile_with_unread_mark<'a>(&self, board: &'a Board) -> Option<&'a str> {
        let is_unread = |mark| !self.rules.marked_tiles && !self.lexicon.alphabet.has(mark);
        let mut longer = board.tiles.iter().filter(|text| text.len() > 1);
        longer.find(|text| marks(text).any(is_unread)).map(CompactString::as_str)
    }

    /// Adds the tiles that the table does not have yet, which are the last of `texts`.
    pub fn extend_tiles(
        &self,
        table: &mut TileTable,
        texts: &[CompactString],
        meter: &Meter,
    ) -> Result<()> {
        let new = &texts[table.tiles().len()..];
        table.reserve(new.len());
        for text in new {
            table.push(self.tile(text)?, &self.lexicon.alphabet, self.letter_values.as_ref());
            meter.spend(64)?;
        }
        Ok(())
    }

    pub fn check_bonuses(&self, board: &Board) -> Result<()> {
        if !board.bonuses.is_empty() && self.letter_values.is_none() {
            let (what, preset) = match board.bonuses[0].1.value {
                Some(_) => ("values", "wordament"),
                None => ("bonuses", "ruzzle"),
            };
            return Err(Error::Rules(format!(
                "this board has {what}, which rules without letter_values would ignore; \
                 use rules such as {preset:?}, or drop the {what}"
            )));
        }
        Ok(())
    }

    pub fn prepare(&self, board: Arc<Board>, meter: &Meter) -> Result<PreparedBuf> {
        self.check_bonuses(&board)?;
        let mut tiles = TileTable::default();
        self.extend_tiles(&mut tiles, &board.tiles, meter)?;
        Ok(PreparedBuf { moves: Moves::new(&self.rules.moves, board.shape, meter)?, board, tiles })
    }
}
