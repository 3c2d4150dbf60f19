//! Making boards: by dice, to order, and for the highest score.

pub mod anneal;
pub mod canvas;
pub mod generate;
mod plant;
pub mod random;
mod refusals;
mod top;
