//! The cells of a path in one machine word, on a board of any size.

use crate::board::moves::Step;

/// A bit for each cell of a path, by its offset from the last: eight for a row and one for a column,
/// modulo 64. So a clear bit is a free cell, and a set bit is a used one or a cell far from that.
#[derive(Clone, Copy)]
pub struct Footprint(pub u64);

/// Two cells that share a bit are at least this many rows or columns apart.
pub const PERIOD: usize = 8;

/// The cells around the last have the lowest bits, in rows of eight.
pub const fn bit(Step { down, right }: Step) -> u32 {
    (8 * (down % 8 + 1) + right % 64 + 1) as u32 % u64::BITS
}

const LAST: u32 = bit(Step { down: 0, right: 0 });

impl Footprint {
    pub const EMPTY: Self = Self(0);
    pub const LAST_CELL: Self = Self(1 << LAST);

    /// The same cells, seen from the one with this bit.
    #[inline(always)]
    pub fn seen_from(self, bit: u32) -> Self {
        Self(self.0.rotate_right(bit.wrapping_sub(LAST)))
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
