//! The engine behind the `wordwalk` Python package. docs/design.md is the tour.

pub mod bits;
pub mod board;
pub mod create;
pub mod error;
pub mod job;
pub mod lexicon;
pub mod parallel;
pub mod rules;
pub mod solve;
pub mod walks;

#[cfg(feature = "python")]
mod python;
