//! The text form of a board, in both directions.

pub mod parse;
mod print;
mod rows;

pub use rows::{characters, is_mark};
