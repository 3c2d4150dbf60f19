use num_bigint::BigUint;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::{PyBoard, positions};
use super::call::run;
use super::game::PyKernel;
use super::lexicon::PyFold;
use super::rules::{PyMoves, move_rule};
use crate::board::Cell;
use crate::board::grid::Grid;
use crate::error::{Error, Result, quote};
use crate::job::Meter;
use crate::walks::problem::Problem;
use crate::walks::ranking::Walks;
use crate::walks::{self, Method};

/// A board, a word, its fold and the moves.
type Question<'py> = (Bound<'py, PyBoard>, String, Bound<'py, PyFold>, PyMoves);

fn ask<T: Send>(
    (board, word, fold, moves): Question,
    timeout: Option<f64>,
    answer: impl FnOnce(Problem, &Meter) -> Result<T> + Send,
) -> PyResult<T> {
    let (py, board, fold) = (board.py(), &board.get().0, &fold.get().0);
    run(py, timeout, |meter| {
        let grid = Grid::new(board, fold, false, meter)?;
        answer(Problem::new(grid, fold.letters(&word), move_rule(moves), meter)?, meter)
    })
}

#[pyfunction]
pub fn count_walks(
    question: Question,
    modulo: Option<u64>,
    method: &str,
    kernel: &PyKernel,
    timeout: Option<f64>,
) -> PyResult<BigUint> {
    let method = match method {
        "auto" => Method::Auto,
        "dfs" => Method::Dfs,
        "sweep" => Method::Sweep,
        _ => {
            Err(Error::Value(format!("unknown method {}; use auto, dfs or sweep", quote(method))))?
        }
    };
    ask(question, timeout, |problem, meter| walks::count(&problem, modulo, method, kernel.0, meter))
}

#[pyclass(frozen, name = "Walks", module = "wordwalk._core")]
pub struct PyWalks(Walks);

#[pymethods]
impl PyWalks {
    #[new]
    fn new(question: Question, timeout: Option<f64>) -> PyResult<Self> {
        ask(question, timeout, Walks::new).map(Self)
    }

    #[getter]
    fn count(&self) -> BigUint {
        self.0.count()
    }

    fn pick<'py>(
        &self,
        py: Python<'py>,
        indices: Vec<BigUint>,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let walks: Vec<Vec<_>> =
            run(py, timeout, |meter| indices.into_iter().map(|i| self.0.nth(i, meter)).collect())?;
        walks.iter().map(|walk| positions(py, self.0.problem.grid.shape, walk)).collect()
    }

    fn contains(&self, py: Python, path: Vec<Cell>) -> PyResult<bool> {
        run(py, None, |meter| self.0.contains(&path, meter))
    }

    fn starts(&self, start: Cell, stop: Cell) -> Vec<BigUint> {
        (start..stop).map(|cell| self.0.starting_at(cell)).collect()
    }

    fn heatmap<'py>(
        &self,
        py: Python<'py>,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        Ok(run(py, timeout, |meter| self.0.heatmap(meter))?.into_pyarray(py))
    }
}
