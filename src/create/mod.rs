//! Making boards: by dice, to order, and for the highest score.

pub mod anneal;
pub mod constraints;
mod dice;
pub mod generate;
mod included;
mod layout;
mod pack;
mod palette;
mod plant;
pub mod random;
mod refusals;
pub mod supply;
pub mod template;
mod top;
