//! Making boards: by dice, to order, as puzzles, and for the highest score.

pub mod anneal;
pub mod constraints;
mod dice;
mod filler;
pub mod generate;
mod included;
mod layout;
mod lines;
mod pack;
mod palette;
mod plant;
pub mod puzzle;
pub mod random;
mod refusals;
pub mod strands;
pub mod supply;
pub mod template;
mod top;
pub mod word_search;
