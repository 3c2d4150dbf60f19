use std::sync::Arc;

use pyo3::prelude::*;

use crate::board::moves::MoveRule;
use crate::rules::{Points, Rules};

/// Offsets, reach and wrap.
pub type PyMoves = (Vec<(i64, i64)>, u64, bool);

pub fn move_rule((offsets, reach, wrap): PyMoves) -> MoveRule {
    MoveRule { offsets, reach, wrap }
}

#[pyclass(frozen, name = "Rules", module = "wordwalk._core")]
pub struct PyRules(pub Arc<Rules>);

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
