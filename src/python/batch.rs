use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use super::board::{Array, PyBoard, shape};
use super::call::{copy, run};
use super::game::PyGame;
use crate::error::Error;
use crate::solve::batch::{self, BatchScorer, Item};
use crate::solve::game::Game;
use crate::solve::tally::Tally;
use crate::solve::word_counts::WordCounts;

#[derive(IntoPyObject)]
struct Scores<'py> {
    score: Array<'py, i64>,
    count: Array<'py, i64>,
}

fn scores(py: Python<'_>, tallies: Vec<Tally>) -> Scores<'_> {
    let column =
        |field: fn(&Tally) -> u64| PyArray1::from_iter(py, tallies.iter().map(|t| field(t) as i64));
    Scores { score: column(|tally| tally.score), count: column(|tally| tally.count) }
}

#[pyclass(frozen, name = "BatchScorer", module = "wordwalk._core")]
pub struct PyBatchScorer {
    game: Arc<Game>,
    workers: usize,
    word_counts: Option<WordCounts>,
}

#[pymethods]
impl PyBatchScorer {
    #[new]
    fn new(game: &PyGame, workers: usize, counts_words: bool) -> Self {
        let word_counts = counts_words.then(WordCounts::default);
        Self { game: Arc::clone(&game.0), workers, word_counts }
    }

    fn score_array<'py>(
        &self,
        points: PyReadonlyArray1<'py, u32>,
        shape: (usize, usize),
        width: usize,
        timeout: Option<f64>,
    ) -> PyResult<Scores<'py>> {
        let py = points.py();
        let boards = batch::Array { points: &copy(&points)?, shape: self::shape(shape)?, width };
        Ok(scores(py, run(py, timeout, |meter| self.scorer().score_array(&boards, meter))?))
    }

    fn score_list<'py>(
        &self,
        py: Python<'py>,
        boards: Vec<Bound<'py, PyAny>>,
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
        Ok(scores(py, run(py, timeout, |meter| self.scorer().score_list(&items, meter))?))
    }

    /// Of all the boards so far.
    fn word_counts<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(counts) = &self.word_counts else { return Ok(None) };
        let Game { lexicon, rules, .. } = &*self.game;
        let ranked = run(py, None, |meter| counts.ranked(&lexicon.trie, rules, meter))?;
        let spelled = ranked.into_iter().map(|(word, count)| (lexicon.spelling(word), count));
        spelled.into_py_dict(py).map(Some)
    }
}

impl PyBatchScorer {
    fn scorer(&self) -> BatchScorer<'_> {
        BatchScorer {
            game: &self.game,
            workers: self.workers,
            word_counts: self.word_counts.as_ref(),
        }
    }
}
