//! What the search needs from an instruction set.

use super::slots::MAX_SLOTS;
use crate::lexicon::trie::Node;

/// No instruction set has more lanes.
pub const MAX_LANES: usize = 16;

/// A vector of `u32`, with a lane for each search state.
///
/// # Safety
///
/// Every method needs a CPU with the instructions, and slices of at least `WIDTH` items.
pub trait Lanes: Copy {
    const WIDTH: usize;

    /// A board's tables for [`Lanes::sift`]. Any bit pattern must be a value.
    type Sieve;
    /// A choice of lanes, ready to compress with.
    type Choice: Copy;

    /// Prepares the tables for the first `32 * HALVES` slots, of which `slots` are in use.
    unsafe fn prepare<const HALVES: usize>(
        sieve: &mut Self::Sieve,
        symbols: &[u8; MAX_SLOTS],
        slots: usize,
    );
    /// The slots that hold one of a node's symbols. Slots out of use may be among them.
    unsafe fn sift<const HALVES: usize>(sieve: &Self::Sieve, node: &Node) -> u64;

    unsafe fn splat(value: u32) -> Self;
    unsafe fn load(from: &[u32]) -> Self;
    /// The nodes' symbols, and their links.
    unsafe fn load_nodes(from: &[Node]) -> (Self, Self);
    unsafe fn store(self, to: &mut [u32]);

    unsafe fn and(self, other: Self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn without(self, other: Self) -> Self;
    unsafe fn minus(self, other: Self) -> Self;
    /// Zero in the lanes where `other` is not.
    unsafe fn unless(self, other: Self) -> Self;

    /// A bit for each lane that is not zero.
    unsafe fn nonzero(self) -> u32;
    /// The choice of these lanes, and how many they are.
    unsafe fn choose(lanes: u32) -> (Self::Choice, usize);
    /// Moves the chosen lanes to the front; the rest hold anything.
    unsafe fn compress(self, choice: Self::Choice) -> Self;
}
