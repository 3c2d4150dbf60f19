use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::board::{PyBoard, positions, shape};
use super::call::{copy, run};
use super::lexicon::PyLexicon;
use crate::board::moves::MoveRule;
use crate::board::{Cell, Shape};
use crate::error::{Error, quote};
use crate::rules::{Points, Rules};
use crate::solve::batch::{self, Item};
use crate::solve::kernels::Kernel;
use crate::solve::solution::Solution;
use crate::solve::tally::Tally;
use crate::solve::trace::Search;
use crate::solve::trace::paths::Paths;
use crate::solve::{Found, Game};

/// Offsets, reach and wrap.
pub type PyMoves = (Vec<(i64, i64)>, u64, bool);

pub fn move_rule((offsets, reach, wrap): PyMoves) -> MoveRule {
    MoveRule { offsets, reach, wrap }
}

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

#[pyclass(frozen, name = "Rules", module = "wordwalk._core")]
pub struct PyRules(Arc<Rules>);

#[pymethods]
impl PyRules {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "one for each field")]
    fn new(
        lengths: (usize, usize),
        points: Vec<(usize, Points)>,
        extra_points: Points,
        letter_values: Option<Vec<(String, Points)>>,
        q_is_qu: bool,
        moves: PyMoves,
        reuse: bool,
        straight: bool,
    ) -> Self {
        let ((min_length, max_length), moves) = (lengths, move_rule(moves));
        Self(Arc::new(Rules {
            min_length,
            max_length,
            points,
            extra_points,
            letter_values,
            q_is_qu,
            moves,
            reuse,
            straight,
        }))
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
        let item = |(index, board): (usize, &Bound<PyAny>)| match board.cast::<PyString>() {
            Ok(text) => text.to_str().map(|text| Item::Text(text.into())).map_err(|_| {
                Error::Board("the board holds a surrogate".into()).in_batch(index).into()
            }),
            Err(_) => Ok(Item::Board(Arc::clone(&board.cast::<PyBoard>()?.get().0))),
        };
        let items: Vec<_> = boards.iter().enumerate().map(item).collect::<PyResult<_>>()?;
        Ok(scores(
            py,
            run(py, timeout, |meter| batch::score_list(&self.0, &items, workers, meter))?,
        ))
    }
}

#[pyclass(frozen, name = "Solution", module = "wordwalk._core")]
pub struct PySolution(Solution);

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
