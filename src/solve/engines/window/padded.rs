//! A board inside a border, so that a step is an addition and never leaves the array.
//!
//! A *spot* is an index into that array. The border is empty, or where the edges join, it has copies
//! of the far side.

use super::footprint;
use crate::bits::ones;
use crate::board::moves::Step;
use crate::board::prepared::Prepared;
use crate::board::{Cell, Shape};
use crate::error::Result;
use crate::job::Meter;

/// A state's candidates are a bit for each step.
pub const MAX_STEPS: usize = u32::BITS as usize;

/// In place of a first symbol: the tile is not simple, or the spot is in the border.
pub const SPECIAL: u8 = u8::MAX;

pub struct Padded<'a> {
    pub board: Prepared<'a>,
    margins: (usize, usize),
    stride: usize,
    /// By spot: the symbols with which its tile can follow another.
    symbols: Vec<u32>,
    /// By spot.
    first_symbols: Vec<u8>,
    /// A word keeps to one of these.
    step_sets: Vec<StepSet>,
}

/// Some steps, each with a bit.
pub struct StepSet {
    pub all: u32,
    /// By bit: the difference in spots, the shift of a footprint, and the steps that may come next.
    pub deltas: [i32; MAX_STEPS],
    pub shifts: [u32; MAX_STEPS],
    pub then: [u32; MAX_STEPS],
    /// The steps stay within a 3x3 window, and have the bits that they have in a footprint.
    pub is_window: bool,
}

impl<'a> Padded<'a> {
    pub fn new(board: Prepared<'a>, meter: &Meter) -> Result<Self> {
        let (moves, Shape { rows, cols }) = (board.moves, board.shape());
        assert!(moves.straight || moves.steps.len() <= MAX_STEPS);
        let margins = (moves.margins().0.max(1), moves.margins().1.max(1));
        let stride = cols + 2 * margins.1;
        // The last window's rows are read four spots at a time.
        let spots = (rows + 2 * margins.0).saturating_mul(stride).saturating_add(1);
        assert!(i32::try_from(spots).is_ok());
        meter.allow(5 * spots)?;
        let (mut symbols, mut first_symbols) = (vec![0; spots], vec![SPECIAL; spots]);
        let summaries = board.tiles.summaries();
        for (row, tiles) in board.cells.chunks(cols).enumerate().take(rows) {
            let first = (row + margins.0) * stride + margins.1;
            let spots = symbols[first..].iter_mut().zip(&mut first_symbols[first..]);
            for ((symbols, own), &tile) in spots.zip(tiles) {
                let tile = summaries[tile as usize];
                *symbols = tile.symbols_after_another();
                *own = if tile.is_simple { tile.symbol } else { SPECIAL };
            }
            meter.spend(cols)?;
        }
        let mut padded =
            Self { board, margins, stride, symbols, first_symbols, step_sets: Vec::new() };
        if moves.wrap {
            padded.copy_far_sides(meter)?;
        }
        padded.step_sets = moves.steps.chunks(MAX_STEPS).map(|set| padded.step_set(set)).collect();
        if padded.step_sets.is_empty() {
            padded.step_sets.push(padded.step_set(&[]));
        }
        Ok(padded)
    }

    fn copy_far_sides(&mut self, meter: &Meter) -> Result<()> {
        let (Shape { rows, cols }, (above, left)) = (self.board.shape(), self.margins);
        for row in 0..rows + 2 * above {
            let inside =
                if (above..above + rows).contains(&row) { left..left + cols } else { 0..0 };
            for col in (0..inside.start).chain(inside.end..self.stride) {
                let spot = row * self.stride + col;
                self.symbols[spot] =
                    self.symbols[self.spot(self.cell_or_original(spot as u32)) as usize];
                meter.spend(8)?;
            }
        }
        Ok(())
    }

    fn step_set(&self, steps: &[Step]) -> StepSet {
        let (moves, is_window) = (self.board.moves, self.margins == (1, 1));
        let bit = |index: usize| match is_window {
            true => footprint::bit(steps[index]) as usize,
            false => index,
        };
        let all = (0..steps.len()).fold(0, |all, index| all | 1 << bit(index));
        let (deltas, shifts, then) = Default::default();
        let mut set = StepSet { all, deltas, shifts, then, is_window };
        for (index, &step) in steps.iter().enumerate() {
            let back = steps.iter().position(|&other| other == -step).filter(|_| !moves.reuse);
            set.deltas[bit(index)] = step.down * self.stride as i32 + step.right;
            set.shifts[bit(index)] = footprint::shift(step);
            set.then[bit(index)] = match moves.straight {
                true => 1 << bit(index),
                false => all & !back.map_or(0, |back| 1 << bit(back)),
            };
        }
        set
    }

    pub fn step_sets(&self) -> &[StepSet] {
        &self.step_sets
    }

    /// Panics unless the cell is on the board, which is what keeps a search within the array.
    #[inline]
    pub fn spot(&self, cell: Cell) -> u32 {
        let (row, col) = self.board.shape().position(cell);
        assert!((row as usize) < self.board.shape().rows);
        (row + self.margins.0 as u32) * self.stride as u32 + col + self.margins.1 as u32
    }

    /// The cell at a spot that is not in the border.
    #[inline]
    pub fn cell(&self, spot: u32) -> Cell {
        let (row, (above, left)) = ((spot / self.stride as u32) as usize, self.margins);
        Cell::new(spot as usize - above * self.stride - (row - above) * 2 * left - left)
    }

    /// The cell at any spot, as if the edges joined.
    #[inline]
    pub fn cell_or_original(&self, spot: u32) -> Cell {
        if !self.board.moves.wrap {
            return self.cell(spot);
        }
        let (Shape { rows, cols }, Step { down, right }) =
            (self.board.shape(), self.offset(0, spot));
        let along =
            |at: i32, margin: usize, size: usize| (at - margin as i32).rem_euclid(size as i32);
        let (row, col) = (along(down, self.margins.0, rows), along(right, self.margins.1, cols));
        Cell::new(row as usize * cols + col as usize)
    }

    #[inline]
    pub fn offset(&self, from: u32, to: u32) -> Step {
        let (from, to, stride) = (from as i32, to as i32, self.stride as i32);
        Step { down: to / stride - from / stride, right: to % stride - from % stride }
    }

    #[inline(always)]
    pub fn first_symbols(&self) -> &[u8] {
        &self.first_symbols
    }

    #[inline(always)]
    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { symbols: &self.symbols, stride: self.stride }
    }
}

/// What a loop needs to look around a spot, small enough to stay in registers.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    symbols: &'a [u32],
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    stride: usize,
}

impl Surroundings<'_> {
    /// Those of the `allowed` steps that lead to one of the symbols.
    ///
    /// # Safety
    ///
    /// The spot must be a cell's, the steps this board's, and `WINDOW` what they say.
    #[inline(always)]
    pub unsafe fn candidates<const WINDOW: bool>(
        self,
        spot: u32,
        symbols: u32,
        steps: &StepSet,
        allowed: u32,
    ) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if WINDOW {
            // SAFETY: every x86-64 CPU has SSE2. The window is within the border and the spare spot.
            return unsafe {
                use std::arch::x86_64::*;
                let (symbols, corner) =
                    (_mm_set1_epi32(symbols as i32), spot as usize - self.stride - 1);
                let [above, beside, below] = [0, 1, 2].map(|row| {
                    let first = corner + row * self.stride;
                    let row = _mm_loadu_si128(
                        self.symbols.get_unchecked(first..first + 4).as_ptr().cast(),
                    );
                    let missing = _mm_cmpeq_epi32(_mm_and_si128(row, symbols), _mm_setzero_si128());
                    _mm_movemask_ps(_mm_castsi128_ps(missing)) as u32
                });
                allowed & !(above | beside << 8 | below << 16)
            };
        }
        ones(allowed.into()).fold(0, |candidates, bit| {
            let next = spot.wrapping_add_signed(steps.deltas[bit % MAX_STEPS]);
            // SAFETY: the border is as wide as the longest step.
            let held = unsafe { self.symbols.get_unchecked(next as usize) };
            candidates | u32::from(held & symbols != 0) << bit
        })
    }
}
