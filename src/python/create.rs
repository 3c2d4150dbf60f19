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
use crate::create::constraints::Request;
use crate::create::generate as generator;
use crate::create::random::Random;
use crate::create::template::Template;
use crate::error::Error;
use crate::job::Meter;

/// Values with their fillings, best first.
type Top = Vec<(u64, Vec<TileId>)>;

#[derive(IntoPyObject)]
struct Run {
    evaluations: u64,
    history: Vec<(u64, u64)>,
    top: Top,
}

/// Read by name from Python's `Order`.
#[derive(FromPyObject)]
struct Order {
    seed: u128,
    number: u64,
    steps: u64,
    seconds: Option<f64>,
}

/// Read by name from Python's `_Request`.
#[derive(FromPyObject)]
pub struct RequestFields<'py> {
    include: Bound<'py, PyLexicon>,
    exclude: Bound<'py, PyLexicon>,
    min_words: u64,
    max_words: Option<u64>,
    use_every_cell: bool,
}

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
    request: RequestFields,
    seed: u128,
    timeout: Option<f64>,
) -> PyResult<PyBoard> {
    let request = Request {
        include: Arc::clone(&request.include.get().0),
        exclude: Arc::clone(&request.exclude.get().0),
        words: request.min_words..=request.max_words.unwrap_or(u64::MAX),
        use_every_cell: request.use_every_cell,
    };
    let (py, game, given) = (game.py(), Arc::clone(&game.get().0), Arc::clone(&template.0));
    let (palette, random) = (palette(tiles), Random::new(seed, 0));
    let made = |meter: &Meter| generator::generate(game, given, palette, request, random, meter);
    run(py, timeout, made).map(PyBoard::from)
}

#[pyclass(frozen, name = "Annealer", module = "wordwalk._core")]
pub struct PyAnnealer {
    template: Template,
    goal: Goal,
    stopped: AtomicBool,
}

#[pymethods]
impl PyAnnealer {
    #[new]
    #[pyo3(signature = (game, template, *, tiles, count, target, keep))]
    fn new(
        py: Python,
        game: &PyGame,
        template: &PyBoard,
        tiles: Option<Vec<String>>,
        count: bool,
        target: Option<u64>,
        keep: usize,
    ) -> PyResult<Self> {
        let (game, given) = (Arc::clone(&game.0), Arc::clone(&template.0));
        let template =
            run(py, None, |meter| Template::new(game, given, palette(tiles), &[], meter))?;
        Ok(Self { template, goal: Goal { count, target, keep }, stopped: AtomicBool::new(false) })
    }

    #[getter]
    fn run_length(&self) -> u64 {
        anneal::run_length(&self.template)
    }

    /// What the numbers of a filling stand for.
    fn tiles(&self) -> Vec<&str> {
        self.template.texts.iter().map(CompactString::as_str).collect()
    }

    /// For a worker thread: it watches `stop`, not Ctrl-C.
    fn run(&self, py: Python, order: Order) -> PyResult<Run> {
        let Order { seed, number, steps, seconds } = order;
        let job = job(py, seconds)?;
        let run = py.detach(|| {
            let (stopped, random) = (|| self.stopped.load(Relaxed), Random::new(seed, number));
            anneal::run(&self.template, &self.goal, random, steps, &job.meter_polling(&stopped))
        })?;
        Ok(Run { evaluations: run.evaluations, history: run.history, top: run.top })
    }

    /// The top after the first run's first step.
    fn first_board(&self, py: Python, seed: u128, seconds: f64) -> PyResult<Top> {
        run(py, Some(seconds), |meter| {
            let top = anneal::run(&self.template, &self.goal, Random::new(seed, 0), 1, meter)?.top;
            if top.is_empty() { Err(Error::Timeout) } else { Ok(top) }
        })
    }

    /// Makes every run end soon, with what it has.
    fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    fn merge(&self, boards: Top, keep: usize) -> Top {
        anneal::merge(&self.template, keep, &boards)
    }

    fn board(&self, py: Python, filling: Vec<TileId>) -> PyResult<PyBoard> {
        Ok(self.template.board(&filling, &job(py, None)?.meter())?.into())
    }
}
