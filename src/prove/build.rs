//! Builds the first nodes of the tree of bounds from the sorted terms.

use std::hint::select_unpredictable;

use super::edge::{CAP, Edge, Head, Kind, SLOTS, Subtree, TILE_BITS};
use super::terms::Terms;
use super::variables::Variables;
use crate::error::Result;
use crate::job::Meter;

/// The digit that a key's bit belongs to.
#[derive(Clone, Copy, Default)]
struct Digit {
    /// One less than its variable's first, since a digit counts from one.
    slot: u32,
    shift: u32,
    mask: u64,
}

struct Builder<'a> {
    words: &'a mut [u64],
    /// Of `words`. Once it passes their end, nothing more is written.
    used: usize,
    keys: &'a [u64],
    points: &'a [u32],
    next: usize,
    digits: [Digit; u64::BITS as usize],
    /// A node in the making, and those above it.
    pending: Vec<u64>,
    meter: &'a Meter<'a>,
}

/// Writes from `first` on. Gives the edge to the whole, and where it ends; or `None` if its words or its
/// bound do not fit.
pub fn build(
    terms: &Terms,
    variables: &Variables,
    words: &mut [u64],
    first: usize,
    meter: &Meter,
) -> Result<Option<(Edge, usize)>> {
    let (keys, points, mut digits) = (terms.keys(), terms.points(), [Digit::default(); _]);
    if keys.is_empty() {
        return Ok(Some((Edge::default(), first)));
    }
    for (variable, index) in variables.all.iter().zip(0u32..) {
        let (shift, slot) = (variable.shift, (index << TILE_BITS).wrapping_sub(1));
        let mask = ((1 << variable.bits) - 1) << shift;
        digits[shift as usize..][..variable.bits as usize].fill(Digit { slot, shift, mask });
    }
    let mut builder =
        Builder { words, used: first, keys, points, next: 0, digits, pending: Vec::new(), meter };
    let whole = builder.subtree(0, u64::MAX)?;
    Ok((builder.used <= builder.words.len() && whole.bound() < CAP)
        .then_some((whole, builder.used)))
}

impl Builder<'_> {
    /// The edge in a slot to the next terms, as far as they differ only in the bits of `below`.
    #[inline(always)]
    fn subtree(&mut self, slot: usize, below: u64) -> Result<Edge> {
        match self.keys.get(self.next + 1) {
            Some(key) if key ^ self.keys[self.next] <= below => self.node(slot, below),
            _ => Ok(self.chain(slot, below)),
        }
    }

    fn node(&mut self, slot: usize, below: u64) -> Result<Edge> {
        let (first, start) = (self.keys[self.next], self.pending.len());
        self.pending.push(0);
        let has_points = first & below == 0;
        let points = select_unpredictable(has_points, self.points[self.next].min(CAP), 0);
        self.next += usize::from(has_points);
        let (mut variable, mut most, mut total) = (usize::MAX, 0, points);
        while let Some(&key) = self.keys.get(self.next).filter(|&&key| key ^ first <= below) {
            let digit = self.digits[(key & below | 1).ilog2() as usize];
            let edge = self.subtree(digit.slot_in(key), (1 << digit.shift) - 1)?;
            let same = select_unpredictable(edge.variable() == variable, most, 0);
            (variable, most) = (edge.variable(), edge.bound().max(same));
            total += most - same;
            self.pending.push(edge.0);
        }
        self.pending[start] = Head { points, edges: self.pending.len() - start - 1 }.word();
        let (place, edges) = (self.used, &self.pending[start..]);
        self.used += edges.len();
        if let Some(room) = self.words.get_mut(place..self.used) {
            room.copy_from_slice(edges);
        }
        self.pending.truncate(start);
        self.meter.spend(64)?;
        Ok(Edge::new(slot, total.min(CAP), Subtree::at(Kind::Node, place)))
    }

    /// The edge to the next term alone.
    #[inline(always)]
    fn chain(&mut self, slot: usize, below: u64) -> Edge {
        let (key, points) = (self.keys[self.next] & below, self.points[self.next].min(CAP));
        self.next += 1;
        let lowest = self.digits[key.trailing_zeros() as usize % 64];
        let twig = Subtree::twig(lowest.slot_in(key) % SLOTS, points);
        let (mut subtree, mut rest) =
            (select_unpredictable(key == 0, Subtree(points), twig), key & !lowest.mask);
        while rest != 0 {
            let digit = self.digits[rest.trailing_zeros() as usize];
            let node = [
                Head { points: 0, edges: 1 }.word(),
                Edge::new(digit.slot_in(rest), points, subtree).0,
            ];
            if let Some(room) = self.words.get_mut(self.used..self.used + 2) {
                room.copy_from_slice(&node);
            }
            (subtree, rest) = (Subtree::at(Kind::Node, self.used), rest & !digit.mask);
            self.used += 2;
        }
        Edge::new(slot, points, subtree)
    }
}

impl Digit {
    #[inline(always)]
    fn slot_in(self, key: u64) -> usize {
        self.slot.wrapping_add(((key & self.mask) >> self.shift) as u32) as usize
    }
}
