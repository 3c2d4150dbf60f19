use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::positions;
use super::call::run;
use crate::board::Shape;
use crate::rules::Points;
use crate::solve::solution::Solution;
use crate::solve::trace::Search;
use crate::solve::trace::paths::Paths;

#[pyclass(frozen, name = "Solution", module = "wordwalk._core")]
pub struct PySolution(pub Solution);

#[pymethods]
impl PySolution {
    fn __len__(&self) -> usize {
        self.0.words.len()
    }

    #[getter]
    fn score(&self) -> i64 {
        self.0.score
    }

    fn words(&self) -> Vec<&str> {
        self.0.words.iter().map(|found| self.0.spelling(found)).collect()
    }

    fn lengths(&self) -> Vec<u32> {
        self.0.words.iter().map(|found| found.length).collect()
    }

    fn longest(&self) -> Option<&str> {
        self.0.longest().map(|found| self.0.spelling(found))
    }

    fn rank(&self, word: &str) -> Option<usize> {
        self.0.rank(word)
    }

    /// The word, points and path of each of these ranks.
    fn matches<'py>(
        &self,
        py: Python<'py>,
        start: usize,
        stop: usize,
        timeout: Option<f64>,
    ) -> PyResult<Vec<(&str, Points, Bound<'py, PyTuple>)>> {
        let words = self.0.words.iter().take(stop).skip(start);
        let paths: Vec<_> = run(py, timeout, |meter| {
            let mut search = Search::default();
            words.clone().map(|found| self.0.path(found, &mut search, meter)).collect()
        })?;
        let shape = self.0.board.shape;
        (words.zip(paths))
            .map(|(found, path): (_, Vec<_>)| {
                Ok((self.0.spelling(found), found.points, positions(py, shape, &path)?))
            })
            .collect()
    }

    fn paths(&self, py: Python, rank: usize) -> PyResult<PyPaths> {
        Ok(PyPaths(
            self.0.board.shape,
            run(py, None, |meter| self.0.paths(&self.0.words[rank], meter))?,
        ))
    }

    fn heatmap<'py>(
        &self,
        py: Python<'py>,
        starts: bool,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(run(py, timeout, |meter| self.0.heatmap(starts, meter))?.into_pyarray(py))
    }
}

#[pyclass(name = "Paths", module = "wordwalk._core")]
pub struct PyPaths(Shape, Paths);

#[pymethods]
impl PyPaths {
    fn next<'py>(
        &mut self,
        py: Python<'py>,
        timeout: Option<f64>,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let path = run(py, timeout, |meter| self.1.next(meter))?;
        path.map(|path| positions(py, self.0, &path)).transpose()
    }
}
