//! An edge of the tree of bounds, in one word.

use std::hint::select_unpredictable;

/// No bound is higher. Any sum that the search makes is part of the whole tree's bound, so it is enough
/// that this one is lower.
pub const CAP: u32 = (1 << 20) - 1;

/// A *slot* is a variable above the index of one of its tiles.
pub const SLOTS: usize = 1 << 10;
pub const TILE_BITS: u32 = 5;
pub const VARIABLES: usize = SLOTS >> TILE_BITS;

/// The most words that a subtree can point to.
pub const MAX_WORDS: usize = 1 << 30;

/// Its kind in the two highest bits, and below them its place, or all of it if it is small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Subtree(pub u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SubtreeKind {
    Points,
    /// One edge that leads to points.
    Single,
    Node,
    Pair,
}

impl Subtree {
    #[inline(always)]
    pub fn at(kind: SubtreeKind, place: usize) -> Self {
        Self((kind as u32) << 30 | place as u32)
    }

    #[inline(always)]
    pub fn single(slot: usize, points: u32) -> Self {
        Self::at(SubtreeKind::Single, slot << 20 | points as usize)
    }

    #[inline(always)]
    pub fn kind(self) -> SubtreeKind {
        match self.0 >> 30 {
            0 => SubtreeKind::Points,
            1 => SubtreeKind::Single,
            2 => SubtreeKind::Node,
            _ => SubtreeKind::Pair,
        }
    }

    /// A node or a pair.
    #[inline(always)]
    pub fn has_place(self) -> bool {
        self.0 >> 31 == 1
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize % MAX_WORDS
    }

    /// Points or a single edge, as a node: its head, and room for one edge.
    #[inline(always)]
    pub fn as_node(self) -> [u64; 2] {
        let (is_single, points) = (self.kind() == SubtreeKind::Single, self.0 & CAP);
        let head =
            Head { points: select_unpredictable(is_single, 0, points), edges: is_single.into() };
        [head.word(), Edge::new(self.place() >> 20, points, Self(points)).0]
    }
}

/// The first word of a node. Its edges follow in any order, each in a slot of its own.
#[derive(Clone, Copy)]
pub struct Head {
    pub points: u32,
    pub edges: usize,
}

impl Head {
    #[inline(always)]
    pub fn new(word: u64) -> Self {
        Self { points: (word >> 32) as u32, edges: word as u32 as usize }
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        u64::from(self.points) << 32 | self.edges as u64
    }
}

/// From the highest bits down: its slot, its bound, and its subtree. A pair's bound may still fall.
#[derive(Clone, Copy, Default)]
pub struct Edge(pub u64);

impl Edge {
    #[inline(always)]
    pub fn new(slot: usize, bound: u32, subtree: Subtree) -> Self {
        Self((slot as u64) << 54 | u64::from(bound) << 32 | u64::from(subtree.0))
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        (self.0 >> 54) as usize
    }

    #[inline(always)]
    pub fn variable(self) -> usize {
        self.slot() >> TILE_BITS
    }

    #[inline(always)]
    pub fn bound(self) -> u32 {
        (self.0 >> 32) as u32 & CAP
    }

    #[inline(always)]
    pub fn subtree(self) -> Subtree {
        Subtree(self.0 as u32)
    }

    #[inline(always)]
    pub fn is_loose(self) -> bool {
        self.subtree().kind() == SubtreeKind::Pair
    }

    /// In this one's slot. Also gives the pair that the sum may need, to be written at `place`.
    #[inline(always)]
    pub fn plus(self, other: Self, place: usize) -> (Self, u64) {
        let (one, two) = (self.subtree().0, other.subtree().0);
        let are_points = Subtree(one | two).kind() == SubtreeKind::Points;
        let subtree = select_unpredictable(
            are_points,
            one.wrapping_add(two),
            Subtree::at(SubtreeKind::Pair, place).0,
        );
        let high = (self.0 >> 32) + u64::from(other.bound());
        (Self(high << 32 | u64::from(subtree)), u64::from(one) << 32 | u64::from(two))
    }
}
