//! The vector search: a lane for each state, in one description for every instruction set.
//!
//! Several boards have a [`Seat`] each. A round takes a vector of states from every seat. All seats
//! `aim` at their children before any must `grow` them, so that their cache misses overlap.
//! A finished board's seat goes to the next board at once, which keeps the lanes full.
//!
//! `CELLS` is the number of cells, rounded up to a multiple of 16.

pub mod avx2;
pub mod avx512;
mod lanes;
mod seat;

use super::Batch;
use crate::error::Result;
use lanes::Lanes;
use seat::{PATIENCE, QUOTA, Seat};

/// On a larger board, the tables would cost more to look up than the lanes save.
pub const VECTOR_CELLS: usize = 64;

const SEATS: usize = 8;

/// With so few seats taken, each gives its whole quota to a round, so that there is work to overlap.
const FEW: usize = 2;

#[derive(Default)]
pub struct Seats(Box<[Seat; SEATS]>);

impl Seats {
    /// # Safety
    ///
    /// The CPU must have `L`'s instructions. So it must for every function here.
    #[inline(always)]
    unsafe fn search<L: Lanes>(&mut self, batch: &mut Batch) -> Result<()> {
        // SAFETY: the caller vouches for the CPU.
        unsafe {
            match batch.layout.shape.cells() {
                ..=16 => self.run::<L, 16>(batch),
                17..=32 => self.run::<L, 32>(batch),
                33..=48 => self.run::<L, 48>(batch),
                _ => self.run::<L, VECTOR_CELLS>(batch),
            }
        }
    }

    #[inline(always)]
    unsafe fn run<L: Lanes, const CELLS: usize>(&mut self, batch: &mut Batch) -> Result<()> {
        let (mut waiting, mut seats) = (0..batch.len(), self.0.each_mut());
        let mut taken = batch.len().min(SEATS);
        // SAFETY: the caller vouches for the CPU. Each taken seat has admitted a board of this
        // batch, and a hostile one is cleared before the next rounds. Its hits are from the trie.
        unsafe {
            for (seat, board) in seats.iter_mut().zip(&mut waiting) {
                seat.admit::<L, CELLS>(board, batch);
            }
            while taken > 0 {
                match taken {
                    ..=FEW => rounds::<L, CELLS, QUOTA>(&mut seats[..taken], batch),
                    _ => rounds::<L, CELLS, 1>(&mut seats[..taken], batch),
                }
                for place in (0..taken).rev() {
                    let seat = &mut *seats[place];
                    if seat.is_hostile() {
                        batch.give_up(seat.board, seat.steps)?;
                    } else if seat.has_states() || seat.start_next_graph::<CELLS>(batch) {
                        continue;
                    } else {
                        batch.finish(seat.board, seat.hits(), seat.steps)?;
                    }
                    if let Some(board) = waiting.next() {
                        seat.admit::<L, CELLS>(board, batch);
                    } else {
                        taken -= 1;
                        seats.swap(place, taken);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Runs rounds of up to `MOST` vectors a seat, until a seat has no states or its bounds are due.
///
/// # Safety
///
/// Each seat must hold a board of this batch, and not be hostile.
#[inline(always)]
unsafe fn rounds<L: Lanes, const CELLS: usize, const MOST: usize>(
    seats: &mut [&mut Seat],
    batch: &Batch,
) {
    // SAFETY: the passes run in order, and a seat has room for `PATIENCE` rounds beyond its bounds.
    unsafe {
        let (nodes, too_short) = (batch.trie.nodes(), L::splat(batch.layout.too_short));
        let consumed = L::splat(if batch.layout.reuse { 0 } else { u32::MAX });
        for _ in 0..PATIENCE {
            for seat in &mut *seats {
                seat.aim::<L, CELLS, MOST>(consumed, batch);
            }
            let mut all_busy = true;
            for seat in &mut *seats {
                seat.grow::<L, CELLS, MOST>(nodes, too_short);
                all_busy &= seat.has_states();
            }
            if !all_busy {
                break;
            }
        }
    }
}
