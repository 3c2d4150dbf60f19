use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::call::{job, run_job};
use crate::board::text::characters;
use crate::error::{Error, quote};
use crate::job::Job;
use crate::lexicon::Lexicon;
use crate::lexicon::fold::Fold;
use crate::lexicon::trie::WordId;
use crate::lexicon::wordlist::WordList;

#[pyclass(frozen, name = "Fold", module = "wordwalk._core")]
pub struct PyFold(pub Fold);

#[pymethods]
impl PyFold {
    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        Ok(Self(Fold::named(name)?))
    }

    #[staticmethod]
    fn replacing(pairs: Vec<(String, String)>) -> PyResult<Self> {
        Ok(Self(Fold::replacing(&pairs)?))
    }

    fn ignoring(&self, characters: &str) -> Self {
        Self(self.0.ignoring(characters))
    }

    /// A word's cells, as a puzzle's grid shows them.
    fn capitals(&self, word: &str) -> Vec<String> {
        characters(&self.0.capitals(word)).map(String::from).collect()
    }
}

/// Collects words under one deadline and one memory budget.
#[pyclass(name = "WordList", module = "wordwalk._core")]
pub struct PyWordList(WordList, Job);

#[pymethods]
impl PyWordList {
    #[new]
    fn new(py: Python, timeout: Option<f64>) -> PyResult<Self> {
        Ok(Self(WordList::default(), job(py, timeout)?))
    }

    fn extend(&mut self, py: Python, words: &Bound<PyAny>) -> PyResult<()> {
        let meter = self.1.meter();
        for (index, word) in words.try_iter()?.enumerate() {
            let word = word?;
            let Ok(text) = word.cast::<PyString>() else {
                let kind = word.get_type().name()?;
                return Err(PyTypeError::new_err(format!(
                    "words must be str, but entry {index} is {kind}"
                )));
            };
            let text = text.to_str().map_err(|_| {
                Error::Lexicon(format!(
                    "the word {} holds a surrogate",
                    quote(&text.to_string_lossy())
                ))
            })?;
            self.0.push(text, &meter)?;
            // A list runs no Python code, so nothing else would see Ctrl-C or let threads in.
            if index % (1 << 16) == (1 << 16) - 1 {
                py.detach(|| ());
                py.check_signals()?;
            }
        }
        Ok(())
    }

    fn extend_lines(&mut self, py: Python, text: &str) -> PyResult<()> {
        run_job(py, &self.1, |meter| text.lines().try_for_each(|line| self.0.push(line, meter)))
    }

    /// Adds the words of `lexicon` that `unless` lacks.
    fn extend_from(
        &mut self,
        py: Python,
        lexicon: &PyLexicon,
        unless: Option<&PyLexicon>,
    ) -> PyResult<()> {
        run_job(py, &self.1, |meter| {
            lexicon.0.spellings().try_for_each(|word| {
                match unless.and_then(|other| other.0.find(word)) {
                    Some(_) => meter.spend(64),
                    None => self.0.push(word, meter),
                }
            })
        })
    }

    fn finish(&mut self, py: Python, fold: &PyFold) -> PyResult<PyLexicon> {
        let words = std::mem::take(&mut self.0);
        Ok(PyLexicon(Arc::new(run_job(py, &self.1, |meter| {
            Lexicon::new(words, fold.0.clone(), meter)
        })?)))
    }
}

#[pyclass(frozen, name = "Lexicon", module = "wordwalk._core")]
pub struct PyLexicon(pub Arc<Lexicon>);

#[pymethods]
impl PyLexicon {
    fn __len__(&self) -> usize {
        self.0.size()
    }

    fn __contains__(&self, word: &str) -> bool {
        self.0.find(word).is_some()
    }

    /// Those of the characters that some word has, once folded.
    fn letters_among(&self, characters: &str) -> String {
        characters.chars().filter(|&letter| self.0.alphabet.has(letter)).collect()
    }

    /// The `start` and `stop` of their spellings.
    fn starting_with(&self, prefix: &str) -> (usize, usize) {
        let words = self.0.starting_with(prefix);
        (words.start, words.end)
    }

    fn spellings(&self, start: usize, stop: usize) -> Vec<&str> {
        WordId::range(start..stop.min(self.0.size())).map(|word| self.0.spelling(word)).collect()
    }
}
