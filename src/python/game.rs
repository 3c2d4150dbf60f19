use std::sync::Arc;

use pyo3::prelude::*;

use super::board::PyBoard;
use super::call::run;
use super::lexicon::PyLexicon;
use super::rules::PyRules;
use super::solution::PySolution;
use crate::board::Cell;
use crate::board::tile::{Place, Tile};
use crate::cpu::Kernel;
use crate::scoring::Points;
use crate::solve::game::Game;
use crate::solve::plan::{ENGINES, Plan};
use crate::solve::solution::Solution;

#[pyclass(frozen, name = "Plan", module = "wordwalk._core")]
pub struct PyPlan(pub Plan);

#[pymethods]
impl PyPlan {
    #[new]
    #[pyo3(signature = (*, kernel=None, engine=None))]
    fn new(kernel: Option<&str>, engine: Option<&str>) -> PyResult<Self> {
        Ok(Self(Plan::new(kernel, engine)?))
    }

    #[staticmethod]
    fn kernels() -> Vec<&'static str> {
        Kernel::available().into_iter().map(Kernel::name).collect()
    }

    #[staticmethod]
    fn engines() -> Vec<&'static str> {
        ENGINES.iter().map(|&(name, _)| name).collect()
    }

    #[getter]
    fn kernel(&self) -> &'static str {
        self.0.kernel.name()
    }
}

#[pyclass(frozen, name = "Game", module = "wordwalk._core")]
pub struct PyGame(pub Arc<Game>);

/// Read by name from Python's `Match`.
#[derive(FromPyObject)]
struct MatchFields {
    word: String,
    points: Points,
    path: Vec<(usize, usize)>,
}

#[pymethods]
impl PyGame {
    #[new]
    fn new(lexicon: &PyLexicon, rules: &PyRules, plan: &PyPlan) -> PyResult<Self> {
        Ok(Self(Game::new(Arc::clone(&lexicon.0), Arc::clone(&rules.0), plan.0)?))
    }

    fn solve(
        &self,
        py: Python,
        board: &PyBoard,
        workers: usize,
        timeout: Option<f64>,
    ) -> PyResult<PySolution> {
        let (game, board) = (Arc::clone(&self.0), Arc::clone(&board.0));
        run(py, timeout, |meter| Solution::solve(game, board, workers, meter)).map(PySolution::from)
    }

    fn restore(
        &self,
        py: Python,
        board: &PyBoard,
        matches: Vec<MatchFields>,
    ) -> PyResult<PySolution> {
        let (game, board) = (Arc::clone(&self.0), Arc::clone(&board.0));
        let cell = |(row, col)| Cell::new(row * board.shape.cols + col);
        let stored = |found: MatchFields| {
            (found.word, found.points, found.path.into_iter().map(cell).collect())
        };
        let stored = matches.into_iter().map(stored).collect();
        run(py, None, |meter| Solution::restore(game, board, stored, meter)).map(PySolution::from)
    }

    fn tile_with_unread_mark<'a>(&self, board: &'a PyBoard) -> Option<&'a str> {
        self.0.tile_with_unread_mark(&board.0)
    }

    /// The value of each reading if there are values, and whether it only starts a word or only ends one.
    fn describe(&self, tile: &str) -> PyResult<(Vec<Points>, bool, bool)> {
        let Tile { readings, place } = self.0.tile(tile)?;
        let valued = readings.iter().filter(|_| self.0.letter_values.is_some());
        let values = valued.map(|reading| reading.value).collect();
        Ok((values, place == Place::Start, place == Place::End))
    }
}
