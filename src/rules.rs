//! What counts as a word and what it scores. Python checks and normalizes these values.

use crate::board::moves::MoveRule;
use crate::scoring::Points;

#[derive(Debug, Clone)]
pub struct Rules {
    pub min_length: usize,
    pub max_length: usize,
    /// From this length on, these points. Sorted.
    pub points: Vec<(usize, Points)>,
    pub extra_points: Points,
    pub letter_values: Option<Vec<(String, Points)>>,
    pub q_is_qu: bool,
    pub moves: MoveRule,
}

impl Rules {
    #[inline]
    pub fn counts(&self, length: usize) -> bool {
        self.min_length <= length && length <= self.max_length
    }

    pub fn length_points(&self, length: usize) -> Points {
        let reached = self.points.partition_point(|&(from, _)| from <= length);
        let base = reached.checked_sub(1).map_or(0, |last| self.points[last].1);
        let beyond = length.saturating_sub(self.points.last().map_or(0, |&(from, _)| from));
        base.saturating_add(self.extra_points.saturating_mul(beyond as Points))
    }
}
