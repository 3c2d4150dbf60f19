//! Runs Rust work for a Python call: without the GIL, within limits, and with errors mapped.

use std::cell::Cell;
use std::time::Duration;

use numpy::{Element, PyReadonlyArray1};
use pyo3::exceptions::{PyKeyboardInterrupt, PyTimeoutError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::error::{Error, Result, quote};
use crate::job::{DEFAULT_MEMORY, Job, Meter};

import_exception!(wordwalk._errors, BoardError);
import_exception!(wordwalk._errors, LexiconError);
import_exception!(wordwalk._errors, LimitError);
import_exception!(wordwalk._errors, NoBoardFound);
import_exception!(wordwalk._errors, RulesError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Board(message) => BoardError::new_err(message),
            Error::Lexicon(message) => LexiconError::new_err(message),
            Error::Rules(message) => RulesError::new_err(message),
            Error::Limit(message) => LimitError::new_err(message),
            Error::Value(message) => PyValueError::new_err(message),
            Error::NoBoard(message) => NoBoardFound::new_err(message),
            Error::Timeout | Error::Unmet(_) => PyTimeoutError::new_err(error.to_string()),
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
            // Python knows where the chunk began, and so what to call the board.
            Error::InBatch(index, cause) => Python::attach(|py| {
                let error = Self::from(*cause);
                error.value(py).setattr("_batch_index", index).err().unwrap_or(error)
            }),
        }
    }
}

/// Reads the environment, which is only safe while the GIL keeps Python from changing it.
pub fn job(_: Python, timeout: Option<f64>) -> Result<Job> {
    let memory = match std::env::var_os("WORDWALK_MEMORY_GIB").filter(|value| !value.is_empty()) {
        None => DEFAULT_MEMORY,
        Some(value) => match value.to_string_lossy().trim().parse::<f64>() {
            Ok(gib) if gib > 0.0 => (gib * f64::from(1 << 30)) as usize,
            _ => {
                let value = quote(&value.to_string_lossy());
                return Err(Error::Value(format!(
                    "WORDWALK_MEMORY_GIB is {value}, not a positive number"
                )));
            }
        },
    };
    Ok(Job::new(timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()), memory))
}

pub fn run<T: Send>(
    py: Python,
    timeout: Option<f64>,
    work: impl FnOnce(&Meter) -> Result<T> + Send,
) -> PyResult<T> {
    run_job(py, &job(py, timeout)?, work)
}

pub fn run_job<T: Send>(
    py: Python,
    job: &Job,
    work: impl FnOnce(&Meter) -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let raised = Cell::new(None);
        let interrupted = || match Python::try_attach(|py| py.check_signals()) {
            Some(Err(error)) => {
                raised.set(Some(error));
                true
            }
            _ => false,
        };
        let result = work(&job.meter_polling(&interrupted));
        // What a signal handler raised must not be lost, even if the work got done.
        raised.take().map_or(Ok(result), Err)
    })?
    .map_err(PyErr::from)
}

/// Handing the GIL over costs more than a small piece of work, when other threads are busy.
pub fn run_sized<T: Send>(
    py: Python,
    size: usize,
    timeout: Option<f64>,
    work: impl FnOnce(&Meter) -> Result<T> + Send,
) -> PyResult<T> {
    if size < 1 << 12 { Ok(work(&job(py, timeout)?.meter())?) } else { run(py, timeout, work) }
}

/// Another thread may write to an array once the GIL is released, so work runs on a copy.
pub fn copy<T: Element + Copy>(array: &PyReadonlyArray1<T>) -> PyResult<Vec<T>> {
    Ok(array.as_slice()?.to_vec())
}

/// Holds Python's own tables and results to the memory budget.
#[pyfunction]
pub fn check_memory(py: Python, size: f64) -> PyResult<()> {
    Ok(job(py, None)?.meter().allow(size as usize)?)
}
