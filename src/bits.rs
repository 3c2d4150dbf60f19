//! Sets of small numbers, as bits.

use crate::error::Result;
use crate::job::Meter;

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[derive(Default)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    pub fn below(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    /// Makes room for the numbers below `bound`.
    pub fn grow(&mut self, bound: usize, meter: &Meter) -> Result<()> {
        meter.grow(&mut self.0, bound.div_ceil(64))
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.0[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Adds a number, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, number: u32) -> bool {
        let new = !self.contains(number);
        self.0[number as usize / 64] |= 1 << (number % 64);
        new
    }

    #[inline]
    pub fn remove(&mut self, number: u32) {
        self.0[number as usize / 64] &= !(1 << (number % 64));
    }
}
