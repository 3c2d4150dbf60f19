//! The cells that a word's paths use, without listing paths where they are too many.

use rustc_hash::{FxHashMap, FxHashSet};

use super::search::{Placement, Search};
use super::{Hint, Tracer, persist};
use crate::board::Cell;
use crate::error::Result;
use crate::job::Meter;

impl Tracer {
    /// Adds the cells that some path of the word goes through, or with `starts`, starts on.
    pub fn cover(
        &self,
        word: &[char],
        hint: Option<Hint>,
        starts: bool,
        cells: &mut FxHashSet<Cell>,
        search: &mut Search,
        meter: &Meter,
    ) -> Result<()> {
        let counts = |placement: &Placement| !starts || placement.position == 0;
        let add = |cells: &mut FxHashSet<Cell>, found: &Search| {
            cells.extend(found.placements().filter(counts).map(|placement| placement.cell));
        };
        if self.list_quickly(word, hint, search, meter, |found| add(cells, found))? {
            return Ok(());
        }
        let puzzle = self.puzzle(word, self.moves.graph());
        let Some(lattice) = self.lattice(&puzzle, hint, meter)? else { return Ok(()) };
        let mut by_cell: FxHashMap<Cell, Vec<Placement>> = FxHashMap::default();
        for placement in lattice.placements().filter(counts) {
            by_cell.entry(placement.cell).or_default().push(placement);
            meter.spend(8)?;
        }
        for (cell, anchors) in by_cell {
            if !cells.contains(&cell) && persist(&puzzle, &lattice, anchors, search, meter)? {
                add(cells, search);
            }
        }
        Ok(())
    }
}
