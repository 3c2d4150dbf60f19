//! Every path of a word, one at a time.

use std::sync::Arc;

use super::Tracer;
use super::lattice::{Hemmed, Lattice};
use super::search::{Placement, Progress, Search};
use crate::board::Cell;
use crate::error::Result;
use crate::job::Meter;

pub struct Paths {
    tracer: Arc<Tracer>,
    word: Vec<char>,
    /// How many graphs have been taken up; the last is the current one.
    graphs: usize,
    lattice: Option<Lattice>,
    anchors: Vec<Placement>,
    search: Search,
}

impl Paths {
    pub fn new(tracer: Arc<Tracer>, word: Vec<char>) -> Self {
        Self {
            tracer,
            word,
            graphs: 0,
            lattice: None,
            anchors: Vec::new(),
            search: Search::default(),
        }
    }

    /// After a timeout or Ctrl-C, the next call goes on where this one stopped.
    pub fn next(&mut self, meter: &Meter) -> Result<Option<Vec<Cell>>> {
        let tracer = &*self.tracer;
        let puzzle =
            |graph| tracer.puzzle(&self.word, tracer.moves.graph_at(tracer.straight, graph));
        loop {
            if let Some(lattice) = &self.lattice {
                let puzzle = &puzzle(self.graphs - 1);
                let mut guide = Hemmed { puzzle, lattice, salt: 0 };
                if self.search.advance(puzzle, &mut guide, &mut { usize::MAX }, meter)?
                    == Progress::Found
                {
                    let path = self.search.path();
                    // A path of one cell is on every graph.
                    if path.len() > 1 || self.graphs == 1 {
                        return Ok(Some(path));
                    }
                    continue;
                }
            }
            if let Some(&anchor) = self.anchors.last() {
                self.search.start(&tracer.grid, anchor, meter)?;
                self.anchors.pop();
            } else if self.graphs < tracer.moves.graph_count(tracer.straight) {
                let puzzle = puzzle(self.graphs);
                let lattice = tracer.lattice(&puzzle, None, meter)?;
                self.anchors = lattice.iter().flat_map(|lattice| lattice.layer(0)).collect();
                self.anchors.reverse();
                (self.lattice, self.graphs) = (lattice, self.graphs + 1);
            } else {
                return Ok(None);
            }
        }
    }
}
