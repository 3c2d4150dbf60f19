use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::board::{PyBoard, shape};
use super::call::{copy, run};
use super::lexicon::PyLexicon;
use super::rules::PyRules;
use super::solution::PySolution;
use crate::board::Cell;
use crate::cpu::Kernel;
use crate::error::Error;
use crate::scoring::Points;
use crate::solve::batch::{self, Item};
use crate::solve::game::Game;
use crate::solve::plan::{ENGINES, Plan};
use crate::solve::solution::Solution;
use crate::solve::tally::Tally;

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

#[derive(IntoPyObject)]
struct Scores<'py> {
    score: Bound<'py, PyArray1<i64>>,
    count: Bound<'py, PyArray1<i64>>,
}

fn scores(py: Python<'_>, tallies: Vec<Tally>) -> Scores<'_> {
    let column =
        |field: fn(&Tally) -> u64| PyArray1::from_iter(py, tallies.iter().map(|t| field(t) as i64));
    Scores { score: column(|tally| tally.score), count: column(|tally| tally.count) }
}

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

    fn score_array<'py>(
        &self,
        points: PyReadonlyArray1<'py, u32>,
        shape: (usize, usize),
        width: usize,
        workers: usize,
        timeout: Option<f64>,
    ) -> PyResult<Scores<'py>> {
        let py = points.py();
        let boards = batch::Array { points: &copy(&points)?, shape: self::shape(shape)?, width };
        Ok(scores(
            py,
            run(py, timeout, |meter| batch::score_array(&self.0, &boards, workers, meter))?,
        ))
    }

    fn score_list<'py>(
        &self,
        py: Python<'py>,
        boards: Vec<Bound<'py, PyAny>>,
        workers: usize,
        timeout: Option<f64>,
    ) -> PyResult<Scores<'py>> {
        let items =
            boards.iter().enumerate().map(|(index, board)| match board.cast::<PyString>() {
                Ok(text) => text.to_str().map(Item::Text).map_err(|_| {
                    Error::Board("the board holds a surrogate".into()).in_batch(index).into()
                }),
                Err(_) => Ok(Item::Board(&board.cast::<PyBoard>()?.get().0)),
            });
        let items: Vec<_> = items.collect::<PyResult<_>>()?;
        Ok(scores(
            py,
            run(py, timeout, |meter| batch::score_list(&self.0, &items, workers, meter))?,
        ))
    }
}
