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
use crate::error::{Error, quote};
use crate::rules::Points;
use crate::solve::batch::{self, Item};
use crate::solve::engines::Kernel;
use crate::solve::solution::Solution;
use crate::solve::tally::Tally;
use crate::solve::{Found, Game};

#[pyclass(frozen, name = "Kernel", module = "wordwalk._core")]
pub struct PyKernel(pub Kernel);

#[pymethods]
impl PyKernel {
    #[new]
    fn new(name: Option<&str>) -> PyResult<Self> {
        Ok(Self(Kernel::choose(name)?))
    }

    #[staticmethod]
    fn available() -> Vec<&'static str> {
        Kernel::available().into_iter().map(Kernel::name).collect()
    }

    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }
}

#[pyclass(frozen, name = "Game", module = "wordwalk._core")]
pub struct PyGame(pub Game);

type Scores<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<i64>>);

fn scores(py: Python<'_>, tallies: Vec<Tally>) -> Scores<'_> {
    let column =
        |field: fn(&Tally) -> u64| PyArray1::from_iter(py, tallies.iter().map(|t| field(t) as i64));
    (column(|tally| tally.score), column(|tally| tally.count))
}

#[pymethods]
impl PyGame {
    #[new]
    fn new(lexicon: &PyLexicon, rules: &PyRules, kernel: &PyKernel) -> PyResult<Self> {
        Ok(Self(Game::new(Arc::clone(&lexicon.0), Arc::clone(&rules.0), kernel.0)?))
    }

    fn solve(
        &self,
        py: Python,
        board: &PyBoard,
        workers: usize,
        timeout: Option<f64>,
    ) -> PyResult<PySolution> {
        let (game, board) = (self.0.clone(), Arc::clone(&board.0));
        run(py, timeout, |meter| Solution::solve(game, board, workers, meter)).map(PySolution)
    }

    /// A solution from its words, points and paths.
    fn restore(
        &self,
        board: &PyBoard,
        words: Vec<(String, Points, Vec<Cell>)>,
    ) -> PyResult<PySolution> {
        let lexicon = &self.0.lexicon;
        let found = words.into_iter().map(|(word, points, path)| match lexicon.find(&word) {
            Some(word) => Ok(Found::new(word, lexicon.trie.length(word), points, path)),
            None => Err(Error::Value(format!("{} is not in the lexicon", quote(&word)))),
        });
        Ok(PySolution(Solution::new(
            self.0.clone(),
            Arc::clone(&board.0),
            found.collect::<Result<_, _>>()?,
        )?))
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
        Ok(scores(py, run(py, timeout, |meter| boards.score(&self.0, workers, meter))?))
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
