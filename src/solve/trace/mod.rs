//! Word by word: whether and where one word lies on a board.
//!
//! Tracing without reuse is exponential at worst, so each question has two stages. A plain search
//! with little fuel settles ordinary words. If that runs dry, the [`lattice`] rules the word out
//! or guides the search.

mod anchors;
mod best;
mod cover;
mod lattice;
pub mod paths;
mod search;

use crate::board::grid::Grid;
use crate::board::moves::{Graph, Moves};
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::job::Meter;
use crate::solve::Game;
use best::Values;
use lattice::{Hemmed, Lattice};
pub use search::Search;
use search::{Placement, Progress, Puzzle, Unguided};

/// How many anchors a plain search may fail to settle before the lattice is built.
const PATIENCE: usize = 4;

/// A board under some rules.
pub struct Tracer {
    pub grid: Grid,
    pub moves: Moves,
    pub reuse: bool,
    pub straight: bool,
    /// Present where a word's paths can differ in points.
    values: Option<Values>,
}

/// Cells on which a walk that spells the word ends. Only paths that end there are of interest.
#[derive(Clone, Copy)]
pub struct Hint<'a> {
    pub graph: Graph<'a>,
    pub ends: &'a [Cell],
}

pub enum Verdict {
    Path(Vec<Cell>),
    /// No path ends on the hint's cells.
    NotThere,
    Nowhere,
}

impl Tracer {
    pub fn new(game: &Game, board: &Board, meter: &Meter) -> Result<Self> {
        let rules = &game.rules;
        let grid = Grid::new(board, &game.lexicon.fold, rules.q_is_qu, meter)?;
        let values =
            game.letter_values.as_ref().and_then(|values| Values::new(values, board, &grid));
        let moves = Moves::new(&rules.moves, board.shape, meter)?;
        Ok(Self { grid, moves, reuse: rules.reuse, straight: rules.straight, values })
    }

    pub fn paths_differ_in_points(&self) -> bool {
        self.values.is_some()
    }

    /// Any path of the word.
    pub fn find(
        &self,
        word: &[char],
        hint: Option<Hint>,
        search: &mut Search,
        meter: &Meter,
    ) -> Result<Verdict> {
        let mut unsettled = 0;
        let anchors = self.anchors(word, hint, meter)?;
        'quick: for puzzle in self.puzzles(word, hint) {
            for anchor in anchors.iter(&self.grid, word) {
                search.start(&self.grid, anchor, meter)?;
                match search.advance(&puzzle, &mut Unguided, &mut quick_fuel(word), meter)? {
                    Progress::Found => return Ok(Verdict::Path(search.path())),
                    Progress::Exhausted => {}
                    Progress::OutOfFuel if unsettled == PATIENCE => break 'quick,
                    Progress::OutOfFuel => unsettled += 1,
                }
            }
        }
        if unsettled == 0 {
            return Ok(if hint.is_some() { Verdict::NotThere } else { Verdict::Nowhere });
        }
        // Straight lines never branch, so there is one graph here.
        let puzzle = self.puzzle(word, self.moves.graph());
        if let Some(lattice) = self.lattice(&puzzle, None, meter)?
            && persist(&puzzle, &lattice, lattice.narrowest(&puzzle, meter)?, search, meter)?
        {
            return Ok(Verdict::Path(search.path()));
        }
        Ok(Verdict::Nowhere)
    }

    /// Shows `visit` every path, or gives false if there are too many for a plain search.
    fn list_quickly(
        &self,
        word: &[char],
        hint: Option<Hint>,
        search: &mut Search,
        meter: &Meter,
        mut visit: impl FnMut(&Search),
    ) -> Result<bool> {
        let anchors = self.anchors(word, hint, meter)?;
        for puzzle in self.puzzles(word, hint) {
            for anchor in anchors.iter(&self.grid, word) {
                search.start(&self.grid, anchor, meter)?;
                let mut fuel = quick_fuel(word);
                loop {
                    match search.advance(&puzzle, &mut Unguided, &mut fuel, meter)? {
                        Progress::Found => visit(search),
                        Progress::Exhausted => break,
                        Progress::OutOfFuel => return Ok(false),
                    }
                }
            }
        }
        Ok(true)
    }

    fn puzzle<'a>(&'a self, word: &'a [char], graph: Graph<'a>) -> Puzzle<'a> {
        Puzzle { grid: &self.grid, graph, word, reuse: self.reuse }
    }

    fn puzzles<'a>(
        &'a self,
        word: &'a [char],
        hint: Option<Hint<'a>>,
    ) -> impl Iterator<Item = Puzzle<'a>> {
        let count = if hint.is_some() { 1 } else { usize::MAX };
        let graphs = self.moves.graphs(self.straight).take(count);
        graphs.map(move |graph| self.puzzle(word, hint.map_or(graph, |hint| hint.graph)))
    }

    fn lattice(
        &self,
        puzzle: &Puzzle,
        hint: Option<Hint>,
        meter: &Meter,
    ) -> Result<Option<Lattice>> {
        if !self.has_letters_for(puzzle.word, &self.stock(meter)?) {
            return Ok(None);
        }
        let anchors: Vec<_> =
            self.anchors(puzzle.word, hint, meter)?.iter(&self.grid, puzzle.word).collect();
        Lattice::new(puzzle, &anchors, meter)
    }
}

/// Enough for any word that does not branch, and for the few paths of an ordinary one.
fn quick_fuel(word: &[char]) -> usize {
    256 + 16 * word.len()
}

/// Whether a path goes through one of the anchors; if so, `search` is left on it.
///
/// One anchor can be hopeless in a way that only an exponential search would show while the next is
/// easy, so they take turns, with more fuel in each round.
fn persist(
    puzzle: &Puzzle,
    lattice: &Lattice,
    mut anchors: Vec<Placement>,
    search: &mut Search,
    meter: &Meter,
) -> Result<bool> {
    let (mut fuel, mut salt) = (quick_fuel(puzzle.word), 0);
    while !anchors.is_empty() {
        let mut unsettled = Vec::new();
        for anchor in anchors {
            // From the second round on, an anchor is worth a lattice of its own.
            let own = if salt > 0 { Some(Lattice::new(puzzle, &[anchor], meter)?) } else { None };
            let Some(lattice) = own.as_ref().map_or(Some(lattice), Option::as_ref) else {
                continue;
            };
            search.start(puzzle.grid, anchor, meter)?;
            match search.advance(
                puzzle,
                &mut Hemmed { puzzle, lattice, salt },
                &mut { fuel },
                meter,
            )? {
                Progress::Found => return Ok(true),
                Progress::Exhausted => {}
                Progress::OutOfFuel => unsettled.push(anchor),
            }
        }
        (anchors, fuel, salt) = (unsettled, fuel.saturating_mul(3), salt + 1);
    }
    Ok(false)
}
