//! The cells of a path in one machine word, on a board of any size.

use crate::board::moves::Step;

/// A bit for each cell of a path, by its offset from the last: eight for a row and one for a column,
/// modulo 64. So a clear bit is a free cell, and a set bit is a used one or a cell far from that.
#[derive(Clone, Copy)]
pub struct Footprint(pub u64);

/// Two cells that share a bit are at least this many rows or columns apart.
pub const PERIOD: usize = 8;

/// The last cell's bit. Those around it have the lowest bits, in rows of eight.
const LAST: u32 = 9;

/// How far a step moves the bits.
pub fn shift(Step { down, right }: Step) -> u32 {
    down.wrapping_mul(8).wrapping_add(right) as u32 % u64::BITS
}

/// The bit of the cell that a step leads to.
pub fn bit(step: Step) -> u32 {
    (LAST + shift(step)) % u64::BITS
}

impl Footprint {
    pub const EMPTY: Self = Self(0);
    pub const LAST_CELL: Self = Self(1 << LAST);

    /// The same cells, after a step with this shift.
    #[inline(always)]
    pub fn shifted(self, shift: u32) -> Self {
        Self(self.0.rotate_right(shift))
    }

    #[inline(always)]
    pub fn may_have_last_cell(self) -> bool {
        self.0 >> LAST & 1 == 1
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
