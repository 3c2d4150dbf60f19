//! The cells that a word's paths use, without listing paths where they are too many.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dfs::{Dfs, Placement};
use super::{Hint, Tracer, search_with_restarts};
use crate::board::Cell;
use crate::error::Result;
use crate::job::Meter;

impl Tracer<'_> {
    /// The cells that some path of the word goes through, or with `starts`, starts on.
    pub fn used_cells(
        &self,
        word: &[char],
        hint: Option<Hint>,
        starts: bool,
        dfs: &mut Dfs,
        meter: &Meter,
    ) -> Result<FxHashSet<Cell>> {
        let counts = |placement: &Placement| !starts || placement.position == 0;
        let add = |cells: &mut FxHashSet<Cell>, found: &Dfs| {
            cells.extend(found.placements().filter(counts).map(Placement::cell));
        };
        let mut cells = FxHashSet::default();
        if self.list_quickly(word, hint, dfs, meter, |found| add(&mut cells, found))? {
            return Ok(cells);
        }
        for query in self.queries(word, hint) {
            let Some(lattice) = self.lattice(&query, hint, meter)? else { continue };
            let mut by_cell: FxHashMap<Cell, Vec<Placement>> = FxHashMap::default();
            for placement in lattice.placements().filter(counts) {
                by_cell.entry(placement.cell()).or_default().push(placement);
                meter.spend(8)?;
            }
            for (cell, anchors) in by_cell {
                if !cells.contains(&cell)
                    && search_with_restarts(&query, &lattice, anchors, dfs, meter)?
                {
                    add(&mut cells, dfs);
                }
            }
        }
        Ok(cells)
    }
}
