//! Builds the first nodes of the tree of bounds from the sorted terms.

use std::hint::select_unpredictable;

use super::arena::{Arena, Halt};
use super::edge::{CAP, Edge, Head, SLOTS, Subtree, SubtreeKind, TILE_BITS};
use super::terms::{END, Term, Terms};
use super::variables::Variables;
use crate::job::Meter;

/// Most nodes have no more words, and to copy this many spares a branch on their number.
const SMALL_NODE: usize = 6;

/// The digit that a key's bit belongs to.
#[derive(Clone, Copy, Default)]
struct Digit {
    /// One less than its variable's first, since a digit counts from one.
    slot: u32,
    shift: u32,
    mask: u64,
}

struct Builder<'a, 'b> {
    terms: Terms,
    arena: &'b mut Arena<'a>,
    level: usize,
    digits: [Digit; u64::BITS as usize],
    /// The nodes in the making. Each has a part, which is long enough for any.
    pending: Vec<u64>,
    meter: &'b Meter<'b>,
}

/// Gives the edge to the whole. It pauses if that or its bound does not fit.
pub fn build(
    terms: Terms,
    variables: &Variables,
    arena: &mut Arena,
    meter: &Meter,
) -> Result<Edge, Halt> {
    if terms.peek().key == END.key {
        return Ok(Edge::default());
    }
    let (mut digits, level) = ([Digit::default(); _], variables.all.len());
    for (variable, index) in variables.all.iter().zip(0u32..) {
        let (shift, slot) = (variable.shift, (index << TILE_BITS).wrapping_sub(1));
        let mask = ((1 << variable.bits) - 1) << shift;
        digits[shift as usize..][..variable.bits as usize].fill(Digit { slot, shift, mask });
    }
    let pending = vec![0; (level + 1) * (variables.slots() + 1) + SMALL_NODE];
    let mut builder = Builder { terms, arena, level, digits, pending, meter };
    let first = builder.take()?;
    let whole = builder.subtree(first, 0, END.key >> 1, 0)?;
    if whole.bound() < CAP { Ok(whole) } else { Err(Halt::Pause) }
}

impl Builder<'_, '_> {
    #[inline(always)]
    fn take(&mut self) -> Result<Term, Halt> {
        self.terms.take(self.arena, self.meter)
    }

    /// The edge in a slot to a term, and to the next ones as far as they differ only in the bits of
    /// `below`. It may use `pending` from `start` on.
    #[inline(always)]
    fn subtree(&mut self, term: Term, slot: usize, below: u64, start: usize) -> Result<Edge, Halt> {
        if self.terms.peek().key ^ term.key <= below {
            self.node(term, slot, below, start)
        } else {
            self.chain(term, slot, below)
        }
    }

    fn node(
        &mut self,
        mut term: Term,
        slot: usize,
        below: u64,
        start: usize,
    ) -> Result<Edge, Halt> {
        let mut points = 0;
        if term.key & below == 0 {
            (points, term) = (term.points, self.take()?);
        }
        let (mut variable, mut most, mut total, mut end) = (usize::MAX, 0, points, start + 1);
        loop {
            let digit = self.digits[(term.key & below | 1).ilog2() as usize];
            let edge = self.subtree(term, digit.slot_in(term.key), (1 << digit.shift) - 1, end)?;
            let same = select_unpredictable(edge.variable() == variable, most, 0);
            (variable, most) = (edge.variable(), edge.bound().max(same));
            total += most - same;
            self.pending[end] = edge.0;
            end += 1;
            if self.terms.peek().key ^ term.key > below {
                break;
            }
            term = self.take()?;
        }
        let (size, words) = (end - start, self.arena.words);
        self.pending[start] = Head { points, edges: size - 1 }.word();
        let free = self.arena.room(self.level, size + SMALL_NODE)?;
        let (place, node) = (free.start, &self.pending[start..]);
        free.start += size;
        let copy = |size| {
            words[place..][..size].iter().zip(&node[..size]).for_each(|(word, &own)| word.set(own))
        };
        if size <= SMALL_NODE {
            copy(SMALL_NODE)
        } else {
            copy(size)
        }
        Ok(Edge::new(slot, total.min(CAP), Subtree::at(SubtreeKind::Node, place)))
    }

    /// The edge to one term alone.
    #[inline(always)]
    fn chain(&mut self, Term { key, points }: Term, slot: usize, below: u64) -> Result<Edge, Halt> {
        let (key, words) = (key & below, self.arena.words);
        let lowest = self.digits[key.trailing_zeros() as usize % 64];
        let single = Subtree::single(lowest.slot_in(key) % SLOTS, points);
        let (mut subtree, mut rest) =
            (select_unpredictable(key == 0, Subtree(points), single), key & !lowest.mask);
        while rest != 0 {
            let (digit, free) =
                (self.digits[rest.trailing_zeros() as usize], self.arena.room(self.level, 2)?);
            words[free.start].set(Head { points: 0, edges: 1 }.word());
            words[free.start + 1].set(Edge::new(digit.slot_in(rest), points, subtree).0);
            (subtree, rest) = (Subtree::at(SubtreeKind::Node, free.start), rest & !digit.mask);
            free.start += 2;
        }
        Ok(Edge::new(slot, points, subtree))
    }
}

impl Digit {
    #[inline(always)]
    fn slot_in(self, key: u64) -> usize {
        self.slot.wrapping_add(((key & self.mask) >> self.shift) as u32) as usize
    }
}
