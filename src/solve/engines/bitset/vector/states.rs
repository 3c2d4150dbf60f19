//! Search states by field: as vectors, or as the columns of a stack.
//!
//! Every `unsafe fn` needs a CPU with `L`'s instructions.

use super::lanes::Lanes;

/// A set of cells comes in halves: the first 32 cells, and the rest if there are any.
pub const fn halves(cells: usize) -> usize {
    cells.div_ceil(32)
}

/// With no more cells than this, a stack holds a state's free cells above its candidates, in one column.
const NARROW: usize = 16;

#[inline(always)]
pub fn split(set: u64) -> [u32; 2] {
    [set as u32, (set >> 32) as u32]
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct States<T> {
    pub node: T,
    pub free: [T; 2],
    pub candidates: [T; 2],
}

impl<const LEN: usize> States<[u32; LEN]> {
    #[inline(always)]
    pub fn get<const CELLS: usize>(&self, index: usize) -> (u32, u64, u64) {
        if CELLS <= NARROW {
            let sets = u64::from(self.candidates[0][index]);
            return (self.node[index], sets >> NARROW, sets % (1 << NARROW));
        }
        let join = |[low, high]: &[[u32; LEN]; 2]| match halves(CELLS) {
            1 => u64::from(low[index]),
            _ => u64::from(high[index]) << 32 | u64::from(low[index]),
        };
        (self.node[index], join(&self.free), join(&self.candidates))
    }

    #[inline(always)]
    pub fn set<const CELLS: usize>(&mut self, index: usize, node: u32, free: u64, candidates: u64) {
        self.node[index] = node;
        if CELLS <= NARROW {
            return self.candidates[0][index] = (free << NARROW | candidates) as u32;
        }
        for half in 0..halves(CELLS) {
            self.free[half][index] = split(free)[half];
            self.candidates[half][index] = split(candidates)[half];
        }
    }

    /// # Safety
    ///
    /// The columns must have a vector's room at `index`.
    #[inline(always)]
    pub unsafe fn load<L: Lanes, const CELLS: usize>(&self, index: usize) -> States<L> {
        // SAFETY: the caller vouches for the CPU and the room.
        unsafe {
            let node = L::load(self.node.get_unchecked(index..));
            if CELLS <= NARROW {
                let sets = L::load(self.candidates[0].get_unchecked(index..));
                let candidates = [sets.and(L::splat((1 << NARROW) - 1)); 2];
                return States { node, free: [sets.shift_right(NARROW as u32); 2], candidates };
            }
            let mut states = States { node, free: [node; 2], candidates: [node; 2] };
            for half in 0..halves(CELLS) {
                states.free[half] = L::load(self.free[half].get_unchecked(index..));
                states.candidates[half] = L::load(self.candidates[half].get_unchecked(index..));
            }
            states
        }
    }

    /// Writes the lanes that have candidates at `index`, and tells how many they are.
    ///
    /// # Safety
    ///
    /// As for `load`.
    #[inline(always)]
    pub unsafe fn store_live<L: Lanes, const CELLS: usize>(
        &mut self,
        States { node, free, candidates }: States<L>,
        index: usize,
    ) -> usize {
        // SAFETY: the caller vouches for the CPU and the room.
        unsafe {
            let (live, count) = candidates[0].or(candidates[halves(CELLS) - 1]).nonzero();
            node.compress(live).store(self.node.get_unchecked_mut(index..));
            if CELLS <= NARROW {
                let sets = free[0].shift_left(NARROW as u32).or(candidates[0]);
                sets.compress(live).store(self.candidates[0].get_unchecked_mut(index..));
                return count;
            }
            for half in 0..halves(CELLS) {
                let column = &mut self.candidates[half];
                candidates[half].compress(live).store(column.get_unchecked_mut(index..));
                free[half].compress(live).store(self.free[half].get_unchecked_mut(index..));
            }
            count
        }
    }
}

/// The lowest cell of each set: as a set, and as a number modulo 64.
#[inline(always)]
pub unsafe fn lowest<L: Lanes, const CELLS: usize>(set: [L; 2]) -> ([L; 2], L) {
    // SAFETY: the caller vouches for the CPU.
    unsafe {
        let low = set[0].and(L::splat(0).minus(set[0]));
        let (mut high, mut offset) = (L::splat(0), L::splat(1));
        if CELLS > 32 {
            high = set[1].and(L::splat(0).minus(set[1])).unless(set[0]);
            offset = offset.or(L::splat(32).unless(set[0]));
        }
        // A float's exponent is the bit's position plus 127.
        ([low, high], low.or(high).float_bits().shift_right(23).plus(offset))
    }
}
