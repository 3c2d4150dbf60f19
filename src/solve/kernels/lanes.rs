//! What the vector search needs from an instruction set.

use crate::lexicon::trie::Node;

/// No instruction set has more lanes.
pub const MAX_LANES: usize = 16;

/// A vector of `u32`, with a lane for each search state.
///
/// # Safety
///
/// Every method needs a CPU with the instructions, and slices that fill a vector.
pub trait Lanes: Copy {
    const WIDTH: usize;

    /// A choice of lanes, ready to compress with.
    type Choice: Copy;

    /// Those of the first `32 * HALVES` slots that hold one of these symbols. For each slot,
    /// `bytes` says which byte has its symbol's bit, and `bits` which bit.
    unsafe fn sift<const HALVES: usize>(symbols: u32, bytes: &[u8], bits: &[u8]) -> u64;

    unsafe fn splat(value: u32) -> Self;
    unsafe fn load(from: &[u32]) -> Self;
    /// The nodes' symbols, and their links.
    unsafe fn load_nodes(from: &[Node]) -> (Self, Self);
    unsafe fn store(self, to: &mut [u32]);

    unsafe fn and(self, other: Self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn without(self, other: Self) -> Self;
    unsafe fn plus(self, other: Self) -> Self;
    unsafe fn minus(self, other: Self) -> Self;
    unsafe fn max(self, other: Self) -> Self;
    unsafe fn shift_right(self, bits: u32) -> Self;
    /// The bits of each lane as a float, which for a power of two hold its exponent.
    unsafe fn float_bits(self) -> Self;
    /// Zero in the lanes where `other` is not.
    unsafe fn unless(self, other: Self) -> Self;

    /// A bit for each lane that is not zero.
    unsafe fn nonzero(self) -> u32;
    /// The choice of these lanes, and how many they are.
    unsafe fn choose(lanes: u32) -> (Self::Choice, usize);
    /// Moves the chosen lanes to the front; the rest hold anything.
    unsafe fn compress(self, choice: Self::Choice) -> Self;
}
