use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use compact_str::CompactString;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::board::PyBoard;
use super::call::{job, run};
use super::game::PyGame;
use super::lexicon::PyLexicon;
use crate::board::TileId;
use crate::create::anneal::{self, Goal};
use crate::create::canvas::Canvas;
use crate::create::generate::{self as generator, Request};
use crate::create::random::Random;
use crate::error::Error;

/// Values with their fillings, best first.
type Top = Vec<(u64, Vec<TileId>)>;

/// Evaluations, history and top.
type Run = (u64, Vec<(u64, u64)>, Top);

fn palette(tiles: Option<Vec<String>>) -> Option<Vec<CompactString>> {
    tiles.map(|tiles| tiles.into_iter().map(CompactString::from).collect())
}

#[pyclass(name = "Dice", module = "wordwalk._core")]
pub struct PyDice(Vec<(u32, u32)>, Random);

#[pymethods]
impl PyDice {
    /// Each die is the number of its first face, and how many it has.
    #[new]
    fn new(dice: Vec<(u32, u32)>, seed: u128) -> Self {
        Self(dice, Random::new(seed, 0))
    }

    fn roll<'py>(&mut self, py: Python<'py>, boards: usize) -> Bound<'py, PyArray1<u32>> {
        let mut faces = Vec::with_capacity(boards * self.0.len());
        py.detach(|| (0..boards).for_each(|_| self.1.roll(&self.0, &mut faces)));
        faces.into_pyarray(py)
    }
}

#[pyfunction]
pub fn generate(
    game: &Bound<PyGame>,
    template: &PyBoard,
    tiles: Option<Vec<String>>,
    lists: (Bound<PyLexicon>, Bound<PyLexicon>),
    wishes: (u64, u64, bool),
    seed: u128,
    timeout: Option<f64>,
) -> PyResult<PyBoard> {
    let request = Request {
        template: Arc::clone(&template.0),
        palette: palette(tiles),
        include: Arc::clone(&lists.0.get().0),
        exclude: Arc::clone(&lists.1.get().0),
        words: wishes.0..=wishes.1,
        use_every_cell: wishes.2,
    };
    let (py, game) = (game.py(), game.get().0.clone());
    Ok(run(py, timeout, |meter| generator::generate(game, request, Random::new(seed, 0), meter))?
        .into())
}

#[pyclass(frozen, name = "Annealer", module = "wordwalk._core")]
pub struct PyAnnealer {
    canvas: Canvas,
    goal: Goal,
    stopped: AtomicBool,
}

#[pymethods]
impl PyAnnealer {
    #[new]
    fn new(
        py: Python,
        game: &PyGame,
        template: &PyBoard,
        tiles: Option<Vec<String>>,
        count: bool,
        target: Option<u64>,
        keep: usize,
    ) -> PyResult<Self> {
        let (game, template) = (game.0.clone(), Arc::clone(&template.0));
        let canvas =
            run(py, None, |meter| Canvas::new(game, template, palette(tiles), &[], meter))?;
        Ok(Self { canvas, goal: Goal { count, target, keep }, stopped: AtomicBool::new(false) })
    }

    #[getter]
    fn run_length(&self) -> u64 {
        anneal::run_length(&self.canvas)
    }

    /// What the numbers of a filling stand for.
    fn tiles(&self) -> Vec<&str> {
        self.canvas.tiles.iter().map(CompactString::as_str).collect()
    }

    /// For a worker thread: it watches `stop`, not Ctrl-C.
    fn run(
        &self,
        py: Python,
        seed: u128,
        number: u64,
        steps: u64,
        seconds: Option<f64>,
    ) -> PyResult<Run> {
        let job = job(py, seconds)?;
        let run = py.detach(|| {
            let (stopped, random) = (|| self.stopped.load(Relaxed), Random::new(seed, number));
            anneal::run(&self.canvas, &self.goal, random, steps, &job.meter_polling(&stopped))
        })?;
        Ok((run.evaluations, run.history, run.top))
    }

    /// The top after the first run's first step.
    fn first_board(&self, py: Python, seed: u128, seconds: f64) -> PyResult<Top> {
        run(py, Some(seconds), |meter| {
            let top = anneal::run(&self.canvas, &self.goal, Random::new(seed, 0), 1, meter)?.top;
            if top.is_empty() { Err(Error::Timeout) } else { Ok(top) }
        })
    }

    /// Makes every run end soon, with what it has.
    fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    fn merge(&self, boards: Top, keep: usize) -> Top {
        anneal::merge(&self.canvas, keep, &boards)
    }

    fn board(&self, py: Python, filling: Vec<TileId>) -> PyResult<PyBoard> {
        Ok(self.canvas.board(&filling, &job(py, None)?.meter())?.into())
    }
}
