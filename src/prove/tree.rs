//! The terms in a tree, whose every subtree has a bound on what a board can get from it.
//!
//! A node has points, and an edge for each variable and tile that some of its terms name next. Its bound is
//! its points, plus for each variable the greatest bound of that variable's edges. The sum of two subtrees
//! starts as a mere *pair*, bounded by the sum of their bounds. It becomes a node only when it is looked
//! into, and that ties their choices together, so its bound can fall.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::arena::{Arena, Halt};
use super::edge::{Edge, Head, SLOTS, Subtree, SubtreeKind, VARIABLES};
use crate::bits::ones;
use crate::cpu::prefetch;
use crate::job::Meter;

/// Its edges can be tightened in place.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub points: u32,
    words: &'a [Cell<u64>],
}

impl Node<'_> {
    #[inline(always)]
    pub fn edges(self) -> impl Iterator<Item = Edge> {
        self.words.iter().map(|word| Edge(word.get()))
    }
}

pub struct Tree<'a> {
    pub arena: Arena<'a>,
    /// By slot: its edge's index in the node that is being merged. What is stale names another slot's.
    indices: [u16; SLOTS],
}

impl<'a> Tree<'a> {
    pub fn new(arena: Arena<'a>) -> Self {
        Self { arena, indices: [0; _] }
    }

    /// Adds a node's edges to those of `sums`, by slot, and shows `replaced` each old one.
    #[inline(always)]
    pub fn add(
        &mut self,
        node: Node,
        sums: &mut [Edge; SLOTS],
        level: usize,
        mut replaced: impl FnMut(usize, Edge),
    ) -> Result<(), Halt> {
        let free = self.arena.room(level, node.words.len())?;
        free.end -= node.words.len();
        let first = free.end;
        for ((edge, word), place) in node.edges().zip(&self.arena.words[first..]).zip(first..) {
            let old = sums[edge.slot()];
            let (sum, pair) = edge.plus(old, place);
            replaced(edge.slot(), old);
            word.set(pair);
            prefetch_pair(self.arena.words, pair);
            sums[edge.slot()] = select_unpredictable(old.bound() == 0, edge, sum);
        }
        Ok(())
    }

    /// It is good until the next is opened.
    #[inline(always)]
    pub fn open(&mut self, subtree: Subtree) -> Result<Node<'a>, Halt> {
        let subtree = self.merged(subtree)?;
        Ok(self.node(subtree, 0))
    }

    /// A pair that has been merged holds its node, and zero above it.
    #[inline(always)]
    fn merged(&mut self, subtree: Subtree) -> Result<Subtree, Halt> {
        if subtree.kind() != SubtreeKind::Pair {
            return Ok(subtree);
        }
        match self.arena.words[subtree.place()].get() {
            node if node >> 32 == 0 => Ok(Subtree(node as u32)),
            _ => self.merge(subtree.place()),
        }
    }

    /// Takes any subtree but a pair. A small one is written at `spare`.
    #[inline(always)]
    fn node(&self, subtree: Subtree, spare: usize) -> Node<'a> {
        let [head, edge] = subtree.as_node();
        self.arena.words[spare + 1].set(edge);
        self.arena.words[spare].set(head);
        let place =
            select_unpredictable(subtree.kind() == SubtreeKind::Node, subtree.place(), spare);
        let Head { points, edges } = Head::new(self.arena.words[place].get());
        Node { points, words: &self.arena.words[place + 1..][..edges] }
    }

    /// Copies the larger node, and adds the edges of the smaller with no branch on whether they are new.
    #[inline(never)]
    fn merge(&mut self, place: usize) -> Result<Subtree, Halt> {
        let pair = self.arena.words[place].get();
        let (one, other) =
            (self.merged(Subtree((pair >> 32) as u32))?, self.merged(Subtree(pair as u32))?);
        let (one, other) = (self.node(one, 0), self.node(other, 2));
        let (large, small) =
            select_unpredictable(one.words.len() < other.words.len(), (other, one), (one, other));
        // What a pair becomes must last as long as the pair.
        let (level, words) = (self.arena.level_of(place), self.arena.words);
        let free = self.arena.room(level, 1 + large.words.len() + 2 * small.words.len())?;
        let (start, end) = (free.start, free.end);
        let (room, first_pair) = (&words[start + 1..end], end - small.words.len());
        for ((edge, word), index) in large.edges().zip(room).zip(0..) {
            word.set(edge.0);
            self.indices[edge.slot()] = index;
        }
        let (copied, mut edges) = (large.words.len(), large.words.len());
        for ((edge, word), place) in small.edges().zip(&words[first_pair..]).zip(first_pair..) {
            let index = usize::from(self.indices[edge.slot()]).min(copied);
            let old = Edge(room[index].get());
            let is_shared = (index < copied) & (old.slot() == edge.slot());
            let (sum, pair) = edge.plus(old, place);
            word.set(pair);
            // Chosen here, and not for each half, or the compiler makes a branch of it.
            prefetch_pair(words, select_unpredictable(is_shared, pair, 0));
            room[select_unpredictable(is_shared, index, edges)]
                .set(select_unpredictable(is_shared, sum, edge).0);
            edges += usize::from(!is_shared);
        }
        let node = Subtree::at(SubtreeKind::Node, start);
        words[start].set(Head { points: one.points + other.points, edges }.word());
        words[place].set(node.0.into());
        *free = start + 1 + edges..first_pair;
        Ok(node)
    }

    /// Gives the greatest of some edges' bounds, once that is tight.
    pub fn tighten_greatest(&mut self, edges: &mut [Edge], meter: &Meter) -> Result<u32, Halt> {
        let mut most = 0;
        while let Some(best) =
            edges.iter_mut().max_by_key(|edge| edge.bound()).filter(|edge| edge.bound() > most)
        {
            if best.is_loose() {
                *best = self.tighten(*best, most, meter)?;
            }
            most = most.max(best.bound());
        }
        Ok(most)
    }

    /// Lowers a pair's bound to that of its node: first each variable's greatest edge, and then those
    /// that are still greater. It may stay loose if its bound falls to `enough`.
    fn tighten(&mut self, edge: Edge, enough: u32, meter: &Meter) -> Result<Edge, Halt> {
        let subtree = self.merged(edge.subtree())?;
        let (node, mut greatest, mut present) = (self.node(subtree, 0), [0; VARIABLES], 0u32);
        for (edge, index) in node.edges().zip(0..) {
            // One integer holds a bound, whether it is tight, and its edge's index.
            let most = &mut greatest[edge.variable()];
            *most = (edge.bound() * 2 * SLOTS as u32
                + u32::from(!edge.is_loose()) * SLOTS as u32
                + index)
                .max(*most);
            present |= 1 << edge.variable();
        }
        let (mut loose, mut total) = (0u32, node.points);
        for variable in ones(present.into()) {
            let most = greatest[variable % VARIABLES];
            loose |= u32::from(most & SLOTS as u32 == 0) << variable;
            total += most / (2 * SLOTS as u32);
        }
        meter.spend(16 + 8 * node.words.len())?;
        if loose != 0 {
            if total <= enough {
                return Ok(Edge::new(edge.slot(), total, edge.subtree()));
            }
            let word_of = |most: u32| &node.words[most as usize % SLOTS];
            let mut bounds = [u32::MAX; VARIABLES];
            for variable in ones(loose.into()) {
                let word = word_of(greatest[variable]);
                let before = Edge(word.get());
                let after = self.tighten(before, 0, meter)?;
                word.set(after.0);
                (bounds[variable], total) = (after.bound(), total - before.bound() + after.bound());
            }
            for word in node.words {
                let (mut edge, most) = (Edge(word.get()), &mut bounds[Edge(word.get()).variable()]);
                if edge.bound() > *most {
                    if edge.is_loose() {
                        edge = self.tighten(edge, *most, meter)?;
                        word.set(edge.0);
                    }
                    total += edge.bound().saturating_sub(*most);
                    *most = edge.bound().max(*most);
                }
            }
        }
        Ok(Edge::new(edge.slot(), edge.bound().min(total), subtree))
    }
}

/// Starts to load the nodes of a new pair, many of which are soon merged.
#[inline(always)]
fn prefetch_pair(words: &[Cell<u64>], pair: u64) {
    for half in [Subtree((pair >> 32) as u32), Subtree(pair as u32)] {
        prefetch(words, select_unpredictable(half.has_place(), half.place(), 0));
    }
}
