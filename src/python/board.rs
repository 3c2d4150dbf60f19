use std::hash::BuildHasher;
use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use super::call::{copy, run_sized};
use crate::board::builder::BoardBuilder;
use crate::board::text::parse;
use crate::board::{Board, Bonus, Cell, Shape};
use crate::error::Result;

pub fn shape((rows, cols): (usize, usize)) -> Result<Shape> {
    Shape::new(rows, cols)
}

/// Makes paths as tuples of `(row, col)`. On a small board they share each cell's pair.
pub struct PathMaker {
    shape: Shape,
    pairs: PyOnceLock<Vec<Py<PyTuple>>>,
}

impl PathMaker {
    const MAX_SHARED: usize = 64;

    pub fn new(shape: Shape) -> Self {
        Self { shape, pairs: PyOnceLock::new() }
    }

    pub fn make<'py>(&self, py: Python<'py>, path: &[Cell]) -> PyResult<Bound<'py, PyTuple>> {
        if self.shape.cells() > Self::MAX_SHARED {
            return PyTuple::new(py, path.iter().map(|&cell| self.shape.position(cell)));
        }
        let pair = |cell| self.shape.position(cell).into_pyobject(py).map(Bound::unbind);
        let pairs =
            self.pairs.get_or_try_init(py, || self.shape.each_cell().map(pair).collect())?;
        PyTuple::new(py, path.iter().map(|cell| &pairs[cell.index()]))
    }
}

/// Read by name from Python's `Bonus`.
#[derive(FromPyObject)]
struct BonusFields {
    letter: u8,
    word: u8,
}

#[pyclass(frozen, eq, name = "Board", module = "wordwalk._core")]
#[derive(PartialEq)]
pub struct PyBoard(pub Arc<Board>);

impl From<Board> for PyBoard {
    fn from(board: Board) -> Self {
        Self(Arc::new(board))
    }
}

#[pymethods]
impl PyBoard {
    #[staticmethod]
    fn from_text(py: Python, text: &str, shape: Option<(usize, usize)>) -> PyResult<Self> {
        let shape = shape.map(self::shape).transpose()?;
        Ok(run_sized(py, text.len(), None, |meter| parse::from_text(text, shape, meter))?.into())
    }

    #[staticmethod]
    fn from_file_text(py: Python, text: &str) -> PyResult<Self> {
        Ok(run_sized(py, text.len(), None, |meter| parse::from_file(text, meter))?.into())
    }

    #[staticmethod]
    fn from_strings(
        py: Python,
        strings: Vec<PyBackedStr>,
        shape: Option<(usize, usize)>,
    ) -> PyResult<Self> {
        let shape = shape.map(self::shape).transpose()?;
        let strings: Vec<&str> = strings.iter().map(|text| &**text).collect();
        let size = strings.iter().map(|text| 1 + text.len()).sum();
        Ok(run_sized(py, size, None, |meter| parse::from_strings(&strings, shape, meter))?.into())
    }

    /// Takes them in the order of their cells.
    fn with_bonuses(&self, bonuses: Vec<(usize, BonusFields)>) -> Self {
        let bonus = |(cell, BonusFields { letter, word })| {
            (Cell::new(cell), Bonus { value: None, letter, word })
        };
        Board { bonuses: bonuses.into_iter().map(bonus).collect(), ..Board::clone(&self.0) }.into()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.shape.rows, self.0.shape.cols)
    }

    fn __len__(&self) -> usize {
        self.0.cells.len()
    }

    fn tile(&self, cell: usize) -> &str {
        self.0.tile(Cell::new(cell))
    }

    fn tiles(&self) -> Vec<&str> {
        self.0.tiles.iter().map(|tile| tile.as_str()).collect()
    }

    fn cells<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u32>> {
        PyArray1::from_slice(py, &self.0.cells)
    }

    fn to_text(&self, py: Python) -> PyResult<String> {
        run_sized(py, self.0.cells.len(), None, |meter| self.0.to_text(meter))
    }

    fn to_line(&self, py: Python) -> PyResult<String> {
        run_sized(py, self.0.cells.len(), None, |meter| self.0.to_line(meter))
    }

    fn __hash__(&self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(&self.0)
    }
}

#[pyclass(name = "BoardBuilder", module = "wordwalk._core")]
pub struct PyBoardBuilder(Shape, BoardBuilder);

#[pymethods]
impl PyBoardBuilder {
    #[new]
    fn new(shape: (usize, usize)) -> PyResult<Self> {
        Ok(Self(self::shape(shape)?, BoardBuilder::default()))
    }

    fn extend(&mut self, py: Python, points: PyReadonlyArray1<u32>, width: usize) -> PyResult<()> {
        let points = copy(&points)?;
        run_sized(py, points.len(), None, |meter| self.1.push_code_points(&points, width, meter))
    }

    fn finish(&mut self) -> PyResult<PyBoard> {
        Ok(std::mem::take(&mut self.1).finish(self.0)?.into())
    }
}
